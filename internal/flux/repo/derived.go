package repo

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// derive finds roots from who refers to whom: a root holds Flux Kustomizations, and nothing else leads to it.
func (r *Repository) derive() []Cluster {
	tree := r.walker.Tree
	declared := map[string][]manifest.Object{}
	for _, object := range kube.Search(tree, "Kustomization") {
		if fluxapi.IsKustomization(object) {
			declared[object.File] = append(declared[object.File], object)
		}
	}
	var candidates, selfManaged []Cluster
	for _, dir := range topFolders(tree, declared) {
		c, isSelfManaged := r.candidate(dir)
		candidates = append(candidates, c)
		if isSelfManaged {
			selfManaged = append(selfManaged, c)
		}
	}
	if len(selfManaged) > 0 {
		return selfManaged
	}
	roots := lists.Reject(candidates, func(c Cluster) bool {
		return slices.ContainsFunc(candidates, func(other Cluster) bool {
			return isPartOf(c, other) && !isPartOf(other, c)
		})
	})
	return append(roots, r.plainClusters(roots)...)
}

// topFolders returns the kustomizations that none includes and that lead to Flux Kustomizations,
// and the folders of loose ones.
func topFolders(tree *filetree.Tree, declared map[string][]manifest.Object) []string {
	listed, loose := build.ListedBy(tree), map[string][]manifest.Object{}
	var dirs []string
	for _, name := range tree.Paths() {
		dir := path.Dir(name)
		listing, isListing := build.KustomizationIn(tree, dir)
		if name == listing && len(listed[dir]) == 0 {
			k, _ := build.ReadKustomization(tree, name) // One that cannot be read leads nowhere.
			inputs, _ := build.Reach(tree, kustomizev1.KustomizationSpec{Path: dir})
			if k.Kind != "Component" &&
				slices.ContainsFunc(inputs.Resources, func(file string) bool { return declared[file] != nil }) {
				dirs = append(dirs, dir)
			}
		} else if !isListing && len(listed[name]) == 0 && declared[name] != nil {
			loose[dir] = append(loose[dir], declared[name]...)
		}
	}
	// A folder that a Kustomization names is a build of its own.
	for _, object := range slices.Concat(slices.Collect(maps.Values(declared))...) {
		if dir := build.Dir(object.Text("spec", "path")); loose[dir] != nil {
			dirs = append(dirs, dir)
			delete(loose, dir)
		}
	}
	dirs = slices.AppendSeq(dirs, maps.Keys(joinFolders(loose)))
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// joinFolders makes one of the folders that Flux would scan together: where one waits for another,
// and no name is used twice.
func joinFolders(loose map[string][]manifest.Object) map[string][]manifest.Object {
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(loose))) {
		for parent := path.Dir(dir); loose[dir] != nil && parent != "."; parent = path.Dir(parent) {
			var together []manifest.Object
			var awaited []manifest.ID
			for other, objects := range loose {
				if filetree.Within(other, parent) {
					together = append(together, objects...)
					awaited = append(awaited, awaitedElsewhere(objects)...)
				}
			}
			ids := idsOf(together)
			if len(ids) < len(together) {
				break
			}
			if slices.ContainsFunc(awaited, ids.Has) {
				maps.DeleteFunc(loose, func(other string, _ []manifest.Object) bool {
					return filetree.Within(other, parent)
				})
				dir, loose[parent] = parent, together
			}
		}
	}
	return loose
}

func idsOf(objects []manifest.Object) sets.Set[manifest.ID] {
	ids := sets.Set[manifest.ID]{}
	for _, object := range objects {
		ids.Insert(object.ID())
	}
	return ids
}

// awaitedElsewhere returns the Kustomizations that some of the objects depend on, and that are not among them.
func awaitedElsewhere(objects []manifest.Object) []manifest.ID {
	var awaited []manifest.ID
	ids := idsOf(objects)
	for _, object := range objects {
		for _, item := range kube.Items(object, []string{"spec", "dependsOn"}) {
			id := fluxapi.Reference(object, fluxapi.KustomizeGroup, "Kustomization", item...)
			if fluxapi.IsKustomization(object) && !ids.Has(id) {
				awaited = append(awaited, id)
			}
		}
	}
	return awaited
}

