package teardown

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func (f *finalization) statusCommand(more ...string) runbook.Command {
	return f.Connection.Aimed(slices.Concat([]string{"agent2flux", "status", "--env=" + f.cluster.Name}, more, f.Flags))
}

func (f *finalization) checkStep() runbook.Step {
	return runbook.Step{
		Text:     runbook.Say("Wait until Flux has caught up in %s. The output ends with the next command.", f.cluster.Name),
		Commands: []runbook.Command{{"git", "pull"}, f.statusCommand("--wait=10m")},
	}
}

// losesOrphan reports whether deleting a Kustomization will delete its objects.
func (f *finalization) losesOrphan() bool {
	return slices.ContainsFunc(f.after[1:], func(ks *build.Kustomization) bool {
		return ks.Spec.Prune && (ks.Spec.DeletionPolicy != "Orphan" || !f.cluster.Root.VersionOr(nil).HasOrphan())
	})
}

func (f *finalization) writeRunbook(r *report.Report) {
	endsWayBack := cutover.HasWayBack(f.cluster) && len(f.handOver.Apps) > 0
	switch {
	case endsWayBack:
		r.Intro = []runbook.Prose{
			runbook.Say("Flux has adopted %s, and its objects are handed over: a field that is deleted in Git is deleted in the cluster. "+
				"The way back to the old deployer has ended.", f.cluster.Name),
			runbook.Say("This turns pruning on where the old deployer pruned, and takes down the migration's safety nets."),
		}
		r.Runbook = []runbook.Section{{Heading: "Before the merge", Steps: []runbook.Step{{
			Text: runbook.Say("After the merge, Flux erases what kubectl has set since the hand-over. " +
				"If someone may have used it, look again, and repeat the hand-over if that is offered."),
			Commands: []runbook.Command{f.statusCommand()},
		}}}}
	case cutover.HasWayBack(f.cluster):
		r.Intro = []runbook.Prose{runbook.Say(
			"This turns pruning on in %s. Nothing is handed over yet, so the other safety nets stay.", f.cluster.Name)}
	default:
		r.Intro = []runbook.Prose{runbook.Say("Flux is the only owner in %s. This removes what is left of the migration.", f.cluster.Name)}
	}
	r.Runbook = append(r.Runbook,
		runbook.Section{Heading: "After the merge", Steps: []runbook.Step{f.checkStep()}},
		runbook.Section{Heading: "To roll back", Steps: f.rollBackSteps()})
}

func (f *finalization) rollBackSteps() []runbook.Step {
	text := "Reverting this merge deletes nothing, but does not bring the old deployer back."
	if f.losesOrphan() {
		text += " Never revert the migration itself after this: without deletionPolicy: Orphan, that deletes the workloads."
	}
	steps := []runbook.Step{{Text: runbook.Say(text)}}
	if others := f.environment().Revertible(); len(others) > 0 {
		steps = append(steps, runbook.Step{Text: runbook.Say(
			"To roll back %s, use the commands for that one environment, from the description of its migration. "+
				"A revert of the whole migration now conflicts.", words.List(others))})
	}
	if old := f.cluster.Root.Dir; f.bridged && old != f.cluster.Dir {
		pointBack := runbook.PatchSpec(f.cluster.Kustomizations()[0].ID(), value.Map{"path": write.FluxPath(old), "prune": false})
		steps = append(steps, runbook.Step{
			Text: runbook.Say("If a revert leaves Flux's root failing at %s, as when the migration is reverted with it, point "+
				"it back, and turn its pruning off in the same patch.", f.cluster.Dir),
			Commands: []runbook.Command{f.Connection.Aimed(pointBack)},
		})
	}
	return steps
}
