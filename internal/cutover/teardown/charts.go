package teardown

import (
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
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
			if name := ks.Locate(object).File; f.isHandedOver(ks.Name()) && isFromArgoChart(object) &&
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
