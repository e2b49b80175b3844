// Package migrate is the command that plans and proves a migration, and asks its clusters what merging would do.
package migrate

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// Options are the user's choices.
type Options struct {
	cutover.Options
	Discover origin.Discover
	Clusters Clusters
	// IsPreview is set when the output ends with the command that opens the merge request.
	IsPreview bool
}

// Run works out and proves the changes. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, o Options) (*outcome.Proposal, error) {
	result, err := migration.Run(ctx, repository, o.Discover, o.Migration)
	if err != nil {
		return nil, err
	}
	result.Route.WaysOn = result.WaysOn(ctx)
	if len(result.Changes) == 0 {
		return result.Proposal, nil
	}
	asked, err := o.ask(ctx, repository, result)
	result.Route.WhileDraft = whileDraft(result, asked)
	if o.IsPreview && result.Commit != "" {
		result.Route.FirstAlone = firstAlone(ctx, result, asked)
	}
	return result.Proposal, err
}

// firstAlone opens a merge request for one environment, which leaves the others with their agents.
func firstAlone(ctx context.Context, result *migration.Result, asked []*cutover.Inspection) runbook.Step {
	environment, agents := result.FirstAlone(ctx)
	if len(agents) == 0 {
		return runbook.Step{}
	}
	flags, replaced := runbook.Flag("agent", agents...), []string{"agent", "context", "dry-run", "summary"}
	inspection, isAsked := lists.Find(asked, func(in *cutover.Inspection) bool { return in.Name == environment })
	if isAsked {
		flags = append(flags, runbook.Flag("context", environment+"="+inspection.Client.Context)...)
	} else {
		replaced = append(replaced, "kubeconfig")
	}
	return runbook.Say("Open one for %s alone, which leaves the others as they are.",
		environment).Run(result.Invocation.Again(flags, replaced...))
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
