package repo

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Succession is a cluster at two revisions, as one declaration of its root has it.
type Succession struct {
	Before, After Cluster
}

// IsSentElsewhere reports whether the root now names another folder.
func (s Succession) IsSentElsewhere() bool { return !s.Before.Root.ReadsAs(s.After.Root) }

// ReadsAs reports whether two roots read the same folder.
func (r Root) ReadsAs(other Root) bool { return r.Dir == other.Dir && r.Packed == other.Packed }

// Successions follows each root of an earlier revision to this one, if it is still there.
// A folder that several FluxInstances name has one for each.
func (r *Repository) Successions(earlier *Repository) []Succession {
	var found []Succession
	before, after := earlier.declarations(), r.declarations()
	for _, cluster := range earlier.All() {
		roots := lists.Filter(before, func(root Root) bool { return root.ReadsAs(cluster.Root) })
		if len(roots) == 0 {
			roots = []Root{cluster.Root}
		}
		for _, cluster.Root = range roots {
			if next, ok := r.successor(cluster, before, after); ok {
				found = append(found, Succession{cluster, r.clusterOf(next)})
			}
		}
	}
	return found
}

func (r *Repository) successor(earlier Cluster, before, after []Root) (Root, bool) {
	next, isDeclared := redeclared(earlier.Root, before, after)
	if isDeclared && !next.ReadsAs(earlier.Root) {
		return next, true
	}
	if applied, ok := r.rootAppliedTo(earlier); ok {
		return applied, true
	}
	at := slices.IndexFunc(r.All(), func(c Cluster) bool { return c.Root.ReadsAs(earlier.Root) })
	if at >= 0 && !isDeclared {
		return r.All()[at].Root, true
	}
	return next, isDeclared
}

// StillReading returns what an earlier cluster builds if it keeps its root, unless its folder is gone.
func (r *Repository) StillReading(earlier Cluster) (Cluster, bool) {
	return r.clusterOf(earlier.Root), r.walker.Tree.IsDir(earlier.Root.folder())
}

// clusterOf shares the build of a known cluster, if that has the same root.
func (r *Repository) clusterOf(root Root) Cluster {
	for _, c := range r.All() {
		if c.Root.ReadsAs(root) && value.Equal(c.Root.Kustomization.Fields, root.Kustomization.Fields) &&
			value.Equal(c.Root.Source.Fields, root.Source.Fields) {
			c.Root = root
			return c
		}
	}
	return r.newCluster(root.folder(), root)
}

func (r *Repository) declarations() []Root {
	roots := slices.Concat(r.Roots, r.unread().roots)
	for _, name := range r.walker.Tree.Paths() {
		roots = append(roots, r.charted()[name]...)
	}
	return roots
}

func (r Root) declaredIn() string { return cmp.Or(r.builtFrom, r.Position().File) }

// redeclared returns what a root's own file now declares: the same folder, or else one that is new to the file.
func redeclared(root Root, before, after []Root) (Root, bool) {
	isInFile := func(other Root) bool { return other.declaredIn() == root.declaredIn() }
	var next []Root
	for _, now := range after {
		switch {
		case !isInFile(now):
		case now.ReadsAs(root):
			return now, true
		case !slices.ContainsFunc(before, func(old Root) bool { return isInFile(old) && old.ReadsAs(now) }):
			next = append(next, now)
		}
	}
	if len(next) == 0 {
		return Root{}, false
	}
	return next[0], true
}

// rootAppliedTo returns the root with another folder that an earlier cluster gives itself when it reads this revision.
func (r *Repository) rootAppliedTo(earlier Cluster) (Root, bool) {
	next, ok := earlier.Root.appliedIn(r.clusterOf(earlier.Root).Outline().All())
	if !ok || next.ReadsAs(earlier.Root) {
		return Root{}, false
	}
	last, hadOne := earlier.Root.appliedIn(earlier.Outline().All())
	return next, !hadOne || !last.ReadsAs(next)
}

// appliedIn finds a root's own declaration among the objects that it applies, in whichever file and after any patch.
func (r Root) appliedIn(built []*build.Kustomization) (Root, bool) {
	for _, ks := range built {
		for _, object := range ks.Objects {
			switch {
			case ks.Target() != "":
			case isSyncingInstance(object):
				object.Position = ks.Locate(object)
				next := operated(object)
				next.Packed = r.Packed
				return next, true
			case object.ID() == r.Kustomization.ID():
				object.Position = ks.Locate(object)
				r.Kustomization, r.Dir = object, build.Dir(object.Text("spec", "path"))
				return r, true
			}
		}
	}
	return Root{}, false
}
