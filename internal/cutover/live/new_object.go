package live

import (
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// excuseNewObjects forgets the rejections of new objects that Flux will not meet: it has more rights than the user, and
// first applies what a dry run cannot see.
func excuseNewObjects(subjects []*Subject, apps []*build.Kustomization) {
	missing := slices.DeleteFunc(slices.Clone(subjects), func(s *Subject) bool { return s.Live.Fields != nil })
	anythingMayCome := slices.ContainsFunc(apps, func(ks *build.Kustomization) bool { return ks.Err != nil }) ||
		slices.ContainsFunc(missing, func(s *Subject) bool { return s.Built.Is(fluxapi.HelmGroup, "HelmRelease") })
	for _, s := range missing {
		switch {
		case s.rejection == nil:
		case s.rejection.IsAboutRights():
			s.rejection = nil
		case !s.rejection.IsAboutAbsence():
		case anythingMayCome || s.needsBootstrap() || slices.ContainsFunc(missing, s.waitsFor):
			s.rejection = nil
		}
	}
}

func (s *Subject) needsBootstrap() bool {
	return fluxapi.IsFlux(s.Built) || s.Built.ID().Namespace == s.Owner.ID().Namespace
}

// waitsFor reports whether the server misses other: as the kind, the namespace, or an object that it names in its refusal.
func (s *Subject) waitsFor(other *Subject) bool {
	id, needed := s.Built.ID(), other.Built
	if kube.IsCRD(needed) {
		return s.isDefinedBy(needed)
	}
	message := strings.ToLower(s.rejection.Message)
	isNamed := slices.Contains(strings.Fields(strings.ReplaceAll(message, `"`, " ")), strings.ToLower(needed.ID().Name))
	return needed.ID().GroupKind != id.GroupKind && isNamed && strings.Contains(message, strings.ToLower(needed.ID().Kind))
}

func (s *Subject) isDefinedBy(crd manifest.Object) bool {
	return s.Built.Is(crd.Text("spec", "group"), crd.Text("spec", "names", "kind"))
}

// hasNewSchemaIn reports whether other is the object's CRD, and Flux would change its versions.
func (s *Subject) hasNewSchemaIn(other *Subject) bool {
	return kube.IsCRD(other.Built) && s.isDefinedBy(other.Built) &&
		slices.ContainsFunc(other.changes, func(change value.Difference) bool { return isWithin(change.Path, []string{"spec", "versions"}) })
}
