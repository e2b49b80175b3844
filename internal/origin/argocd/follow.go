package argocd

import (
	"cmp"
	"context"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// family is what a declared Application leads to.
type family struct {
	// descendants are rendered, directly or not. orphans are what one of them, or it, would render if it could be rendered.
	descendants []*application
	ids         map[manifest.ID]bool
	places      map[finding.Position]bool
	// isParent is set when some source among them renders Applications. A generator is no source.
	isParent bool
}

func (f family) has(a *application) bool { return f.ids[a.ID()] || f.places[a.Position] }

// takeFiles works out which Applications run, by following the parents that nothing else renders.
func (r *reader) takeFiles(ctx context.Context) {
	var declared []*application
	families := map[*application]family{}
	for _, object := range r.declared {
		a := r.open(ctx, object)
		declared, families[a] = append(declared, a), r.familyOf(ctx, a)
	}
	r.separateNames()
	heads := slices.DeleteFunc(slices.Clone(declared), func(a *application) bool { return len(families[a].ids) == 0 })
	parents := slices.DeleteFunc(slices.Clone(heads), func(a *application) bool { return !families[a].isParent })
	listers := build.IncludedBy(r.tree)
	var roots []*application
	unlisted := map[*application]string{}
	for _, a := range declared {
		// Two that render each other are both roots.
		rendersIt := func(other *application) bool { return other != a && families[other].has(a) && !families[a].has(other) }
		passesItOver := func(other *application) bool {
			return other != a && other.passesOver(a.File) && !families[a].has(other) && !a.passesOver(other.File)
		}
		switch {
		case slices.ContainsFunc(heads, rendersIt):
		case len(parents) > 0 && !families[a].isParent, slices.ContainsFunc(parents, passesItOver):
			unlisted[a] = "no parent lists it"
		case r.isLeftOutOfItsFolder(a, listers):
			unlisted[a] = "the kustomization beside it lists other Applications, and not this one"
		default:
			roots = append(roots, r.asApplied(ctx, a, listers))
		}
	}
	r.followRoots(ctx, roots)
	for _, a := range declared {
		if why, isUnlisted := unlisted[a]; isUnlisted {
			r.addUnlisted(a, why)
			for _, child := range families[a].descendants {
				r.addUnlisted(child, "it comes only from "+a.name()+", which is not listed")
			}
		}
	}
	rendered := map[finding.Position]bool{}
	for _, a := range r.apps {
		rendered[a.Position] = true
	}
	for _, a := range declared {
		if !rendered[a.Position] {
			r.addUnlisted(a, "no parent lists it")
		}
	}
}

func (r *reader) childrenOf(ctx context.Context, a *application) []*application {
	var children []*application
	for _, object := range a.children {
		children = append(children, r.open(ctx, object))
	}
	return children
}

// orphansOf returns the declared Applications that one which cannot be rendered may be the parent of.
func (r *reader) orphansOf(ctx context.Context, a *application) []*application {
	if len(a.children) > 0 || !a.findings.Blocked() {
		return nil
	}
	var orphans []*application
	for _, object := range r.declared {
		if object.ID() != a.ID() && slices.ContainsFunc(a.sources, func(s *source) bool { return s.mayRender(object.File) }) {
			orphans = append(orphans, r.open(ctx, object))
		}
	}
	return orphans
}

func (r *reader) familyOf(ctx context.Context, head *application) family {
	f := family{ids: map[manifest.ID]bool{}, places: map[finding.Position]bool{}}
	seen := map[*application]bool{head: true}
	for queue := []*application{head}; len(queue) > 0 && r.err == nil && ctx.Err() == nil; queue = queue[1:] {
		for _, next := range append(r.childrenOf(ctx, queue[0]), r.orphansOf(ctx, queue[0])...) {
			if seen[next] || next.ID() == head.ID() {
				continue
			}
			seen[next], f.ids[next.ID()], f.descendants = true, true, append(f.descendants, next)
			queue, f.isParent = append(queue, next), f.isParent || !kube.IsArgoSet(queue[0].Object)
			if next.Position != queue[0].Position {
				f.places[next.Position] = true
			}
		}
	}
	return f
}

func (r *reader) isLeftOutOfItsFolder(a *application, listers map[string][]string) bool {
	listing, ok := build.KustomizationIn(r.tree, path.Dir(a.File))
	isListedElsewhere := len(listers[a.File]) > 0
	return ok && !isListedElsewhere && !a.readsFolderOf(a.File) && slices.ContainsFunc(r.declared, func(other manifest.Object) bool {
		return slices.Contains(listers[other.File], listing)
	})
}

// asApplied returns a root as the cluster has it: as it renders itself, or else as it is written, if no kustomization changes that.
func (r *reader) asApplied(ctx context.Context, root *application, listers map[string][]string) *application {
	for _, child := range r.childrenOf(ctx, root) {
		if child.name() == root.name() && child.ID().Kind == root.ID().Kind {
			return child
		}
	}
	applied, seen := root, map[string]bool{}
	for queue := slices.Clone(listers[root.File]); len(queue) > 0; queue = queue[1:] {
		listing, dir := queue[0], path.Dir(queue[0])
		if seen[listing] || r.fileGlobs.Match(listing) {
			continue
		}
		seen[listing], queue = true, append(queue, listers[dir]...)
		if len(listers[dir]) > 0 {
			continue
		}
		objects, _, _ := buildWhatIsHere(r.tree, dir) // What does not build may change anything.
		at := slices.IndexFunc(objects, func(built manifest.Object) bool {
			return built.ID().Name == root.name() && built.ID().Kind == root.ID().Kind && value.Equal(built.Fields["spec"], root.Fields["spec"])
		})
		if at < 0 {
			root.needsCluster(nil, "is listed by %s, which may change it, and no Application here renders that.", listing)
			return root
		}
		object := root.Object
		object.Fields = objects[at].Fields
		applied = r.open(ctx, inNamespace(object, usualNamespace))
	}
	return applied
}

// followRoots takes what is excluded last, so that of two copies of an Application the other one counts.
func (r *reader) followRoots(ctx context.Context, roots []*application) {
	type link struct{ child, parent *application }
	var excluded []link
	var follow func(a, parent *application)
	take := func(a, parent *application) {
		r.add(a, parent)
		for _, child := range r.childrenOf(ctx, a) {
			follow(child, a)
		}
	}
	follow = func(a, parent *application) {
		switch first := r.byID[a.ID()]; {
		case r.isExcluded(a.Object):
			excluded = append(excluded, link{a, parent})
		case first == nil:
			take(a, parent)
		case !parent.isWithin(first) && !value.Equal(first.Fields["spec"], a.Fields["spec"]):
			first.findings.Add(finding.ConflictingObjects.At(a.Position, "%s is also defined in %s.", a.ID(), first.Position).
				WithFix("%s; or leave out the copy or the parent that Argo CD does not use with --exclude", askTheCluster()))
		}
	}
	for _, root := range roots {
		follow(root, nil)
	}
	for ; len(excluded) > 0; excluded = excluded[1:] {
		a, parent := excluded[0].child, excluded[0].parent
		descendants := r.familyOf(ctx, a).descendants
		isTaken := func(other *application) bool {
			return r.byID[other.ID()] != nil && !value.Equal(r.byID[other.ID()].Fields["spec"], other.Fields["spec"])
		}
		if r.byID[a.ID()] == nil && !slices.ContainsFunc(descendants, isTaken) {
			take(a, parent)
			continue
		}
		// It is another Argo CD's, and so are its children.
		for _, other := range append([]*application{a}, descendants...) {
			if r.byID[other.ID()] == nil {
				r.add(other, nil)
				other.aside, other.isOff = cmp.Or(other.aside, "since its parent "+a.name()+" is"), true
			}
		}
	}
	for _, a := range slices.Clone(r.apps) {
		r.addOrphans(ctx, a)
	}
}

func (r *reader) addOrphans(ctx context.Context, a *application) {
	if len(r.orphansOf(ctx, a)) == 0 {
		return
	}
	for _, orphan := range r.familyOf(ctx, a).descendants {
		if r.byID[orphan.ID()] != nil {
			continue
		}
		r.add(orphan, a)
		if orphan.aside != "" {
			continue
		}
		orphan.aside, orphan.awaitsParent = "since "+a.name()+", which may be its parent, cannot be rendered", a.aside == ""
		if a.aside != "" {
			r.found.Findings.Add(finding.ArgoNotListed.At(orphan.Position, "%s is not migrated, %s.", orphan.name(), orphan.aside).
				WithFix("%s", askTheCluster()))
		}
	}
}
