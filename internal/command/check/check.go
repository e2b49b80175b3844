// Package check builds a Flux repository offline, and explains what Flux would fail on.
package check

import (
	"context"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	// Paths are entrypoints, in place of those that are found.
	Paths       []string
	FluxVersion *fluxapi.Version
}

// checker examines one cluster.
type checker struct {
	fluxrepo.Cluster
	*finding.List
	flux      fluxapi.Version
	scopes    manifest.Scopes
	validator *validate.Validator
	defined   map[manifest.ID]bool
	// partial is set when some Kustomization's objects are unknown, so that nothing can be called missing.
	partial bool
}

// Run checks a repository. It also returns the files that it read.
func Run(ctx context.Context, repository workspace.Repository, options Options) (*report.Report, []string, error) {
	base := repository.Base()
	flux, err := fluxrepo.Load(base.Tree, nil)
	if err != nil {
		return nil, nil, err
	}
	clusters, err := flux.At(options.Paths)
	if err != nil {
		return nil, nil, err
	}
	r := &report.Report{Commit: base.Commit, ReadOnly: true}
	scopesOf := kube.ScopeFinder(base.Tree)
	var kustomizations []*build.Kustomization
	for _, cluster := range clusters {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		c := newChecker(cluster, scopesOf, options, &r.Findings)
		for _, rule := range []func(*build.Kustomization){c.builds, c.namespaces, c.sources, c.dependencies, c.objects} {
			for _, ks := range c.Kustomizations() {
				rule(ks)
			}
		}
		c.owners()
		c.cycles()
		c.releases()
		r.Findings.Add(UnsafeReverts(ctx, repository, cluster)...)
		kustomizations = append(kustomizations, c.Kustomizations()...)
		r.Environments = append(r.Environments, report.NewEnvironment(cluster.Name, cluster.Dir, cluster.Kustomizations()))
	}
	r.Findings.Add(unlisted(base.Tree, kustomizations)...)
	r.Findings.Add(markers(base.Tree, kustomizations)...)
	var read []string
	for _, ks := range kustomizations {
		read = append(read, ks.Inputs.All()...)
	}
	return r, read, nil
}

func newChecker(
	cluster fluxrepo.Cluster, scopesOf func([]manifest.Object) manifest.Scopes, options Options, findings *finding.List,
) checker {
	objects := build.Objects(cluster.Kustomizations())
	c := checker{
		Cluster: cluster, List: findings, flux: cluster.Root.VersionOr(options.FluxVersion),
		scopes: scopesOf(objects), validator: validate.New(objects), defined: map[manifest.ID]bool{},
	}
	root := cluster.Kustomizations()[0]
	c.defined[root.Source()], c.defined[kube.NamespaceID(root.ID().Namespace)] = true, true
	for _, object := range objects {
		c.defined[object.ID()] = true
	}
	// A Kustomization whose source does not exist applies nothing, so it hides nothing either.
	c.partial = slices.ContainsFunc(cluster.Kustomizations(), func(ks *build.Kustomization) bool {
		return ks.Err != nil && c.defined[ks.Source()]
	})
	return c
}
