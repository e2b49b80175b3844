package build

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Reached takes the outlines of a cluster at two revisions, and builds all that the change between them can reach.
// That is the whole cluster, unless only objects change that bear on no others.
func Reached(before, after Cluster) (Cluster, Cluster) {
	before, after = before.building(after.lacksTwinOf), after.building(before.lacksTwinOf)
	if bearsOnAll(before, after) || bearsOnAll(after, before) {
		return before.Whole(), after.Whole()
	}
	for {
		needs := needsOf(slices.Concat(before.Objects(), after.Objects()))
		isNeeded := func(ks *Kustomization) bool { return ks.IsSkipped() && slices.ContainsFunc(needs, ks.mayHold) }
		if !slices.ContainsFunc(after.Apps, isNeeded) {
			return before, after
		}
		before, after = before.building(isNeeded), after.building(isNeeded)
	}
}

// lacksTwinOf is false if this revision has skipped the very same build.
func (c Cluster) lacksTwinOf(other *Kustomization) bool {
	ks := c.Counterpart(other)
	return ks == nil || !ks.IsSkipped() || ks.skipped.job.digest != other.skipped.job.digest
}

// bearsOnAll reports whether one revision differs from the other in what any app may rest on: a Namespace, endpoints,
// a CRD, a custom resource such as Flux's, or whether a build fails.
func bearsOnAll(one, other Cluster) bool {
	common := func(ks *Kustomization) []manifest.Object {
		return lists.Filter(slices.Concat(ks.Objects, ks.Held), func(object manifest.Object) bool {
			id := object.ID()
			return id.Kind == "Namespace" || strings.HasPrefix(id.Kind, "Endpoint") ||
				!scheme.Scheme.IsGroupRegistered(id.Group)
		})
	}
	isSame := func(a, b manifest.Object) bool { return value.Equal(a.Fields, b.Fields) }
	return slices.ContainsFunc(one.All(), func(ks *Kustomization) bool {
		counterpart := other.Counterpart(ks)
		return counterpart == nil || (ks.Err == nil) != (counterpart.Err == nil) ||
			!slices.EqualFunc(common(ks), common(counterpart), isSame)
	})
}

// needsOf describes what must be known to judge some objects: their other copies, their Namespaces, and what
// Flux's objects among them refer to.
func needsOf(objects []manifest.Object) [][]string {
	ids := sets.New[manifest.ID]()
	for _, object := range objects {
		if fluxapi.IsFlux(object) {
			addReferences(ids, object.Fields["spec"])
		} else {
			ids.Insert(object.ID())
		}
		if namespace := object.ID().Namespace; namespace != "" && !kube.IsBuiltInNamespace(namespace) {
			ids.Insert(kube.NamespaceID(namespace))
		}
	}
	return lists.Map(ids.UnsortedList(), func(id manifest.ID) []string {
		return describe(id.Kind, id.Namespace, id.Name)
	})
}

// addReferences finds each kind and name that stand together, as in valuesFrom and healthChecks.
func addReferences(ids sets.Set[manifest.ID], val value.Value) {
	if kind, name := value.At[string](val, "kind"), value.At[string](val, "name"); kind != "" && name != "" {
		ids.Insert(fluxapi.ID("", kind, "", name))
	}
	for _, item := range value.At[value.List](val) {
		addReferences(ids, item)
	}
	for _, field := range value.At[value.Map](val) {
		addReferences(ids, field)
	}
}
