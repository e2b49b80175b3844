package repo

import (
	"io/fs"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// unread is what the folders with Flux's objects hold that no declared root reads.
type unread struct {
	// roots are declared only once such a folder is built: by a patch or a variable on a shared file.
	roots []Root
	// shared are the files that those builds read.
	shared sets.Set[string]
	// others declare no root, and may still be clusters.
	others []Cluster
}

// Unreached returns the folders of Flux Kustomizations that no root leads to, in a repository that declares some root.
func (r *Repository) Unreached() []Cluster {
	read := filesRead(r.All())
	return lists.Reject(r.unread().others, func(c Cluster) bool { return r.isAnyIn(c.Dir, read) })
}

// PassedOver returns the folders that look like clusters, and that are not among All.
func (r *Repository) PassedOver() []Cluster {
	unreached := lists.Reject(r.Unreached(), func(c Cluster) bool {
		// A root that does not build has its own finding, and hides what it leads to.
		return slices.ContainsFunc(r.Roots, func(root Root) bool { return root.SystemDir == c.Dir }) ||
			slices.ContainsFunc(r.All(), func(other Cluster) bool {
				return other.Outline().Root.Err != nil && filetree.Within(c.Dir, other.Dir)
			})
	})
	return append(unreached, r.plainClusters(slices.Concat(r.All(), unreached))...)
}

func (r *Repository) findUnread() unread {
	found, tree := unread{shared: sets.Set[string]{}}, r.walker.Tree
	if len(r.Roots) == 0 {
		return found
	}
	declared, read := map[string][]manifest.Object{}, filesRead(r.Clusters)
	for _, object := range slices.Concat(kube.Search(tree, "Kustomization"), kube.Search(tree, "FluxInstance")) {
		if fluxapi.IsKustomization(object) || isSyncingInstance(object) {
			declared[object.File] = append(declared[object.File], object)
		}
	}
	for _, dir := range topFolders(tree, declared) {
		if r.isAnyIn(dir, read) {
			continue
		}
		c, _ := r.candidate(dir)
		switch root, ok := Planned(dir).appliedIn(c.Outline().All()); {
		case !ok:
			found.others = append(found.others, c)
		case tree.IsDir(root.Dir) && !slices.ContainsFunc(r.Roots, func(known Root) bool {
			return known.ReadsAs(root) && filetree.Within(known.Position().File, dir)
		}):
			root.builtFrom = dir
			found.roots = append(found.roots, root)
			for name := range filesRead([]Cluster{c}) {
				found.shared.Insert(name)
			}
		}
	}
	return found
}

// isAnyIn reports whether one of the files lies directly in a folder.
func (r *Repository) isAnyIn(dir string, files sets.Set[string]) bool {
	entries, _ := r.walker.Tree.ReadDir(dir) // It comes from the tree's own paths.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return files.Has(path.Join(dir, entry.Name())) })
}

func filesRead(clusters []Cluster) sets.Set[string] {
	read := sets.Set[string]{}
	for _, c := range clusters {
		for _, ks := range c.Outline().All() {
			if ks.IsRoot() && ks.Err != nil && ks.Dir() == "." {
				continue // A base that leaves its path to a patch would seem to read everything.
			}
			for _, name := range ks.Files() {
				read.Insert(name)
			}
		}
	}
	return read
}

// isOnlyABase reports whether a declared root names no folder of its own, and is there for others to patch.
func (u unread) isOnlyABase(tree *filetree.Tree, root Root) bool {
	return u.shared.Has(root.Position().File) && (root.Dir == "." || !tree.IsDir(root.folder()))
}
