package agent

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// locations yields each revision that the agents read.
func locations(agents ...*agent) iter.Seq2[finding.Position, gitlabagent.Location] {
	return func(yield func(finding.Position, gitlabagent.Location) bool) {
		for _, a := range agents {
			for _, entry := range a.Entries {
				if !yield(entry.Position, entry.Location) {
					return
				}
			}
			for _, chart := range a.Charts {
				if !yield(chart.Position, chart.Location) {
					return
				}
			}
		}
	}
}

// identifyProject settles what the configs call this repository, where Git and the flags leave that open.
func (o *origin) identifyProject(agents []*agent) {
	project := o.Project()
	var candidates []string
	var first finding.Position
	for at, location := range locations(agents...) {
		id := strings.ToLower(location.Project)
		_, notNumeric := strconv.Atoi(id)
		// Without asking GitLab, a path says nothing about an id, nor an id about a path.
		open := notNumeric == nil && project.ID == 0 || notNumeric != nil && project.Path == ""
		if !open || o.isThisProject(id) || o.HasSource(id) || slices.Contains(candidates, id) {
			continue
		}
		if candidates = append(candidates, id); len(candidates) == 1 {
			first = at
		}
	}
	o.reading.Assume(first, candidates)
}

// identifyBranch settles which branch is being migrated, for a plain folder or a detached commit.
func (o *origin) identifyBranch(agents []*agent) {
	o.reading.BaseBranch = o.Base().Branch
	if o.reading.BaseBranch != "" {
		return
	}
	branches := map[string]finding.Position{}
	for at, location := range locations(agents...) {
		if branch, ok := o.branchOf(location); ok {
			branches[branch] = cmp.Or(branches[branch], at)
		}
	}
	o.reading.BaseBranch = o.Project().DefaultBranch
	for branch, at := range branches {
		if len(branches) == 1 && branch != o.Project().DefaultBranch {
			o.reading.BaseBranch = branch
			o.reading.Findings.Add(finding.BranchAssumed.At(at, "These files are taken to be those of the branch %s.", branch))
		}
	}
}

func (o *origin) isThisProject(id string) bool {
	return id == "" || o.Project().Is(id) || strings.EqualFold(id, o.reading.Project)
}

// branchOf returns the branch of this project that a location follows, if it follows one.
func (o *origin) branchOf(location gitlabagent.Location) (string, bool) {
	follows := o.isThisProject(location.Project) && location.Ref.Tag == "" && location.Ref.Commit == ""
	// With no default branch known, the one that is checked out stands in.
	return cmp.Or(location.Ref.Branch, o.Project().DefaultBranch, o.Base().Branch), follows
}

// isLocal reports whether a location is the branch that is being migrated.
func (o *origin) isLocal(location gitlabagent.Location) bool {
	branch, follows := o.branchOf(location)
	return follows && branch == o.reading.BaseBranch
}

// belongsElsewhere reports an agent that another run must migrate: one run restructures one branch.
func (o *origin) belongsElsewhere(a *agent) bool {
	home, _ := o.branchOf(gitlabagent.Location{})
	at := finding.Position{File: a.ConfigPath}
	followsABranch := false
	for position, location := range locations(a) {
		if o.isLocal(location) {
			return false
		}
		if branch, ok := o.branchOf(location); ok && !followsABranch {
			home, at, followsABranch = branch, position, true
		}
	}
	if !followsABranch && !o.offDefault() {
		return false
	}
	o.reading.Findings.Add(finding.OtherBranch.At(at, "%s belongs to the branch %s, so this run skips it.", a.Name, home).
		WithFix("migrate it with: %s", report.Command{"agent2flux", "migrate", "--base", home, "--agent", a.Name}))
	return true
}

// offDefault reports whether the branch that is being migrated is known not to be the one that holds the configs.
func (o *origin) offDefault() bool {
	return o.Base().Branch != "" && o.Project().DefaultBranch != "" && o.Base().Branch != o.Project().DefaultBranch
}

// reach reads a location that is not local. It returns nil if a finding blocks that.
func (o *origin) reach(ctx context.Context, at finding.Position, location gitlabagent.Location) *layout.Remote {
	if o.reading.Unsure {
		return nil
	}
	if o.isThisProject(location.Project) {
		location.Project = ""
	}
	return o.Reach(ctx, at, location.Project, layout.Ref(location.Ref), &o.reading.Findings)
}
