package live

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (in inspection) findLeftovers(ctx context.Context) (err error) {
	inGit := sets.New(in.Built.Root.ID())
	for _, object := range in.Built.Objects() {
		inGit.Insert(object.ID())
	}
	in.Inventories, err = findInventories(ctx, in.client, inGit)
	isUnknown := func(ks *build.Kustomization) bool { return ks.AdoptedFrom() != "" && ks.Err != nil }
	// What a failed build would have listed is unknown, and must not be offered for deletion.
	// Compare has reported the app.
	if err != nil || slices.ContainsFunc(in.Built.Apps, isUnknown) {
		return err
	}
	if err := in.findAbandoned(ctx, inGit); err != nil {
		return err
	}
	if err := in.findListed(ctx, in.Built.Root.ID(), inventoryOf(in.liveKustomizations[in.Built.Root.ID()]),
		inGit); err != nil {
		return err
	}
	for _, inventory := range in.Inventories {
		if err := in.findListed(ctx, inventory.ID(), inventory.IDs(), inGit); err != nil {
			return err
		}
	}
	return nil
}

func inventoryOf(kustomization manifest.Object) []manifest.ID {
	var keys []string
	for _, entry := range value.At[value.List](kustomization.Fields, "status", "inventory", "entries") {
		keys = append(keys, value.At[string](entry, "id"))
	}
	return parseKeys(keys)
}

// findListed reports the running objects that an inventory lists, and that are not known yet.
func (in inspection) findListed(
	ctx context.Context, keeper manifest.ID, ids []manifest.ID, known sets.Set[manifest.ID],
) error {
	// Without its files, as before the bootstrap is pulled, Git cannot say what Flux itself consists of.
	knowsFlux := slices.ContainsFunc(in.Built.Root.Objects, func(object manifest.Object) bool {
		return object.ID() == in.Built.Root.Source()
	})
	for _, id := range ids {
		if known.Has(id) {
			continue
		}
		known.Insert(id) // Another inventory may list it too.
		live, err := in.client.Get(ctx, "", id)
		if err != nil {
			return err
		}
		isFluxItself := id == in.Built.Root.Source() ||
			live.Text("metadata", "labels", "app.kubernetes.io/part-of") == "flux"
		if live.Exists() && !kube.IsInventory(live) && (knowsFlux || !isFluxItself) && !in.isOfUnbuilt(live) {
			in.Leftovers = append(in.Leftovers, Leftover{ID: id, Keeper: keeper})
		}
	}
	return nil
}

// findAbandoned goes by Flux's labels. A Kustomization that does not prune an object drops it from its inventory.
func (in inspection) findAbandoned(ctx context.Context, known sets.Set[manifest.ID]) error {
	if in.IsPlanned &&
		!slices.ContainsFunc(in.Objects, func(o *Object) bool { return fields.IsAppliedByFlux(o.Live) }) {
		return nil
	}
	labelled, unlisted, err := in.client.Labelled(ctx, build.OwnerNamespace+"="+in.Built.Root.ID().Namespace)
	if err != nil {
		return err
	}
	if len(unlisted) > 0 {
		in.Findings.Add(finding.NotChecked.At(finding.Position{},
			"Objects that have left Git may be missed, since %s cannot be listed.", words.List(unlisted)))
	}
	// A kind's scope is the server's to say, and Git may give a namespace to an object that has none.
	for id := range maps.Clone(known) {
		id.Namespace = ""
		known.Insert(id)
	}
	for _, object := range labelled {
		if known.Has(object.ID()) || !fields.IsAppliedByFlux(object) ||
			object.Text("metadata", "deletionTimestamp") != "" {
			continue
		}
		owner := build.OwnerOf(object)
		isAbandoned, err := in.isAbandoned(ctx, object, owner)
		if err != nil {
			return err
		}
		if isAbandoned {
			known.Insert(object.ID())
			in.Leftovers = append(in.Leftovers, Leftover{ID: object.ID(), Keeper: owner, IsAbandoned: true})
		}
	}
	return nil
}

// isAbandoned reports whether an object's Kustomization is gone, or is one of the apps and will not prune it.
func (in inspection) isAbandoned(ctx context.Context, object manifest.Object, owner manifest.ID) (bool, error) {
	live, err := in.liveKustomization(ctx, owner)
	at := slices.IndexFunc(in.apps(), func(ks *build.Kustomization) bool { return ks.ID() == owner })
	if at < 0 || err != nil {
		return !live.Exists() && len(in.Only) == 0, err
	}
	ks := in.apps()[at]
	isPrunable := ks.Spec.Prune && kube.Asks(object, kube.FluxPrune, kube.Disabled) == nil
	if ks.Err != nil || isPrunable && slices.Contains(inventoryOf(live), object.ID()) {
		return false, nil //nolint:nilerr // Compare has reported the app that does not build.
	}
	// The old agent would prune it, were it left in that one's inventory.
	in.Beside[ks] = append(in.Beside[ks], leaving(object, ks.AdoptedFrom()))
	return true, nil
}

// Leftover is a running object that was applied once, and that no app has.
type Leftover struct {
	manifest.ID
	// Keeper is the inventory that lists it or, if it IsAbandoned, the Kustomization that it has left.
	Keeper      manifest.ID
	IsAbandoned bool
}

// isOfUnbuilt reports whether Flux applied an object for a Kustomization whose objects are unknown.
func (in inspection) isOfUnbuilt(live manifest.Object) bool {
	return slices.ContainsFunc(in.Built.All(), func(ks *build.Kustomization) bool {
		return ks.Err != nil && build.OwnerOf(live).Name == ks.Name()
	})
}
