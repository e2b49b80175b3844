package lint

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// lacks reports whether nothing that was built gives the cluster an object.
func (c checker) lacks(id manifest.ID) bool { return !c.defined[id] && !build.Unresolved(id.String()) }

// addAbsence reports that something is missing. What an unknown part of the cluster may explain is one step less grave.
func (c checker) addAbsence(found finding.Finding) {
	if c.unknown != "" && found.Severity != finding.Blocker {
		return
	}
	if c.unknown != "" {
		found = found.AsWarning()
		found.Message += " It may come from " + c.unknown + "."
	}
	c.Add(found)
}

func (c checker) namespaces(ks *build.Kustomization) {
	reported := map[string]bool{}
	for _, object := range ks.Objects {
		id := object.ID()
		namespaced, known := c.scopes.Namespaced(id.GroupKind)
		switch {
		case !namespaced || !known:
		case id.Namespace == "":
			c.Add(finding.NamespaceMissing.At(ks.Locate(object, "metadata"),
				"%s has no namespace, and Flux has no default, so %s fails.", id, ks.Name()))
		case c.lacks(kube.NamespaceID(id.Namespace)) && !reported[id.Namespace] && !c.getsNamespaceOtherwise(id.Namespace):
			reported[id.Namespace] = true
			c.addAbsence(finding.NamespaceUndefined.At(ks.Locate(object, "metadata", "namespace"),
				"%s is in the namespace %s, which nothing in %s creates.", id, id.Namespace, c.Name))
		}
	}
}

func (c checker) getsNamespaceOtherwise(name string) bool {
	isFluxs := c.applying[0].Target() == "" && name == c.Kustomizations()[0].ID().Namespace
	return isFluxs || name == "default" || strings.HasPrefix(name, "kube-") ||
		slices.ContainsFunc(build.Objects(c.applying), func(object manifest.Object) bool {
			creates := value.At[bool](object.Fields, "spec", "install", "createNamespace") ||
				value.At[bool](object.Fields, "spec", "createNamespace")
			return creates && kube.Chart(object) != "" && object.Text("spec", "targetNamespace") == name
		})
}

func (c checker) sources(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if !fluxapi.IsFlux(object) {
			continue
		}
		for _, path := range [][]string{{"spec", "sourceRef"}, {"spec", "chartRef"}, {"spec", "chart", "spec", "sourceRef"}} {
			// Artifacts are made by controllers, and are in no repository.
			if source := fluxapi.Reference(object, fluxapi.SourceGroup, "GitRepository", path...); source.Name != "" &&
				source.Kind != fluxapi.ExternalArtifact && c.lacks(source) {
				c.addAbsence(finding.SourceMissing.At(ks.Locate(object, path...),
					"%s reads %s, which nothing in %s defines.%s", object.ID(), source, c.Name, c.suggest(source)))
			}
		}
	}
}

func (c checker) dependencies(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if !fluxapi.IsKustomization(object) && !kube.IsHelmRelease(object) {
			continue
		}
		for _, path := range kube.Items(object, []string{"spec", "dependsOn"}) {
			if needed := fluxapi.Reference(object, object.ID().Group, object.ID().Kind, path...); c.lacks(needed) {
				c.addAbsence(finding.DependencyMissing.At(ks.Locate(object, path...),
					"%s waits for %s, which nothing in %s defines.%s", object.ID(), needed, c.Name, c.suggest(needed)))
			}
		}
	}
}

// suggest looks for the object that was meant: by another name, or in another namespace.
func (c checker) suggest(missing manifest.ID) string {
	var names []string
	for _, id := range slices.SortedFunc(maps.Keys(c.defined), manifest.ID.Compare) {
		if id.GroupKind == missing.GroupKind && id.Name == missing.Name {
			return " There is one in the namespace " + id.Namespace + "."
		} else if id.GroupKind == missing.GroupKind {
			names = append(names, id.Name)
		}
	}
	return words.DidYouMean(missing.Name, names)
}

func (c checker) healthChecks(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		checked := c.kustomization(object.ID())
		if checked == nil || checked.Err != nil || checked.Spec.Wait || checked.Target() != ks.Target() {
			continue
		}
		// A chart or an operator may make any object but Flux's own.
		makesMore := slices.ContainsFunc(checked.Objects, func(o manifest.Object) bool { return !scheme.Scheme.IsGroupRegistered(o.ID().Group) })
		for _, path := range kube.Items(object, []string{"spec", "healthChecks"}) {
			awaited := c.checkedAt(checked, object, path)
			id := awaited.ID()
			if !c.lacks(id) || makesMore && !fluxapi.IsFlux(awaited) {
				continue
			}
			found := finding.HealthCheckMissing.At(ks.Locate(object, path...),
				"%s waits for %s, which nothing in %s defines.%s", checked.Name(), id, c.Name, c.suggest(id))
			if !fluxapi.IsFlux(awaited) && c.suggest(id) == "" {
				found = found.AsWarning() // It may be one that the cluster comes with.
			}
			c.addAbsence(found)
		}
	}
}

// kustomization returns the one that this cluster runs under an ID, or nil.
func (c checker) kustomization(id manifest.ID) *build.Kustomization {
	if id.Group != fluxapi.KustomizeGroup {
		return nil
	}
	for _, ks := range c.Kustomizations() {
		if ks.ID() == id && (ks.Parent == nil || ks.Parent.Target() == c.applying[0].Target()) {
			return ks
		}
	}
	return nil
}

func (c checker) owners() {
	type owner struct {
		ks     *build.Kustomization
		object manifest.Object
	}
	first := map[manifest.ID]owner{}
	for _, ks := range c.applying {
		for _, object := range ks.Objects {
			id := c.scopes.Place(object, "").ID()
			if other, seen := first[id]; !seen {
				first[id] = owner{ks, object}
			} else if !build.Unresolved(id.String()) {
				found := finding.TwoOwners.At(ks.Locate(object),
					"%s is applied by %s from here, and by %s from %s.", id, ks.Name(), other.ks.Name(), other.ks.Locate(other.object))
				if value.Equal(object.Fields, other.object.Fields) && !prunes(ks, object) && !prunes(other.ks, object) {
					found = found.AsWarning() // They have nothing to fight over but a label.
				}
				c.Add(found)
			}
		}
	}
}

func prunes(ks *build.Kustomization, object manifest.Object) bool {
	return ks.Spec.Prune && !isProtected(ks, object)
}

func isProtected(ks *build.Kustomization, object manifest.Object) bool {
	return kube.Asks(ks.WithCommonMetadata(object), kube.FluxPrune, kube.Disabled) != nil
}
