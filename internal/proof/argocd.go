package proof

import (
	"errors"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// applicationUnaffected checks an Application, which goes on reading the repository: what it renders must not change.
func (p *Proof) applicationUnaffected(a origin.Application, base, migrated *filetree.Tree) {
	c := p.begin("origin-unaffected", "Argo CD renders exactly what it did")
	if differing := Diff(a.Render(base), a.Render(migrated)).Names(); len(differing) > 0 {
		c.fail(a.Position, "Argo CD would see changes to %s in %s. "+
			"Choose folders outside its path with --clusters-dir and --apps-dir, or narrow what it reads.", words.List(differing), a.ID().Name)
	}
}

// sameAsListed holds an Application's objects against Argo CD's own list of them, which no mistake in reading Git can reach.
func (p *Proof) sameAsListed(a origin.Application) {
	c := p.begin("same-as-listed", "Each Application has the objects that Argo CD lists for it in the cluster")
	unlisted, unrendered := lacking(a.Resources.Listed, a.Resources.Rendered), lacking(a.Resources.Rendered, a.Resources.Listed)
	if a.Resources.MayDiffer && len(unlisted)+len(unrendered) > 0 {
		p.Skip("The chart of %s asks what the cluster serves, and offline it differs from Argo CD's list in %s.",
			a.ID().Name, words.List(append(unlisted, unrendered...)))
		return
	}
	const fix = "let Argo CD refresh it at this commit, and list the Applications again; or set it aside with --exclude "
	if len(unrendered) > 0 {
		c.failWithFix(a.Position, fix+a.ID().Name, "Argo CD deploys %s with %s, which Flux would not apply.", words.List(unrendered), a.ID().Name)
	}
	if len(unlisted) > 0 {
		c.failWithFix(a.Position, fix+a.ID().Name,
			"Flux would apply %s, which Argo CD does not deploy with %s.", words.List(unlisted), a.ID().Name)
	}
}

// lacking names those of ids that are not in list. The scope of an unknown kind is a guess, so a missing namespace matches any.
func lacking(list, ids []manifest.ID) []string {
	has, hasName := map[manifest.ID]bool{}, map[manifest.ID]bool{}
	bare := func(id manifest.ID) manifest.ID { return manifest.ID{GroupKind: id.GroupKind, Name: id.Name} }
	for _, id := range list {
		has[id], hasName[bare(id)] = true, true
	}
	var names []string
	for _, id := range ids {
		if !has[id] && !has[bare(id)] && (id.Namespace != "" || !hasName[id]) {
			names = append(names, id.String())
		}
	}
	return names
}

// reads reports whether a Kustomization that cannot be built offline takes in a folder that the origin could not read either.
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
		c := p.begin("same-sources", "What only Flux can fetch is read from the same place, and pruned and suspended as before")
		if !slices.ContainsFunc(t.After, func(ks *build.Kustomization) bool {
			return reads(ks, unread) && prunes(ks) == unread.Policy.Prune && ks.Spec.Suspend == unread.Policy.Suspend && ks.Merges() &&
				value.Equal(value.At[value.List](ks.Definition.Fields, "spec", "ignore"), unread.Policy.Ignore)
		}) {
			c.fail(unread.Position, "in %s, no Kustomization reads %s with the settings that it had.", t.Name, unread.Dir)
		}
	}
}
