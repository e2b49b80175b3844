package proof

import (
	"errors"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// applicationUnaffected checks an Application, which goes on reading the repository: what it renders must not change.
func (p *Proof) applicationUnaffected(a origin.Application, base, migrated *filetree.Tree) {
	c := p.begin(OriginUnaffected, "")
	var differing []string
	if a.Render != nil {
		isKept := func(change Change) bool { return !a.Stays && p.isLiveAnywhere(change) }
		differing = lists.Reject(Diff(a.Render(base), a.Render(migrated)), isKept).Names()
	} else {
		differing = sets.List(sets.New(a.Matches(base)...).SymmetricDifference(sets.New(a.Matches(migrated)...)))
	}
	if len(differing) > 0 {
		p.failForFolders(c.at(a.Position, "Argo CD would see changes to %s in %s. "+
			"Choose folders outside its path with --clusters-dir and --apps-dir, or narrow what it reads.",
			words.List(differing), a.ID().Name).
			About(a.ID()))
	}
}

// sameAsListed holds an Application's objects against Argo CD's own list of them,
// which no mistake in reading Git can reach.
func (p *Proof) sameAsListed(a origin.Application) {
	c := p.begin(SameAsListed, "")
	unlisted := lacking(a.Resources.Listed, a.Resources.Rendered)
	unrendered := lacking(a.Resources.Rendered, a.Resources.Listed)
	if a.Resources.MayDiffer && len(unlisted)+len(unrendered) > 0 {
		p.Skip("The chart of %s asks what the cluster serves, and offline it differs from Argo CD's list in %s.",
			a.ID().Name, words.List(append(unlisted, unrendered...)))
		return
	}
	const fix = "let Argo CD refresh it at this commit, and list the Applications again; " +
		"or set it aside with --exclude %s"
	if len(unrendered) > 0 {
		p.fail(c.at(a.Position, "Argo CD deploys %s with %s, which Flux would not apply.",
			words.List(unrendered), a.ID().Name).
			WithFix(fix, a.ID().Name).About(a.ID()))
	}
	if len(unlisted) > 0 {
		p.fail(c.at(a.Position,
			"Flux would apply %s, which Argo CD does not deploy with %s.", words.List(unlisted), a.ID().Name).
			WithFix(fix, a.ID().Name).About(a.ID()))
	}
}

// lacking names those of ids that are not in list.
// The scope of an unknown kind is a guess, so a missing namespace matches any.
func lacking(list, ids []manifest.ID) []string {
	has, hasName := sets.Set[manifest.ID]{}, sets.Set[manifest.ID]{}
	bare := func(id manifest.ID) manifest.ID { return manifest.ID{GroupKind: id.GroupKind, Name: id.Name} }
	for _, id := range list {
		has.Insert(id)
		hasName.Insert(bare(id))
	}
	var names []string
	for _, id := range ids {
		if !has.Has(id) && !has.Has(bare(id)) && (id.Namespace != "" || !hasName.Has(id)) {
			names = append(names, id.String())
		}
	}
	return names
}

// reads reports whether a Kustomization that cannot be built offline takes in a folder that the origin
// could not read either.
func reads(ks *build.Kustomization, unread origin.Unread) bool {
	switch {
	case !errors.Is(ks.Err, build.ErrOffline) || ks.Local != (unread.URL == ""):
		return false
	case !ks.Local:
		return ks.Dir() == unread.Dir && (ks.Artifact != nil || ks.Repository.Text("spec", "url") == unread.URL)
	}
	inputs, _ := build.Reach(ks.Artifact, ks.Spec) // It stops at what only Flux can fetch.
	return slices.ContainsFunc(inputs.Kustomizations, func(name string) bool { return path.Dir(name) == unread.Dir })
}

// readsUnread checks what can be known of those folders: that Flux reads each, and treats it as before.
func (p *Proof) readsUnread(t Transition) {
	for _, unread := range t.Unread {
		c := p.begin(SameSources, t.Name)
		if !slices.ContainsFunc(t.After.Apps, func(ks *build.Kustomization) bool {
			return reads(ks, unread) && ks.WillPrune() == unread.Policy.Prune &&
				ks.Spec.Suspend == unread.Policy.Suspend && ks.Merges() &&
				value.Equal(value.At[value.List](ks.Definition.Fields, "spec", "ignore"), unread.Policy.Ignore)
		}) {
			p.fail(c.at(unread.Position, "no Kustomization reads %s with the settings that it had.", unread.Dir))
		}
	}
}
