package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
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
func (l linter) lacks(id manifest.ID) bool {
	return !l.defined.Has(id) && !build.Unresolved(id.String())
}

// addAbsence reports that something is missing. What an unknown part of the cluster may explain is one step less grave.
func (l linter) addAbsence(found finding.Finding) {
	if l.unknown != "" && found.Severity != finding.Blocker {
		return
	}
	if l.unknown != "" {
		found = found.AsWarning().WithSentence("It may come from %s.", l.unknown)
	}
	l.Add(found)
}

func (l linter) namespaces(ks *build.Kustomization) {
	reported := sets.Set[string]{}
	for _, object := range ks.Objects {
		id := object.ID()
		namespaced, known := l.scopes.Namespaced(id.GroupKind)
		switch {
		case !namespaced || !known:
		case id.Namespace == "":
			l.Add(finding.NamespaceMissing.At(ks.Locate(object, "metadata"),
				"%s has no namespace, and Flux has no default, so %s fails.", id, ks.Name()))
		case l.lacks(kube.NamespaceID(id.Namespace)) && !reported.Has(id.Namespace) &&
			!l.getsNamespaceOtherwise(id.Namespace):
			reported.Insert(id.Namespace)
			l.addAbsence(finding.NamespaceUndefined.At(ks.Locate(object, "metadata", "namespace"),
				"%s is in the namespace %s, which nothing in %s creates.", id, id.Namespace, l.Name))
		}
	}
}

func (l linter) getsNamespaceOtherwise(name string) bool {
	isFluxs := l.target == "" && name == l.Root.ID().Namespace
	return isFluxs || kube.IsBuiltInNamespace(name) ||
		slices.ContainsFunc(l.applying.Objects(), func(object manifest.Object) bool {
			creates := value.At[bool](object.Fields, "spec", "install", "createNamespace") ||
				value.At[bool](object.Fields, "spec", "createNamespace")
			return creates && kube.Chart(object) != "" && object.Text("spec", "targetNamespace") == name
		})
}

func (l linter) sources(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if !fluxapi.IsFlux(object) {
			continue
		}
		for _, path := range [][]string{
			{"spec", "sourceRef"}, {"spec", "chartRef"}, {"spec", "chart", "spec", "sourceRef"},
		} {
			// Artifacts are made by controllers, and are in no repository.
			if source := fluxapi.Reference(object, fluxapi.SourceGroup, "GitRepository", path...); source.Name != "" &&
				source.Kind != fluxapi.ExternalArtifact && l.lacks(source) {
				l.addAbsence(finding.SourceMissing.At(ks.Locate(object, path...),
					"%s reads %s, which nothing in %s defines.%s", object.ID(), source, l.Name, l.suggest(source)))
			}
		}
	}
}

func (l linter) dependencies(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		if !fluxapi.IsKustomization(object) && !kube.IsHelmRelease(object) {
			continue
		}
		for _, path := range kube.Items(object, []string{"spec", "dependsOn"}) {
			if needed := fluxapi.Reference(object, object.ID().Group, object.ID().Kind, path...); l.lacks(needed) {
				l.addAbsence(finding.DependencyMissing.At(ks.Locate(object, path...),
					"%s waits for %s, which nothing in %s defines.%s", object.ID(), needed, l.Name, l.suggest(needed)).
					About(object.ID()))
			}
		}
	}
}

// suggest looks for the object that was meant: by another name, or in another namespace.
func (l linter) suggest(missing manifest.ID) string {
	var names []string
	for _, id := range slices.SortedFunc(maps.Keys(l.defined), manifest.ID.Compare) {
		switch {
		case id.GroupKind != missing.GroupKind:
		case id.Name == missing.Name:
			return " There is one in the namespace " + id.Namespace + "."
		case isGeneratedAs(id.Name, missing.Name):
			return " kustomize appends a hash to that name, unless disableNameSuffixHash is set."
		default:
			names = append(names, id.Name)
		}
	}
	return words.DidYouMean(missing.Name, names)
}

var nameHash = regexp.MustCompile(`^-[2456789bcdfghkmt]{10}$`)

func isGeneratedAs(built, written string) bool {
	suffix, hasPrefix := strings.CutPrefix(built, written)
	return hasPrefix && nameHash.MatchString(suffix)
}

func (l linter) healthChecks(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		checked := l.Find(l.target, object.ID())
		if checked == nil || checked.Err != nil || checked.Spec.Wait || checked.Target() != ks.Target() {
			continue
		}
		// A chart or an operator may make any object but Flux's own.
		makesMore := slices.ContainsFunc(checked.Objects, func(o manifest.Object) bool {
			return !scheme.Scheme.IsGroupRegistered(o.ID().Group)
		})
		for _, path := range kube.Items(object, []string{"spec", "healthChecks"}) {
			awaited := l.checkedAt(checked, object, path)
			id := awaited.ID()
			if !l.lacks(id) || makesMore && !fluxapi.IsFlux(awaited) {
				continue
			}
			found := finding.HealthCheckMissing.At(ks.Locate(object, path...),
				"%s waits for %s, which nothing in %s defines.%s", checked.Name(), id, l.Name, l.suggest(id))
			if !fluxapi.IsFlux(awaited) && l.suggest(id) == "" {
				found = found.AsWarning() // It may be one that the cluster comes with.
			}
			l.addAbsence(found)
		}
	}
}

func (l linter) owners() {
	first := map[manifest.ID]owned{}
	for ks, object := range l.applying.Applied() {
		id := l.scopes.Place(object, "").ID()
		other, isTaken := first[id]
		if !isTaken {
			first[id] = owned{ks, object}
		} else if !build.Unresolved(id.String()) {
			// Such owners have nothing to fight over but a label.
			agree := value.Equal(object.Fields, other.object.Fields) && !ks.Prunes(object) &&
				!other.owner.Prunes(object)
			l.Add(finding.TwoOwners.At(ks.Locate(object), "%s is applied by %s from here, and by %s from %s.",
				id, ks.Name(), other.owner.Name(), other.owner.Locate(other.object)).About(id).AsWarningIf(agree))
		}
	}
}
