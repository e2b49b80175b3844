package migration

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// argoSteps give the order in which Argo CD can let go without deleting anything, and take over again.
func (in input) argoSteps(kclJobs string) runbookSteps {
	save := "In Argo CD's cluster, list the Applications, and keep the output for a rollback."
	if !in.found.FromCluster {
		save += " This migration was worked out from files, so make sure that it has the same ones: give the output to --applications."
	}
	stop := runbook.Step{Text: runbook.Say("Stop automatic sync and remove the finalizers, with which deleting an Application deletes " +
		"its workloads. Keep this order, or a parent or an ApplicationSet puts them back. An ApplicationSet has no switch, so it is " +
		"deleted, and its Applications stay. If something else applies any of these, stop that too.")}
	remove := runbook.Step{Text: runbook.Say("When Flux has adopted everything and you no longer want a way back, " +
		"delete the Applications without cascading. The patch before each delete keeps Argo CD from running " +
		"uninstall hooks. If a delete hangs, run its patch again. Then remove the Applications from Git.")}
	resume := runbook.Step{Text: runbook.Say("In Argo CD's cluster, give the Applications their settings back.")}
	var sets, parents []string
	for _, a := range in.found.Applications {
		if a.Stays && !a.IsAboveMigrated {
			continue
		}
		if kube.IsArgoSet(a.Object) {
			stop.Commands = append(stop.Commands, argocd.Delete(a)...)
			sets = append(sets, a.ID().Name)
			continue
		}
		stop.Commands, resume.Commands = append(stop.Commands, argocd.Stop(a)), append(resume.Commands, argocd.Resume(a))
		if a.Stays {
			parents = append(parents, a.ID().Name)
		} else {
			remove.Commands = append(remove.Commands, argocd.Delete(a)...)
		}
	}
	slices.Reverse(resume.Commands)
	steps := runbookSteps{
		intro: []runbook.Prose{
			runbook.Say("This hands what Argo CD deploys to Flux, which adopts the objects in place. " +
				"No source file moves, the merge deletes no Application, and it can be reverted."),
		},
		beforeMerge: []runbook.Step{{Text: runbook.Say(save), Commands: []runbook.Command{argocd.ListCommand()}}, stop},
		letGo:       []runbook.Step{remove},
		rollBack:    []runbook.Step{resume},
	}
	if len(parents) > 0 {
		steps.letGo = append(steps.letGo, runbook.Step{Text: runbook.Say(
			"%s stays with Argo CD, and was stopped. Sync it again only once it no longer makes those Applications.", words.List(parents))})
	}
	if len(sets) > 0 {
		steps.rollBack = append(steps.rollBack, runbook.Step{Text: runbook.Say(
			"Unless a parent brings it back, create the ApplicationSet %s again from the list that you kept. It takes its Applications over.",
			words.List(sets))})
	}
	if slices.ContainsFunc(in.found.Applications, func(a origin.Application) bool { return !a.Stays && a.NeedsAccess }) {
		steps.beforeMerge = append(steps.beforeMerge, runbook.Step{
			Text: runbook.Say("If Argo CD has credentials for a chart repository or for Git on another server, give Flux's source a secretRef."),
		})
	}
	if kclJobs != "" && in.base.IsFile(ciFile) {
		steps.beforeMerge = append(steps.beforeMerge, runbook.Step{
			Text: runbook.Say("Add %s to the include list of %s, so that stale KCL output fails the pipeline.", kclJobs, ciFile),
		})
	}
	return steps
}
