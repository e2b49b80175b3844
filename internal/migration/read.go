package migration

import (
	"cmp"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// input is what every step reads, and none changes.
type input struct {
	Options
	repository workspace.Repository
	project    workspace.Project
	// base is the branch that is being migrated, with the files that are brought from others.
	base    *filetree.Tree
	brought []string
	flux    *fluxrepo.Repository
	sources build.SourceResolver
	found   origin.Discovery
	// isRepeat is set when the migration is in Git already, where it may be finalized or from an earlier release.
	isRepeat bool
}

// read finds out what deploys the repository, and to which clusters.
func read(
	ctx context.Context, repository workspace.Repository, discover origin.Discover, o Options,
) (input, []cluster, finding.List, error) {
	in := input{Options: o, repository: repository, base: repository.Base().Tree, sources: fluxrepo.Sources(ctx, repository)}
	err := o.Validate()
	if err != nil {
		return in, nil, nil, err
	}
	if in.flux, err = fluxrepo.Load(in.base, nil); err != nil {
		return in, nil, nil, err
	}
	in.found, err = discover(ctx, origin.Request{
		Repository: repository, Roots: in.flux.Roots, Layout: o.Layout, Agents: o.Agents, Environments: o.Environments,
		Exclude: o.Exclude, Allow: o.Allow, ConfigFrom: o.ConfigFrom,
	})
	if err != nil {
		return in, nil, nil, err
	}
	in.project = repository.Project() // Reading other projects may have told more of this one.
	clusters, findings, err := in.gatherClusters(ctx)
	if err != nil {
		return in, nil, nil, err
	}
	in, aboutBranches, err := in.withRootsOfOtherBranches(ctx, clusters)
	if err == nil && len(in.brought) > 0 {
		clusters, findings, err = in.gatherClusters(ctx)
	}
	findings = slices.Concat(in.found.Findings, in.unusedExcludes(), aboutBranches, findings)
	return in, clusters, findings, cmp.Or(err, o.Apps.checkUsed(clusters))
}

func (in input) stage(doing string) {
	if in.Stage != nil {
		in.Stage(doing)
	}
}

func (in input) unusedExcludes() finding.List {
	var findings finding.List
	for _, glob := range in.Exclude {
		matches := origin.Globs{glob}.Match
		if !slices.ContainsFunc(in.base.Paths(), matches) && !slices.ContainsFunc(in.found.Excluded, matches) {
			findings.Add(finding.ExcludeUnused.At(finding.Position{}, "--exclude %s matches nothing.", glob))
		}
	}
	return findings
}
