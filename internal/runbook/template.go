package runbook

import (
	"fmt"
	"strings"
	"text/template"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/templates"
)

// Write fills the template templates/runbooks/NAME.tmpl with data, whose type that template sets.
// The README in that folder describes the form.
func Write(name string, data any) (Runbook, error) {
	var held placeholders
	var text strings.Builder
	parsed, err := template.New("").Funcs(held.functions()).ParseFS(templates.Runbooks, "runbooks/*.tmpl")
	if err == nil {
		err = parsed.ExecuteTemplate(&text, name+".tmpl", data)
	}
	if err != nil {
		return Runbook{}, fmt.Errorf("write the runbook: %w", err)
	}
	return held.parse(text.String()), nil
}

// placeholders keep what may come from a repository out of the template's text, so that it cannot pass for a step.
// Each list is in the order of its marks in that text.
type placeholders struct {
	values   []string
	commands []Command
	steps    []Step
}

// The marks that stand on a line of their own.
const (
	commandMark = "$"
	stepMark    = "+"
)

func (p *placeholders) functions() template.FuncMap {
	runAll := func(commands []Command) string {
		p.commands = append(p.commands, commands...)
		return strings.Repeat("\n"+commandMark+"\n", len(commands))
	}
	return template.FuncMap{
		"code": func(value string) string {
			p.values = append(p.values, value)
			return "%s"
		},
		"steps": func(steps []Step) string {
			p.steps = append(p.steps, steps...)
			return strings.Repeat("\n"+stepMark+"\n", len(steps))
		},
		"run":    func(command Command) string { return runAll([]Command{command}) },
		"runAll": runAll,
		"git":    func(args ...string) string { return runAll([]Command{append(Command{"git"}, args...)}) },
		"list":   words.List,
	}
}

func (p *placeholders) parse(text string) Runbook {
	var r Runbook
	var intro []Step
	sections := map[string]*[]Step{
		beforeMerge: &r.BeforeMerge, afterMerge: &r.AfterMerge, later: &r.Later, rollBack: &r.RollBack,
	}
	section := &intro
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case strings.HasPrefix(line, "# "):
			section = sections[line[2:]]
		case line == stepMark:
			*section = append(*section, take(&p.steps, 1)...)
		case line == "-" || strings.HasPrefix(line, "- "):
			*section = append(*section, Step{})
			p.continueStep(&(*section)[len(*section)-1], strings.TrimSpace(line[1:]))
		default:
			p.continueStep(&(*section)[len(*section)-1], line)
		}
	}
	r.Intro = lists.Map(intro, func(paragraph Step) Prose { return paragraph.Text })
	return r
}

func (p *placeholders) continueStep(step *Step, line string) {
	if line == commandMark {
		step.Commands = append(step.Commands, take(&p.commands, 1)...)
		return
	}
	step.Text.Format = strings.TrimSpace(step.Text.Format + " " + line)
	step.Text.Values = append(step.Text.Values, p.valuesOf(line)...)
}

func (p *placeholders) valuesOf(line string) []string {
	return take(&p.values, strings.Count(line, "%s"))
}

func take[T any](queue *[]T, count int) []T {
	taken := (*queue)[:count:count]
	*queue = (*queue)[count:]
	return taken
}
