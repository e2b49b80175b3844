package refactor

import (
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

func (h *takeover) writeRunbook() {
	var before, after []report.Step
	for _, name := range slices.Sorted(maps.Keys(h.retired)) {
		step := report.Step{
			Text: report.Say("In %s, make sure that each HelmChart has the annotation %s in the cluster. "+
				"Without it, k3s uninstalls the release when the object goes.", name, helm.Unmanaged),
		}
		cleanUp := report.Step{Text: report.Say("Once the merge has reached %s, delete each HelmChart, which Flux may not prune. "+
			"Then clear its finalizer, if it is still there.", name)}
		for _, id := range h.retired[name] {
			if object := (report.Command{"helmcharts.helm.cattle.io", id.Name, "--namespace=" + id.Namespace}); id.Kind == "HelmChart" {
				step.Commands = append(step.Commands,
					slices.Concat(report.Command{"kubectl", "get"}, object, report.Command{"--output=jsonpath={.metadata.annotations}"}))
				cleanUp.Commands = append(cleanUp.Commands,
					slices.Concat(report.Command{"kubectl", "delete"}, object, report.Command{"--ignore-not-found", "--wait=false"}),
					slices.Concat(report.Command{"kubectl", "patch"}, object, report.Command{"--type=merge", `--patch={"metadata":{"finalizers":null}}`}))
			}
		}
		before, after = append(before, step), append(after, cleanUp)
	}
	var rollBack []report.Step
	for _, name := range slices.Sorted(maps.Keys(h.releases)) {
		before = append(before, report.Step{
			Text:     report.Say("On this branch, see what adopting the releases would do in %s.", name),
			Commands: []report.Command{{"agent2flux", "status", "--env=" + name}},
		})
		rollBack = append(rollBack, report.Step{
			Text:     report.Say("Revert the merge, and k3s takes the releases back. "+helm.AfterRevert, name),
			Commands: helm.LetGo[report.Command](h.helmReleases[name]),
		})
	}
	if len(rollBack) > 0 {
		after = append(after, report.Step{
			Text:     report.Say("Once every HelmRelease is ready, remove the HelmCharts. Add --context to have that checked."),
			Commands: []report.Command{{"agent2flux", "refactor", "helm"}},
		})
	}
	if len(h.retired) > 0 {
		rollBack = append(rollBack, report.Step{Text: report.Say("Reverting this merge protects the HelmReleases again. " +
			"Let that reach the cluster before you revert the earlier merge too, or Flux uninstalls the releases.")})
	}
	h.report.Runbook = slices.DeleteFunc([]report.Section{
		{Heading: "Before the merge", Steps: before}, {Heading: "After the merge", Steps: after}, {Heading: "To roll back", Steps: rollBack},
	},
		func(section report.Section) bool { return len(section.Steps) == 0 })
}
