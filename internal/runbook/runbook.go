// Package runbook holds what a person is asked to do: steps, and the commands that they paste.
package runbook

import (
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// Runbook says what a merge does, and what to do around it.
type Runbook struct {
	// Intro opens the commit's body and the description.
	Intro                   []Prose
	BeforeMerge, AfterMerge []Step
	// Later are for the environments that follow the first.
	Later, RollBack []Step
}

// The headings of a runbook's sections.
const (
	beforeMerge = "Before the merge"
	afterMerge  = "After the merge"
	later       = "The other environments, one at a time"
	rollBack    = "To roll back"
)

// Section is a list of steps under a heading.
type Section struct {
	Heading string
	Steps   []Step
}

// Sections returns those that have a step.
func (r Runbook) Sections() []Section { return append(r.Now(), r.OnRequest()...) }

// Now returns the sections that everyone who merges must follow.
func (r Runbook) Now() []Section {
	return withSteps(Section{beforeMerge, r.BeforeMerge}, Section{afterMerge, r.AfterMerge})
}

// OnRequest returns the other sections.
func (r Runbook) OnRequest() []Section {
	return withSteps(Section{later, r.Later}, Section{rollBack, r.RollBack})
}

// AfterAMerge returns the step that asks for the merge, and has the commands that follow it.
func (r Runbook) AfterAMerge(then string) Step {
	commands := lists.FlatMap(r.AfterMerge, func(step Step) []Command { return step.Commands })
	return Say("Review and merge the merge request. " + then).Run(commands...)
}

func withSteps(sections ...Section) []Section {
	return lists.Filter(sections, func(section Section) bool { return len(section.Steps) > 0 })
}

// Step is one thing for a person to do.
type Step struct {
	Text     Prose
	Commands []Command
}

// ShellLines writes the step's commands for a POSIX shell.
func (s Step) ShellLines(width int) []string {
	return lists.FlatMap(s.Commands, func(c Command) []string { return c.ShellLines(width) })
}

// Prose is a sentence of ours around values that are not. Markdown shows the values as code spans.
type Prose struct {
	// Format has a %s for each value.
	Format string
	Values []string
}

// Say fills each %s of format with a value.
func Say(format string, values ...string) Prose { return Prose{format, values} }

// Run returns the step that says this sentence, and has these commands.
func (p Prose) Run(commands ...Command) Step { return Step{Text: p, Commands: commands} }

// Render fills the format with the values, each passed through escape.
func (p Prose) Render(escape func(value string) string) string {
	var out strings.Builder
	rest, run := p.Format, ""
	for i, value := range p.Values {
		before, after, found := strings.Cut(rest, "%s")
		if !found {
			break
		}
		out.WriteString(words.Plain(before))
		rest = after
		run += value
		// Values that touch are escaped as one, or their code spans would run together.
		if !strings.HasPrefix(rest, "%s") || i == len(p.Values)-1 {
			out.WriteString(escape(run))
			run = ""
		}
	}
	return out.String() + words.Plain(rest)
}
