package fields

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// HandToFlux returns the command that makes Flux the only owner of some live fields,
// so that its next apply undoes them.
// To remove them by hand would roll out pods that are neither the old ones nor Git's.
func HandToFlux(live manifest.Object, old []Field) runbook.Command {
	handed := pathsOf(old)
	var operations value.List
	for i, entry := range Entries(live) {
		before, after := owned(entry), owned(entry).RecursiveDifference(handed)
		if isFluxApply(entry) {
			after = before.Union(handed)
		}
		if at := "/metadata/managedFields/" + strconv.Itoa(i); !after.Equals(before) {
			operations = append(operations,
				value.Map{"op": "test", "path": at + "/manager", "value": value.Get(entry, "manager")})
			operations = append(operations,
				editsOf(at+"/fieldsV1", value.At[value.Map](entry, "fieldsV1"), encoded(after))...)
		}
	}
	switch {
	case len(Entries(live)) == 0:
		operations = value.List{
			// Later on, this would overwrite the owners that have come since.
			value.Map{
				"op": "test", "path": "/metadata/resourceVersion", "value": live.Text("metadata", "resourceVersion"),
			},
			value.Map{"op": "add", "path": "/metadata/managedFields", "value": value.List{fluxEntry(live, handed)}},
		}
	case !IsAppliedByFlux(live):
		// Of two entries of one manager the later counts, so running this again once Flux has its own does nothing.
		operations = append(operations,
			value.Map{"op": "add", "path": "/metadata/managedFields/0", "value": fluxEntry(live, handed)})
	}
	return runbook.JSONPatch(live.ID(), operations)
}

// editsOf returns the JSON patch from one fieldsV1 to another.
func editsOf(at string, before, after value.Map) value.List {
	var operations value.List
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if below := at + Pointer([]string{key}); after[key] == nil {
			operations = append(operations, value.Map{"op": "remove", "path": below})
		} else {
			operations = append(operations,
				editsOf(below, value.At[value.Map](before, key), value.At[value.Map](after, key))...)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(after)) {
		if before[key] == nil {
			operations = append(operations,
				value.Map{"op": "add", "path": at + Pointer([]string{key}), "value": after[key]})
		}
	}
	return operations
}

// AsApplied gives the result of a replacement the managedFields that it would have had from Flux's apply of desired.
func AsApplied(replaced, live, desired manifest.Object) manifest.Object {
	var entries value.List
	inGit := fieldpath.NewSet()
	for _, entry := range Entries(replaced) {
		for path := range owned(entry).All() {
			if ValueAt(desired.Fields, path) != nil {
				inGit.Insert(path.Copy())
			}
		}
		if !isFluxApply(entry) && HasManager(live, value.At[string](entry, "manager")) {
			entries = append(entries, entry)
		}
	}
	return replaced.With(append(entries, fluxEntry(replaced, inGit)), "metadata", "managedFields")
}

func fluxEntry(object manifest.Object, set *fieldpath.Set) value.Map {
	return newEntry(object, kube.FluxManager, "Apply", set)
}

func newEntry(object manifest.Object, manager, operation string, set *fieldpath.Set) value.Map {
	return value.Map{
		"manager": manager, "operation": operation, "apiVersion": object.APIVersion(),
		"fieldsType": "FieldsV1", "fieldsV1": encoded(set),
	}
}

func encoded(set *fieldpath.Set) value.Map {
	var decoded value.Map
	text, _ := set.ToJSON() // What was decoded encodes, and decodes again.
	_ = json.Unmarshal(text, &decoded)
	return decoded
}
