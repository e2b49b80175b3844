package argocd

import (
	"context"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// family is what a declared Application leads to.
type family struct {
	// descendants are rendered, directly or not.
	// orphans are what one of them, or it, would render if it could be rendered.
	descendants []*application
	ids         sets.Set[manifest.ID]
	places      sets.Set[finding.Position]
	// isParent is set when some source among them renders Applications. A generator is no source.
	isParent bool
}

func (f family) has(a *application) bool { return f.ids.Has(a.ID()) || f.places.Has(a.Position) }

// takeFiles works out which Applications run, by following the parents that nothing else renders.
func (r *reader) takeFiles(ctx context.Context) {
	var declared []*application
	families := map[*application]family{}
	for _, object := range r.declared {
		a := r.open(ctx, object)
		declared = append(declared, a)
		families[a] = r.familyOf(ctx, a)
	}
	r.separateNames()
	heads := lists.Reject(declared, func(a *application) bool { return len(families[a].ids) == 0 })
	parents := lists.Filter(heads, func(a *application) bool { return families[a].isParent })
	// One that renders nothing may be a parent whose children are all switched off.
	others := lists.Reject(declared, func(a *application) bool { return !families[a].isParent && !a.isEmpty() })
	listers := build.IncludedBy(r.tree)
	reaches := r.reachesOfKustomizations(listers)
	var roots []*application
	unlisted := map[*application]fate{}
	for _, a := range declared {
		// Two that render each other are both roots.
		rendersIt := func(other *application) bool {
			return other != a && families[other].has(a) && !families[a].has(other)
		}
		passesItOver := func(other *application) bool {
			return other != a && other.passesOver(a.File) && !families[a].has(other) && !a.passesOver(other.File)
		}
		switch {
		case slices.ContainsFunc(heads, rendersIt):
		case len(parents) > 0 && !families[a].isParent, slices.ContainsFunc(others, passesItOver):
			unlisted[a] = notInAParent
		case !families[a].isParent && isLeftOut(a, reaches):
			unlisted[a] = notInAKustomization
		default:
			root := r.asApplied(ctx, a, listers)
			if isLeftOut(a, reaches) {
				root.NeedsCluster(nil, "is a parent that a kustomization above it leaves out, "+
					"so it may be switched off, or applied by hand.")
			}
			roots = append(roots, root)
		}
	}
	r.followRoots(ctx, roots)
	for _, a := range declared {
		if why, isUnlisted := unlisted[a]; isUnlisted {
			r.addUnlisted(a, why, nil)
			for _, child := range families[a].descendants {
				r.addUnlisted(child, onlyFromUnlisted, a)
			}
		}
	}
	rendered := sets.Set[finding.Position]{}
	for _, a := range r.apps {
		rendered.Insert(a.Position)
	}
	for _, a := range declared {
		if !rendered.Has(a.Position) {
			r.addUnlisted(a, notInAParent, nil)
		}
	}
}

func (r *reader) childrenOf(ctx context.Context, a *application) []*application {
	return lists.Map(a.children, func(child manifest.Object) *application { return r.open(ctx, child) })
}

// orphansOf returns the declared Applications that one which cannot be rendered may be the parent of.
func (r *reader) orphansOf(ctx context.Context, a *application) []*application {
	if len(a.children) > 0 || !a.Findings.Blocked() {
		return nil
	}
	var orphans []*application
	for _, object := range r.declared {
		if object.ID() != a.ID() &&
			slices.ContainsFunc(a.Sources, func(s *argorender.Source) bool { return s.MayRender(object.File) }) {
			orphans = append(orphans, r.open(ctx, object))
		}
	}
	return orphans
}

func (r *reader) familyOf(ctx context.Context, head *application) family {
	f := family{ids: sets.Set[manifest.ID]{}, places: sets.Set[finding.Position]{}}
	seen := sets.New(head)
	for queue := []*application{head}; len(queue) > 0 && r.err == nil && ctx.Err() == nil; queue = queue[1:] {
		for _, next := range append(r.childrenOf(ctx, queue[0]), r.orphansOf(ctx, queue[0])...) {
			if seen.Has(next) || next.ID() == head.ID() {
				continue
			}
			seen.Insert(next)
			f.ids.Insert(next.ID())
			f.descendants = append(f.descendants, next)
			f.isParent = f.isParent || !queue[0].IsSet()
			queue = append(queue, next)
			if next.Position != queue[0].Position {
				f.places.Insert(next.Position)
			}
		}
	}
	return f
}

// reachesOfKustomizations maps the folder of each kustomization that includes declared Applications, at any depth,
// to their files.
func (r *reader) reachesOfKustomizations(listers map[string][]string) map[string]sets.Set[string] {
	reaches := map[string]sets.Set[string]{}
	for _, object := range r.declared {
		for queue := slices.Clone(listers[object.File]); len(queue) > 0; queue = queue[1:] {
			dir := path.Dir(queue[0])
			if reaches[dir] == nil {
				reaches[dir] = sets.Set[string]{}
			}
			if !reaches[dir].Has(object.File) {
				reaches[dir].Insert(object.File)
				queue = append(queue, listers[dir]...)
			}
		}
	}
	return reaches
}

// isLeftOut reports whether a kustomization above an Application's file lists only others,
// and none from further away lists it.
func isLeftOut(a *application, reaches map[string]sets.Set[string]) bool {
	isPassedOver := false
	for dir, files := range reaches {
		isAbove := filetree.Within(a.File, dir)
		if !isAbove && files.Has(a.File) {
			return false
		}
		isPassedOver = isPassedOver || isAbove && !files.Has(a.File)
	}
	return isPassedOver && !a.readsFolderOf(a.File)
}

// asApplied returns a root as the cluster has it: as it renders itself, or else as it is written,
// if no kustomization changes that.
func (r *reader) asApplied(ctx context.Context, root *application, listers map[string][]string) *application {
	for _, child := range r.childrenOf(ctx, root) {
		if child.Name() == root.Name() && child.ID().Kind == root.ID().Kind {
			return child
		}
	}
	applied, seen := root, sets.Set[string]{}
	for queue := slices.Clone(listers[root.File]); len(queue) > 0; queue = queue[1:] {
		listing, dir := queue[0], path.Dir(queue[0])
		if seen.Has(listing) || r.fileGlobs.Match(listing) {
			continue
		}
		seen.Insert(listing)
		queue = append(queue, listers[dir]...)
		if len(listers[dir]) > 0 {
			continue
		}
		objects := argorender.BuildWhatIsHere(r.tree, dir) // What does not build may change anything.
		at := slices.IndexFunc(objects, func(built manifest.Object) bool {
			return built.ID().Name == root.Name() && built.ID().Kind == root.ID().Kind &&
				value.Equal(built.Fields["spec"], root.Fields["spec"])
		})
		if at < 0 {
			root.NeedsCluster(nil,
				"is listed by %s, which may change it, and no Application here renders that.", listing)
			return root
		}
		object := root.Object
		object.Fields = objects[at].Fields
		applied = r.open(ctx, inNamespace(object, usualNamespace))
	}
	return applied
}
