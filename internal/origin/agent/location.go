package agent

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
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
func (r *reader) identifyProject(agents []*agent) {
	var candidates []string
	var first finding.Position
	for at, location := range locations(agents...) {
		id := strings.ToLower(location.Project)
		if !r.Project().MayBe(id) || r.isThisProject(id) || r.HasSource(id) || slices.Contains(candidates, id) {
			continue
		}
		candidates = append(candidates, id)
		if len(candidates) == 1 {
			first = at
		}
	}
	r.found.AssumeProject(first, candidates)
}

// identifyBranch settles which branch is being migrated, for a plain folder or a detached commit.
func (r *reader) identifyBranch(agents []*agent) {
	r.found.BaseBranch = r.Base().Branch
	if r.found.BaseBranch != "" {
		return
	}
	branches := map[string]finding.Position{}
	for at, location := range locations(agents...) {
		if branch, ok := r.branchOf(location); ok {
			branches[branch] = cmp.Or(branches[branch], at)
		}
	}
	r.found.BaseBranch = r.Project().DefaultBranch
	for branch, at := range branches {
		if len(branches) == 1 && branch != r.Project().DefaultBranch {
			r.found.BaseBranch = branch
			r.found.Findings.Add(finding.BranchAssumed.At(at,
				"These files are taken to be those of the branch %s.", branch))
		}
	}
}

func (r *reader) reportGuessedDefault(agents []*agent) {
	if len(agents) == 0 || !r.Project().DefaultBranchIsGuessed {
		return
	}
	r.found.Findings.Add(finding.BranchAssumed.At(finding.Position{File: agents[0].ConfigPath},
		"Agents read their configs from the default branch. This checkout does not say which that is, "+
			"so it is taken to be %s.",
		cmp.Or(r.Project().DefaultBranch, r.found.BaseBranch, "this one")).
		WithFix("run git remote set-head origin --auto; a run that opens the merge request asks GitLab"))
}

// followFlux moves an agent to the branch that is being migrated,
// if its cluster's Flux follows that and the agent the default branch.
func (r *reader) followFlux(a *agent) {
	home := r.Project().DefaultBranch
	readsHome := func(entry gitlabagent.Entry) bool {
		branch, follows := r.branchOf(entry.Location)
		return follows && branch == home
	}
	for _, location := range locations(a) {
		if !r.offDefault() || r.isLocal(location) {
			return
		}
	}
	isItsFlux := func(root fluxrepo.Root) bool {
		if branch, _ := fluxapi.Follows(root.Source); branch != r.found.BaseBranch ||
			r.Exclude.Match(root.Position().File) {
			return false
		}
		isAtItsFolder := root.Leads(r.tree, r.Layout.ClusterDir(a.environment))
		return slices.ContainsFunc(a.Entries, func(e gitlabagent.Entry) bool {
			return readsHome(e) && (isAtItsFolder || slices.ContainsFunc(r.tree.Under(root.Dir), e.Match))
		})
	}
	if !slices.ContainsFunc(r.Roots, isItsFlux) {
		return
	}
	a.follows, a.Entries = home, slices.Clone(a.Entries)
	for i, entry := range a.Entries {
		if readsHome(entry) {
			a.Entries[i].Ref.Branch = r.found.BaseBranch
		}
	}
}

func (r *reader) isThisProject(id string) bool {
	return id == "" || r.Project().Is(id) || strings.EqualFold(id, r.found.Project)
}

// branchOf returns the branch of this project that a location follows, if it follows one.
func (r *reader) branchOf(location gitlabagent.Location) (string, bool) {
	follows := r.isThisProject(location.Project) && followsABranch(location)
	// With no default branch known, the one that is checked out stands in.
	return cmp.Or(location.Ref.Branch, r.Project().DefaultBranch, r.Base().Branch), follows
}

// isLocal reports whether a location is the branch that is being migrated.
func (r *reader) isLocal(location gitlabagent.Location) bool {
	branch, follows := r.branchOf(location)
	return follows && branch == r.found.BaseBranch
}

// belongsElsewhere reports an agent that another run must migrate: one run restructures one branch.
func (r *reader) belongsElsewhere(a *agent) bool {
	home, _ := r.branchOf(gitlabagent.Location{})
	at := finding.Position{File: a.ConfigPath}
	hasHome := false
	for position, location := range locations(a) {
		if r.isLocal(location) {
			return false
		}
		if branch, ok := r.branchOf(location); ok && !hasHome {
			home, at, hasHome = branch, position, true
		}
	}
	if !hasHome && !r.offDefault() {
		return false
	}
	r.found.Findings.Add(finding.OtherBranch.At(at, "%s belongs to the branch %s, so this run skips it.", a.Name, home).
		WithFix("migrate it with: %s", runbook.Command{"agent2flux", "migrate", "--base", home, "--agent", a.Name}))
	return true
}

// offDefault reports whether the branch that is being migrated is known not to be the one that holds the configs.
func (r *reader) offDefault() bool {
	return r.Base().Branch != "" && r.Project().DefaultBranch != "" && r.Base().Branch != r.Project().DefaultBranch
}

// reach reads a location that is not local. The result has no tree if a finding blocks that.
func (r *reader) reach(ctx context.Context, at finding.Position, location gitlabagent.Location) origin.Revision {
	if r.found.ProjectUnknown {
		return origin.Revision{}
	}
	if r.isThisProject(location.Project) {
		location.Project = ""
	}
	return r.ReadRemote(ctx, at, "", location.Project, layout.Ref(location.Ref), &r.found.Findings)
}

func followsABranch(location gitlabagent.Location) bool {
	return location.Ref.Tag == "" && location.Ref.Commit == ""
}
