package migrate

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Cluster is one environment: what was deployed to it, and the Flux that takes over.
type Cluster struct {
	layout.Cluster
	// Deployers are what --env calls its deployments, and Agents those that are GitLab's.
	Deployers, Agents []string
	Applied           []manifest.Object
	Releases          []Release
	Root              fluxrepo.Root
	// Repointed is set when Flux follows another branch than the one that is migrated.
	Repointed bool
	// Before is what Flux builds there today, and After what it builds from the migrated tree.
	Before, After []*build.Kustomization

	readers []func(string) bool
	// unreachable are the other projects, for which Flux has no credentials yet.
	unreachable []*layout.Remote
}

func (m *migration) gatherClusters() error {
	for _, d := range m.Reading.Deployments {
		at := slices.IndexFunc(m.Clusters, func(c Cluster) bool { return c.Name == d.Environment })
		if at < 0 {
			at = len(m.Clusters)
			m.Clusters = append(m.Clusters, Cluster{Cluster: layout.Cluster{Name: d.Environment, Dir: m.Layout.ClusterDir(d.Environment)}})
		}
		c := &m.Clusters[at]
		c.Deployers, c.readers = append(c.Deployers, d.Name), append(c.readers, d.Reads)
		if d.Agent != "" {
			c.Agents = append(c.Agents, d.Agent)
		}
		c.Releases = append(c.Releases, d.Releases...)
		c.Sources, c.Applied = append(c.Sources, d.Sources...), append(c.Applied, d.Applied...)
	}
	slices.SortFunc(m.Clusters, func(a, b Cluster) int { return cmp.Compare(a.Name, b.Name) })
	for i := range m.Clusters {
		c := &m.Clusters[i]
		c.Applied = distinct(c.Applied)
		m.meetFlux(c)
		if err := m.addReleases(c); err != nil {
			return err
		}
		m.findings.Add(hazard.Find(hazard.Cluster{Objects: c.Applied, CanDecrypt: c.Flux.Decryption != nil, Flux: c.Root.VersionOr(m.FluxVersion)})...)
	}
	m.checkRoots()
	if len(m.Clusters) > 0 {
		m.findNeighbours()
	}
	return nil
}

// distinct drops an object's second copy. The planner blocks if the two differ.
func distinct(objects []manifest.Object) []manifest.Object {
	seen := make(map[manifest.ID]bool, len(objects))
	return slices.DeleteFunc(objects, func(object manifest.Object) bool {
		repeated := seen[object.ID()]
		seen[object.ID()] = true
		return repeated
	})
}

func (c Cluster) reads(name string) bool {
	return slices.ContainsFunc(c.readers, func(reads func(string) bool) bool { return reads(name) })
}

// Scans reports whether Flux's root would take a new file at this path for a manifest, now or after finalize.
func (c Cluster) Scans(name string) bool {
	listed := c.Flux.Listing != "" || c.Flux.Bridge != nil && c.Root.Dir == c.Dir
	return kube.IsYAML(name) && !listed && (filetree.Within(name, c.Dir) || c.Flux.Bridge == nil && filetree.Within(name, c.Root.Dir))
}
