package drift

import (
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// patchApp puts a patch into an app's Flux Kustomization.
// Where the object's own file changes elsewhere, isTested keeps the patch from hiding that.
func (c *capture) patchApp(written manifest.Object, o *live.Object, wanted manifest.Object, isTested bool) {
	patched := func(app manifest.Object) manifest.Object {
		return app.With(c.withPatch(value.At[value.Map](app.Fields, "spec"), o, wanted, isTested), "spec")
	}
	c.edit(written.File, c.EditObjects(c.tree, written.File, func(object manifest.Object) manifest.Object {
		if object.ID() == written.ID() {
			return patched(object)
		}
		return object
	}))
	if !c.wanted[o.Owner.ID()].Exists() {
		c.wanted[o.Owner.ID()] = o.Owner.Definition
	}
	c.wanted[o.Owner.ID()] = patched(c.wanted[o.Owner.ID()])
}

// withPatch adds a JSON patch to a kustomization, or to the spec of Flux's.
// Its images come after its patches, so an image goes there if they have it.
func (c *capture) withPatch(k value.Map, o *live.Object, wanted manifest.Object, isTested bool) value.Map {
	aligned, operations := alignLists(o.Offline.Fields, wanted.Fields)
	var differences []value.Difference
	var tests value.List
	for _, d := range value.Compare(aligned, wanted.Fields) {
		name := kube.ParseImage(value.At[string](d.A)).Name
		at := slices.IndexFunc(value.At[value.List](k, "images"), func(item value.Value) bool {
			return value.At[string](item, "name") == name
		})
		if at >= 0 && d.Path[len(d.Path)-1] == "image" {
			k = value.With(k, kube.ParseImage(value.At[string](d.B)).Override(name), "images", strconv.Itoa(at))
			continue
		}
		differences = append(differences, d)
		if isTested && d.A != nil && d.B != nil {
			tests = append(tests, value.Map{"op": "test", "path": fields.Pointer(d.Path), "value": d.A})
		}
	}
	operations = slices.Concat(operations, tests, write.Operations(aligned, wanted.Fields, differences))
	if len(operations) == 0 {
		return k
	}
	patch, err := write.Patch(write.Target(wanted.ID(), o.Owner.HasNamesake(wanted.ID())), operations)
	c.Fail(err)
	if len(tests) > 0 {
		patch["patch"] = testedPatchComment + value.At[string](patch, "patch")
	}
	return write.Append(k, []value.Map{patch}, "patches")
}

const testedPatchComment = "# This keeps a live value. It fails once the source changes that field: delete it then.\n"

// alignLists adds and removes single items until an object's lists have those that are wanted,
// and returns that as a JSON patch too.
// A patch that replaced a whole list would hide every later edit of its other items.
func alignLists(object, wanted value.Map) (value.Map, value.List) {
	var operations value.List
	for isDone := false; !isDone; {
		isDone = true
		for _, d := range value.Compare(object, wanted) {
			have, want := value.At[value.List](d.A), value.At[value.List](d.B)
			if len(have) == 0 || len(want) == 0 {
				continue
			}
			operation, at := value.Map{"op": "remove"}, firstDifference(have, want)
			if len(have) < len(want) {
				operation = value.Map{"op": "add", "value": want[at]}
				object = value.With(object, slices.Insert(slices.Clone(have), at, want[at]), d.Path...)
			} else {
				object = value.With(object, slices.Delete(slices.Clone(have), at, at+1), d.Path...)
			}
			operation["path"] = fields.Pointer(d.Path) + "/" + strconv.Itoa(at)
			if at == len(have) {
				operation["path"] = fields.Pointer(d.Path) + "/-"
			}
			operations = append(operations, operation)
			isDone = false
		}
	}
	return object, operations
}

// firstDifference returns the index at which two lists part, going by names where the items have any.
func firstDifference(a, b value.List) int {
	shared := min(len(a), len(b))
	for i := range shared {
		name := value.Get(a[i], "name")
		if !value.Equal(a[i], b[i]) && (name == nil || !value.Equal(name, value.Get(b[i], "name"))) {
			return i
		}
	}
	return shared
}
