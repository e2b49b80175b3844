package tidy

import (
	"errors"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// folder is a kustomization. A refactoring that leaves its build the same is safe for everything that includes it.
type folder struct {
	dir, listing string
	fields       value.Map
	// files are the manifests that it lists, less those that the user excluded.
	files []*manifest.File
	// inputs are all that its build reads, and objects what that gives.
	inputs  *filetree.Tree
	objects []manifest.Object
}

// openFolder returns nil for a kustomization that cannot be worked on, and says why unless it is Flux's own.
func (w *work) openFolder(listing string) *folder {
	if w.isFluxOwn(listing) || !w.mayChange(listing) {
		return nil
	}
	dir := path.Dir(listing)
	data, _ := w.tree.ReadFile(listing) // The cluster's build has read it.
	val, _, _ := yamledit.Decode(data)
	objects, inputs, err := build.Folder(w.tree, dir)
	if err != nil || value.At[string](val, "kind") == "Component" {
		w.leaveAlone(finding.Position{File: listing},
			"This folder stays as it is: it is a component, or does not build by itself.")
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
		if file, err := kube.ReadFile(w.tree, name); err == nil && !w.excluded.Has(name) {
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
	return file.Portable() && !yamledit.HasOtherLineEnds(file.Data) &&
		!slices.ContainsFunc(file.Objects, kube.IsEncrypted)
}

// try builds the folder with a draft, and returns how its objects would change.
func (f *folder) try(draft func(*write.Writer)) (proof.Changes, error) {
	w := write.NewWriter()
	draft(w)
	tree, err := w.Apply(f.inputs)
	if err != nil {
		return nil, err
	}
	if len(w.Findings) > 0 {
		return nil, errors.New("a file could not be edited line by line")
	}
	objects, _, err := build.Folder(tree, f.dir)
	return proof.Diff(f.objects, objects), err
}

// overridesImage reports whether the kustomization has an entry for an image already.
func (f *folder) overridesImage(name string) bool {
	return slices.ContainsFunc(value.At[value.List](f.fields, "images"), func(entry value.Value) bool {
		return value.At[string](entry, "name") == name
	})
}
