// Package check builds a Flux repository offline, and explains what Flux would stumble over.
package check

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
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

// checker is one entrypoint, built.
type checker struct {
	fluxrepo.Built
	*finding.List
	flux    fluxapi.Version
	scopes  manifest.Scopes
	defined map[manifest.ID]bool
	// partial is set when some Kustomization's objects are unknown, so that nothing can be called missing.
	partial bool
}

// Run checks a repository. It also returns the files that it read.
func Run(ctx context.Context, base workspace.Snapshot, options Options) (*report.Report, []string, error) {
	built, err := fluxrepo.BuildAll(ctx, base.Tree, options.Paths)
	if err != nil {
		return nil, nil, err
	}
	r := &report.Report{Commit: base.Commit, ReadOnly: true}
	var kustomizations []*build.Kustomization
	for _, env := range built {
		c := newChecker(env, base.Tree, options, &r.Findings)
		for _, rule := range []func(*build.Kustomization){c.builds, c.namespaces, c.sources, c.dependencies, c.fluxObjects} {
			for _, ks := range c.Units {
				rule(ks)
			}
		}
		c.owners()
		c.cycles()
		c.releases()
		kustomizations = append(kustomizations, c.Units...)
		r.Environments = append(r.Environments, build.Summarise(env.Name, env.Dir, env.Units))
	}
	r.Findings.Add(unlisted(base.Tree, kustomizations)...)
	r.Findings.Add(markers(base.Tree, kustomizations)...)
	var read []string
	for _, ks := range kustomizations {
		read = append(read, ks.Inputs.All()...)
	}
	return r, read, nil
}

func newChecker(env fluxrepo.Built, tree *filetree.Tree, options Options, findings *finding.List) checker {
	objects := build.Objects(env.Units)
	c := checker{Built: env, List: findings, flux: env.Root.VersionOr(options.FluxVersion), scopes: kube.Scopes(tree, objects), defined: map[manifest.ID]bool{}}
	root := env.Units[0]
	c.defined[root.Source()], c.defined[kube.NamespaceID(root.ID().Namespace)] = true, true
	for _, object := range objects {
		c.defined[object.ID()] = true
	}
	// A Kustomization whose source does not exist applies nothing, so it hides nothing either.
	c.partial = slices.ContainsFunc(env.Units, func(ks *build.Kustomization) bool { return ks.Err != nil && c.defined[ks.Source()] })
	return c
}
