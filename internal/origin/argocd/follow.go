package argocd

import (
	"context"
	"slices"

	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// followRoots takes what is excluded last, so that of two copies of an Application the other one counts.
func (r *reader) followRoots(ctx context.Context, roots []*application) {
	type link struct{ child, parent *application }
	var deferred []link
	var follow func(a, parent *application)
	take := func(a, parent *application) {
		r.add(a, parent)
		for _, child := range r.childrenOf(ctx, a) {
			follow(child, a)
		}
	}
	follow = func(a, parent *application) {
		switch first := r.byID[a.ID()]; {
		case r.isSetAside(a):
			deferred = append(deferred, link{a, parent})
		case first == nil:
			take(a, parent)
		case !parent.isWithin(first) && !value.Equal(first.Fields["spec"], a.Fields["spec"]):
			first.Findings.Add(finding.ConflictingObjects.At(a.Position,
				"%s, %s, is also defined differently in %s, %s.",
				a.ID(), parent.asParent(), first.Position, first.parent.asParent()).
				WithFix("%s; or leave out the copy or the parent that Argo CD does not use with --exclude",
					argorender.AskTheCluster()))
		}
	}
	for _, root := range roots {
		follow(root, nil)
	}
	for ; len(deferred) > 0; deferred = deferred[1:] {
		a, parent := deferred[0].child, deferred[0].parent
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
				other.setAside(withItsParent, a)
				other.isOff = true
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
		if orphan.setAside(orphaned, a) && a.fate != migrated {
			r.found.Findings.Add(finding.ArgoNotListed.At(orphan.Position, "%s is not migrated, %s.",
				orphan.Name(), orphan.why()).
				WithFix("%s", argorender.AskTheCluster()))
		}
	}
}
