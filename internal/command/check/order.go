package check

import (
	"cmp"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// waiter is a Kustomization or a HelmRelease, and what applies it.
type waiter struct {
	owner  *build.Kustomization
	object manifest.Object
}

// awaits lists what must be ready before it can be: what it depends on, what holds its owner back, and what it checks the health of.
func (c checker) awaits(w waiter) []manifest.ID {
	if w.owner == nil {
		return nil
	}
	id := w.object.ID()
	var needs []manifest.ID
	for _, path := range kube.Items(w.object, []string{"spec", "dependsOn"}) {
		needs = append(needs, fluxapi.Reference(w.object, id.Group, id.Kind, path...))
	}
	if w.owner.ID() != id && w.owner.Spec.KubeConfig == nil {
		needs = append(needs, w.owner.DependsOn()...)
	}
	return append(needs, c.watches(w)...)
}

// watches lists the objects whose health a Kustomization checks in this cluster. They need not be its own.
func (c checker) watches(w waiter) []manifest.ID {
	id := w.object.ID()
	ks := c.kustomization(id)
	if ks == nil || ks.Spec.KubeConfig != nil {
		return nil
	}
	var checked []manifest.ID
	if ks.Spec.Wait {
		for _, object := range ks.Objects {
			checked = append(checked, object.ID())
		}
	} else {
		for _, path := range kube.Items(w.object, []string{"spec", "healthChecks"}) {
			checked = append(checked, c.scopes.Place(checkedAt(w.object, path), cmp.Or(ks.Spec.TargetNamespace, id.Namespace)).ID())
		}
	}
	return slices.DeleteFunc(checked, func(other manifest.ID) bool { return other == id })
}

// checkedAt is as much of an object as one of a Kustomization's health checks tells.
func checkedAt(ks manifest.Object, path []string) manifest.Object {
	field := func(name string) string { return ks.Text(kube.Below(path, name)...) }
	return manifest.Object{Fields: value.Map{
		"apiVersion": cmp.Or(field("apiVersion"), "apps/v1"), "kind": field("kind"),
		"metadata": value.Map{"name": field("name"), "namespace": field("namespace")},
	}}
}

func (c checker) cycles() {
	var ids []manifest.ID
	waiters := map[manifest.ID]waiter{}
	for _, ks := range c.applying {
		for _, object := range ks.Objects {
			if fluxapi.IsKustomization(object) || kube.IsHelmRelease(object) {
				ids, waiters[object.ID()] = append(ids, object.ID()), waiter{ks, object}
			}
		}
	}
	for _, cycle := range kube.Cycles(ids, func(id manifest.ID) []manifest.ID { return c.awaits(waiters[id]) }) {
		var names []string
		isByHealth, isInCycle := false, func(id manifest.ID) bool { return slices.Contains(cycle, id) }
		for _, id := range cycle {
			names = append(names, id.Name)
			isByHealth = isByHealth || slices.ContainsFunc(c.watches(waiters[id]), isInCycle)
		}
		first := waiters[cycle[0]]
		found := finding.DependencyCycle.At(first.owner.Locate(first.object, "spec", "dependsOn"),
			"In %s, dependsOn goes round in a circle through %s.", c.Name, words.List(names))
		if isByHealth {
			found.Message += " One of them waits for the health of another."
			found = found.WithFix("remove that wait or health check, or the dependsOn that leads back to it")
		}
		c.Add(found)
	}
}

// kindsComeFirst finds the custom resources that an empty cluster would never get, since what defines their kind comes after them.
func (c checker) kindsComeFirst() {
	graph, providers := build.NewGraph(c.Kustomizations()), kube.NewProviders(build.Objects(c.applying))
	owners := map[manifest.ID]*build.Kustomization{}
	for _, ks := range c.applying {
		for _, object := range ks.Objects {
			owners[object.ID()] = ks
		}
	}
	earlier := map[*build.Kustomization]map[*build.Kustomization]bool{}
	for _, ks := range c.applying {
		earlier[ks] = graph.Before(ks)
	}
	for _, ks := range c.applying {
		reported := map[manifest.ID]bool{}
		for _, object := range ks.Objects {
			namespace := kube.NamespaceID(object.ID().Namespace)
			if owner := owners[namespace]; earlier[owner][ks] && owner != ks && !reported[namespace] && !c.getsNamespaceOtherwise(namespace.Name) {
				reported[namespace] = true
				c.Add(finding.KindComesLater.At(ks.Locate(object), "%s needs %s, which %s applies only after %s.",
					object.ID(), namespace, owner.Name(), ks.Name()).WithFix("move the Namespace to a Kustomization that comes first"))
			}
			provider, isCRD, found := providers.OfKind(object.ID().GroupKind)
			if !found || reported[provider] {
				continue
			}
			reported[provider] = true
			switch owner := owners[provider]; {
			case earlier[owner][ks] && owner != ks:
				c.Add(finding.KindComesLater.At(ks.Locate(object, "kind"), "%s needs %s, which %s applies only after %s.",
					object.ID(), provider, owner.Name(), ks.Name()))
			case owner == ks && !isCRD:
				c.Add(finding.KindComesLater.At(ks.Locate(object, "kind"), "%s needs the chart of %s, which %s cannot apply without it.",
					object.ID(), provider, ks.Name()))
			}
		}
	}
}
