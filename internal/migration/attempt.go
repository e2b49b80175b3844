package migration

import (
	"cmp"
	"context"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// attempt is one try at a migration. Its steps fill it in, in the order of its fields.
type attempt struct {
	Options
	survey   *Survey
	findings finding.List

	// read sets these. base is the branch that is migrated, with the files that are brought from other branches.
	found    origin.Discovery
	project  workspace.Project
	base     *filetree.Tree
	brought  []string
	flux     *fluxrepo.Repository
	clusters []*cluster
	// deleted are the sections that block the attempt.
	deleted []origin.DeletedSection

	// makePlan sets this. Its environments are in the order of the clusters.
	plan layout.Plan

	// generate sets these.
	changes  *write.Writer
	migrated *filetree.Tree
	first    *origin.Prerequisite

	// live are the values that later commits take from the clusters.
	live []proof.LiveValue
}

// Attempt plans and proves a migration. It writes nothing.
// Where the usual folders are in use, it tries spare ones.
func (s *Survey) Attempt(ctx context.Context, options Options) (*Result, error) {
	result, err := s.try(ctx, options)
	spare, isNew := options.withSpareFolders()
	if err != nil || !isNew || !needsOtherFolders(result.attempt.findings) {
		return result, err
	}
	other, err := s.try(ctx, spare)
	if err != nil || needsOtherFolders(other.attempt.findings) {
		return result, err
	}
	other.given = options
	other.Add(finding.PathChosen.At(finding.Position{},
		"The usual folders are in use, so apps go to %s and add-ons to %s.",
		spare.Layout.AppsDir, spare.Layout.InfrastructureDir).
		WithFix("nothing, or choose with --apps-dir and --infrastructure-dir"))
	return other, nil
}

// spareDir holds the layout's folders where their usual places are taken. A folder that the user chose never moves.
const spareDir = "flux"

func needsOtherFolders(findings finding.List) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Remedy == finding.RemedyOtherFolders })
}

// withSpareFolders returns the options with the apps' folders moved aside, and whether that is anything new.
func (o Options) withSpareFolders() (Options, bool) {
	given, usual := o.Layout, o.Layout.WithDefaults()
	o.Layout.AppsDir = cmp.Or(given.AppsDir, path.Join(spareDir, usual.AppsDir))
	o.Layout.InfrastructureDir = cmp.Or(given.InfrastructureDir, path.Join(spareDir, usual.InfrastructureDir))
	return o, o.Layout != given && o.Validate() == nil
}

func (s *Survey) try(ctx context.Context, options Options) (*Result, error) {
	a, err := s.read(ctx, options)
	if err != nil {
		return nil, err
	}
	result := a.newResult()
	if len(a.clusters) > 0 {
		err = a.run(ctx, result)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return result, result.complete()
}

// run plans even after a blocker, so that one run shows as many as it can.
func (a *attempt) run(ctx context.Context, result *Result) error {
	pinned := a.pinned()
	if err := a.makePlan(pinned); err != nil || a.isBlocked() {
		return err
	}
	if err := a.generate(pinned); err != nil || a.isBlocked() {
		return err
	}
	return result.Conclude(a.changes, func(migrated *filetree.Tree) (proof.Verdict, error) {
		verdict, err := a.prove(ctx, migrated, true)
		verdict.Failures = a.atUsersFiles(verdict.Failures)
		a.findings.Add(verdict.Failures...)
		return verdict, err
	})
}

// projectPath takes the origin's word where the checkout does not tell.
func (a *attempt) projectPath() string { return cmp.Or(a.project.Path, a.found.Project) }

func (a *attempt) blockers() finding.List { return a.findings.Blockers(a.Allow) }

func (a *attempt) isBlocked() bool { return len(a.blockers()) > 0 }

// read finds out what deploys the repository, to which clusters, and how Flux takes each over.
func (s *Survey) read(ctx context.Context, options Options) (*attempt, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	found, err := s.discovery(ctx, options)
	if err != nil {
		return nil, err
	}
	a := &attempt{
		Options: options, survey: s, found: found, base: s.repository.Base().Tree, flux: s.flux,
		project: s.repository.Project(), // Reading other projects may have told more of this one.
	}
	a.findings.Add(found.Findings...)
	environments := a.environments()
	a.clusters = lists.Map(environments, a.attach)
	if err := a.bringRootsOfOtherBranches(ctx); err != nil {
		return nil, err
	}
	if len(a.brought) > 0 {
		a.clusters = lists.Map(environments, a.attach)
	}
	for _, c := range a.clusters {
		if err := a.prepare(ctx, c); err != nil {
			return nil, err
		}
		a.findings.Add(c.findings...)
	}
	a.checkRoots()
	a.reportDeleted()
	a.checkExcludes()
	return a, a.Apps.checkUsed(a.clusters)
}

func (a *attempt) checkExcludes() {
	for _, glob := range a.Exclude {
		matches := origin.Globs{glob}.Match
		if !slices.ContainsFunc(slices.Concat(a.base.Paths(), a.found.Excluded), matches) {
			a.findings.Add(finding.ExcludeUnused.At(finding.Position{}, "--exclude %s matches nothing.", glob))
		}
	}
}
