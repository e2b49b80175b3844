package migration

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mostTrials bounds the search for a way on. Each stage of a run may show blockers that the one before hid.
const mostTrials = 5

// WayOn is a way past the blockers of a run.
type WayOn struct {
	// Text says what it accepts, and Flags go after those of the run.
	Text  string
	Flags []string
	// Branch is set when it migrates another one.
	Branch string
	// IsChoice is set when the blocker is a question, and this one of its answers.
	IsChoice bool
}

// concessions are what a run needs to be given to get through.
type concessions struct {
	// choice is a sentence, and base the branch to migrate if it is another.
	choice, base, branch string
	allow                []finding.Code
	// exclude has files, and aside the names of Applications.
	exclude, aside []string
	// accepted are the blockers that allow lets through.
	accepted finding.List
	// leftOut are the objects of the excluded files, by environment.
	leftOut map[string][]manifest.Object
}

// Allowing returns the way on for findings whose blockers a printed command may all accept. It has not been tried.
func Allowing(findings finding.List) (WayOn, bool) {
	var c concessions
	ok := c.add(findings, origin.Discovery{})
	return c.wayOn(), ok
}

// WaysOn returns the flags with which a failed run gives a proven migration. It has tried each way.
func WaysOn(ctx context.Context, repository workspace.Repository, discover origin.Discover, o Options, failed *Result) []WayOn {
	ways := []WayOn{}
	if !failed.Report.Failed() {
		return ways
	}
	starts := failed.choices
	if len(starts) == 0 {
		starts = []concessions{{}}
	}
	for _, c := range starts {
		if c.try(ctx, repository, discover, o, failed) {
			ways = append(ways, c.wayOn())
		}
	}
	return ways
}

// try concedes more until a run gets through.
func (c *concessions) try(ctx context.Context, repository workspace.Repository, discover origin.Discover, o Options, last *Result) bool {
	if c.base != "" {
		other, err := repository.At(ctx, c.base)
		if err != nil {
			return false
		}
		repository, c.branch = rebased{repository, other}, other.Branch
	}
	for trial := range mostTrials {
		if (trial > 0 || c.choice == "") && !c.add(last.Report.Findings, last.Discovery) {
			return false
		}
		c.noteLeftOut(last.Applied)
		with := o
		with.Allow, with.Exclude = slices.Concat(o.Allow, c.allow), slices.Concat(o.Exclude, c.excludeGlobs())
		var err error
		if last, err = Run(ctx, repository, discover, with); err != nil {
			return false
		}
		if !last.Report.Failed() {
			return len(last.Report.Changes) > 0 && !c.harmsTheRest(last.Applied)
		}
	}
	return false
}

// add concedes what each blocker needs, and reports whether that is possible and anything new.
func (c *concessions) add(findings finding.List, found origin.Discovery) bool {
	before := len(c.allow) + len(c.exclude) + len(c.aside)
	for _, f := range findings {
		if f.Severity != finding.Blocker {
			continue
		}
		blamed := origin.Blame(found.Applications, f)
		switch {
		case f.Remedy == finding.RemedyAllow && !isPartlyReadable(found, f.File):
			c.accepted.Add(f)
			c.allow = appendNew(c.allow, f.Code)
		case len(blamed) > 0:
			for _, a := range blamed {
				c.aside = appendNew(c.aside, a.NameAmong(found.Applications))
			}
		case f.Remedy == finding.RemedyExclude && mayExclude(found, f.File, findings):
			c.exclude = appendNew(c.exclude, f.File)
		default:
			return false
		}
	}
	return len(c.allow)+len(c.exclude)+len(c.aside) > before
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

var globSyntax = regexp.MustCompile(`[*?\[\]{}\\]`)

func (c concessions) excludeGlobs() []string {
	var globs []string
	for _, name := range slices.Concat(c.exclude, c.aside) {
		globs = append(globs, globSyntax.ReplaceAllString(name, `\$0`))
	}
	return globs
}

func (c concessions) wayOn() WayOn {
	way := WayOn{IsChoice: c.choice != "", Branch: c.branch}
	if c.base != "" {
		way.Flags = append(way.Flags, "--base="+c.base)
	}
	var accepts []string
	for _, code := range c.allow {
		way.Flags = append(way.Flags, "--allow="+string(code))
		ofCode := slices.DeleteFunc(slices.Clone(c.accepted), func(f finding.Finding) bool { return f.Code != code })
		if len(ofCode) > 0 {
			accepts = append(accepts, words.Count(len(ofCode), string(code)+" blocker"))
		}
	}
	for _, glob := range c.excludeGlobs() {
		way.Flags = append(way.Flags, "--exclude="+glob)
	}
	sentences := []string{c.choice}
	if len(accepts) > 0 {
		sentences = append(sentences, fmt.Sprintf("Accept %s.", words.List(accepts)))
	}
	if len(c.exclude) > 0 {
		sentences = append(sentences, fmt.Sprintf("Leave out %s, which Flux will then not deploy.", words.List(c.exclude)))
	}
	if len(c.aside) > 0 {
		sentences = append(sentences, fmt.Sprintf("Leave %s with Argo CD.", words.List(c.aside)))
	}
	way.Text = strings.TrimSpace(strings.Join(sentences, " "))
	return way
}
