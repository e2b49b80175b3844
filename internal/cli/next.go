package cli

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// next says how to get a proposal delivered, or what follows once it is. With several steps, the user chooses one.
func (d *delivery) next(p *outcome.Proposal, project workspace.Project) []runbook.Step {
	// A command that is run again must not go to whichever context is current by then.
	run := d.invocation().On(p.Route.Cluster)
	var step runbook.Step
	switch {
	case p.Findings.Has(finding.NotConfirmed):
		step = runbook.Say("To agree, and end the way back:").Run(run.Again(runbook.Flags{"--yes"}))
	case p.Failed():
		return pastBlockers(run, p.Route.WaysOn)
	case len(p.Changes) == 0 && p.Route.HandOver != nil && d.options.DryRun:
		step = runbook.Say("Hand over.").Run(run.Again(nil, "dry-run", "summary"))
	case len(p.Changes) == 0:
		return p.Next
	case p.Delivery.MergeRequest != "" && len(p.Readiness.Obstacles()) > 0 && !p.Readiness.IsForced:
		step = p.Route.WhileDraft
	case p.Delivery.MergeRequest != "" && len(p.Route.OnceReady.Commands) > 0 && len(p.Readiness.Obstacles()) == 0:
		step = p.Route.OnceReady
	case p.Delivery.MergeRequest != "":
		step = runbook.Say("Review the merge request, and follow the steps in its description.").Run()
	case d.options.Out != "" || p.Commit == "" || p.Delivery.Branch != "" && !d.options.NoPush:
		return nil
	case project.IsElsewhere() && p.Delivery.Branch != "":
		step = runbook.Say("Push the branch, and ask for a merge on %s.", project.Host()).
			Run(runbook.Command{"git", "push", "origin", p.Delivery.Branch})
	case project.IsElsewhere():
		step = runbook.Say("Only GitLab gets a merge request, so commit this on a branch.").
			Run(run.Again(runbook.Flags{"--no-push"}, "dry-run", "summary"))
	default:
		step = runbook.Say("With a token in GITLAB_TOKEN, open the merge request.").
			Run(run.Again(nil, "dry-run", "no-push", "summary"))
		if len(p.Route.FirstAlone.Commands) > 0 {
			return []runbook.Step{step, p.Route.FirstAlone}
		}
	}
	return []runbook.Step{step}
}

func pastBlockers(run runbook.Invocation, ways []outcome.WayOn) []runbook.Step {
	var steps []runbook.Step
	if !slices.ContainsFunc(ways, func(way outcome.WayOn) bool { return way.Choice != "" }) {
		steps = append(steps, runbook.Say("Fix the blockers, and run the command again.").Run())
	}
	for _, way := range ways {
		flags, replaced := way.Flags(), []string(nil)
		if way.Agent != "" {
			replaced = append(replaced, "agent")
		}
		if way.Base != "" {
			replaced = append(replaced, "base")
		}
		if way.Branch != "" && run.Given.Value("target-branch") != "" {
			flags = append(flags, "--target-branch="+way.Branch)
			replaced = append(replaced, "target-branch")
		}
		steps = append(steps, runbook.Say("%s", way.Text()).Run(run.Again(flags, replaced...)))
	}
	return steps
}
