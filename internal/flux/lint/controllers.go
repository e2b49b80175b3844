package lint

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// controllers finds Flux's objects that nothing would act on, where Git shows what is installed.
func (l linter) controllers() {
	objects := l.applying.Objects()
	providers := kube.NewProviders(objects)
	hasCRD := func(kind manifest.GroupKind) bool {
		_, isCRD, _ := providers.OfKind(kind)
		return isCRD
	}
	isBootstrapped := hasCRD(manifest.GroupKind{Group: fluxapi.KustomizeGroup, Kind: "Kustomization"})
	instance, isOperated := lists.Find(objects, fluxapi.IsInstance)
	for ks, object := range l.applying.Applied() {
		controller, isExtra := fluxapi.ControllerOf(object.ID().GroupKind)
		if controller == "" || hasCRD(object.ID().GroupKind) {
			continue
		}
		found := func() finding.Finding {
			return finding.ControllerMissing.At(ks.Locate(object, "kind"),
				`%s needs %s, and nothing in %s installs one for its kind, so %s fails with "no matches for kind".`,
				object.ID(), controller, l.Name, ks.Name())
		}
		switch components := value.At[value.List](instance.Fields, "spec", "components"); {
		case isOperated && (len(components) > 0 || isExtra) && !slices.Contains(components, value.Value(controller)):
			l.addAbsence(found().WithFix("add it to spec.components of %s", instance.ID()))
		case isOperated || !isBootstrapped:
		case isExtra:
			l.addAbsence(found().WithFix("run flux bootstrap again, with %s in --components-extra", controller))
		default:
			l.addAbsence(found().WithFix("run the newest flux bootstrap, with %s in --components", controller))
		}
	}
}
