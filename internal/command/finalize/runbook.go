package finalize

import (
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func (f *finalization) checkStep() report.Step {
	return report.Step{
		Text: report.Say("Wait until Flux has caught up in %s. The output ends with the next command.", f.cluster.Name),
		Commands: []report.Command{{"git", "pull"},
			append(report.Command{"agent2flux", "status", "--env=" + f.cluster.Name, "--wait=10m"}, f.Flags...)},
	}
}

// losesOrphan reports whether deleting a Kustomization will delete its objects.
func (f *finalization) losesOrphan() bool {
	return f.RemoveOrphan || slices.ContainsFunc(f.cluster.MigratedApps(), func(ks *build.Kustomization) bool {
		after := f.withoutProtections(ks.Definition)
		return value.At[bool](after.Fields, "spec", "prune") && (after.Text("spec", "deletionPolicy") != "Orphan" || !f.version().HasOrphan())
	})
}

func (f *finalization) writeCleanupRunbook(r *report.Report) {
	r.Intro = []report.Prose{report.Say("Flux is the only owner in %s. This removes the last safety nets and the marks of the migration. "+
		"From now on, deleting or renaming a Kustomization deletes its objects.", f.cluster.Name)}
	after := []report.Step{f.checkStep()}
	if f.live != nil && len(f.live.Inventories) > 0 {
		after = append(after, report.Step{Text: report.Say("Delete the agent's inventory, which deletes nothing else."),
			Commands: f.live.Inventories})
	}
	r.Runbook = []report.Section{{Heading: "After the merge", Steps: after}, {Heading: "To roll back", Steps: []report.Step{{
		Text: report.Say("Reverting this merge deletes nothing. Never revert the migration itself: that deletes the workloads."),
	}}}}
}

func (f *finalization) writeRunbook(r *report.Report) {
	if f.Cleanup {
		f.writeCleanupRunbook(r)
		return
	}
	r.Intro = []report.Prose{
		report.Say("Flux has adopted %s. This makes it the only owner, so that a field deleted in Git is deleted in the cluster. "+
			"kustomize-controller restarts once to take its new flag.", f.cluster.Name),
		report.Say("The way back ends with this merge: Flux erases the marks by which the old deployer knew its objects."),
	}
	rollBack := "Reverting this merge deletes nothing, but does not bring the old deployer back."
	moved := f.bridged && f.cluster.Root.Dir != f.cluster.Dir
	if f.losesOrphan() {
		rollBack += " Never revert the migration itself after this: without deletionPolicy: Orphan, that deletes the workloads."
	}
	steps := []report.Step{{Text: report.Say(rollBack)}}
	if old := f.cluster.Root.Dir; moved {
		steps = append(steps, report.Step{
			Text: report.Say("If a revert leaves Flux's root failing at %s, as when the migration is reverted with it, point "+
				"it back, and turn its pruning off in the same patch.", f.cluster.Dir),
			Commands: []report.Command{
				f.Connection.Aimed(fluxapi.PatchCommand(f.cluster.Kustomizations()[0].ID(), value.Map{"path": write.FluxPath(old), "prune": false})),
			},
		})
	}
	r.Runbook = []report.Section{
		{Heading: "After the merge", Steps: append(f.disownSteps(), f.checkStep())},
		{Heading: "To roll back", Steps: steps},
	}
}
