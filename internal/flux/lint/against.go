package lint

import (
	"context"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// Against adds to a result what it changes since an earlier revision: a migration's proof, or else a review.
func Against(
	ctx context.Context, repository workspace.Repository, result Result, revision string, discover origin.Discover, options migration.Options,
) error {
	old, err := repository.At(ctx, revision)
	if err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	isMigration, err := migratesFrom(old.Tree, repository.Base().Tree, result.Clusters)
	if err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	if !isMigration {
		if old, err = forkedAt(ctx, repository, old); err != nil {
			return fmt.Errorf("--against: %w", err)
		}
		return review(result, old.Tree)
	}
	var failures finding.List
	result.Report.Proof, failures, err = migration.ProveAgainst(ctx, repository, old, discover, options)
	result.Report.Findings.Add(failures...)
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
		return c.Migrated && !slices.ContainsFunc(flux.Clusters, func(old fluxrepo.Cluster) bool { return old.Migrated && old.Dir == c.Dir })
	}), nil
}

// forkedAt goes back from a branch that has moved on to the commit that the checked one left it at. A merge undoes nothing since.
func forkedAt(ctx context.Context, repository workspace.Repository, branch workspace.Snapshot) (workspace.Snapshot, error) {
	checked := repository.Base().Git
	if checked == nil || branch.Git == nil {
		return branch, nil
	}
	if fork, found := branch.Git.LastIn(ctx, checked.Commit); found && fork != checked.Commit && fork != branch.Git.Commit {
		return repository.At(ctx, fork.String())
	}
	return branch, nil
}
