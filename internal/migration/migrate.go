// Package migration is the pipeline from what deploys a repository today to a proven Flux layout: read, plan, generate, prove.
package migration

import (
	"cmp"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Result is a migration, ready to deliver unless its report has failed.
type Result struct {
	Report    *report.Report
	Discovery origin.Discovery
	// Tree is the migrated repository. It is nil when blockers came first, or there is nothing to do.
	Tree *filetree.Tree
	// Clusters have their Kustomizations only once the proof has run.
	Clusters []fluxrepo.Cluster
	// First, if set, is a change to another branch, which is merged before this one.
	First *Prerequisite
	// Flags plan the same migration again.
	Flags []string
	// Runbook writes the report's again, for the environments whose clusters are known.
	Runbook func(known map[string]runbook.Cluster) []runbook.Section
	// Applied are the origin's objects in each environment, at their places in its files.
	Applied map[string][]manifest.Object
	// AtUsersFiles moves findings from the files of Tree to those that they come from.
	AtUsersFiles func(finding.List) finding.List

	// choices are the answers to a blocker that is a question.
	choices []concessions
}

// Prerequisite is a change to another branch.
type Prerequisite struct {
	On     workspace.Snapshot
	Report *report.Report
}

// Run plans and proves a migration. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, discover origin.Discover, options Options) (*Result, error) {
	result, err := runInFreeFolders(ctx, repository, discover, options)
	if err == nil {
		result.Report.Applications = fates(result.Discovery.Applications, result.Report)
	}
	return result, err
}

func runInFreeFolders(ctx context.Context, repository workspace.Repository, discover origin.Discover, options Options) (*Result, error) {
	result, err := run(ctx, repository, discover, options)
	spare, isNew := options.withSpareFolders()
	if err != nil || !isNew || !slices.ContainsFunc(result.Report.Findings, isAboutAFolder) {
		return result, err
	}
	other, err := run(ctx, repository, discover, spare)
	if err != nil || slices.ContainsFunc(other.Report.Findings, isAboutAFolder) {
		return result, err
	}
	other.Report.Findings = append(other.Report.Findings, finding.PathChosen.At(finding.Position{},
		"The usual folders are in use, so apps go to %s and add-ons to %s.", spare.Layout.AppsDir, spare.Layout.InfrastructureDir).
		WithFix("nothing, or choose with --apps-dir and --infrastructure-dir")).Settle(nil)
	return other, nil
}

func run(ctx context.Context, repository workspace.Repository, discover origin.Discover, options Options) (*Result, error) {
	in, clusters, findings, err := read(ctx, repository, discover, options)
	if err != nil {
		return nil, err
	}
	r := &report.Report{Title: in.found.Title, Commit: repository.Base().Commit, NothingToDo: in.found.NothingToDo}
	result := &Result{Report: r, Discovery: in.found, Applied: map[string][]manifest.Object{}}
	options.Allow = slices.Concat(options.Allow, options.Foreseen)
	for _, c := range clusters {
		result.Applied[c.Name] = c.applied
		result.Clusters = append(result.Clusters, fluxrepo.Cluster{Name: c.Name, Dir: c.Dir, Root: c.root, Planned: true})
	}
	r.Findings = findings.Settle(options.Allow)
	result.choices = in.branchChoices(ctx, clusters, r.Findings)
	if len(clusters) == 0 {
		return result, nil
	}
	// stops adds a step's findings to the report, and says whether the run ends there.
	stops := func(findings finding.List, err error) bool {
		r.Findings = append(r.Findings, findings...).Settle(options.Allow)
		return err != nil || ctx.Err() != nil || r.Failed()
	}

	pinned := in.pinned(clusters)
	plan, findings, err := in.plan(clusters, pinned)
	r.Environments = summarise(plan, clusters)
	if stops(findings, err) {
		return result, cmp.Or(err, ctx.Err())
	}

	out, findings, err := in.generate(plan, clusters, pinned)
	result.Tree, result.First = out.tree, out.first
	if stops(findings, err) {
		return result, cmp.Or(err, ctx.Err())
	}

	proven, findings, err := in.prove(ctx, clusters, out.tree, r.Findings)
	r.Proof = proven.Proof
	result.AtUsersFiles = func(findings finding.List) finding.List { return in.atUsersFiles(findings, plan, clusters, out.tree) }
	if stops(result.AtUsersFiles(findings), err) {
		return result, cmp.Or(err, ctx.Err())
	}

	for i, built := range proven.built {
		result.Clusters[i].Kustomizations = func() []*build.Kustomization { return built }
	}
	if out.first != nil {
		r.First = out.first.Report
	}
	r.MayAskClusters, result.Flags = true, in.flags()
	r.Changes, err = out.changes.Diff(repository.Base().Tree)
	done := finished{clusters: clusters, plan: plan, built: proven.built, output: out, diff: r.Changes}
	r.Intro, r.Runbook = in.writeRunbook(done, nil)
	result.Runbook = func(known map[string]runbook.Cluster) []runbook.Section {
		_, sections := in.writeRunbook(done, known)
		return sections
	}
	return result, err
}
