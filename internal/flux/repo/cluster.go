package repo

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
)

// Cluster is one cluster of a Flux repository. Its name is what --env takes.
type Cluster struct {
	Name string
	// Dir holds its Kustomizations. The root is elsewhere while a bridge stands.
	Dir  string
	Root Root
	// Migrated is set when agent2flux wrote some of them, and Planned when that is not merged yet.
	Migrated, Planned bool
	// Why says what shows that it is one.
	Why string
	// Build returns what Flux builds for it. Outline is far cheaper, and has only Flux's objects for certain.
	Build, Outline func() build.Cluster
}

// Kustomizations returns the root and the apps.
func (c Cluster) Kustomizations() build.List { return c.Build().All() }

// Files returns all that its builds read, without running them.
func (c Cluster) Files() []string { return c.Outline().All().Files() }

// Since returns the cluster with only what a change since an earlier revision can reach built.
func (c Cluster) Since(earlier *Repository) Cluster {
	if old, ok := lists.Find(earlier.All(), func(old Cluster) bool { return old.Root.ReadsAs(c.Root) }); ok {
		_, reached := build.Reached(old.Outline(), c.Outline())
		c.Build = func() build.Cluster { return reached }
	}
	return c
}

// VersionOr is the root's VersionOr, but also goes by a Flux that any of the Kustomizations installs.
func (c Cluster) VersionOr(given *fluxapi.Version) fluxapi.Version {
	return c.Root.VersionOr(cmp.Or(given, c.Root.Version, versionAmong(c.Kustomizations().In("").Objects())))
}

// MigratedApps returns the Kustomizations that a migration wrote.
func (c Cluster) MigratedApps() build.List {
	return lists.Filter(c.Kustomizations(), func(ks *build.Kustomization) bool { return ks.AdoptedFrom() != "" })
}

// Leads reports whether the root reaches a cluster's folder: from above, or over a bridge.
func (r Root) Leads(tree *filetree.Tree, dir string) bool {
	if bridgeTo := fluxapi.Mark(tree, r.Dir, fluxapi.BridgeTo); bridgeTo != "" {
		return bridgeTo == dir
	}
	return filetree.Within(dir, r.folder())
}

// findClusters returns the folders that agent2flux wrote, and those of the roots that Flux's own files declare.
func (r *Repository) findClusters() []Cluster {
	tree, roots := r.walker.Tree, r.Roots
	var found []Cluster
	add := func(dir string, migrated bool) {
		nearest := Planned(dir)
		for _, root := range roots {
			if root.Leads(tree, dir) && (!nearest.Exists() || len(root.Dir) > len(nearest.Dir)) {
				nearest = root
			}
		}
		if !slices.ContainsFunc(found, func(other Cluster) bool { return other.Root.Dir == nearest.Dir }) {
			c := r.newCluster(dir, nearest)
			c.Migrated, c.Why = migrated, "agent2flux wrote it"
			if nearest.Exists() {
				c.Why = nearest.Position().File + " declares it"
			}
			found = append(found, c)
		}
	}
	for _, object := range kube.Search(tree, "Kustomization") {
		if fluxapi.IsKustomization(object) && object.Annotation(fluxapi.AdoptedFrom) != "" {
			add(path.Dir(object.File), true)
		}
	}
	for _, root := range roots {
		add(cmp.Or(fluxapi.Mark(tree, root.Dir, fluxapi.BridgeTo), root.folder()), false)
	}
	slices.SortFunc(found, func(a, b Cluster) int { return cmp.Compare(a.Dir, b.Dir) })
	return found
}

// Choose returns the cluster with this name or folder, or the only one if name is empty.
// It refuses one that is past the limits.
func Choose(clusters []Cluster, name string) (Cluster, error) {
	var names []string
	var matches []Cluster
	for _, c := range clusters {
		names = append(names, c.Name)
		if name == "" || name == c.Name || path.Clean(name) == c.Dir {
			matches = append(matches, c)
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], matches[0].withinLimits()
	case len(clusters) == 0:
		return Cluster{}, fmt.Errorf(
			"this repository has no Flux cluster; run it in the repository that was migrated, after git pull")
	case len(matches) == 0:
		return Cluster{}, fmt.Errorf("there is no environment %q; choose one of %s with --env",
			name, strings.Join(names, ", "))
	case name == "":
		return Cluster{}, fmt.Errorf("this repository has the environments %s; choose one with --env",
			words.List(names))
	default:
		return Cluster{}, fmt.Errorf("several environments are called %q; give --env its folder, such as %s",
			name, matches[0].Dir)
	}
}

func (c Cluster) withinLimits() error {
	if c.Planned {
		return nil // The migration's own findings tell.
	}
	for _, ks := range c.Kustomizations() {
		if errors.Is(ks.Err, build.ErrLimit) {
			return fmt.Errorf("%s is past agent2flux's limits: %w; %s", ks.Name(), ks.Err, build.LimitFix)
		}
	}
	return nil
}
