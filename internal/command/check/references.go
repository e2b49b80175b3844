package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// lacks reports whether the cluster certainly does not get an object from this repository.
func (c checker) lacks(id manifest.ID) bool {
	return !c.partial && !c.defined[id] && !build.Unresolved(id.String())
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
		case c.lacks(kube.NamespaceID(id.Namespace)) && !reported[id.Namespace] && ks.Spec.KubeConfig == nil &&
			!c.getsNamespaceOtherwise(id.Namespace):
			reported[id.Namespace] = true
			c.Add(finding.NamespaceUndefined.At(ks.Locate(object, "metadata", "namespace"),
				"%s is in the namespace %s, which nothing in %s creates.", id, id.Namespace, c.Name))
		}
	}
}

func (c checker) getsNamespaceOtherwise(name string) bool {
	return name == "default" || strings.HasPrefix(name, "kube-") ||
		slices.ContainsFunc(build.Objects(c.Kustomizations()), func(object manifest.Object) bool {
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
				source.Kind != "ExternalArtifact" && c.lacks(source) {
				c.Add(finding.SourceMissing.At(ks.Locate(object, path...),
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
				c.Add(finding.DependencyMissing.At(ks.Locate(object, path...),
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

func (c checker) cycles() {
	type node struct {
		ks     *build.Kustomization
		object manifest.Object
	}
	var ids []manifest.ID
	nodes := map[manifest.ID]node{}
	for _, ks := range c.Kustomizations() {
		for _, object := range ks.Objects {
			if fluxapi.IsKustomization(object) || kube.IsHelmRelease(object) {
				ids, nodes[object.ID()] = append(ids, object.ID()), node{ks, object}
			}
		}
	}
	for _, cycle := range kube.Cycles(ids, func(id manifest.ID) (needs []manifest.ID) {
		for _, path := range kube.Items(nodes[id].object, []string{"spec", "dependsOn"}) {
			needs = append(needs, fluxapi.Reference(nodes[id].object, id.Group, id.Kind, path...))
		}
		return needs
	}) {
		var names []string
		for _, id := range cycle {
			names = append(names, id.Name)
		}
		first := nodes[cycle[0]]
		c.Add(finding.DependencyCycle.At(first.ks.Locate(first.object, "spec", "dependsOn"),
			"In %s, dependsOn goes round in a circle through %s.", c.Name, words.List(names)))
	}
}

func (c checker) owners() {
	type place struct {
		id manifest.ID
		// target tells apart the other clusters that Kustomizations apply to.
		target string
	}
	type owner struct {
		ks     *build.Kustomization
		object manifest.Object
	}
	first := map[place]owner{}
	for _, ks := range c.Kustomizations() {
		target := fmt.Sprint(value.Get(ks.Definition.Fields, "spec", "kubeConfig"))
		for _, object := range ks.Objects {
			at := place{c.scopes.Place(object, "").ID(), target}
			if other, seen := first[at]; !seen {
				first[at] = owner{ks, object}
			} else if !build.Unresolved(at.id.String()) {
				c.Add(finding.TwoOwners.At(ks.Locate(object),
					"%s is applied by %s from here, and by %s from %s.", at.id, ks.Name(), other.ks.Name(), other.ks.Locate(other.object)))
			}
		}
	}
}
