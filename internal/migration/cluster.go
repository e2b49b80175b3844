package migration

import (
	"context"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// cluster is what was deployed to one environment, and the Flux that takes over.
type cluster struct {
	layout.Cluster
	// agents are those of its Deployers that are GitLab's.
	agents      []string
	deployments []origin.Deployment
	applied     []manifest.Object
	policies    origin.Policies
	unread      []origin.Unread
	// releases become the helmReleases.
	releases     []origin.Release
	helmReleases []manifest.ID

	// root reads the GitRepository source.
	root   fluxrepo.Root
	source manifest.ID
	// repointed is set when Flux follows another branch than the one that is migrated.
	repointed bool
	// fluxBranch and agentsBranch are set when the two differ. followed is what a repointed Flux reads today, if that is at hand.
	fluxBranch, agentsBranch string
	followed                 *filetree.Tree
	// before is what Flux builds there today.
	before []*build.Kustomization
	// notCovered is what the repository does not tell of its Flux, a sentence each.
	notCovered []string
	// unreachable are the other projects, for which Flux has no credentials yet.
	unreachable []*layout.Remote
}

func (in input) gatherClusters(ctx context.Context) ([]cluster, finding.List, error) {
	byName := map[string][]origin.Deployment{}
	for _, d := range in.found.Deployments {
		byName[d.Environment] = append(byName[d.Environment], d)
	}
	var clusters []cluster
	var findings finding.List
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c, aboutRoot := in.settle(name, byName[name])
		c, aboutRoot = in.compareBranches(ctx, c, aboutRoot)
		c, aboutReleases, err := in.addReleases(ctx, c)
		if err != nil {
			return nil, nil, err
		}
		c, aboutSyncs := in.withLastSyncs(c.withVariables())
		hazards := hazard.Find(c.asItRuns(), c.policies.Adopts, hazard.Flux{
			HasClusterVariables: c.Flux.Bridge != nil && c.Flux.PostBuild["substituteFrom"] != nil,
			CanDecrypt:          c.Flux.Decryption != nil, Version: c.root.VersionOr(in.FluxVersion), Applies: build.Objects(c.before),
		})
		clusters = append(clusters, c)
		findings.Add(slices.Concat(aboutRoot, aboutReleases, aboutSyncs, hazards)...)
	}
	return clusters, append(findings, in.checkRoots(clusters)...), nil
}

func (in input) newCluster(name string, deployments []origin.Deployment) cluster {
	c := cluster{
		Cluster: layout.Cluster{Name: name, Dir: in.Layout.ClusterDir(name), Scopes: new(in.found.Scopes[name])}, policies: origin.Policies{},
		deployments: deployments,
	}
	for _, d := range deployments {
		c.Deployers = append(c.Deployers, d.Name)
		if d.Agent != "" {
			c.agents = append(c.agents, d.Agent)
		}
		c.releases = append(c.releases, d.Releases...)
		c.Sources = append(c.Sources, in.Apps.assign(d.Sources)...)
		c.applied, c.unread = append(c.applied, d.Applied...), append(c.unread, d.Unread...)
		for id, policies := range d.Policies {
			c.policies[id] = append(c.policies[id], policies...)
		}
	}
	c.applied = distinct(c.applied)
	return c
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

func (c cluster) reads(name string) bool {
	return slices.ContainsFunc(c.deployments, func(d origin.Deployment) bool { return d.Reads(name) })
}

func (c cluster) mayBeUnapplied() bool {
	return slices.ContainsFunc(c.Sources, func(s layout.Source) bool { return s.Unapplied })
}

// scans reports whether Flux's root would take a new file at this path for a manifest, now or after finalize.
func (c cluster) scans(name string) bool {
	listed := c.Flux.Listing != "" || c.Flux.Bridge != nil && c.root.Dir == c.Dir
	return kube.IsYAML(name) && !listed && (filetree.Within(name, c.Dir) || c.Flux.Bridge == nil && filetree.Within(name, c.root.Dir))
}
