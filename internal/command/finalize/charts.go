package finalize

import (
	"cmp"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func isFromArgoChart(object manifest.Object) bool {
	return kube.IsHelmRelease(object) && object.Annotation(fluxapi.AdoptedFrom) == kube.ArgoManager
}

// enableHooks undoes what only the adopting install needed.
func (f *finalization) enableHooks() {
	for _, ks := range f.cluster.MigratedApps() {
		for _, object := range ks.Objects {
			if name := ks.Locate(object).File; f.isChosen(ks.Name()) && isFromArgoChart(object) &&
				value.At[bool](object.Fields, "spec", "install", "disableHooks") {
				f.Changes.Write(name, f.EditObjects(f.tree, name, func(object manifest.Object) manifest.Object {
					if isFromArgoChart(object) {
						return object.Without("spec", "install", "disableHooks")
					}
					return object
				}))
			}
		}
	}
}

// disownSteps do for the objects of charts what --override-manager does for all others.
func (f *finalization) disownSteps() []report.Step {
	const why = "Argo CD still co-owns the objects of charts, so a field that a chart drops would stay. "
	var disown []report.Command
	for _, release := range cmp.Or(f.live, &report.Status{}).Releases {
		disown = append(disown, release.Disown...)
	}
	switch {
	case len(disown) > 0:
		return []report.Step{{Text: report.Say(why + "End that. Nothing restarts."), Commands: disown}}
	case f.live == nil && slices.ContainsFunc(build.Objects(f.cluster.Kustomizations()), isFromArgoChart):
		return []report.Step{{
			Text: report.Say(why+"For each object, find the index of %s in its managedFields, and remove that entry.", kube.ArgoManager),
			Commands: []report.Command{
				{"kubectl", "get", "KIND", "NAME", "--namespace=NAMESPACE", "--output=jsonpath={.metadata.managedFields[*].manager}"},
				{"kubectl", "patch", "KIND", "NAME", "--namespace=NAMESPACE", "--type=json",
					`--patch=[{"op":"remove","path":"/metadata/managedFields/INDEX"}]`},
			},
		}}
	default:
		return nil
	}
}
