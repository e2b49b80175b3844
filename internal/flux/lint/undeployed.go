package lint

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// usage is what the clusters read of a repository.
type usage struct {
	tree *filetree.Tree
	// files are read, or may be by a build that failed. listed has all that any kustomization names.
	files  sets.Set[string]
	listed map[string][]string
	// scanned are the folders that Flux builds without a kustomization,
	// and holders those with a subfolder that is an app.
	scanned, holders sets.Set[string]
	// folders hold a file that is read, at any depth.
	folders sets.Set[string]
	// isVague is set when some path has a variable, so that any folder may be in use.
	isVague bool
}

// Undeployed finds the manifests that look as if the chosen Kustomizations deployed them, and that nothing deploys.
// every holds all the repository's Kustomizations. isExplained reports the files that are accounted for in another way.
func Undeployed(tree *filetree.Tree, every, chosen build.List, isExplained func(name string) bool) finding.List {
	all, own := newUsage(tree, every), newUsage(tree, chosen)
	var findings finding.List
	reported := sets.Set[string]{}
	for _, file := range kube.Manifests(tree, ".", func(name string) bool {
		isNearby := all.unusedApp(name, own.holders) != "" || own.files.Has(nearestListing(tree, name)) ||
			own.scans(name)
		hasOwnRule := path.Base(name) == fluxrepo.ComponentsFile
		return all.files.Has(name) || !isNearby || hasOwnRule || isExplained(name)
	}) {
		first := file.Objects[0]
		listing, app := nearestListing(tree, file.Path), all.unusedApp(file.Path, own.holders)
		switch {
		case app != "" && !reported.Has(app):
			reported.Insert(app)
			findings.Add(finding.NotListed.At(first.Position,
				"No Kustomization leads to %s, so Flux does not apply %s.", app, first.ID()).
				WithFix("name the folder in a Kustomization or in a kustomization.yaml, or delete it"))
		case app != "" || len(all.listed[file.Path]) > 0:
		case own.files.Has(listing) && isNamedIn(tree, listing, file.Path):
			// It stands under a misspelt key, which has its own finding.
		case own.files.Has(listing):
			findings.Add(finding.NotListed.At(first.Position,
				"No kustomization lists this file, so Flux does not apply %s.", first.ID()).
				WithFix("add %s to the resources of %s, or delete it",
					filetree.Rel(path.Dir(listing), file.Path), listing))
		case !kube.IsYAML(file.Path) && own.scans(file.Path):
			findings.Add(finding.NotListed.At(first.Position,
				"Flux skips JSON when it scans a folder, so it does not apply %s.", first.ID()).
				WithFix("convert it to YAML, or give the folder a kustomization.yaml that lists it"))
		}
	}
	return findings
}

func newUsage(tree *filetree.Tree, built build.List) usage {
	u := usage{
		tree: tree, listed: build.ListedBy(tree),
		files: sets.Set[string]{}, scanned: sets.Set[string]{}, holders: sets.Set[string]{},
		folders: sets.Set[string]{},
	}
	for _, ks := range built {
		u.add(ks)
	}
	for name := range u.files {
		for dir := path.Dir(name); !u.folders.Has(dir); dir = path.Dir(dir) {
			u.folders.Insert(dir)
		}
	}
	return u
}

func (u *usage) add(ks *build.Kustomization) {
	u.isVague = u.isVague || build.Unresolved(ks.Spec.Path)
	read := ks.Files()
	if ks.Err != nil && ks.Dir() != "." {
		inputs, _ := build.Reach(u.tree, ks.Spec)
		read = slices.Concat(read, inputs.All(), u.tree.Under(ks.Dir()))
	}
	for _, name := range read {
		u.files.Insert(name)
	}
	if _, isListed := build.KustomizationIn(u.tree, ks.Dir()); ks.Local && !isListed {
		u.scanned.Insert(ks.Dir())
	}
	if ks.Local && !ks.IsRoot() && path.Dir(ks.Dir()) != "." {
		u.holders.Insert(path.Dir(ks.Dir()))
	}
}

func (u usage) scans(name string) bool {
	return name != "." && (u.scanned.Has(path.Dir(name)) || u.scans(path.Dir(name)))
}

// unusedApp returns the folder around a file that lies beside apps, and of which nothing is read or listed.
func (u usage) unusedApp(name string, holders sets.Set[string]) string {
	for dir := path.Dir(name); !u.isVague && !u.folders.Has(dir); dir = path.Dir(dir) {
		if len(u.listed[dir]) > 0 || u.tree.IsFile(path.Join(dir, "Chart.yaml")) || dir == "." {
			break
		}
		if holders.Has(path.Dir(dir)) {
			return dir
		}
	}
	return ""
}

// nearestListing returns the kustomization that a file would belong to. The files of a chart belong to none.
func nearestListing(tree *filetree.Tree, name string) string {
	for dir := path.Dir(name); !tree.IsFile(path.Join(dir, "Chart.yaml")); dir = path.Dir(dir) {
		if listing, ok := build.KustomizationIn(tree, dir); ok {
			return listing
		}
		if dir == "." {
			break
		}
	}
	return ""
}

func isNamedIn(tree *filetree.Tree, listing, name string) bool {
	data, _ := tree.View(listing) // A build has read it.
	k, _, _ := yamledit.Decode(data)
	return strings.Contains(value.JSON(k), value.JSON(filetree.Rel(path.Dir(listing), name)))
}
