package tidy

import (
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// runbookData is for the template runbooks/refactor-helm.
type runbookData struct {
	// Retiring are the clusters that lose HelmCharts, and Converting those that get HelmReleases.
	Retiring   []retiringSteps
	Converting []convertingSteps
	Again      runbook.Command
}

type retiringSteps struct {
	Name         string
	Look, Delete []runbook.Command
}

type convertingSteps struct {
	Name            string
	Status          runbook.Command
	AbandonReleases []runbook.Command
}

func (h *takeover) writeRunbook() {
	commands := h.work.options.Invocation.InAnyCheckout()
	data := runbookData{Again: commands.RefactorHelm()}
	for _, name := range slices.Sorted(maps.Keys(h.retired)) {
		steps := retiringSteps{Name: name}
		for _, id := range lists.Filter(h.retired[name], func(id manifest.ID) bool { return id.Kind == "HelmChart" }) {
			steps.Look = append(steps.Look, runbook.Kubectl("get", id, "--output=jsonpath={.metadata.annotations}"))
			steps.Delete = append(steps.Delete, runbook.Kubectl("delete", id, "--ignore-not-found", "--wait=false"),
				runbook.MergePatch(id, value.Map{"metadata": value.Map{"finalizers": nil}}))
		}
		data.Retiring = append(data.Retiring, steps)
	}
	for _, name := range slices.Sorted(maps.Keys(h.releases)) {
		data.Converting = append(data.Converting,
			convertingSteps{name, commands.Status(name), runbook.AbandonReleases(h.helmReleases[name])})
	}
	var err error
	h.runbook, err = runbook.Write("refactor-helm", data)
	h.Fail(err)
}
