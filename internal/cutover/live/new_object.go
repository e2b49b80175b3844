package live

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// excuseNewObjects forgets the rejections of new objects that Flux will not meet: it has more rights than the user, and
// first applies what a dry run cannot see.
func excuseNewObjects(objects []*Object, apps []*build.Kustomization) {
	missing := lists.Reject(objects, func(o *Object) bool { return o.Live.Exists() })
	anythingMayCome := slices.ContainsFunc(apps, func(ks *build.Kustomization) bool { return ks.Err != nil }) ||
		slices.ContainsFunc(missing, func(o *Object) bool { return o.Built.Is(fluxapi.HelmGroup, "HelmRelease") })
	for _, o := range missing {
		switch {
		case o.rejection == nil:
		case o.rejection.IsAboutRights():
			o.rejection = nil
		case !o.rejection.IsAboutAbsence():
		case anythingMayCome || o.needsBootstrap() || slices.ContainsFunc(missing, o.waitsFor):
			o.rejection = nil
		}
	}
}

func (o *Object) needsBootstrap() bool {
	return fluxapi.IsFlux(o.Built) || o.Built.ID().Namespace == o.Owner.ID().Namespace
}

// waitsFor reports whether the server misses other: as the kind, the namespace,
// or an object that it names in its refusal.
func (o *Object) waitsFor(other *Object) bool {
	id, needed := o.Built.ID(), other.Built
	if kube.IsCRD(needed) {
		return o.isDefinedBy(needed)
	}
	message := strings.ToLower(o.rejection.Message)
	isNamed := slices.Contains(strings.Fields(strings.ReplaceAll(message, `"`, " ")), strings.ToLower(needed.ID().Name))
	return needed.ID().GroupKind != id.GroupKind && isNamed &&
		strings.Contains(message, strings.ToLower(needed.ID().Kind))
}

func (o *Object) isDefinedBy(crd manifest.Object) bool {
	return o.Built.Is(crd.Text("spec", "group"), crd.Text("spec", "names", "kind"))
}

// hasNewSchemaIn reports whether other is the object's CRD, and Flux would change its versions.
func (o *Object) hasNewSchemaIn(other *Object) bool {
	return kube.IsCRD(other.Built) && o.isDefinedBy(other.Built) &&
		slices.ContainsFunc(other.changes, func(change value.Difference) bool {
			return isWithin(change.Path, []string{"spec", "versions"})
		})
}