// candidate takes a folder for a root. If one of its Kustomizations reads that very folder, that one is the root.
func (r *Repository) candidate(dir string) (c Cluster, isSelfManaged bool) {
	root, tree := Planned(dir), r.walker.Tree
	objects, _, _ := build.Run(tree, kustomizev1.KustomizationSpec{Path: dir}) // check reports a failure.
	root.Version = versionAmong(objects)
	var sources []value.Map
	for _, object := range objects {
		if !fluxapi.IsKustomization(object) {
			continue
		}
		reads := build.Dir(object.Text("spec", "path"))
		source := value.At[value.Map](object.Fields, "spec", "sourceRef")
		if reads == dir {
			root.Kustomization = object
			c = r.newCluster(dir, root)
			c.Why = "its Kustomization " + object.ID().Name + " reads its own folder"
			return c, true
		}
		if reads != "." && tree.IsDir(reads) && source["kind"] != fluxapi.ExternalArtifact {
			sources = append(sources,
				value.With(source, cmp.Or(value.At[string](source, "namespace"), object.ID().Namespace), "namespace"))
		}
	}
	// The source whose paths are here is this repository, whatever it is called.
	isUsual := func(source value.Map) bool { return source["name"] == fluxapi.System }
	if len(sources) > 0 {
		root.Kustomization = root.Kustomization.With(sources[max(0, slices.IndexFunc(sources, isUsual))],
			"spec", "sourceRef")
	}
	c = r.newCluster(dir, root)
	c.Why = "it holds Flux Kustomizations, and nothing leads to it"
	return c, false
}

func versionAmong(objects []manifest.Object) *fluxapi.Version {
	for _, object := range objects {
		if fluxapi.IsInstance(object) {
			return fluxapi.NewestIn(object.Text("spec", "distribution", "version"))
		}
		version, err := fluxapi.ParseVersion(object.Text("metadata", "labels", "app.kubernetes.io/version"))
		if err == nil && object.ID().Name == fluxapi.KustomizeController {
			return &version
		}
	}
	return nil
}

// isPartOf reports whether another candidate reads this one's files, or has the Kustomizations that this one waits for.
func isPartOf(c, other Cluster) bool {
	if c.Dir == other.Dir {
		return false
	}
	isRead := slices.ContainsFunc(other.Outline().All(), func(ks *build.Kustomization) bool {
		inside := func(name string) bool { return filetree.Within(name, c.Dir) }
		isScanned := ks.IsRoot() && filetree.Within(c.Dir, other.Dir) && ks.Err == nil &&
			slices.ContainsFunc(ks.Inputs.All(), inside)
		// An artifact that is not at hand may well be made from the folder above.
		isNamed := ks.Local && ks.Dir() == c.Dir || ks.Artifact == nil && strings.HasSuffix(c.Dir, "/"+ks.Dir())
		return isScanned || !ks.IsRoot() && (isNamed || slices.ContainsFunc(ks.Files(), inside))
	})
	awaited, ids := awaitedElsewhere(c.Outline().Objects()), idsOf(other.Outline().Objects())
	needsIt := len(awaited) > 0 && !slices.ContainsFunc(awaited, func(id manifest.ID) bool { return !ids.Has(id) })
	isNamesake := slices.ContainsFunc(c.Outline().Apps, func(ks *build.Kustomization) bool { return ids.Has(ks.ID()) })
	return isRead || needsIt && !isNamesake
}

// plainClusters are the folders in clusters/ that hold only other manifests, and that nothing reads.
func (r *Repository) plainClusters(roots []Cluster) []Cluster {
	tree := r.walker.Tree
	var read []string
	for _, c := range roots {
		read = slices.Concat(read, []string{c.Dir}, c.Files())
	}
	var found []Cluster
	for _, dir := range r.foldersBeside(roots, "clusters") {
		isInside := func(name string) bool { return filetree.Within(name, dir) }
		isRead := slices.ContainsFunc(read, isInside)
		for name, listers := range build.ListedBy(tree) {
			isRead = isRead || len(roots) > 0 && isInside(name) && !lists.Every(listers, isInside)
		}
		if !isRead && slices.ContainsFunc(tree.Under(dir), kube.IsYAML) {
			c := r.newCluster(dir, Planned(dir))
			c.Why = "it is in clusters/, and nothing leads to it"
			found = append(found, c)
		}
	}
	return found
}

// foldersBeside returns those in a folder. It goes into one that groups some roots, as clusters/aws may.
func (r *Repository) foldersBeside(roots []Cluster, parent string) []string {
	var dirs []string
	children, _ := r.walker.Tree.ReadDir(parent) // There may be no such folder.
	for _, child := range children {
		dir := path.Join(parent, child.Name())
		isRoot := slices.ContainsFunc(roots, func(c Cluster) bool { return c.Dir == dir })
		if !isRoot && slices.ContainsFunc(roots, func(c Cluster) bool { return filetree.Within(c.Dir, dir) }) {
			dirs = append(dirs, r.foldersBeside(roots, dir)...)
		} else {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
