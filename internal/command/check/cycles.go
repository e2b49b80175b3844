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

// waiter is an object that another may wait for, and what applies it.
type waiter struct {
	owner  *build.Kustomization
	object manifest.Object
}

func takesDependencies(object manifest.Object) bool {
	return fluxapi.IsKustomization(object) || kube.IsHelmRelease(object)
}

// name is that of the Kustomization or HelmRelease that does the waiting.
func (w waiter) name() string {
	if takesDependencies(w.object) {
		return w.object.ID().Name
	}
	return w.owner.Name()
}

// hasOwnIdeaOfReady reports whether a CEL expression, which we do not run, may let it go on before what it awaits is ready.
func (w waiter) hasOwnIdeaOfReady() bool {
	return slices.ContainsFunc([]manifest.Object{w.object, w.owner.Definition}, func(object manifest.Object) bool {
		return value.Get(object.Fields, "spec", "healthCheckExprs") != nil || slices.ContainsFunc(
			value.At[value.List](object.Fields, "spec", "dependsOn"), func(item value.Value) bool { return value.Get(item, "readyExpr") != nil })
	})
}

// awaits lists what must be ready before it can be: what it depends on, what holds its owners back, and what it checks the health of.
func (c checker) awaits(w waiter) []manifest.ID {
	id := w.object.ID()
	var needs []manifest.ID
	for owner := w.owner; owner != nil && owner.Spec.KubeConfig == nil; owner = owner.Parent {
		if owner.ID() != id {
			needs = append(needs, owner.DependsOn()...)
		}
	}
	if !takesDependencies(w.object) {
		return needs
	}
	for _, path := range kube.Items(w.object, []string{"spec", "dependsOn"}) {
		needs = append(needs, fluxapi.Reference(w.object, id.Group, id.Kind, path...))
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
			if takesDependencies(object) { // The rest wait for nothing that ks has not waited for.
				checked = append(checked, object.ID())
			}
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
			if waiters[object.ID()] = (waiter{ks, object}); takesDependencies(object) {
				ids = append(ids, object.ID())
			}
		}
	}
	for _, cycle := range kube.Cycles(ids, func(id manifest.ID) []manifest.ID { return c.awaits(waiters[id]) }) {
		var names []string
		isByHealth, isInDoubt, isInCycle := false, false, func(id manifest.ID) bool { return slices.Contains(cycle, id) }
		for _, id := range cycle {
			w := waiters[id]
			if !slices.Contains(names, w.name()) {
				names = append(names, w.name())
			}
			isByHealth = isByHealth || slices.ContainsFunc(c.watches(w), isInCycle)
			isInDoubt = isInDoubt || w.hasOwnIdeaOfReady()
		}
		first := waiters[cycle[0]]
		found := finding.DependencyCycle.At(first.owner.Locate(first.object, "spec", "dependsOn"),
			"In %s, dependsOn goes round in a circle through %s.", c.Name, words.List(names))
		if isByHealth {
			found.Message += " One of them waits for the health of another."
			found = found.WithFix("remove that wait or health check, or the dependsOn that leads back to it")
		}
		if isInDoubt {
			found.Message += " A readyExpr or healthCheckExprs may break the circle."
			found = found.AsWarning()
		}
		c.Add(found)
	}
}
