package proof

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// newFaults returns what a rule of lint's finds after the change, and not before it.
// An older fault is for check to report, and one in the origin's own objects for the migration's findings.
func (t Transition) newFaults(rule func(lint.Cluster) finding.List) finding.List {
	faultsOf := func(built build.Cluster) finding.List {
		scopes := func([]manifest.Object) manifest.Scopes { return t.Scopes }
		return rule(lint.Cluster{Cluster: built, Name: t.Name, Version: t.Version, ScopesOf: scopes})
	}
	faults := faultsOf(t.After)
	if len(faults) == 0 {
		return nil
	}
	for _, old := range faultsOf(t.Before) {
		isSame := func(f finding.Finding) bool { return f.Code == old.Code && f.Subject == old.Subject }
		if at := slices.IndexFunc(faults, isSame); at >= 0 {
			faults = slices.Delete(faults, at, at+1)
		}
	}
	return faults
}

// withoutOrigins drops the faults in Flux objects that the origin applied. Those pass to Flux as they are.
func (t Transition) withoutOrigins(faults finding.List) finding.List {
	return lists.Reject(faults, func(fault finding.Finding) bool {
		return slices.ContainsFunc(t.Applied, func(object manifest.Object) bool { return fault.IsAbout(object.ID()) })
	})
}

func (p *Proof) oneOwner(t Transition) {
	c := p.begin(OneOwner, t.Name)
	p.failFor(c, t.newFaults(lint.Cluster.SharedObjects))
	for _, target := range t.targets() {
		formerOwners, after := t.Before.All().In(target).Owners(t.Scopes), t.After.All().In(target)
		owners := after.Owners(t.Scopes)
		for ks, object := range after.Applied() {
			id := t.Scopes.Place(object, "").ID()
			former := formerOwners[id]
			isKept := slices.Equal(former.Names(), owners[id].Names())
			if !isKept && len(owners[id]) <= len(former) {
				p.fail(c.at(ks.Locate(object), "%s would pass from %s to %s, which can delete it.",
					id, words.List(former.Names()), ks.Name()).About(id))
			}
		}
	}
}

func (p *Proof) ordered(t Transition) {
	c := p.begin(Ordered, t.Name)
	p.failFor(c, lists.Reject(t.withoutOrigins(t.newFaults(lint.Cluster.EndlessWaits)), func(f finding.Finding) bool {
		return f.Code == finding.DependencyCycle && f.Severity != finding.Blocker // Flux may get past that circle.
	}))
	owners, providers := t.After.All().Owners(t.Scopes), kube.NewProviders(t.After.Objects())
	for _, ks := range t.newApps() {
		for _, other := range t.After.Dependencies(ks) {
			if other.Spec.Suspend && !ks.Spec.Suspend {
				p.fail(c.inSpec(ks, "dependsOn", "%s waits for %s, which is suspended.", ks.Name(), other.Name()))
			}
		}
		awaited := t.After.AppliedBefore(ks).Insert(ks)
		for _, object := range ks.Objects {
			for _, id := range providers.Needs(object) {
				for _, owner := range owners[id].In(ks.Target()) {
					if !awaited.Has(owner) && !owner.Spec.Suspend {
						p.fail(c.at(ks.Position("spec", "dependsOn"), "%s does not wait for %s, although %s needs %s.",
							ks.Name(), owner.Name(), object.ID(), id))
						awaited.Insert(owner)
					}
				}
			}
		}
	}
}

func (p *Proof) validFlux(t Transition) {
	p.failFor(p.begin(ValidFlux, t.Name), t.withoutOrigins(t.newFaults(lint.Cluster.InvalidFluxObjects)))
}

// Revertible checks that deleting a new Kustomization, as a revert does, deletes nothing else.
// One that is suspended counts too, since it may be resumed before the revert.
func (p *Proof) Revertible(t Transition) {
	c := p.begin(Revertible, t.Name)
	for _, ks := range t.newApps() {
		switch {
		case (ks.Spec.Prune || ks.Spec.DeletionPolicy != "") && !t.Version.HasOrphan():
			p.fail(c.at(ks.Position("spec", "prune"),
				"%s relies on Orphan, and Flux %s has no deletionPolicy.", ks.Name(), t.Version).
				WithFix("upgrade Flux, or migrate again with --flux-version"))
		case ks.DeletesOnRemoval(t.Version):
			p.fail(c.at(ks.Position("spec", "prune"),
				"deleting %s would delete its objects: it lacks deletionPolicy: Orphan.", ks.Name()))
		}
	}
}

// DeletesNothing checks that no new Kustomization prunes before finalize, whatever the root patches into it.
// With protectsData, none may ever prune an object that holds data.
func (p *Proof) DeletesNothing(t Transition, protectsData bool) {
	c := p.begin(DeletesNothing, t.Name)
	if protectsData {
		p.result(c.name).Claim = Claims()[c.name] + ", and none ever prunes a Namespace, volume, CRD or Helm release"
	}
	for _, ks := range t.newApps() {
		if ks.AdoptedFrom() == "" {
			continue
		}
		if ks.Spec.Prune {
			p.fail(c.inSpec(ks, "prune", "%s prunes before finalize.", ks.Name()))
		}
		isExposed := func(object manifest.Object) bool { return kube.HoldsData(object) && !ks.Protects(object) }
		if exposed, found := lists.Find(ks.Objects, isExposed); found && protectsData {
			p.fail(c.inSpec(ks, "patches", "%s does not protect %s from pruning.", ks.Name(), exposed.ID()))
		}
	}
}
