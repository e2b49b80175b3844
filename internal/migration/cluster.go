package migration

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/hazard"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// environment is what the origin deploys to one cluster.
type environment struct {
	name        string
	deployments []origin.Deployment
	scopes      manifest.Scopes
	sources     []layout.Source
	releases    []origin.Release
	applied     []manifest.Object
	policies    origin.Policies
}

// cluster is an environment, and the Flux that takes it over.
type cluster struct {
	environment
	attachment
	findings finding.List
	// notCovered is what the repository does not tell of the cluster, a sentence each.
	notCovered []string

	// prepare sets these. unreachable are the other projects, for which Flux has no credentials yet.
	flux         layout.Flux
	helmReleases []manifest.ID
	unreachable  []*layout.Remote
	split        *branchSplit

	// after is what Flux builds from the migrated tree. prove sets it.
	after build.Cluster
}

// environments copies all that prepare changes, since attempts share a discovery.
func (a *attempt) environments() []environment {
	byName := map[string][]origin.Deployment{}
	for _, d := range a.found.Deployments {
		byName[d.Environment] = append(byName[d.Environment], d)
	}
	return lists.Map(slices.Sorted(maps.Keys(byName)), func(name string) environment {
		e := environment{
			name: name, deployments: byName[name], scopes: a.found.Scopes[name], policies: origin.Policies{},
		}
		for _, d := range e.deployments {
			e.sources = append(e.sources, a.Apps.assign(d.Sources)...)
			e.releases = append(e.releases, d.Releases...)
			e.applied = append(e.applied, d.Applied...)
			for id, policies := range d.Policies {
				e.policies[id] = append(e.policies[id], policies...)
			}
		}
		e.applied = withSettings(distinct(e.applied), a.found.Settings[name])
		return e
	})
}

// distinct drops an object's second copy. The planner blocks if the two differ.
func distinct(objects []manifest.Object) []manifest.Object {
	seen := make(sets.Set[manifest.ID], len(objects))
	return slices.DeleteFunc(objects, func(object manifest.Object) bool {
		repeated := seen.Has(object.ID())
		seen.Insert(object.ID())
		return repeated
	})
}

// withSettings gives the objects what jobs have last written into them.
func withSettings(objects []manifest.Object, settings []origin.Setting) []manifest.Object {
	for _, setting := range settings {
		for i, object := range objects {
			if object.ID() == setting.Object && setting.Value != "" {
				objects[i] = object.With(setting.Value, setting.Path...)
			}
		}
	}
	return objects
}

// agents names the deployers that are GitLab's.
func (e environment) agents() []string {
	names := lists.Map(e.deployments, func(d origin.Deployment) string { return d.Agent })
	return slices.Compact(lists.Reject(names, func(name string) bool { return name == "" }))
}

func (e environment) reads(name string) bool {
	return slices.ContainsFunc(e.deployments, func(d origin.Deployment) bool { return d.Reads(name) })
}

func (e environment) hasFilesIn(dir string) bool {
	return slices.ContainsFunc(e.sources, func(s layout.Source) bool {
		return s.Remote == nil && slices.ContainsFunc(s.Files, func(f layout.File) bool {
			return !f.Generated && filetree.Within(f.Content.Path, dir)
		})
	})
}

// assume notes something that the proof cannot speak for.
func (c *cluster) assume(format string, args ...any) {
	c.notCovered = append(c.notCovered, fmt.Sprintf(format, args...))
}

// prepare works out what the planner is given for an attached cluster, and what stands in its way.
func (a *attempt) prepare(ctx context.Context, c *cluster) error {
	version := c.root.VersionOr(a.FluxVersion)
	c.flux = a.describeFlux(c)
	c.keepRootsSettings()
	c.shareAccess()
	c.checkRights()
	c.checkTransforms()
	c.checkVersion(version)
	a.compareBranches(ctx, c)
	if err := a.addReleases(ctx, c); err != nil {
		return err
	}
	c.carryVariables()
	a.reportLastSyncs(c)
	c.findings.Add(hazard.Find(c.asItRuns(), c.policies.Adopts, hazard.Flux{
		HasClusterVariables: c.kind == bridged && c.flux.PostBuild["substituteFrom"] != nil,
		CanDecrypt:          c.flux.Decryption != nil, Version: version, Applies: c.before.Objects(),
	})...)
	return nil
}

func (a *attempt) describeFlux(c *cluster) layout.Flux {
	root := c.definition()
	flux := layout.Flux{
		Namespace: root.ID().Namespace, Source: c.sourceID().Name, Listing: c.listing, Bridge: c.bridge,
		ServiceAccount: root.Text("spec", "serviceAccountName"),
		Decryption:     value.At[value.Map](root.Fields, "spec", "decryption"),
		LacksOrphan:    !c.root.VersionOr(a.FluxVersion).HasOrphan(),
	}
	// A bridge lists the encrypted files too, and its root refuses them without a key of its own.
	if a.SOPSSecret != "" && (c.kind != bridged || flux.Decryption != nil) {
		flux.Decryption = value.Map{"provider": "sops", "secretRef": value.Map{"name": a.SOPSSecret}}
	}
	for _, ks := range c.before.All() {
		flux.Existing = append(flux.Existing, layout.Kustomization{
			Namespace: ks.ID().Namespace, Name: ks.Name(), Root: ks.IsRoot(), Suspended: ks.Spec.Suspend,
			Objects: ks.Objects,
		})
	}
	return flux
}
