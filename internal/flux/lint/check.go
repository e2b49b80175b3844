// Package lint builds a Flux repository offline, and explains what Flux would fail on.
package lint

import (
	"cmp"
	"context"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	// Paths are entrypoints, in place of those that are found.
	Paths       []string
	FluxVersion *fluxapi.Version
	// Strict fails on warnings too.
	Strict bool
}

// checker examines what one root applies to one cluster.
type checker struct {
	fluxrepo.Cluster
	*finding.List
	// applying are those of the root's Kustomizations that go there.
	applying  []*build.Kustomization
	flux      fluxapi.Version
	scopes    manifest.Scopes
	validator *validate.Validator
	defined   map[manifest.ID]bool
	// unknown names something that may bring objects which are not known here, if there is any.
	unknown string
}

// Result is a checked repository.
type Result struct {
	Report   *report.Report
	Clusters []fluxrepo.Cluster
	// Read are the files that the builds rest on.
	Read []string
	flux *fluxrepo.Repository
	// isWhole is set unless --path chose the clusters.
	isWhole bool
}

// Run checks a repository.
func Run(ctx context.Context, repository workspace.Repository, options Options) (Result, error) {
	base := repository.Base()
	flux, err := fluxrepo.Load(base.Tree, nil)
	if err != nil {
		return Result{}, err
	}
	flux = flux.WithVariables()
	clusters, err := flux.At(options.Paths)
	if err != nil {
		return Result{}, err
	}
	r := &report.Report{Commit: base.Commit, ReadOnly: true, Strict: options.Strict, Built: &report.Built{}}
	result := Result{Report: r, Clusters: clusters, flux: flux, isWhole: len(options.Paths) == 0}
	scopesOf := kube.ScopeFinder(base.Tree)
	var kustomizations []*build.Kustomization
	for _, cluster := range clusters {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		for _, applying := range build.ByTarget(cluster.Kustomizations()) {
			newChecker(cluster, applying, scopesOf, options, &r.Findings).run()
		}
		r.Findings.Add(TooNew(cluster, options.FluxVersion)...)
		r.Findings.Add(UnsafeReverts(ctx, repository, cluster)...)
		r.Built.Count(cluster.Kustomizations())
		environment := report.NewEnvironment(cluster.Name, cluster.Dir, cluster.Kustomizations())
		environment.Root = cluster.Why
		kustomizations, r.Environments = append(kustomizations, cluster.Kustomizations()...), append(r.Environments, environment)
	}
	r.Findings.Add(undeployed(repository, flux, clusters)...)
	r.Findings.Add(markers(base.Tree, kustomizations)...)
	for _, ks := range kustomizations {
		result.Read = append(result.Read, ks.Files()...)
	}
	return result, nil
}

func newChecker(
	cluster fluxrepo.Cluster, applying []*build.Kustomization, scopesOf func([]manifest.Object) manifest.Scopes, options Options,
	findings *finding.List,
) checker {
	objects := build.Objects(applying)
	c := checker{
		Cluster: cluster, List: findings, applying: applying, flux: cluster.Root.VersionOr(options.FluxVersion),
		scopes: scopesOf(objects), validator: validate.New(objects), defined: map[manifest.ID]bool{},
	}
	root := cluster.Kustomizations()[0]
	c.defined[root.ID()], c.defined[root.Source()], c.defined[kube.NamespaceID(root.ID().Namespace)] = true, true, true
	for _, ks := range applying {
		for _, object := range slices.Concat(ks.Objects, ks.Held) {
			c.defined[object.ID()] = true
			if object.Is("fluxcd.controlplane.io", "ResourceSet") {
				c.unknown = cmp.Or(c.unknown, object.ID().String())
			}
		}
	}
	for _, ks := range applying {
		// A Kustomization whose source does not exist applies nothing, so it hides nothing either.
		if ks.Err != nil && (c.defined[ks.Source()] || ks.Source().Kind == fluxapi.ExternalArtifact) {
			c.unknown = cmp.Or(c.unknown, "the unbuilt Kustomization "+ks.Name())
		}
	}
	if target := applying[0].Target(); target != "" {
		c.Name, c.unknown = "the cluster of "+target, "whatever else deploys there"
	}
	return c
}

func (c checker) run() {
	rules := []func(*build.Kustomization){
		c.builds, c.namespaces, c.sources, c.dependencies, c.healthChecks, c.objects, c.commonMetadata, c.decryption,
		c.variables, c.strayVariables(),
	}
	for _, rule := range rules {
		for _, ks := range c.applying {
			rule(ks)
		}
	}
	c.owners()
	c.cycles()
	c.kindsComeFirst()
	c.releases()
}
