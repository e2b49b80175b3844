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
	connections, err := o.connectAll(ctx, repository, result)
	if err != nil || result.Failed() {
		return result.Proposal, err
	}
	if err := o.extend(ctx, result, connections); err != nil || result.Failed() {
		return result.Proposal, err
	}
	asked, err := o.ask(ctx, result, connections)
	if err != nil {
		return nil, err
	}
	result.Route.WhileDraft, result.Route.OnceReady = whileDraft(result, asked), onceReady(asked)
	if o.IsPreview && result.Commit != "" {
		result.Route.FirstAlone = firstAlone(ctx, result, asked)
	}
	return result.Proposal, nil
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
		if len(inspection.Live.Losses) > 0 {
			return runbook.Say("See the choices for what merging would cost in %s.", inspection.Name).
				Run(inspection.Commands(result.Invocation).Status(inspection.Name))
		}
	}
	contexts := lists.Map(result.Readiness.Unasked, func(name string) string { return name + "=CONTEXT" })
	switch {
	case len(contexts) == 0:
		return runbook.Say("Put right what is named above, and run this again.").Run()
	case len(result.Clusters) == 1:
		return runbook.Say("With the cluster as kubectl's context, see what merging would do.").
			Run(result.Invocation.Status(""))
	default:
		return runbook.Say("Have the clusters asked. Put the name of kubectl's context for each in place of CONTEXT.").
			Run(result.Invocation.Again(runbook.Flag("context", contexts...)))
	}
}

// onceReady is the first step of the environment whose turn comes first, if a command is all that it takes.
func onceReady(asked []*cutover.Inspection) runbook.Step {
	for _, inspection := range asked {
		inspection.SetRequest(outcome.ReadyRequest)
		if step := inspection.NextStep(); inspection.State.Next() != cutover.KeepValues && len(step.Commands) > 0 {
			return step
		}
	}
	return runbook.Step{}
}
