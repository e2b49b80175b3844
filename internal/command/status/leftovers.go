package status

import (
	"context"
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// inventory is a list of what was applied, kept by an agent or by Flux's root.
type inventory struct {
	keeper manifest.ID
	keys   []string
}

func (in inspection) findLeftovers(ctx context.Context) error {
	for _, stray := range in.Strays {
		in.Findings.Add(stray.Finding().AsWarning())
	}
	// What a failed build would have listed is unknown, and must not be offered for deletion. Compare has reported the app.
	if slices.ContainsFunc(in.MigratedApps(), func(ks *build.Kustomization) bool { return ks.Err != nil }) {
		return nil
	}
	inGit := map[manifest.ID]bool{in.root().ID(): true}
	for _, object := range build.Objects(in.Cluster.Kustomizations()) {
		inGit[object.ID()] = true
	}
	// Without its files, as before the bootstrap is pulled, Git cannot say what Flux itself consists of.
	knowsFlux := inGit[in.root().Source()]
	inventories, err := in.inventories(ctx, inGit)
	if err != nil {
		return err
	}
	for _, list := range inventories {
		if list.keeper.Kind == "ConfigMap" {
			in.Inventories = append(in.Inventories,
				in.aimed(report.Command{"kubectl", "delete", "configmap", list.keeper.Name, "--namespace=" + list.keeper.Namespace}))
		}
		for _, key := range list.keys {
			id, ok := parseKey(key)
			if !ok || inGit[id] {
				continue
			}
			inGit[id] = true // Another inventory may list it too.
			live, err := in.client.Get(ctx, "", id)
			if err != nil {
				return err
			}
			isFluxItself := id == in.root().Source() || live.Text("metadata", "labels", "app.kubernetes.io/part-of") == "flux"
			if live.Fields == nil || kube.IsInventory(live) || !knowsFlux && isFluxItself || in.isOfUnbuilt(live) {
				continue
			}
			if stray, found := in.strayFor(id); found {
				in.Findings.Add(stray.Finding().AsWarning())
			} else {
				in.Leftovers = append(in.Leftovers, report.Leftover{
					Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Inventory: list.keeper.String(),
				})
				in.Findings.Add(finding.LeftoverObject.At(finding.Position{}, "%s is running and listed in %s, but no longer in Git.", id, list.keeper))
			}
		}
	}
	return nil
}

// inventories returns the root's, and those of the agents that applied any of Git's objects.
func (in inspection) inventories(ctx context.Context, inGit map[manifest.ID]bool) ([]inventory, error) {
	root, err := in.client.Get(ctx, "", in.root().ID())
	if err != nil {
		return nil, err
	}
	found := []inventory{{keeper: in.root().ID()}}
	for _, entry := range value.At[value.List](root.Fields, "status", "inventory", "entries") {
		found[0].keys = append(found[0].keys, value.At[string](entry, "id"))
	}
	configMaps, err := in.client.List(ctx, manifest.GroupKind{Kind: "ConfigMap"}, "", kube.InventoryLabel)
	for _, configMap := range configMaps {
		keys := slices.Sorted(maps.Keys(value.At[value.Map](configMap.Fields, "data")))
		if slices.ContainsFunc(keys, func(key string) bool { id, _ := parseKey(key); return inGit[id] }) {
			found = append(found, inventory{configMap.ID(), keys})
		}
	}
	return found, err
}

// parseKey reads NAMESPACE_NAME_GROUP_KIND, in which a name's colons are written as "__".
func parseKey(key string) (id manifest.ID, ok bool) {
	parts := strings.Split(key, "_")
	last := len(parts) - 1
	if last < 3 {
		return id, false
	}
	id.Namespace, id.Group, id.Kind = parts[0], parts[last-1], parts[last]
	id.Name = strings.ReplaceAll(strings.Join(parts[1:last-1], "_"), "__", ":")
	return id, id.Name != ""
}

// isOfUnbuilt reports whether Flux applied an object for a Kustomization whose objects are unknown.
func (in inspection) isOfUnbuilt(live manifest.Object) bool {
	return slices.ContainsFunc(in.Cluster.Kustomizations(), func(ks *build.Kustomization) bool {
		return ks.Err != nil && live.Text("metadata", "labels", build.OwnerName) == ks.Name()
	})
}
