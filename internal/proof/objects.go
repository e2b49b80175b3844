package proof

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Transition is one cluster before and after a change.
type Transition struct {
	Name string
	// Applied is what was applied before by something other than Flux.
	Applied []manifest.Object
	// Releases are the Helm releases that HelmReleases take over.
	Releases []helm.Release
	// Before and After are what Flux builds, the root first. Before is empty if Flux is new.
	Before, After []*build.Kustomization
	Scopes        manifest.Scopes
	// Expected, if set, accepts the differences that are the purpose of the change.
	Expected func(Change) bool
}

// Compare runs the checks that hold for every change to a cluster.
func (p *Proof) Compare(t Transition) {
	if p.builds(t) {
		p.sameObjects(t)
		p.sameReleases(t)
		p.oneOwner(t)
		p.ordered(t)
		p.validFlux(t)
	}
}

func (t Transition) before(id manifest.ID) *build.Kustomization {
	if at := slices.IndexFunc(t.Before, func(ks *build.Kustomization) bool { return ks.ID() == id }); at >= 0 {
		return t.Before[at]
	}
	return nil
}

func (p *Proof) builds(t Transition) bool {
	c, built := p.begin("builds", "Every Kustomization builds with kustomize, as Flux runs it"), true
	for _, ks := range t.After {
		if ks.Err == nil {
			continue
		}
		if old := t.before(ks.ID()); old != nil && old.Err != nil && ks.Parent != nil {
			p.Skip("The Kustomization %s in %s was not built, before or after: %v.", ks.Name(), t.Name, ks.Err)
			continue
		}
		at := ks.Position("spec", "path")
		if failure, ok := errors.AsType[*build.Error](ks.Err); ok && failure.File != "" && ks.Local {
			at = failure.Position
		}
		c.fail(at, "in %s, the Kustomization %s does not build: %v.", t.Name, ks.Name(), ks.Err)
		built = false
	}
	return built
}

func (p *Proof) sameObjects(t Transition) {
	c := p.begin("same-objects", "Flux applies the same objects as before, field by field")
	var before, after []manifest.Object
	var owners []*build.Kustomization
	for _, object := range build.Objects(t.Before) {
		before = append(before, t.comparable(object))
	}
	for _, object := range t.Applied {
		before = append(before, t.comparable(p.withPermittedEdits(object)))
	}
	for _, ks := range t.After {
		for _, object := range ks.Objects {
			after, owners = append(after, t.comparable(object)), append(owners, ks)
		}
	}
	p.compared += t.size()
	for _, change := range Diff(before, after) {
		if change.After.Fields != nil {
			change.Owner = owners[change.index]
		}
		switch id := change.ID(); {
		case t.expects(change):
		case change.After.Fields == nil:
			c.fail(change.Before.Position, "in %s, Flux would not apply %s.", t.Name, id)
		case change.Before.Fields == nil:
			c.fail(change.Owner.Locate(change.After), "in %s, Flux would apply %s, which was not applied before.", t.Name, id)
		case spellsOutSubjects(change.Before, change.After):
			p.Permit("kustomize writes out the namespace that a subject had by default", id.String())
		default:
			c.fail(change.Owner.Locate(change.After), "in %s, %s differs in %s.", t.Name, id, words.List(change.Fields))
		}
	}
}

// size counts the objects that a reader cares about: not the root's own, unless there is nothing else.
func (t Transition) size() int {
	if len(t.Applied) > 0 || len(t.Before) == 0 {
		return len(t.Applied)
	}
	return cmp.Or(len(build.Objects(t.Before[1:])), len(t.Before[0].Objects))
}

func (t Transition) expects(change Change) bool {
	return t.servesARelease(change) || t.Expected != nil && t.Expected(change)
}

// spellsOutSubjects reports whether a RoleBinding differs only in naming its own namespace, where none meant the same.
func spellsOutSubjects(before, after manifest.Object) bool {
	return after.Is("rbac.authorization.k8s.io", "RoleBinding") &&
		!slices.ContainsFunc(value.Compare(before.Fields, after.Fields), func(d value.Difference) bool {
			return len(d.Path) != 3 || d.Path[0] != "subjects" || d.Path[2] != "namespace" || d.A != nil || d.B != after.ID().Namespace
		})
}

// comparable drops what the API server does not tell apart.
func (t Transition) comparable(object manifest.Object) manifest.Object {
	object = t.Scopes.Place(object, "")
	if object.ID().Namespace == "" {
		object = object.Without("metadata", "namespace")
	}
	if len(kube.Annotations(object)) == 0 {
		object = object.Without("metadata", "annotations")
	}
	return object
}

// withPermittedEdits makes the only changes that a migration may make to an object, and reports each.
func (p *Proof) withPermittedEdits(object manifest.Object) manifest.Object {
	subject := object.ID().String()
	annotations := kube.Annotations(object)
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if kube.MisleadsKustomize(key, annotations[key]) || kube.StrippedByKustomize(key) {
			object = object.Without("metadata", "annotations", key)
			p.Permit("The annotation "+key+", which kustomize cannot pass on, is removed", subject)
		}
	}
	if kube.IsProtected(object) && object.Annotation(kube.FluxPrune) != kube.Disabled {
		object = object.With(kube.Disabled, "metadata", "annotations", kube.FluxPrune)
		p.Permit("Protection from pruning is spelt Flux's way too", subject)
	}
	return object
}
