// Package migrate is the command that plans and proves a migration, and asks its clusters what merging would do.
package migrate

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Options are the user's choices.
type Options struct {
	cutover.Options
	Discover origin.Discover
	Clusters Clusters
}

// Repository is one that may know of obstacles to flux bootstrap.
type Repository interface {
	workspace.Repository
	BootstrapObstacles(ctx context.Context) []string
}

// Run works out and proves the changes. It writes nothing.
func Run(ctx context.Context, repository Repository, o Options) (*outcome.Proposal, error) {
	result, err := migration.Run(ctx, repository, o.Discover, o.Migration)
	if err != nil {
		return nil, err
	}
	result.Route.WaysOn = result.WaysOn(ctx)
	if len(result.Changes) == 0 {
		return result.Proposal, nil
	}
	if slices.ContainsFunc(result.Clusters, func(c fluxrepo.Cluster) bool { return !c.Root.Exists() }) {
		if obstacles := repository.BootstrapObstacles(ctx); len(obstacles) > 0 {
			result.Add(finding.BootstrapRefused.At(finding.Position{}, "flux bootstrap would fail: %s.",
				words.List(obstacles)))
		}
	}
	asked, err := o.ask(ctx, repository, result)
	result.Route.WhileDraft = whileDraft(result, asked)
	return result.Proposal, err
}

// whileDraft leads from a draft to a merge request that is ready.
func whileDraft(result *migration.Result, asked []*cutover.Inspection) runbook.Step {
	for _, inspection := range asked {
		if remedy := inspection.Remedy(); len(remedy.Commands) > 0 {
			return remedy
		}
	}
	contexts := lists.Map(result.Readiness.Unasked, func(name string) string { return name + "=CONTEXT" })
	switch {
	case len(contexts) == 0:
		return runbook.Say("Put right what is named above, and run this again. " +
			"If it is meant, name the objects with --accept-loss, or mark the merge request ready.").Run()
	case len(result.Clusters) == 1:
		return runbook.Say("With the cluster as kubectl's context, see what merging would do.").
			Run(result.Invocation.Status(""))
	default:
		return runbook.Say("Have the clusters asked. Put the name of kubectl's context for each in place of CONTEXT.").
			Run(result.Invocation.Again(runbook.Flag("context", contexts...)))
	}
}
