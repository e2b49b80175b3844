package tidy

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// edits gathers changes from all clusters, which may share files, and then writes each file once.
type edits struct {
	objects  map[string][]func(manifest.Object) manifest.Object
	listings map[string][]func(value.Map) value.Map
	added    map[string][]byte
}

func newEdits() *edits {
	return &edits{
		objects:  map[string][]func(manifest.Object) manifest.Object{},
		listings: map[string][]func(value.Map) value.Map{},
		added:    map[string][]byte{},
	}
}

// object changes an object where it is written.
func (e *edits) object(written manifest.Object, edit func(manifest.Object) manifest.Object) {
	e.objects[written.File] = append(e.objects[written.File], func(object manifest.Object) manifest.Object {
		if object.ID() == written.ID() {
			return edit(object)
		}
		return object
	})
}

// remove takes an object out of its file, and the patches for it out of these kustomizations.
func (e *edits) remove(tree *filetree.Tree, written manifest.Object, listings []string) {
	drop := func(manifest.Object) manifest.Object { return manifest.Object{} }
	e.object(written, drop)
	id := written.ID()
	for _, listing := range listings {
		for _, patch := range mergePatches(tree, listing) {
			if patch.ID() == id {
				e.object(patch, drop)
			}
		}
		e.listings[listing] = append(e.listings[listing], func(k value.Map) value.Map {
			return without(k, "patches", func(patch value.Value) bool {
				return value.At[string](patch, "target", "kind") == id.Kind &&
					value.At[string](patch, "target", "name") == regexp.QuoteMeta(id.Name) &&
					value.At[string](patch, "path") == ""
			})
		})
	}
}

// mergePatches returns the documents of a kustomization's patch files that find their object by its name.
func mergePatches(tree *filetree.Tree, listing string) []manifest.Object {
	var patches []manifest.Object
	k, _ := build.ReadKustomization(tree, listing) // The cluster's build has read it.
	for _, patch := range k.Patches {
		file, err := kube.ReadFile(tree, path.Join(path.Dir(listing), patch.Path))
		if err == nil && patch.Target == nil {
			patches = append(patches, file.Objects...)
		}
	}
	return patches
}

// add puts a new manifest into a folder, unless another cluster has just put the same there.
func (e *edits) add(tree *filetree.Tree, dir, stem string, text []byte) {
	name := path.Join(dir, naming.Free(stem, func(stem string) bool {
		name := path.Join(dir, stem+".yaml")
		return !tree.IsFile(name) && (e.added[name] == nil || bytes.Equal(e.added[name], text))
	})+".yaml")
	if listing, ok := build.KustomizationIn(tree, dir); ok && e.added[name] == nil {
		e.listings[listing] = append(e.listings[listing], func(k value.Map) value.Map {
			return write.Append(k, []string{path.Base(name)}, "resources")
		})
	}
	e.added[name] = text
}

func (e *edits) write(w *work) {
	for name, text := range e.added {
		w.Changes.Write(name, text)
	}
	for _, name := range slices.Sorted(maps.Keys(e.objects)) {
		left := 0
		w.Changes.Write(name, w.EditObjects(w.tree, name, func(object manifest.Object) manifest.Object {
			for _, edit := range e.objects[name] {
				object = edit(object)
			}
			left += min(len(object.Fields), 1)
			return object
		}))
		if left == 0 {
			w.Changes.Delete(name)
			e.unlist(w, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.listings)) {
		w.Changes.Write(name, w.EditKustomization(w.tree, name, func(k value.Map) value.Map {
			for _, edit := range e.listings[name] {
				k = edit(k)
			}
			if len(value.Without(value.Without(k, "apiVersion"), "kind")) == 0 {
				return value.With(k, value.List{}, "resources") // kustomize refuses a file with no other field.
			}
			return k
		}))
	}
}

// unlist takes a deleted file out of its kustomizations. A base that held nothing else goes too.
// A Component stays, as it may also change the objects of what includes it.
func (e *edits) unlist(w *work, name string) {
	for _, listing := range w.listers[name] {
		k, err := build.ReadKustomization(w.tree, listing)
		if dir := path.Dir(listing); err == nil && len(k.Resources) == 1 && path.Join(dir, k.Resources[0]) == name &&
			k.Kind != types.ComponentKind && len(k.ConfigMapGenerator)+len(k.SecretGenerator) == 0 &&
			len(w.listers[dir]) > 0 && !w.isEntry(dir) {
			w.Changes.Delete(listing)
			delete(e.listings, listing)
			e.unlist(w, dir)
			continue
		}
		e.listings[listing] = append(e.listings[listing], func(k value.Map) value.Map {
			isGone := func(entry value.Value) bool {
				return path.Join(path.Dir(listing), value.At[string](entry)+value.At[string](entry, "path")) == name
			}
			return without(without(k, "resources", isGone), "patches", isGone)
		})
	}
}

// without drops items from a kustomization's list.
// An empty resources stays, since kustomize refuses a file with no field at all.
func without(k value.Map, list string, drop func(value.Value) bool) value.Map {
	items := value.At[value.List](k, list)
	switch rest := lists.Reject(items, drop); {
	case len(rest) == len(items):
		return k
	case len(rest) == 0 && list != "resources":
		return value.Without(k, list)
	default:
		return value.With(k, rest, list)
	}
}

// isEntry reports whether a Flux Kustomization builds this very folder.
func (w *work) isEntry(dir string) bool {
	return slices.ContainsFunc(w.clusters, func(c fluxrepo.Cluster) bool {
		return slices.ContainsFunc(c.Kustomizations(), func(ks *build.Kustomization) bool { return ks.Dir() == dir })
	})
}
