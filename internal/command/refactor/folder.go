package refactor

import (
	"path"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// folder is a kustomization. A refactoring that leaves its build the same is safe for everything that includes it.
type folder struct {
	dir, listing string
	fields       value.Map
	// files are the manifests that only this kustomization lists, and that can be edited.
	files []*manifest.File
	// inputs are all that its build reads, and objects what that gives.
	inputs  *filetree.Tree
	objects []manifest.Object
}

// openFolder returns nil for a component, Flux's own folder, or a kustomization that does not build alone.
func (w *work) openFolder(listing string) *folder {
	dir := path.Dir(listing)
	data, _ := w.tree.ReadFile(listing) // The cluster's build has read it.
	val, _, _ := yamledit.Decode(data)
	objects, inputs, err := build.Run(w.tree, kustomizev1.KustomizationSpec{Path: dir})
	if err != nil || value.At[string](val, "kind") == "Component" || w.isFluxOwn(listing) || !w.mayChange(listing) {
		return nil
	}
	f := &folder{dir: dir, listing: listing, fields: value.At[value.Map](val), objects: objects}
	entries := map[string]filetree.Entry{}
	for _, name := range inputs.All() {
		entries[name], _ = w.tree.Entry(name)
	}
	f.inputs = filetree.New(entries)
	for _, resource := range value.At[value.List](val, "resources") {
		name := path.Join(dir, value.At[string](resource))
		if file, err := kube.ReadFile(w.tree, name); err == nil && len(w.listers[name]) == 1 && w.mayChange(name) {
			f.files = append(f.files, file)
		}
	}
	return f
}

func (w *work) isFluxOwn(name string) bool {
	return slices.ContainsFunc(w.clusters, func(c fluxrepo.Cluster) bool {
		return c.Root.SystemDir != "" && filetree.Within(name, c.Root.SystemDir)
	})
}

// isEditable reports whether an edit leaves the rest of a file meaning what it does to kustomize.
func isEditable(file *manifest.File) bool {
	return file.Portable() && !slices.ContainsFunc(file.Objects, kube.IsEncrypted)
}

// buildsTheSameWith tries a draft out, and reports whether the folder builds to the same objects with it.
func (f *folder) buildsTheSameWith(draft func(*write.Writer)) bool {
	w := write.NewWriter()
	draft(w)
	tree, err := w.Apply(f.inputs)
	if err != nil {
		return false
	}
	objects, _, err := build.Run(tree, kustomizev1.KustomizationSpec{Path: f.dir})
	return err == nil && len(proof.Diff(f.objects, objects)) == 0
}

// overridesImage reports whether the kustomization has an entry for an image already.
func (f *folder) overridesImage(name string) bool {
	return slices.ContainsFunc(value.At[value.List](f.fields, "images"), func(entry value.Value) bool {
		return value.At[string](entry, "name") == name
	})
}
