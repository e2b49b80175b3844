package migration

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// prove compares each cluster before and after. isNew is false for a migration that is in Git already,
// where it may be finalized, or from an earlier release.
func (a *attempt) prove(ctx context.Context, migrated *filetree.Tree, isNew bool) (proof.Verdict, error) {
	// Builds take turns, but the work around them need not.
	built := parallel.Map(a.clusters, func(c *cluster) build.Cluster {
		a.announce("proving " + c.name)
		return a.build(c, migrated)
	})
	p := proof.Proof{Live: a.live}
	verb := "applied"
	for i, c := range a.clusters {
		c.after = built[i]
		a.proveCluster(ctx, &p, c, migrated, isNew)
		if slices.ContainsFunc(c.sources, func(s layout.Source) bool { return s.Unapplied }) {
			verb = "should have applied"
		}
	}
	if len(a.live) > 0 {
		verb += ", apart from the live values"
	}
	a.proveBystanders(&p, migrated)
	p.Accepted(a.Allow, a.findings)
	err := p.Origin(a.found, a.base, migrated)
	return p.Verdict("that " + a.found.Subject + " " + verb), err
}

func (a *attempt) proveCluster(ctx context.Context, p *proof.Proof, c *cluster, migrated *filetree.Tree, isNew bool) {
	t := proof.Transition{
		Name: c.name, Applied: c.applied, Policies: c.policies, Scopes: c.scopes,
		Releases: lists.Map(c.releases, func(r origin.Release) helm.Release { return r.Release }),
		Unread:   lists.FlatMap(c.deployments, func(d origin.Deployment) []origin.Unread { return d.Unread }),
		Root:     c.root, Version: c.root.VersionOr(a.FluxVersion),
		Before: c.before, After: c.after, OldTree: a.base, NewTree: migrated,
		Expected: func(change proof.Change) bool { return c.isExpectedChange(p, change) },
	}
	if c.move != nil {
		t.Followed = c.move.followed
	}
	p.Compare(ctx, t)
	p.Revertible(t)
	if isNew {
		p.DeletesNothing(t, !a.NoPruneProtection)
	}
	if settings := a.found.Settings[c.name]; len(settings) > 0 {
		p.JobsReach(t, settings, func(tree *filetree.Tree) build.Cluster { return a.build(c, tree) })
	}
	if c.kind == bridged {
		p.BridgeHolds(t)
	}
	if c.move != nil && c.root.Instance == nil {
		p.RootFollows(t, a.found.BaseBranch)
	}
	for _, sentence := range c.notCovered {
		p.Skip("%s", sentence)
	}
}

// isExpectedChange accepts the changes to Flux's own objects that a migration consists of.
func (c *cluster) isExpectedChange(p *proof.Proof, change proof.Change) bool {
	id, root := change.After.ID(), c.after.Root
	switch {
	case change.Owner != root:
		return false
	case !change.Before.Exists():
		return fluxapi.IsFlux(change.After) && change.After.Annotation(fluxapi.AdoptedFrom) != ""
	case id == root.ID() && c.kind == bridged && change.Only("spec.prune"):
		p.Permit("Flux's root stops pruning until finalize", c.name)
	case id == root.Source() && c.move != nil && change.Only("spec.ref"):
		p.Permit("Flux follows the migrated branch", c.name)
	default:
		return false
	}
	return true
}
