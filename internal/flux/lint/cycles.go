package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// waiter is an object that another may wait for, and what applies it.
type waiter struct {
	owner  *build.Kustomization
	object manifest.Object
}

// wait is one reason why an object is not ready before another is.
type wait struct {
	on manifest.ID
	// by is the Kustomization or HelmRelease that asks for it.
	by       waiter
	isHealth bool
	// doubt says how Flux may get past it all the same.
	doubt string
}

const (
	doubtOfExpression = "A readyExpr or healthCheckExprs may break the circle."
	doubtOfPresence   = "The circle holds unless the cluster has the checked object already."
)

func takesDependencies(object manifest.Object) bool {
	return fluxapi.IsKustomization(object) || kube.IsHelmRelease(object)
}

func (w waiter) dependencies() []wait {
	var waits []wait
	for _, path := range kube.Items(w.object, []string{"spec", "dependsOn"}) {
		dependency := wait{on: fluxapi.Reference(w.object, w.object.ID().Group, w.object.ID().Kind, path...), by: w}
		if w.object.Text(kube.Below(path, "readyExpr")...) != "" {
			dependency.doubt = doubtOfExpression
		}
		waits = append(waits, dependency)
	}
	return waits
}

// awaits lists what must be ready before it can be: what holds its owners back, what it depends on, and what it checks the health of.
func (c checker) awaits(w waiter) []wait {
	var waits []wait
	for owner := w.owner; owner != nil && owner.Spec.KubeConfig == nil; owner = owner.Parent {
		waits = append(waits, waiter{cmp.Or(owner.Parent, owner), owner.Definition}.dependencies()...)
	}
	if takesDependencies(w.object) {
		return slices.Concat(w.dependencies(), waits, c.watches(w))
	}
	for i := range waits {
		waits[i].doubt = cmp.Or(waits[i].doubt, doubtOfPresence)
	}
	return waits
}

// watches lists the health checks of a Kustomization in this cluster. Their objects need not be its own.
func (c checker) watches(w waiter) []wait {
	id := w.object.ID()
	ks := c.kustomization(id)
	if ks == nil || ks.Spec.KubeConfig != nil {
		return nil
	}
	var waits []wait
	watch := func(object manifest.Object) {
		health := wait{on: object.ID(), by: w, isHealth: true}
		isRedefined := func(check kustomize.CustomHealthCheck) bool { return check.Kind == health.on.Kind || check.Kind == "" }
		if takesDependencies(object) && slices.ContainsFunc(ks.Spec.HealthCheckExprs, isRedefined) {
			health.doubt = doubtOfExpression
		}
		if health.on != id {
			waits = append(waits, health)
		}
	}
	if ks.Spec.Wait {
		for _, object := range ks.Objects {
			if takesDependencies(object) { // The rest wait for nothing that ks has not waited for.
				watch(object)
			}
		}
		return waits
	}
	for _, path := range kube.Items(w.object, []string{"spec", "healthChecks"}) {
		watch(c.checkedAt(ks, w.object, path))
	}
	return waits
}

// checkedAt is as much of an object as one of a Kustomization's health checks tells.
func (c checker) checkedAt(ks *build.Kustomization, written manifest.Object, path []string) manifest.Object {
	field := func(name string) string { return written.Text(kube.Below(path, name)...) }
	return c.scopes.Place(manifest.Object{Fields: value.Map{
		"apiVersion": cmp.Or(field("apiVersion"), "apps/v1"), "kind": field("kind"),
		"metadata": value.Map{"name": field("name"), "namespace": field("namespace")},
	}}, cmp.Or(ks.Spec.TargetNamespace, written.ID().Namespace))
}

// cycles blocks on the circles that are certain, and warns of the rest.
func (c checker) cycles() {
	var ids []manifest.ID
	waiters := map[manifest.ID]waiter{}
	for _, ks := range c.applying {
		for _, object := range ks.Objects {
			id := object.ID()
			_, hasTwoOwners := waiters[id]
			waiters[id] = waiter{ks, object}
			if takesDependencies(object) {
				ids = append(ids, id)
			} else if hasTwoOwners {
				waiters[id] = waiter{} // Either may create it, so nothing holds it back.
			}
		}
	}
	reported := map[manifest.ID]bool{}
	for _, mustBeCertain := range []bool{true, false} {
		counting := func(id manifest.ID) []wait {
			return slices.DeleteFunc(c.awaits(waiters[id]), func(w wait) bool { return mustBeCertain && w.doubt != "" })
		}
		for _, cycle := range kube.Cycles(ids, func(id manifest.ID) []manifest.ID { return targetsOf(counting(id)) }) {
			if slices.ContainsFunc(cycle, func(id manifest.ID) bool { return reported[id] }) {
				continue
			}
			var within []wait
			for _, id := range cycle {
				reported[id] = true
				within = append(within, slices.DeleteFunc(counting(id), func(w wait) bool { return !slices.Contains(cycle, w.on) })...)
			}
			c.reportCycle(within)
		}
	}
}

func targetsOf(waits []wait) []manifest.ID {
	var ids []manifest.ID
	for _, w := range waits {
		ids = append(ids, w.on)
	}
	return ids
}

func (c checker) reportCycle(waits []wait) {
	var names []string
	isByHealth, doubt := false, ""
	for _, w := range waits {
		for _, id := range []manifest.ID{w.by.object.ID(), w.on} {
			if strings.HasSuffix(id.Group, ".fluxcd.io") && !slices.Contains(names, id.Name) {
				names = append(names, id.Name)
			}
		}
		isByHealth, doubt = isByHealth || w.isHealth, cmp.Or(doubt, w.doubt)
	}
	first := waits[max(0, slices.IndexFunc(waits, func(w wait) bool { return !w.isHealth }))].by
	found := finding.DependencyCycle.At(first.owner.Locate(first.object, "spec", "dependsOn"),
		"In %s, dependsOn goes round in a circle through %s.", c.Name, words.List(names))
	if isByHealth {
		found = found.WithSentence("One of them waits for the health of another.")
		found = found.WithFix("remove that wait or health check, or the dependsOn that leads back to it")
	}
	if doubt != "" {
		found.Message += " " + doubt
		found = found.AsWarning()
	}
	c.Add(found)
}
