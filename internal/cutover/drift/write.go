package drift

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// write puts the taken fields where Flux will find them and removes the released ones, or says why it cannot.
func (c *capture) write(o *live.Object, taken, released []fields.Field) {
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
		c.edit(place.Listing, c.EditKustomization(c.tree, place.Listing, func(k value.Map) value.Map {
			return c.withPatch(k, o, wanted, false)
		}))
	case place.App.Exists():
		c.patchApp(place.App, o, wanted, lists.Every(taken, o.MayQuoteGit))
	default:
		c.leaveAll(o, slices.Concat(taken, released))
		return
	}
	c.wanted[wanted.ID()] = wanted
	c.kept.Values = append(c.kept.Values, proof.LiveValues(c.target.Name, o.Offline, wanted)...)
	for _, f := range taken {
		c.proof.Permit("Taken from "+wanted.ID().String(), o.Describe(f))
		c.kept.Taken = append(c.kept.Taken, wanted.ID().String()+": "+o.Describe(f))
	}
	for _, f := range released {
		c.proof.Permit("Taken out of Git, so that "+wanted.ID().String()+" keeps its live value", f.String())
		c.kept.Released = append(c.kept.Released, wanted.ID().String()+": "+f.String())
	}
}

func (c *capture) leaveAll(o *live.Object, taken []fields.Field) {
	why, fix := "no file here is this environment's alone", "commit it where the object is written"
	if c.target.Planned {
		why = "its file is shared, generated or in another project, and only Flux can patch it"
		fix = "run agent2flux migrate with this cluster, which keeps it in the migration"
	}
	for _, f := range taken {
		c.leave(o, f, why, fix)
	}
}

func (c *capture) edit(name string, data []byte) {
	c.Changes.Write(name, data)
	if edited, err := c.Apply(c.target.Files()); err == nil { // The writer keeps the error.
		c.tree = edited
	}
}
