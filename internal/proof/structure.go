package proof

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The checks here judge only what the change brings. A fault that was there before is for `check` to report.

func (t Transition) owners(kustomizations []*build.Kustomization) map[manifest.ID][]*build.Kustomization {
	owners := map[manifest.ID][]*build.Kustomization{}
	for _, ks := range kustomizations {
		for _, object := range ks.Objects {
			id := t.Scopes.Place(object, "").ID()
			owners[id] = append(owners[id], ks)
		}
	}
	return owners
}

func names(kustomizations []*build.Kustomization) []string {
	var list []string
	for _, ks := range kustomizations {
		list = append(list, ks.Name())
	}
	return list
}

func (p *Proof) oneOwner(t Transition) {
	c := p.begin("one-owner", "Each object has one owner, and keeps any that it had")
	before, after := t.owners(t.Before), t.owners(t.After)
	for _, ks := range t.After {
		for _, object := range ks.Objects {
			id := t.Scopes.Place(object, "").ID()
			now, then := names(after[id]), names(before[id])
			switch {
			case slices.Equal(now, then) || after[id][len(now)-1] != ks:
			case len(now) > 1:
				c.fail(ks.Locate(object), "in %s, %s is applied by %s.", t.Name, id, words.List(now))
			case len(then) > 0:
				c.fail(ks.Locate(object), "in %s, %s would pass from %s to %s, which can delete it.", t.Name, id, words.List(then), ks.Name())
			}
		}
	}
}

func (p *Proof) ordered(t Transition) {
	c := p.begin("order", "dependsOn has no cycle, and covers Namespaces, CRDs and charts")
	graph := build.NewGraph(t.After)
	for _, cycle := range graph.Cycles() {
		if slices.ContainsFunc(cycle, func(ks *build.Kustomization) bool { return t.before(ks.ID()) == nil }) {
			c.fail(cycle[0].Position("spec", "dependsOn"), "in %s, %s wait for each other.", t.Name, words.List(names(cycle)))
		}
	}
	owners, providers := t.owners(t.After), kube.NewProviders(build.Objects(t.After))
	for _, ks := range t.After {
		if ks.Parent == nil || t.before(ks.ID()) != nil {
			continue
		}
		for _, id := range graph.Missing(ks) {
			c.fail(ks.Position("spec", "dependsOn"), "in %s, %s waits for %s, which does not exist.", t.Name, ks.Name(), id.Name)
		}
		for _, id := range ks.DependsOn() {
			if other := find(t.After, id); other != nil && other.Spec.Suspend && !ks.Spec.Suspend {
				c.failInSpec(ks, "dependsOn", "in %s, %s waits for %s, which is suspended.", t.Name, ks.Name(), id.Name)
			}
		}
		settled := graph.Before(ks)
		for _, object := range ks.Objects {
			for _, id := range providers.Needs(object) {
				for _, owner := range owners[id] {
					if owner != ks && owner.Target() == ks.Target() && !settled[owner] && !owner.Spec.Suspend {
						c.fail(ks.Position("spec", "dependsOn"), "in %s, %s does not wait for %s, although %s needs %s.", t.Name,
							ks.Name(), owner.Name(), object.ID(), id)
						settled[owner] = true
					}
				}
			}
		}
	}
}

func (p *Proof) validFlux(t Transition) {
	c := p.begin("valid-flux", "The Flux objects written fit Flux's API types")
	validator, old := validate.New(nil), map[manifest.ID]manifest.Object{}
	for _, object := range slices.Concat(t.Applied, build.Objects(t.Before)) {
		if fluxapi.IsFlux(object) {
			old[object.ID()] = object
		}
	}
	for _, ks := range t.After {
		for _, object := range ks.Objects {
			if !fluxapi.IsFlux(object) || value.Equal(old[object.ID()].Fields["spec"], object.Fields["spec"]) {
				continue
			}
			if faults := hazard.Faults(validator, object); len(faults) > 0 {
				c.fail(ks.Locate(object, faults[0].Path...), "in %s of %s, %s %s", object.ID(), t.Name, faults[0].Field(), faults[0].Problem)
			}
		}
	}
}

// Revertible checks that deleting a new Kustomization, as a revert does, deletes nothing else.
func (p *Proof) Revertible(t Transition) {
	c := p.begin("revertible", "Removing the new Kustomizations, as a revert does, deletes nothing")
	for _, ks := range t.After {
		switch policy := ks.Spec.DeletionPolicy; {
		case ks.Parent == nil || t.before(ks.ID()) != nil:
		case (ks.Spec.Prune || policy != "") && !t.Version.HasOrphan():
			c.failWithFix(ks.Position("spec", "prune"), "upgrade Flux, or migrate again with --flux-version",
				"in %s, %s relies on Orphan, and Flux %s has no deletionPolicy.", t.Name, ks.Name(), t.Version)
		case policy != "Orphan" && (ks.Spec.Prune || policy != "" && policy != "MirrorPrune"):
			c.fail(ks.Position("spec", "prune"), "in %s, deleting %s would delete its objects: it lacks deletionPolicy: Orphan.", t.Name, ks.Name())
		}
	}
}

// DeletesNothing checks that no new Kustomization prunes before finalize, whatever the root patches into it.
// With protectsData, none may ever prune an object that holds data.
func (p *Proof) DeletesNothing(t Transition, protectsData bool) {
	claim := "No app prunes before finalize"
	if protectsData {
		claim += ", and none ever prunes a Namespace, volume, CRD or Helm release"
	}
	c := p.begin("deletes-nothing", claim)
	isExposed := func(object manifest.Object) bool {
		return kube.HoldsData(object) && kube.Asks(object, kube.FluxPrune, kube.Disabled) == nil
	}
	for _, ks := range t.After {
		if ks.AdoptedFrom() == "" || ks.Parent == nil || t.before(ks.ID()) != nil {
			continue
		}
		if ks.Spec.Prune {
			c.failInSpec(ks, "prune", "in %s, %s prunes before finalize.", t.Name, ks.Name())
		}
		if at := slices.IndexFunc(ks.Objects, isExposed); at >= 0 && protectsData {
			c.failInSpec(ks, "patches", "in %s, %s does not protect %s from pruning.", t.Name, ks.Name(), ks.Objects[at].ID())
		}
	}
}
