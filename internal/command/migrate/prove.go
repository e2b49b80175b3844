package migrate

import (
	"context"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
)

// ProveAgainst repeats a migration's proof for the repository's base, against an earlier revision, and adds the result to r.
func ProveAgainst(ctx context.Context, repository workspace.Repository, revision string, read Reader, options Options, r *report.Report) error {
	old, err := repository.At(ctx, revision)
	if err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	m, err := start(ctx, rebased{repository, old}, read, options)
	if err != nil {
		return err
	}
	if len(m.Clusters) == 0 && !m.blocked() {
		return fmt.Errorf("at %s, %s; give --against a revision from before the migration", revision, m.Reading.NothingToDo)
	}
	if migrated := repository.Base().Tree; !m.blocked() {
		if err = m.acceptBootstrap(migrated); err == nil {
			err = m.prove(migrated)
		}
	}
	r.Proof = m.Report.Proof
	r.Findings.Add(m.findings...)
	return err
}

// rebased is a repository as it was.
type rebased struct {
	workspace.Repository
	base workspace.Snapshot
}

func (r rebased) Base() workspace.Snapshot { return r.base }

// acceptBootstrap counts what flux bootstrap has added since the merge as having been there before.
func (m *migration) acceptBootstrap(migrated *filetree.Tree) error {
	roots, err := fluxrepo.Find(migrated)
	for i := range m.Clusters {
		c := &m.Clusters[i]
		at := slices.IndexFunc(roots, func(root fluxrepo.Root) bool { return root.Dir == c.Dir && root.SystemDir != "" })
		if at >= 0 && !c.Root.Exists() && c.Before == nil {
			c.Root = roots[at]
			system := migrated.Filter(func(name string, _ filetree.Entry) bool { return filetree.Within(name, c.Root.SystemDir) })
			c.Before = m.walker(c, system).Build(c.Root.Kustomization)
		}
	}
	return err
}

func (m *migration) prove(migrated *filetree.Tree) error {
	var p proof.Proof
	// Builds take turns, but the work around them need not.
	built := parallel.Map(m.Clusters, func(c Cluster) []*build.Kustomization {
		m.stage("proving " + c.Name)
		return m.walker(&c, migrated).Build(c.Root.Kustomization)
	})
	for i := range m.Clusters {
		c := &m.Clusters[i]
		c.After = built[i]
		t := proof.Transition{Name: c.Name, Applied: c.Applied, Before: c.Before, After: c.After, Scopes: m.Reading.Scopes}
		for _, release := range c.Releases {
			t.Releases = append(t.Releases, release.Release)
		}
		t.Expected = func(change proof.Change) bool { return c.isWiring(&p, change) }
		p.Compare(t)
		p.Revertible(t)
		if c.Flux.Bridge != nil {
			p.BridgeHolds(t)
		}
	}
	m.neighbours.prove(&p, migrated)
	if err := m.origin.Prove(&p, migrated); err != nil {
		return err
	}
	result, failures := p.Result("that " + m.Reading.Subject + " applied")
	m.Report.Proof = result
	m.findings.Add(failures...)
	return nil
}

// isWiring accepts the changes to Flux's own objects that a migration consists of.
func (c Cluster) isWiring(p *proof.Proof, change proof.Change) bool {
	root, id := c.After[0], change.After.ID()
	switch {
	case change.Owner != root:
		return false
	case change.Before.Fields == nil:
		return fluxapi.IsFlux(change.After) && change.After.Annotation(write.AdoptedFrom) != ""
	case id == root.ID() && c.Flux.Bridge != nil && change.Only("spec.prune"):
		p.Permit("Flux's root stops pruning until finalize", c.Name)
	case id == root.Source() && c.Repointed && change.Only("spec.ref"):
		p.Permit("Flux follows the migrated branch", c.Name)
	default:
		return false
	}
	return true
}
