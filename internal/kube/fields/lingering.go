package fields

import (
	"maps"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Lingering returns the outermost live fields that Git lacks and that Flux's apply leaves in place.
// A default has no manager.
func Lingering(live, desired manifest.Object) []Field {
	var lingering []Field
	add := func(leaf fieldpath.Path, manager string) {
		path, inGit := upToMissing(desired.Fields, leaf)
		if len(inGit) == len(leaf) {
			return
		}
		steps, val := Resolve(live.Fields, path)
		if steps != nil && !Contains(lingering, path) {
			lingering = append(lingering, Field{Path: path, Steps: steps, Manager: manager, Live: val})
		}
	}
	for _, entry := range Entries(live) {
		if !isFluxApply(entry) {
			for leaf := range owned(entry).Leaves().All() {
				add(leaf, value.At[string](entry, "manager"))
			}
		}
	}
	for _, leaf := range unmanaged(live.Fields, nil, ownedByAny(Entries(live))) {
		add(leaf, "")
	}
	return lingering
}

// unmanaged returns the fields of which no manager has any part.
// It enters a list only where the managers tell its items' keys.
func unmanaged(parent value.Value, above fieldpath.Path, managed *fieldpath.Set) []fieldpath.Path {
	var paths []fieldpath.Path
	for _, step := range stepsInto(parent, managed) {
		path := append(above.Copy(), step)
		below := managed.WithPrefix(step)
		child := value.Get(parent, stepFor(parent, step))
		switch {
		case !below.Empty() ||
			step.FieldName != nil && len(value.At[value.Map](child)) > 0 && !managed.Members.Has(step):
			paths = append(paths, unmanaged(child, path, below)...)
		case !managed.Members.Has(step):
			paths = append(paths, path)
		}
	}
	return paths
}

// stepsInto names the keys of a map, or the items of a list.
func stepsInto(parent value.Value, managed *fieldpath.Set) []fieldpath.PathElement {
	var steps []fieldpath.PathElement
	for _, key := range slices.Sorted(maps.Keys(value.At[value.Map](parent))) {
		steps = append(steps, fieldpath.PathElement{FieldName: &key})
	}
	items := value.At[value.List](parent)
	if len(items) == 0 || managed.Empty() {
		return steps
	}
	sample := slices.Collect(managed.All())[0]
	for _, item := range items {
		steps = append(steps, like(sample[0], item))
	}
	return steps
}

// Fewest narrows some fields down to those without which a trial fails.
// It returns none if the trial fails with all of them.
func Fewest(all []Field, passes func([]Field) (bool, error)) ([]Field, error) {
	if ok, err := passes(all); !ok {
		return nil, err
	}
	// One may be needed only while another is, as with a volume and its mount.
	// So this goes round until each has proved needed.
	for needed := 0; needed < len(all); {
		switch ok, err := passes(all[1:]); {
		case err != nil:
			return nil, err
		case ok:
			all, needed = all[1:], 0
		default:
			all, needed = slices.Concat(all[1:], all[:1]), needed+1
		}
	}
	return all, nil
}
