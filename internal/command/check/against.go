package check

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/proof/review"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// change is what lies between an earlier revision and the checked one.
type change struct {
	old workspace.Snapshot
	// earlier is what a review starts from. It is nil for a migration.
	earlier *fluxrepo.Repository
}

// changeSince returns the zero value if no revision is given.
func (r Result) changeSince(ctx context.Context, repository workspace.Repository, revision string) (change, error) {
	if revision == "" {
		return change{}, nil
	}
	old, err := repository.At(ctx, revision)
	if err != nil {
		return change{}, err
	}
	isMigration, err := migratesFrom(old.Tree, repository.Base().Tree, r.Clusters)
	if err != nil || isMigration {
		return change{old: old}, err
	}
	earlier, err := forkedAt(ctx, repository, old)
	if err != nil {
		return change{}, err
	}
	return change{old, earlier.WithVariables()}, nil
}

// against adds a migration's proof, or else a review.
func (r Result) against(
	ctx context.Context, repository workspace.Repository, flux *fluxrepo.Repository, change change, o Options,
) (err error) {
	var findings finding.List
	if change.earlier == nil {
		survey, err := migration.NewSurvey(ctx, repository, o.Discover)
		if err == nil {
			r.Proof, findings, err = survey.ProveAgainst(ctx, change.old, o.Migration)
		}
		r.Add(findings...)
		return err
	}
	r.Reviews, findings, err = review.Compare(ctx, review.Revisions{
		Earlier: change.earlier, Checked: flux, Clusters: r.Clusters, IsWhole: len(o.Paths) == 0,
	})
	r.Add(findings...)
	return err
}

// migratesFrom reports whether a cluster has been migrated since an earlier tree, or an agent has stopped deploying.
func migratesFrom(earlier, now *filetree.Tree, clusters []fluxrepo.Cluster) (bool, error) {
	flux, err := fluxrepo.Load(earlier, nil)
	if err != nil {
		return false, err
	}
	deploying := func(tree *filetree.Tree) int {
		agents, _ := gitlabagent.ReadAgents(tree) // A config that cannot be read deploys nothing.
		return len(slices.DeleteFunc(agents, func(a gitlabagent.Agent) bool { return !a.Deploys() }))
	}
	return deploying(earlier) > deploying(now) || slices.ContainsFunc(clusters, func(c fluxrepo.Cluster) bool {
		return c.Migrated && !slices.ContainsFunc(flux.Clusters, func(old fluxrepo.Cluster) bool {
			return old.Migrated && old.Dir == c.Dir
		})
	}), nil
}

// forkedAt loads a branch or, if that has moved on, the commit at which the checked one left it.
// A merge undoes nothing that came since.
func forkedAt(
	ctx context.Context, repository workspace.Repository, branch workspace.Snapshot,
) (*fluxrepo.Repository, error) {
	if checked := repository.Base().Git; checked != nil && branch.Git != nil {
		fork, found := branch.Git.LastIn(ctx, checked.Commit)
		if found && fork != checked.Commit && fork != branch.Git.Commit {
			var err error
			if branch, err = repository.At(ctx, fork.String()); err != nil {
				return nil, err
			}
		}
	}
	return fluxrepo.Load(branch.Tree, fluxrepo.GivenSources(ctx, repository))
}
