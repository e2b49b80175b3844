package proof

import (
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The checks here judge only what the change brings. A fault that was there before is for `check` to report.

func (env Environment) owners(units []*build.Unit) map[manifest.ID][]*build.Unit {
	owners := map[manifest.ID][]*build.Unit{}
	for _, u := range units {
		for _, object := range u.Objects {
			id := env.Scopes.Place(object, "").ID()
			owners[id] = append(owners[id], u)
		}
	}
	return owners
}

func names(units []*build.Unit) []string {
	var list []string
	for _, u := range units {
		list = append(list, u.Name())
	}
	return list
}

func (p *Proof) oneOwner(env Environment) {
	c := p.begin("one-owner", "Each object has one owner, and keeps any that it had")
	before, after := env.owners(env.Before), env.owners(env.After)
	for _, u := range env.After {
		for _, object := range u.Objects {
			id := env.Scopes.Place(object, "").ID()
			now, then := names(after[id]), names(before[id])
			switch {
			case slices.Equal(now, then) || after[id][len(now)-1] != u:
			case len(now) > 1:
				c.fail(u.Locate(object), "in %s, %s is applied by %s.", env.Name, id, words.List(now))
			case len(then) > 0:
				c.fail(u.Locate(object), "in %s, %s would pass from %s to %s, which can delete it.", env.Name, id, words.List(then), u.Name())
			}
		}
	}
}

func (p *Proof) ordered(env Environment) {
	c := p.begin("order", "dependsOn has no cycle, and covers Namespaces, CRDs and charts")
	graph := build.NewGraph(env.After)
	for _, cycle := range graph.Cycles() {
		if slices.ContainsFunc(cycle, func(u *build.Unit) bool { return env.before(u.ID()) == nil }) {
			c.fail(cycle[0].Position("spec", "dependsOn"), "in %s, %s wait for each other.", env.Name, words.List(names(cycle)))
		}
	}
	owners, providers := env.owners(env.After), kube.NewProviders(build.Objects(env.After))
	for _, u := range env.After {
		if u.Parent == nil || env.before(u.ID()) != nil {
			continue
		}
		for _, id := range graph.Missing(u) {
			c.fail(u.Position("spec", "dependsOn"), "in %s, %s waits for %s, which does not exist.", env.Name, u.Name(), id.Name)
		}
		settled := graph.Before(u)
		for _, object := range u.Objects {
			for _, id := range providers.Needs(object) {
				for _, owner := range owners[id] {
					if owner != u && !settled[owner] && !owner.Spec.Suspend {
						c.fail(u.Position("spec", "dependsOn"), "in %s, %s does not wait for %s, although %s needs %s.", env.Name, u.Name(), owner.Name(), object.ID(), id)
						settled[owner] = true
					}
				}
			}
		}
	}
}

func (p *Proof) validFlux(env Environment) {
	c := p.begin("valid-flux", "The Flux objects written fit Flux's API types")
	old := map[manifest.ID]manifest.Object{}
	for _, object := range slices.Concat(env.Applied, build.Objects(env.Before)) {
		if fluxapi.IsFlux(object) {
			old[object.ID()] = object
		}
	}
	for _, u := range env.After {
		for _, object := range u.Objects {
			faults, _ := fluxapi.Validate(object)
			if len(faults) > 0 && !value.Equal(old[object.ID()].Fields["spec"], object.Fields["spec"]) {
				c.fail(u.Locate(object, faults[0].Path...), "in %s of %s, %s %s", object.ID(), env.Name, faults[0].Field(), faults[0].Problem)
			}
		}
	}
}

// Revertible checks that deleting a new Kustomization, as a revert does, deletes nothing else.
func (p *Proof) Revertible(env Environment) {
	c := p.begin("revertible", "Removing the new Kustomizations, as a revert does, deletes nothing")
	for _, u := range env.After {
		deletes := u.Spec.DeletionPolicy != "Orphan" && (u.Spec.Prune || u.Spec.DeletionPolicy != "" && u.Spec.DeletionPolicy != "MirrorPrune")
		if u.Parent != nil && env.before(u.ID()) == nil && deletes {
			c.fail(u.Position("spec", "prune"), "in %s, deleting %s would delete its objects: it lacks deletionPolicy: Orphan.", env.Name, u.Name())
		}
	}
}
