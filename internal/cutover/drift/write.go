package drift

import (
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// write puts the taken fields where Flux will find them and removes the released ones, or says why it cannot.
func (c *Capture) write(o *live.Object, taken, released []fields.Field) {
	edits := slices.Concat(taken, removalsOf(released))
	if len(edits) == 0 {
		return
	}
	wanted := fields.WithLiveValues(o.Offline, o.Live, edits)
	switch place := c.target.PlaceFor(o, edits); {
	case place.Object.Exists():
		c.edit(place.Object.File,
			c.EditObjects(c.tree, place.Object.File, func(object manifest.Object) manifest.Object {
				if object.ID() == place.Object.ID() {
					return fields.WithLiveValues(object, o.Live, edits)
				}
				return object
			}))
	case place.Listing != "":
		c.patch(place.Listing, o.Owner, o.Offline, wanted)
	default:
		c.leaveAll(o, slices.Concat(taken, released), place)
		return
	}
	c.wanted[wanted.ID()] = wanted
	for _, f := range taken {
		c.proof.Permit("Taken from "+wanted.ID().String(), o.Describe(f))
	}
	for _, f := range released {
		c.proof.Permit("Taken out of Git, so that "+wanted.ID().String()+" keeps its live value", f.String())
	}
}

func (c *Capture) leaveAll(o *live.Object, taken []fields.Field, place cutover.Place) {
	why, fix := "no file here is this environment's alone", "commit it where the object is written"
	if place.NeedsFlux {
		why = "its file is shared or generated, and only Flux can patch it"
		fix = "after migrate, and before you merge that, run " + c.target.CaptureOnBranch(c.commands).String()
	}
	for _, f := range taken {
		c.leave(o, f, why, fix)
	}
}

func (c *Capture) edit(name string, data []byte) {
	c.Changes.Write(name, data)
	if edited, err := c.Apply(c.target.Tree()); err == nil { // The writer keeps the error.
		c.tree = edited
	}
}

// patch adds a JSON patch to an app's kustomization.
// Its images come after its patches, so an image goes there if they have it.
func (c *Capture) patch(listing string, ks *build.Kustomization, built, wanted manifest.Object) {
	c.edit(listing, c.EditKustomization(c.tree, listing, func(k value.Map) value.Map {
		aligned, operations := alignLists(built.Fields, wanted.Fields)
		differences := slices.DeleteFunc(value.Compare(aligned, wanted.Fields), func(d value.Difference) bool {
			name := kube.ParseImage(value.At[string](d.A)).Name
			at := slices.IndexFunc(value.At[value.List](k, "images"), func(item value.Value) bool {
				return value.At[string](item, "name") == name
			})
			if at >= 0 && d.Path[len(d.Path)-1] == "image" {
				k = value.With(k, kube.ParseImage(value.At[string](d.B)).Override(name), "images", strconv.Itoa(at))
				return true
			}
			return false
		})
		operations = append(operations, write.Operations(aligned, wanted.Fields, differences)...)
		if len(operations) == 0 {
			return k
		}
		patch, err := write.Patch(write.Target(built.ID(), ks.HasNamesake(built.ID())), operations)
		c.Fail(err)
		return write.Append(k, []value.Map{patch}, "patches")
	}))
}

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
