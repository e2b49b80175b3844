package live

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fluxcd/cli-utils/pkg/object"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// HandedOverAt marks an agent's inventory with the time of the last hand-over. It also tells whose an emptied one is.
const HandedOverAt = "agent2flux/handed-over-at"

// Inventory is the ConfigMap in which an agent lists what it applied. The agent prunes nothing else.
type Inventory struct{ manifest.Object }

// findInventories returns those that list any of Git's objects, or did until a hand-over.
func findInventories(ctx context.Context, client *kubeclient.Client, inGit sets.Set[manifest.ID]) ([]Inventory, error) {
	configMaps, err := client.List(ctx, manifest.GroupKind{Kind: "ConfigMap"}, "", kube.InventoryLabel)
	var found []Inventory
	for _, configMap := range configMaps {
		inventory := Inventory{configMap}
		isOurs := slices.ContainsFunc(inventory.IDs(), inGit.Has)
		if isOurs || inventory.Annotation(HandedOverAt) != "" {
			found = append(found, inventory)
		}
	}
	return found, err
}

// IDs returns the objects that it lists.
func (i Inventory) IDs() []manifest.ID {
	return parseKeys(slices.Sorted(maps.Keys(value.At[value.Map](i.Fields, "data"))))
}

// parseKeys reads the entries of an agent's or Flux's inventory, and skips any that name no object.
func parseKeys(keys []string) []manifest.ID {
	var ids []manifest.ID
	for _, key := range keys {
		if parsed, err := object.ParseObjMetadata(key); err == nil {
			kind := manifest.GroupKind(parsed.GroupKind)
			ids = append(ids, manifest.ID{GroupKind: kind, Namespace: parsed.Namespace, Name: parsed.Name})
		}
	}
	return ids
}

func keyOf(id manifest.ID) string {
	return object.ObjMetadata{
		Namespace: id.Namespace, Name: id.Name, GroupKind: schema.GroupKind(id.GroupKind),
	}.String()
}

// Lists reports whether it has an entry for an object.
func (i Inventory) Lists(id manifest.ID) bool { return value.Get(i.Fields, "data", keyOf(id)) != nil }

// Without returns the merge patch that takes objects off the list.
func (i Inventory) Without(ids sets.Set[manifest.ID], now time.Time) value.Map {
	entries := value.Map{}
	for _, id := range i.IDs() {
		if ids.Has(id) {
			entries[keyOf(id)] = nil
		}
	}
	return value.Map{"data": entries, "metadata": value.Map{
		"resourceVersion": i.Text("metadata", "resourceVersion"),
		"annotations":     value.Map{HandedOverAt: now.UTC().Format(time.RFC3339)},
	}}
}

// SinceHandOver is zero if there was none.
func (i Inventory) SinceHandOver(now time.Time) time.Duration {
	at, err := time.Parse(time.RFC3339, i.Annotation(HandedOverAt))
	if err != nil {
		return 0
	}
	return now.Sub(at)
}

// DeleteInventories returns the one command that deletes some. An agent has one for each project, in any namespace.
func DeleteInventories(some []Inventory) runbook.Command {
	ids := lists.Map(some, func(i Inventory) string { return i.Text("metadata", "labels", kube.InventoryLabel) })
	if len(some) == 1 || slices.Contains(ids, "") {
		return runbook.Kubectl("delete", some[0].ID())
	}
	return runbook.Command{
		"kubectl", "delete", "configmaps", "--all-namespaces",
		"--selector=" + kube.InventoryLabel + " in (" + strings.Join(lists.SortedSet(ids), ",") + ")",
	}
}
