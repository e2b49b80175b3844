package fields

import (
	"errors"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Keeper is the field manager of the few kept fields that would otherwise go along with one that Flux removes.
const Keeper = "kept-outside-git"

// Transfer makes Flux the only deployer of one live object.
// It changes no field but the old deployer's tracking annotations.
type Transfer struct {
	// Live is the object as it was seen, when all else here was decided.
	Live manifest.Object
	// Drops reports the managers whose entries go.
	Drops func(manager string) bool
	// Erase are the fields that Flux is to remove, and Keep the others that Git lacks.
	Erase, Keep []Field
}

// IsNeeded is false once the object is handed over.
func (t Transfer) IsNeeded() bool {
	return len(t.dropped(t.Live)) > 0 || len(t.Erase) > 0 || slices.ContainsFunc(trackingAnnotations(), t.isTrackedBy)
}

// Managers names those that lose their share.
func (t Transfer) Managers() []string {
	return lists.Map(t.dropped(t.Live), func(entry value.Value) string { return value.At[string](entry, "manager") })
}

// isTrackedBy reports whether the object has an annotation that no remaining manager owns. One that Git has is Flux's.
func (t Transfer) isTrackedBy(key string) bool {
	return t.Live.Annotation(key) != "" && !ownedByAny(t.remaining(t.Live)).Has(annotationPath(key))
}

func annotationPath(key string) fieldpath.Path {
	return fieldpath.MakePathOrDie("metadata", "annotations", key)
}

func (t Transfer) drops(entry value.Value) bool {
	manager := value.At[string](entry, "manager")
	if manager == kube.FluxManager {
		return !isFluxApply(entry) && !isOfSubresource(entry)
	}
	return !isOfSubresource(entry) && t.Drops(manager)
}

func (t Transfer) dropped(object manifest.Object) value.List {
	return lists.Filter(Entries(object), t.drops)
}

func (t Transfer) remaining(object manifest.Object) value.List {
	return lists.Reject(Entries(object), t.drops)
}

// Patch returns the merge patch for the object as it is now. The server refuses it once that has changed again.
func (t Transfer) Patch(current manifest.Object) (value.Map, error) {
	isSameObject := current.Text("metadata", "uid") == t.Live.Text("metadata", "uid")
	if !isSameObject || !ownedByAny(t.dropped(current)).Equals(ownedByAny(t.dropped(t.Live))) {
		return nil, errors.New("someone has changed it in the meantime")
	}
	metadata := value.Map{
		"resourceVersion": current.Text("metadata", "resourceVersion"), "managedFields": t.entries(current),
	}
	for _, key := range trackingAnnotations() {
		if t.isTrackedBy(key) {
			metadata = value.With(metadata, nil, "annotations", key)
		}
	}
	return value.Map{"metadata": metadata}, nil
}

// entries returns the new managedFields. Flux's next apply removes what its own entry has and Git lacks.
// That entry may still have a field that has left Git, since Flux skips an apply that would change no value.
func (t Transfer) entries(current manifest.Object) value.List {
	erased, kept := pathsOf(t.Erase), t.endangered(current)
	var entries value.List
	for _, entry := range t.remaining(current) {
		switch {
		case isFluxApply(entry):
			share := owned(entry).RecursiveDifference(pathsOf(t.Keep)).Union(erased)
			entries = append(entries, value.With(value.At[value.Map](entry), encoded(share), "fieldsV1"))
		case value.At[string](entry, "manager") == Keeper:
			kept = kept.Union(owned(entry))
		default:
			entries = append(entries, entry)
		}
	}
	kept = kept.RecursiveDifference(erased)
	if !kept.Empty() {
		entries = append(entries, newEntry(current, Keeper, "Update", kept))
	}
	if len(entries) == 0 {
		return value.List{value.Map{}} // The server takes an empty list for no change, and this for none.
	}
	return entries
}

// endangered returns the kept fields that need an owner. When an apply removes the last field of a map or list that has
// one, the server removes all of it.
// That happens to the annotations as ssa: Merge goes, and beside a field that is erased.
func (t Transfer) endangered(current manifest.Object) *fieldpath.Set {
	surviving := ownedByAny(t.remaining(current)).RecursiveDifference(pathsOf(t.Keep))
	leaving := surviving.Intersection(fieldpath.NewSet(annotationPath(kube.FluxSSA))).Union(pathsOf(t.Erase))
	kept := slices.Clone(t.Keep)
	for key := range kube.Annotations(current) {
		if key != LastApplied && key != kube.FluxSSA && !t.isTrackedBy(key) {
			kept = append(kept, Field{Path: annotationPath(key)})
		}
	}
	endangered := fieldpath.NewSet()
	for path := range leaving.All() {
		whole, _ := outermostErased(path, surviving.RecursiveDifference(leaving))
		for _, f := range kept {
			if whole != nil && f.isWithin(whole) {
				endangered.Insert(f.Path)
			}
		}
	}
	return endangered
}

func pathsOf(some []Field) *fieldpath.Set {
	paths := fieldpath.NewSet()
	for _, f := range some {
		paths.Insert(f.Path)
	}
	return paths
}
