// Package check is the command that builds a Flux repository offline, and explains what Flux would fail on.
package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	// Paths are entrypoints, in place of those that are found.
	Paths []string
	// Sources are the projects of which --source gives a copy.
	Sources []string
	// Strict fails on warnings too.
	Strict bool
	// BuildsAll makes a review build what the change cannot reach too.
	BuildsAll bool
	// Against is an earlier revision. Discover and Migration are for the proof of a migration since that.
	Against   string
	Discover  origin.Discover
	Migration migration.Options
}

// Result is a checked repository.
type Result struct {
	*outcome.Audit
	Clusters []fluxrepo.Cluster
}

// Kustomizations returns the Kustomizations of all the clusters.
func (r Result) Kustomizations() build.List {
	return lists.FlatMap(r.Clusters, fluxrepo.Cluster.Kustomizations)
}

// Run checks a repository.
func Run(ctx context.Context, repository workspace.Repository, o Options) (Result, error) {
	base := repository.Base()
	flux, err := fluxrepo.Load(base.Tree, fluxrepo.GivenSources(ctx, repository))
	if err != nil {
		return Result{}, err
	}
	flux = flux.WithVariables()
	r := Result{
		Audit: &outcome.Audit{
			Common: outcome.Common{Commit: base.Commit, Allowed: o.Migration.Allow}, Strict: o.Strict,
		},
	}
	if r.Clusters, err = flux.At(o.Paths); err != nil {
		return Result{}, err
	}
	change, err := r.changeSince(ctx, repository, o.Against)
	if err != nil {
		return Result{}, fmt.Errorf("--against: %w", err)
	}
	r.Clusters = lists.Map(r.Clusters, func(c fluxrepo.Cluster) fluxrepo.Cluster {
		if change.earlier == nil || o.BuildsAll {
			c.Outline = c.Build
			return c
		}
		return c.Since(change.earlier)
	})
	scopesOf, isPrepared := kube.ScopeFinder(base.Tree), lint.HasHelmfile(base.Tree)
	faults := parallel.Map(r.Clusters, func(c fluxrepo.Cluster) finding.List {
		if ctx.Err() != nil {
			return nil
		}
		return lint.Cluster{
			Cluster: c.Build(), Name: c.Name, Version: c.VersionOr(o.Migration.FluxVersion),
			DefaultBranch: defaultBranch(repository),
			IsAssumed:     !c.Root.Exists(), IsPrepared: isPrepared, ScopesOf: scopesOf,
		}.Faults()
	})
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	for i, c := range r.Clusters {
		r.Add(faults[i]...)
		r.Add(cutover.UnsafeReverts(ctx, repository, c)...)
		r.Built.Count(c.Build())
		environment := outcome.NewEnvironment(c.Name, c.Dir, c.Build())
		environment.Root = c.Why
		r.Environments = append(r.Environments, environment)
	}
	r.Add(r.undeployed(repository, flux)...)
	r.Add(lint.Markers(base.Tree, r.Kustomizations())...)
	if len(o.Paths) == 0 {
		r.Add(lists.Map(flux.PassedOver(), aboutPassedOver)...)
	}
	if len(o.Paths) == 0 && o.Against == "" || change.earlier != nil {
		r.Add(r.unusedSources(repository.Project(), o.Sources)...)
	}
	if o.Against != "" {
		err = r.against(ctx, repository, flux, change, o)
	}
	return r, err
}

// defaultBranch is empty unless GitLab tells it, or the checkout is on main.
func defaultBranch(repository workspace.Repository) string {
	known := repository.Project().DefaultBranch
	if known == "" && repository.Base().Branch == "main" {
		return "main"
	}
	return known
}

func aboutPassedOver(c fluxrepo.Cluster) finding.Finding {
	return finding.NotChecked.At(finding.Position{File: c.Dir},
		"This folder is not checked, since no root is declared for it.").
		WithFix("if a cluster reads it, name it with --path").AsWarningIf(filetree.Within(c.Dir, "clusters"))
}

// unusedSources tells of each --source that no GitRepository names, so that its copy was not built.
func (r Result) unusedSources(own workspace.Project, given []string) finding.List {
	var findings finding.List
	sources := lists.Filter(r.Kustomizations().Objects(), fluxapi.IsGitRepository)
	named := lists.Map(sources, func(source manifest.Object) string {
		project, _ := own.PathIn(source.Text("spec", "url"))
		return strings.ToLower(project)
	})
	for _, project := range given {
		if !slices.Contains(named, strings.ToLower(strings.Trim(project, "/"))) {
			findings.Add(finding.NotChecked.At(finding.Position{},
				"No GitRepository reads %s, so its --source was not used.%s",
				project, words.DidYouMean(project, named)).
				WithFix("give the project's path as it stands in the GitRepository's URL").AsWarning())
		}
	}
	return findings
}

// undeployed finds the manifests that nothing deploys: first the strays of a migration, and then any others.
func (r Result) undeployed(repository workspace.Repository, flux *fluxrepo.Repository) finding.List {
	tree := repository.Base().Tree
	var findings finding.List
	known := sets.New(lists.FlatMap(fluxapi.Guards(tree), func(guard fluxapi.Guard) []string { return guard.Left })...)
	for _, c := range r.Clusters {
		for _, stray := range cutover.FindStrays(repository, flux, c) {
			known.Insert(stray.Path)
			findings.Add(stray.Finding().AsWarning())
		}
	}
	isRead := cutover.Readers(tree, repository.Project(), flux)
	every := r.Kustomizations()
	for _, c := range flux.All() {
		every = append(every, c.Outline().All()...)
	}
	return append(findings, lint.Undeployed(tree, every, r.Kustomizations(), func(name string) bool {
		return known.Has(name) || isRead(name)
	})...)
}
