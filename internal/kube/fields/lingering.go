package fields

import (
	"cmp"
	"maps"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Lingering returns the outermost live fields that Git lacks and that Flux's apply leaves in place. A default has no manager.
func Lingering(live, desired manifest.Object) []Field {
	var lingering []Field
	add := func(leaf fieldpath.Path, manager string) {
		inGit, _ := follow(desired.Fields, leaf)
		if len(inGit) == len(leaf) {
			return
		}
		path := leaf[:len(inGit)+1].Copy()
		steps, val := Resolve(live.Fields, path)
		if steps != nil && !slices.ContainsFunc(lingering, func(other Field) bool { return other.Path.Equals(path) }) {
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

// Swap returns the JSON patch that takes lingering fields out of a live object, and puts in what Git has beside them.
func Swap(live, desired manifest.Object, old []Field) value.List {
	var guards, additions, removals value.List
	// From the back, since each removal from a list shifts the items after it.
	lastFirst := slices.SortedFunc(slices.Values(old), func(a, b Field) int { return compareSteps(b.Steps, a.Steps) })
	for _, f := range lastFirst {
		last := len(f.Path) - 1
		if keys := f.Path[last].Key; keys != nil {
			for _, key := range *keys { // A second run must not remove the next item.
				guards = append(guards, value.Map{"op": "test", "path": Pointer(kube.Below(f.Steps, key.Name)), "value": key.Value.Unstructured()})
			}
		}
		_, wanted := follow(desired.Fields, f.Path[:last])
		for _, addition := range additionsBeside(f, value.Get(live.Fields, f.Steps[:last]...), wanted) {
			if !slices.ContainsFunc(additions, func(other value.Value) bool { return value.Equal(addition, other) }) {
				additions = append(additions, addition)
			}
		}
		removals = append(removals, value.Map{"op": "remove", "path": Pointer(f.Steps)})
	}
	return slices.Concat(guards, additions, removals)
}

// compareSteps orders indexes as numbers.
func compareSteps(a, b []string) int {
	return slices.CompareFunc(a, b, func(x, y string) int { return cmp.Or(len(x)-len(y), cmp.Compare(x, y)) })
}

// additionsBeside gives an old field's parent the items and keys that it lacks, and Git's text where that differs, as a type does.
func additionsBeside(old Field, parent, wanted value.Value) value.List {
	var operations value.List
	last := len(old.Path) - 1
	add := func(step string, val value.Value) {
		operations = append(operations, value.Map{"op": "add", "path": Pointer(kube.Below(old.Steps[:last], step)), "value": val})
	}
	for _, item := range value.At[value.List](wanted) {
		if !slices.ContainsFunc(value.At[value.List](parent), func(own value.Value) bool { return isItem(item, like(old.Path[last], own)) }) {
			add("-", item)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(value.At[value.Map](wanted))) {
		now, inGit := value.Get(parent, key), value.Get(wanted, key)
		if _, isText := now.(string); inGit != nil && (now == nil || isText && now != inGit) {
			add(key, inGit)
		}
	}
	return operations
}
