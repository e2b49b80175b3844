package check

import (
	"cmp"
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
func (c cluster) lacks(id manifest.ID) bool {
	return !c.partial && !c.defined[id] && !build.Unresolved(id.String())
}

func (c cluster) namespaces(u *build.Unit) {
	reported := map[string]bool{}
	for _, object := range u.Objects {
		id := object.ID()
		namespaced, known := c.scopes.Namespaced(id.GroupKind)
		switch {
		case !namespaced || !known:
		case id.Namespace == "":
			c.Add(finding.NamespaceMissing.At(u.Locate(object, "metadata"), "%s has no namespace, and Flux has no default, so %s fails.", id, u.Name()))
		case c.lacks(kube.NamespaceID(id.Namespace)) && !reported[id.Namespace] && u.Spec.KubeConfig == nil && !c.getsNamespaceOtherwise(id.Namespace):
			reported[id.Namespace] = true
			c.Add(finding.NamespaceUndefined.At(u.Locate(object, "metadata", "namespace"), "%s is in the namespace %s, which nothing in %s creates.", id, id.Namespace, c.Name))
		}
	}
}

func (c cluster) getsNamespaceOtherwise(name string) bool {
	return name == "default" || strings.HasPrefix(name, "kube-") || slices.ContainsFunc(build.Objects(c.Units), func(object manifest.Object) bool {
		creates := value.At[bool](object.Fields, "spec", "install", "createNamespace") || value.At[bool](object.Fields, "spec", "createNamespace")
		return creates && kube.Chart(object) != "" && object.Text("spec", "targetNamespace") == name
	})
}

// named returns the object that a Flux reference points to.
func named(from manifest.Object, group, kind string, path ...string) manifest.ID {
	ref := value.Get(from.Fields, path...)
	return fluxapi.ID(group, cmp.Or(value.At[string](ref, "kind"), kind), cmp.Or(value.At[string](ref, "namespace"), from.ID().Namespace), value.At[string](ref, "name"))
}

func (c cluster) sources(u *build.Unit) {
	for _, object := range u.Objects {
		if !fluxapi.IsFlux(object) {
			continue
		}
		for _, path := range [][]string{{"spec", "sourceRef"}, {"spec", "chartRef"}, {"spec", "chart", "spec", "sourceRef"}} {
			// Artifacts are made by controllers, and are in no repository.
			if source := named(object, fluxapi.SourceGroup, "GitRepository", path...); source.Name != "" && source.Kind != "ExternalArtifact" && c.lacks(source) {
				c.Add(finding.SourceMissing.At(u.Locate(object, path...), "%s reads %s, which nothing in %s defines.%s", object.ID(), source, c.Name, c.suggest(source)))
			}
		}
	}
}

func (c cluster) dependencies(u *build.Unit) {
	for _, object := range u.Objects {
		if !fluxapi.IsKustomization(object) && !kube.IsHelmRelease(object) {
			continue
		}
		for _, path := range kube.Items(object, []string{"spec", "dependsOn"}) {
			if needed := named(object, object.ID().Group, object.ID().Kind, path...); c.lacks(needed) {
				c.Add(finding.DependencyMissing.At(u.Locate(object, path...), "%s waits for %s, which nothing in %s defines.%s", object.ID(), needed, c.Name, c.suggest(needed)))
			}
		}
	}
}

// suggest looks for the object that was meant: by another name, or in another namespace.
func (c cluster) suggest(missing manifest.ID) string {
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

func (c cluster) cycles() {
	type node struct {
		unit   *build.Unit
		object manifest.Object
	}
	var ids []manifest.ID
	nodes := map[manifest.ID]node{}
	for _, u := range c.Units {
		for _, object := range u.Objects {
			if fluxapi.IsKustomization(object) || kube.IsHelmRelease(object) {
				ids, nodes[object.ID()] = append(ids, object.ID()), node{u, object}
			}
		}
	}
	for _, cycle := range kube.Cycles(ids, func(id manifest.ID) (needs []manifest.ID) {
		for _, path := range kube.Items(nodes[id].object, []string{"spec", "dependsOn"}) {
			needs = append(needs, named(nodes[id].object, id.Group, id.Kind, path...))
		}
		return needs
	}) {
		var names []string
		for _, id := range cycle {
			names = append(names, id.Name)
		}
		first := nodes[cycle[0]]
		c.Add(finding.DependencyCycle.At(first.unit.Locate(first.object, "spec", "dependsOn"), "In %s, dependsOn goes round in a circle through %s.", c.Name, words.List(names)))
	}
}

func (c cluster) owners() {
	type place struct {
		id manifest.ID
		// target tells apart the other clusters that Kustomizations apply to.
		target string
	}
	type owner struct {
		unit   *build.Unit
		object manifest.Object
	}
	first := map[place]owner{}
	for _, u := range c.Units {
		target := fmt.Sprint(value.Get(u.Kustomization.Fields, "spec", "kubeConfig"))
		for _, object := range u.Objects {
			at := place{c.scopes.Place(object, "").ID(), target}
			if other, seen := first[at]; !seen {
				first[at] = owner{u, object}
			} else if !build.Unresolved(at.id.String()) {
				c.Add(finding.TwoOwners.At(u.Locate(object), "%s is applied by %s from here, and by %s from %s.", at.id, u.Name(), other.unit.Name(), other.unit.Locate(other.object)))
			}
		}
	}
}
