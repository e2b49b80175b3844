package migration

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// proven is the proof's verdict, and what Flux builds for each cluster.
type proven struct {
	report.Proof
	built [][]*build.Kustomization
}

func (in input) prove(
	ctx context.Context, clusters []cluster, migrated *filetree.Tree, earlier finding.List,
) (proven, finding.List, error) {
	// Builds take turns, but the work around them need not.
	built := parallel.Map(clusters, func(c cluster) []*build.Kustomization {
		in.stage("proving " + c.Name)
		return c.root.Build(in.walker(c, migrated))
	})
	var p proof.Proof
	for i, c := range clusters {
		in.proveCluster(ctx, &p, c, built[i], migrated)
	}
	in.proveBystanders(&p, clusters, migrated)
	p.Accepted(in.Allow, earlier)
	if err := p.Origin(in.found, in.base, migrated); err != nil {
		return proven{}, nil, err
	}
	verb := "applied"
	if slices.ContainsFunc(clusters, cluster.mayBeUnapplied) {
		verb = "should have applied"
	}
	verdict, failures := p.Result("that " + in.found.Subject + " " + verb)
	return proven{verdict, built}, failures, nil
}

func (in input) proveCluster(ctx context.Context, p *proof.Proof, c cluster, after []*build.Kustomization, migrated *filetree.Tree) {
	t := proof.Transition{
		Name: c.Name, Applied: c.applied, Unread: c.unread, Policies: c.policies, Root: c.root, Before: c.before, After: after,
		OldTree: in.base, NewTree: migrated, Scopes: *c.Scopes, Version: c.root.VersionOr(in.FluxVersion), Followed: c.followed,
	}
	for _, release := range c.releases {
		t.Releases = append(t.Releases, release.Release)
	}
	t.Expected = func(change proof.Change) bool { return c.isExpectedChange(p, after[0], change) }
	p.Compare(ctx, t)
	p.Revertible(t)
	if !in.isRepeat {
		p.DeletesNothing(t, !in.NoPruneProtection)
	}
	if c.Flux.Bridge != nil {
		p.BridgeHolds(t)
	}
	if c.repointed && c.root.Instance == nil {
		p.RootFollows(t, in.found.BaseBranch)
	}
	for _, sentence := range c.notCovered {
		p.Skip("%s", sentence)
	}
}

// isExpectedChange accepts the changes to Flux's own objects that a migration consists of.
func (c cluster) isExpectedChange(p *proof.Proof, root *build.Kustomization, change proof.Change) bool {
	id := change.After.ID()
	switch {
	case change.Owner != root:
		return false
	case change.Before.Fields == nil:
		return fluxapi.IsFlux(change.After) && change.After.Annotation(fluxapi.AdoptedFrom) != ""
	case id == root.ID() && c.Flux.Bridge != nil && change.Only("spec.prune"):
		p.Permit("Flux's root stops pruning until finalize", c.Name)
	case id == root.Source() && c.repointed && change.Only("spec.ref"):
		p.Permit("Flux follows the migrated branch", c.Name)
	default:
		return false
	}
	return true
}
