package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/apis/kustomize"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// owned is an object, and the Kustomization that applies it.
type owned struct {
	owner  *build.Kustomization
	object manifest.Object
}

// wait is one reason why an object is not ready before another is.
type wait struct {
	on manifest.ID
	// by is the Kustomization or HelmRelease that asks for it.
	by       owned
	isHealth bool
	// escape says how Flux may get past it all the same.
	escape string
}

const (
	escapeByExpression = "A readyExpr or healthCheckExprs may break the circle."
	escapeByPresence   = "The circle holds unless the cluster has the checked object already."
)

func takesDependencies(object manifest.Object) bool {
	return fluxapi.IsKustomization(object) || kube.IsHelmRelease(object)
}

func (w owned) dependencies() []wait {
	var waits []wait
	for _, path := range kube.Items(w.object, []string{"spec", "dependsOn"}) {
		dependency := wait{on: fluxapi.Reference(w.object, w.object.ID().Group, w.object.ID().Kind, path...), by: w}
		if w.object.Text(kube.Below(path, "readyExpr")...) != "" {
			dependency.escape = escapeByExpression
		}
		waits = append(waits, dependency)
	}
	return waits
}

// awaits lists what must be ready before it can be: what holds its owners back, what it depends on,
// and what it checks the health of.
func (l linter) awaits(w owned) []wait {
	var waits []wait
	for owner := w.owner; owner != nil && owner.Spec.KubeConfig == nil; owner = owner.Parent {
		waits = append(waits, owned{cmp.Or(owner.Parent, owner), owner.Definition}.dependencies()...)
	}
	if takesDependencies(w.object) {
		return slices.Concat(w.dependencies(), waits, l.watches(w))
	}
	for i := range waits {
		waits[i].escape = cmp.Or(waits[i].escape, escapeByPresence)
	}
	return waits
}

// watches lists the health checks of a Kustomization in this cluster. Their objects need not be its own.
func (l linter) watches(w owned) []wait {
	id := w.object.ID()
	ks := l.Find(l.target, id)
	if ks == nil || ks.Spec.KubeConfig != nil {
		return nil
	}
	var waits []wait
	watch := func(object manifest.Object) {
		health := wait{on: object.ID(), by: w, isHealth: true}
		isRedefined := func(check kustomize.CustomHealthCheck) bool {
			return check.Kind == health.on.Kind || check.Kind == ""
		}
		if takesDependencies(object) && slices.ContainsFunc(ks.Spec.HealthCheckExprs, isRedefined) {
			health.escape = escapeByExpression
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
		watch(l.checkedAt(ks, w.object, path))
	}
	return waits
}

// checkedAt is as much of an object as one of a Kustomization's health checks tells.
func (l linter) checkedAt(ks *build.Kustomization, written manifest.Object, path []string) manifest.Object {
	field := func(name string) string { return written.Text(kube.Below(path, name)...) }
	return l.scopes.Place(manifest.Object{Fields: value.Map{
		"apiVersion": cmp.Or(field("apiVersion"), "apps/v1"), "kind": field("kind"),
		"metadata": value.Map{"name": field("name"), "namespace": field("namespace")},
	}}, cmp.Or(ks.Spec.TargetNamespace, written.ID().Namespace))
}

// cycles blocks on the circles that are certain, and warns of the rest.
func (l linter) cycles() {
	var ids []manifest.ID
	objects := map[manifest.ID]owned{}
	for ks, object := range l.applying.Applied() {
		id := object.ID()
		_, hasTwoOwners := objects[id]
		objects[id] = owned{ks, object}
		if takesDependencies(object) {
			ids = append(ids, id)
		} else if hasTwoOwners {
			objects[id] = owned{} // Either may create it, so nothing holds it back.
		}
	}
	reported := sets.Set[manifest.ID]{}
	for _, mustBeCertain := range []bool{true, false} {
		counting := func(id manifest.ID) []wait {
			return slices.DeleteFunc(l.awaits(objects[id]), func(w wait) bool {
				return mustBeCertain && w.escape != ""
			})
		}
		awaited := func(id manifest.ID) []manifest.ID {
			return lists.Map(counting(id), func(w wait) manifest.ID { return w.on })
		}
		for _, cycle := range kube.Cycles(ids, awaited) {
			if slices.ContainsFunc(cycle, reported.Has) {
				continue
			}
			var within []wait
			for _, id := range cycle {
				reported.Insert(id)
				within = append(within, slices.DeleteFunc(counting(id), func(w wait) bool {
					return !slices.Contains(cycle, w.on)
				})...)
			}
			l.reportCycle(within)
		}
	}
}

func (l linter) reportCycle(waits []wait) {
	var names []string
	isByHealth, escape := false, ""
	for _, w := range waits {
		for _, id := range []manifest.ID{w.by.object.ID(), w.on} {
			if strings.HasSuffix(id.Group, ".fluxcd.io") && !slices.Contains(names, id.Name) {
				names = append(names, id.Name)
			}
		}
		isByHealth = isByHealth || w.isHealth
		escape = cmp.Or(escape, w.escape)
	}
	first := waits[max(0, slices.IndexFunc(waits, func(w wait) bool { return !w.isHealth }))].by
	found := finding.DependencyCycle.At(first.owner.Locate(first.object, "spec", "dependsOn"),
		"In %s, dependsOn goes round in a circle through %s.", l.Name, words.List(names)).About(first.object.ID())
	if isByHealth {
		found = found.WithSentence("One of them waits for the health of another.")
		found = found.WithFix("remove that wait or health check, or the dependsOn that leads back to it")
	}
	if escape != "" {
		found = found.WithSentence("%s", escape).AsWarning()
	}
	l.Add(found)
}
