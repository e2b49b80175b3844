package repo

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findAll adds the clusters that the repository only hints at and, if it declares none,
// those that follow from its references.
func (r *Repository) findAll() []Cluster {
	all := lists.Reject(r.Clusters, func(c Cluster) bool { return r.unread().isOnlyABase(r.walker.Tree, c.Root) })
	add := func(root Root, why string) {
		dir := root.folder()
		if !slices.ContainsFunc(all, func(c Cluster) bool { return c.Dir == dir || c.Root.Dir == dir }) {
			c := r.newCluster(dir, root)
			c.Why = why
			all = append(all, c)
		}
	}
	tree, isDeclared := r.walker.Tree, len(r.Roots) > 0
	for _, name := range tree.Paths() {
		if path.Base(name) == SyncFile &&
			!slices.ContainsFunc(r.Roots, func(root Root) bool { return root.SystemDir == path.Dir(name) }) {
			add(placeholder(tree, name), name+" waits for flux bootstrap")
			isDeclared = true
		}
		for _, root := range r.charted()[name] {
			add(root, name+" gives it to the flux-instance chart")
			isDeclared = true
		}
	}
	for _, root := range r.unread().roots {
		add(root, "the build of "+root.builtFrom+" declares it")
	}
	if !isDeclared {
		for _, c := range r.derive() {
			if !slices.ContainsFunc(r.Clusters, func(known Cluster) bool { return filetree.Within(known.Dir, c.Dir) }) {
				add(c.Root, c.Why)
			}
		}
	}
	slices.SortFunc(all, func(a, b Cluster) int { return cmp.Compare(a.Dir, b.Dir) })
	nameApart(all)
	return all
}

// nameApart gives clusters of one name, such as dev/00 and prod/00, their parents' names too.
func nameApart(clusters []Cluster) {
	uses := map[string]int{}
	for _, c := range clusters {
		uses[c.Name]++
	}
	for i, c := range clusters {
		if uses[c.Name] > 1 && !c.Migrated {
			clusters[i].Name = path.Base(path.Dir(c.Dir)) + "/" + c.Name
		}
	}
}

func placeholder(tree *filetree.Tree, name string) Root {
	root := Planned(path.Dir(path.Dir(name)))
	root.Version = versionIn(tree, path.Dir(name))
	return root
}

func (r *Repository) findCharted() map[string][]Root {
	found := map[string][]Root{}
	for _, name := range r.walker.Tree.Paths() {
		if roots := rootsInValues(r.walker.Tree, name); roots != nil {
			found[name] = roots
		}
	}
	return found
}

// rootsInValues reads the values of the flux-instance chart, in a HelmRelease or in a file of their own.
func rootsInValues(tree *filetree.Tree, name string) []Root {
	if !kube.IsYAML(name) {
		return nil
	}
	data := tree.Peek(name)
	if !bytes.Contains(data, []byte("instance:")) || !bytes.Contains(data, []byte("sync:")) {
		return nil
	}
	var roots []Root
	docs, _ := yamledit.Split(data)
	for _, doc := range docs {
		val, _, _ := yamledit.Decode(doc.Text)
		spec := value.At[value.Map](val, "spec", "values", "instance")
		if spec == nil {
			spec = value.At[value.Map](val, "instance")
		}
		if value.At[string](spec, "sync", "url") == "" {
			continue
		}
		instance := manifest.Object{
			Fields: value.Map{"spec": spec}, Position: finding.Position{File: name, Line: doc.Line},
		}
		root := operated(instance.With(cmp.Or(value.At[string](spec, "sync", "kind"), "GitRepository"), "spec",
			"sync", "kind"))
		root = withPacked(tree, root)
		if tree.IsDir(root.folder()) {
			roots = append(roots, root)
		}
	}
	return roots
}

// withPacked finds the one folder from which an OCI artifact or a bucket must be made,
// if the root's path is not at the top.
func withPacked(tree *filetree.Tree, root Root) Root {
	if fluxapi.IsGitRepository(root.Source) || !root.Source.Exists() || tree.IsDir(root.Dir) {
		return root
	}
	folders := sets.Set[string]{}
	for _, name := range tree.Paths() {
		if above, _, found := strings.Cut(name, "/"+root.Dir+"/"); found {
			folders.Insert(above)
			root.Packed = above
		}
	}
	if len(folders) != 1 {
		root.Packed = ""
	}
	return root
}
