package migrate

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

// runbookSteps are an origin's part of the runbook.
type runbookSteps struct {
	intro                             []report.Prose
	beforeMerge, afterMerge, rollBack []report.Step
}

func agentSteps(clusters []cluster) runbookSteps {
	afterRevert := "An agent that still does GitOps, as before GitLab 17, gets its config back and resumes by itself."
	if slices.ContainsFunc(clusters, func(c cluster) bool { return len(c.releases) > 0 }) {
		afterRevert = "From version 16.3 the agent rejects a whole config that has charts. " +
			"Such an agent deploys nothing after the revert, neither charts nor manifests."
	}
	return runbookSteps{
		intro: []report.Prose{
			report.Say("GitLab 17 removed the agent's own GitOps. This hands the same objects to Flux, which adopts them in place: " +
				"nothing is deleted or restarted, and the merge can be reverted."),
			report.Say("The agent stays installed for CI and dashboard access. Only the gitops section leaves its config."),
		},
		beforeMerge: []report.Step{{Text: report.Say(
			"Freeze changes to the manifests until Flux has taken over. " +
				"An agent applies its last good commit until it sees its new config, and would fight Flux over any difference.")}},
		rollBack: []report.Step{{Text: report.Say(afterRevert)}},
	}
}

// argoSteps give the order in which Argo CD can let go without deleting anything.
func (in input) argoSteps(kclJobs string) runbookSteps {
	stop := report.Step{
		Text: report.Say("In Argo CD's cluster, stop automatic sync, parents first, so that nothing puts the settings back. " +
			"If something else applies these Applications, stop that too."),
	}
	release := report.Step{Text: report.Say("Remove the finalizers. With one, deleting an Application deletes its workloads.")}
	remove := report.Step{
		Text: report.Say("Once Flux has adopted everything, delete the Applications without cascading. Then remove their files from Git."),
	}
	for _, a := range in.found.Applications {
		if a.Stays {
			continue
		}
		kubectl := func(verb string, flags ...string) report.Command {
			return slices.Concat(report.Command{"kubectl", verb, "applications.argoproj.io", a.ID().Name,
				"--namespace=" + cmp.Or(a.ID().Namespace, "argocd")}, flags)
		}
		stop.Commands = append(stop.Commands, kubectl("patch", "--type=merge", `--patch={"spec":{"syncPolicy":{"automated":null}}}`))
		release.Commands = append(release.Commands, kubectl("patch", "--type=merge", `--patch={"metadata":{"finalizers":null}}`))
		remove.Commands = append(remove.Commands, kubectl("delete", "--cascade=orphan"))
	}
	steps := runbookSteps{
		intro: []report.Prose{
			report.Say("This hands what Argo CD deploys to Flux, which adopts the objects in place. " +
				"No source file moves, no Application is deleted, and the merge can be reverted."),
		},
		beforeMerge: []report.Step{stop, release},
		afterMerge:  []report.Step{remove},
		rollBack:    []report.Step{{Text: report.Say("Apply the Applications from their files again, which turns automatic sync back on.")}},
	}
	if slices.ContainsFunc(in.found.Applications, func(a origin.Application) bool { return !a.Stays && a.UsesChartRepository }) {
		steps.beforeMerge = append(steps.beforeMerge, report.Step{
			Text: report.Say("If Argo CD has credentials for a chart repository, give its HelmRepository a secretRef."),
		})
	}
	if kclJobs != "" && in.base.IsFile(ciFile) {
		steps.beforeMerge = append(steps.beforeMerge, report.Step{
			Text: report.Say("Add %s to the include list of %s, so that stale KCL output fails the pipeline.", kclJobs, ciFile),
		})
	}
	return steps
}
