package fields

import (
	"maps"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Lingering returns the outermost live fields that Git lacks and that Flux's apply leaves in place. A default has no manager.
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
	managed := fieldpath.NewSet()
	for _, entry := range Entries(live) {
		managed = managed.Union(owned(entry))
		if !isFluxApply(entry) {
			for leaf := range owned(entry).Leaves().All() {
				add(leaf, value.At[string](entry, "manager"))
			}
		}
	}
	for _, leaf := range unmanaged(live.Fields, nil, managed) {
		add(leaf, "")
	}
	return lingering
}

// unmanaged returns the fields outside lists of which no manager has any part.
func unmanaged(parent value.Map, above fieldpath.Path, managed *fieldpath.Set) []fieldpath.Path {
	var paths []fieldpath.Path
	for _, key := range slices.Sorted(maps.Keys(parent)) {
		step := fieldpath.PathElement{FieldName: &key}
		path, below := append(above.Copy(), step), managed.WithPrefix(step)
		child, isMap := parent[key].(value.Map)
		switch {
		case isMap && len(child) > 0:
			paths = append(paths, unmanaged(child, path, below)...)
		case below.Empty() && !managed.Members.Has(step):
			paths = append(paths, path)
		}
	}
	return paths
}

// Fewest narrows some fields down to those without which a trial fails. It returns none if the trial fails with all of them.
func Fewest(all []Field, passes func([]Field) (bool, error)) ([]Field, error) {
	if ok, err := passes(all); !ok {
		return nil, err
	}
	// One may be needed only while another is, as with a volume and its mount. So this goes round until each has proved needed.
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
