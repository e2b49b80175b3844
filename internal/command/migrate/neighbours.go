package migrate

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
)

// neighbours are the repository's other Flux clusters, such as those of an earlier migration.
type neighbours struct {
	clusters []fluxrepo.Built
	files    map[string]bool
}

func (m *migration) findNeighbours() {
	m.neighbours.files = map[string]bool{}
	for _, env := range fluxrepo.Environments(m.base, m.Roots) {
		if slices.ContainsFunc(m.Clusters, func(c Cluster) bool { return c.Root.Dir == env.Root.Dir }) || !env.Migrated && !env.Root.Exists() {
			continue
		}
		kustomizations := build.Walker{Tree: m.base}.Build(env.Root.Kustomization)
		m.neighbours.clusters = append(m.neighbours.clusters, fluxrepo.Built{Environment: env, Units: kustomizations})
		for _, ks := range kustomizations {
			for _, name := range ks.Inputs.All() {
				m.neighbours.files[name] = true
			}
		}
	}
}

// pinned reports whether a file must stay as it is, for the origin or for a neighbour.
func (m *migration) pinned(name string) bool {
	return m.neighbours.files[name] || m.origin.Pinned(name)
}

func (n neighbours) prove(p *proof.Proof, migrated *filetree.Tree) {
	for _, c := range n.clusters {
		after := build.Walker{Tree: migrated}.Build(c.Root.Kustomization)
		p.ClusterUnaffected(c.Name, c.Units, after)
	}
}
