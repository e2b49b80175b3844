package live

import (
	"context"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (in inspection) findLeftovers(ctx context.Context) (err error) {
	for _, stray := range in.Strays {
		in.Findings.Add(stray.Finding().AsWarning())
	}
	inGit := map[manifest.ID]bool{in.root().ID(): true}
	for _, object := range build.Objects(in.Cluster.Kustomizations()) {
		inGit[object.ID()] = true
	}
	in.HandOver.Inventories, err = cutover.FindInventories(ctx, in.client, inGit)
	// What a failed build would have listed is unknown, and must not be offered for deletion. Compare has reported the app.
	if err != nil || slices.ContainsFunc(in.MigratedApps(), func(ks *build.Kustomization) bool { return ks.Err != nil }) {
		return err
	}
	if err := in.findAbandoned(ctx, inGit); err != nil {
		return err
	}
	if err := in.findListed(ctx, in.root().ID(), inventoryOf(in.liveKustomizations[in.root().ID()]), inGit); err != nil {
		return err
	}
	for _, inventory := range in.HandOver.Inventories {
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
	return cutover.ParseKeys(keys)
}

// findListed reports the running objects that an inventory lists, and that are not known yet.
func (in inspection) findListed(ctx context.Context, keeper manifest.ID, ids []manifest.ID, known map[manifest.ID]bool) error {
	// Without its files, as before the bootstrap is pulled, Git cannot say what Flux itself consists of.
	knowsFlux := slices.ContainsFunc(in.root().Objects, func(object manifest.Object) bool { return object.ID() == in.root().Source() })
	for _, id := range ids {
		if known[id] {
			continue
		}
		known[id] = true // Another inventory may list it too.
		live, err := in.client.Get(ctx, "", id)
		if err != nil {
			return err
		}
		isFluxItself := id == in.root().Source() || live.Text("metadata", "labels", "app.kubernetes.io/part-of") == "flux"
		if live.Fields != nil && !kube.IsInventory(live) && (knowsFlux || !isFluxItself) && !in.isOfUnbuilt(live) {
			in.reportLeftover(id, keeper, "%s is running and listed in %s, but is in none of Flux's apps.")
		}
	}
	return nil
}

// findAbandoned goes by Flux's labels. A Kustomization that does not prune an object drops it from its inventory.
func (in inspection) findAbandoned(ctx context.Context, known map[manifest.ID]bool) error {
	if in.Cluster.Planned && !slices.ContainsFunc(in.subjects, func(s *Subject) bool { return fields.IsAppliedByFlux(s.Live) }) {
		return nil
	}
	labelled, unlisted, err := in.client.Labelled(ctx, build.OwnerNamespace+"="+in.root().ID().Namespace)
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
		known[id] = true
	}
	for _, object := range labelled {
		if known[object.ID()] || !fields.IsAppliedByFlux(object) || object.Text("metadata", "deletionTimestamp") != "" {
			continue
		}
		owner := in.root().ID()
		owner.Name = object.Text("metadata", "labels", build.OwnerName)
		isAbandoned, err := in.isAbandoned(ctx, object, owner)
		if err != nil {
			return err
		}
		if isAbandoned {
			known[object.ID()] = true
			in.reportLeftover(object.ID(), owner, "%s still runs, but has left %s.")
		}
	}
	return nil
}

// isAbandoned reports whether an object's Kustomization is gone, or is one of the apps and will not prune it.
func (in inspection) isAbandoned(ctx context.Context, object manifest.Object, owner manifest.ID) (bool, error) {
	live, err := in.liveKustomization(ctx, owner)
	at := slices.IndexFunc(in.apps(), func(ks *build.Kustomization) bool { return ks.ID() == owner })
	if at < 0 || err != nil {
		return live.Fields == nil && len(in.Options.Apps) == 0, err
	}
	ks := in.apps()[at]
	isPrunable := ks.Spec.Prune && kube.Asks(object, kube.FluxPrune, kube.Disabled) == nil
	if ks.Err != nil || isPrunable && slices.Contains(inventoryOf(live), object.ID()) {
		return false, nil //nolint:nilerr // Compare has reported the app that does not build.
	}
	// The old agent would prune it, were it left in that one's inventory.
	in.beside[ks] = append(in.beside[ks], leaving(object, ks.AdoptedFrom()))
	return true, nil
}

// reportLeftover names the object's manifest instead, if one is stranded. format takes the object and its keeper.
func (in inspection) reportLeftover(id, keeper manifest.ID, format string) {
	if stray, found := in.strayFor(id); found {
		in.Findings.Add(stray.Finding().AsWarning())
		return
	}
	in.Leftovers = append(in.Leftovers, report.Leftover{Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Inventory: keeper.String()})
	in.Findings.Add(finding.LeftoverObject.At(finding.Position{}, format, id, keeper))
}

// isOfUnbuilt reports whether Flux applied an object for a Kustomization whose objects are unknown.
func (in inspection) isOfUnbuilt(live manifest.Object) bool {
	return slices.ContainsFunc(in.Cluster.Kustomizations(), func(ks *build.Kustomization) bool {
		return ks.Err != nil && live.Text("metadata", "labels", build.OwnerName) == ks.Name()
	})
}
