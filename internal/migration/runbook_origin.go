package migration

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// runbookSteps are an origin's part of the runbook.
type runbookSteps struct {
	intro []runbook.Prose
	// letGo ends the way back, and so comes just before finalize.
	beforeMerge, letGo, rollBack []runbook.Step
}

func agentSteps(clusters []cluster) runbookSteps {
	afterRevert := "An agent that still does GitOps, as before GitLab 17, then gets its config back and resumes."
	if slices.ContainsFunc(clusters, func(c cluster) bool { return len(c.releases) > 0 }) {
		afterRevert = "From version 16.3 the agent rejects a whole config that has charts. " +
			"Such an agent deploys nothing after the revert, neither charts nor manifests."
	}
	return runbookSteps{
		intro: []runbook.Prose{
			runbook.Say("GitLab 17 removed the agent's own GitOps. This hands the same objects to Flux, which adopts them in place. " +
				"Flux prunes nothing before finalize, and until then the merge can be reverted."),
			runbook.Say("The agent stays installed for CI and dashboard access. Only the gitops section leaves its config."),
		},
		beforeMerge: []runbook.Step{{Text: runbook.Say(
			"Freeze changes to the manifests until Flux has taken over. " +
				"An agent applies its last good commit until it sees its new config, and would fight Flux over any difference.")}},
		rollBack: []runbook.Step{{Text: runbook.Say(afterRevert)}},
	}
}
