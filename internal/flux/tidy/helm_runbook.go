package tidy

import (
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

func (h *takeover) writeRunbook() {
	var before, after []runbook.Step
	for _, name := range slices.Sorted(maps.Keys(h.retired)) {
		step := runbook.Step{
			Text: runbook.Say("In %s, make sure that each HelmChart has the annotation %s in the cluster. "+
				"Without it, k3s uninstalls the release when the object goes.", name, helm.Unmanaged),
		}
		cleanUp := runbook.Step{Text: runbook.Say("Once the merge has reached %s, delete each HelmChart, which Flux may not prune. "+
			"Then clear its finalizer, if it is still there.", name)}
		for _, id := range h.retired[name] {
			if object := (runbook.Command{"helmcharts.helm.cattle.io", id.Name, "--namespace=" + id.Namespace}); id.Kind == "HelmChart" {
				step.Commands = append(step.Commands,
					slices.Concat(runbook.Command{"kubectl", "get"}, object, runbook.Command{"--output=jsonpath={.metadata.annotations}"}))
				cleanUp.Commands = append(cleanUp.Commands,
					slices.Concat(runbook.Command{"kubectl", "delete"}, object, runbook.Command{"--ignore-not-found", "--wait=false"}),
					slices.Concat(runbook.Command{"kubectl", "patch"}, object, runbook.Command{"--type=merge", `--patch={"metadata":{"finalizers":null}}`}))
			}
		}
		before, after = append(before, step), append(after, cleanUp)
	}
	var rollBack []runbook.Step
	for _, name := range slices.Sorted(maps.Keys(h.releases)) {
		before = append(before, runbook.Step{
			Text:     runbook.Say("On this branch, see what adopting the releases would do in %s.", name),
			Commands: []runbook.Command{{"agent2flux", "status", "--env=" + name}},
		})
		rollBack = append(rollBack, runbook.Step{
			Text:     runbook.Say("Revert the merge, and k3s takes the releases back. "+helm.AfterRevert, name),
			Commands: runbook.AbandonReleases(h.helmReleases[name]),
		})
	}
	if len(rollBack) > 0 {
		after = append(after, runbook.Step{
			Text:     runbook.Say("Once every HelmRelease is ready, remove the HelmCharts. Add --context to have that checked."),
			Commands: []runbook.Command{{"agent2flux", "refactor", "helm"}},
		})
	}
	if len(h.retired) > 0 {
		rollBack = append(rollBack, runbook.Step{Text: runbook.Say("Reverting this merge protects the HelmReleases again. " +
			"Let that reach the cluster before you revert the earlier merge too, or Flux uninstalls the releases.")})
	}
	h.report.Runbook = slices.DeleteFunc([]runbook.Section{
		{Heading: "Before the merge", Steps: before}, {Heading: "After the merge", Steps: after}, {Heading: "To roll back", Steps: rollBack},
	},
		func(section runbook.Section) bool { return len(section.Steps) == 0 })
}
