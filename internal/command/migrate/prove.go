package migrate

import (
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// proven is the proof's verdict, and what Flux builds for each cluster.
type proven struct {
	report.Proof
	built [][]*build.Kustomization
}

func (in input) prove(clusters []cluster, migrated *filetree.Tree) (proven, finding.List, error) {
	// Builds take turns, but the work around them need not.
	built := parallel.Map(clusters, func(c cluster) []*build.Kustomization {
		in.stage("proving " + c.Name)
		return in.walker(c, migrated).Build(c.root.Kustomization)
	})
	var p proof.Proof
	for i, c := range clusters {
		c.prove(&p, built[i], in.found.Scopes)
	}
	for _, neighbour := range in.neighbours(clusters) {
		after := build.Walker{Tree: migrated}.Build(neighbour.Root.Kustomization)
		p.ClusterUnaffected(neighbour.Name, neighbour.Kustomizations(), after)
	}
	if err := p.Origin(in.found, in.base, migrated); err != nil {
		return proven{}, nil, err
	}
	verdict, failures := p.Result("that " + in.found.Subject + " applied")
	return proven{verdict, built}, failures, nil
}

func (c cluster) prove(p *proof.Proof, after []*build.Kustomization, scopes manifest.Scopes) {
	t := proof.Transition{Name: c.Name, Applied: c.applied, Before: c.before, After: after, Scopes: scopes}
	for _, release := range c.releases {
		t.Releases = append(t.Releases, release.Release)
	}
	t.Expected = func(change proof.Change) bool { return c.isExpectedChange(p, after[0], change) }
	p.Compare(t)
	p.Revertible(t)
	if c.Flux.Bridge != nil {
		p.BridgeHolds(t)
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
