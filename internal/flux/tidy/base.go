package tidy

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube/addon"
)

// placeBase chooses the folder of an app's base: as one more environment beside the others, unless appsDir says where.
func (w *work) placeBase(a *app, appsDir string) string {
	if appsDir != "" {
		return path.Join(appsDir, "base", a.name)
	}
	parent := path.Dir(a.folders[0].dir)
	for slices.ContainsFunc(a.folders, func(f *folder) bool { return !filetree.Within(f.dir, parent) }) {
		parent = path.Dir(parent)
	}
	_, isAddon := addon.Named(a.name)
	base := path.Join(parent, "base", a.name)
	switch {
	case path.Base(parent) == "overlays":
		base = path.Join(path.Dir(parent), "base")
	case path.Base(parent) == a.name:
		base = path.Join(parent, "base")
	case path.Base(parent) == "clusters", path.Base(parent) == "apps":
		base = path.Join(path.Dir(parent), usualFolder(isAddon), "base", a.name)
	}
	if w.isScanned(base) {
		return path.Join(usualFolder(isAddon), "base", a.name)
	}
	return base
}

func usualFolder(isAddon bool) string {
	if isAddon {
		return "infrastructure"
	}
	return "apps"
}

// isScanned reports whether Flux would pick a new folder up by itself, since one above it has no kustomization.yaml.
func (w *work) isScanned(dir string) bool {
	return slices.ContainsFunc(slices.Concat(w.clusters, w.others), func(c fluxrepo.Cluster) bool {
		return slices.ContainsFunc(c.Kustomizations(), func(ks *build.Kustomization) bool {
			return ks.Local && ks.Err == nil && filetree.Within(dir, ks.Dir()) && listingOf(ks) == ""
		})
	})
}

// hiding names a source that has these kustomizations, and whose ignore rules or sparse checkout would
// leave a new file out.
func (w *work) hiding(name string, listings []string) string {
	draft := write.NewWriter()
	draft.Changes.Write(name, []byte("\n"))
	probe, err := draft.Apply(w.tree.Filter(func(name string, _ filetree.Entry) bool {
		return path.Base(name) == ".sourceignore"
	}))
	w.Fail(err)
	for _, c := range w.clusters {
		for _, ks := range c.Kustomizations() {
			if err != nil || ks.Err != nil || !slices.Contains(listings, listingOf(ks)) {
				continue
			}
			if artifact, err := build.ArtifactFrom(probe, ks.Repository); err == nil && !artifact.IsFile(name) {
				return ks.Source().String()
			}
		}
	}
	return ""
}
