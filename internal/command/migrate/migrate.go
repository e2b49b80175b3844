// Package migrate is the pipeline from what deploys a repository today to a proven Flux layout: read, plan, generate, prove.
package migrate

import (
	"cmp"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/fluxgen"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Result is a migration, ready to deliver unless its report has failed.
type Result struct {
	Report  *report.Report
	Reading Reading
	// Tree is the migrated repository. It is nil when blockers came first, or there is nothing to do.
	Tree     *filetree.Tree
	Clusters []Cluster
	First    *Prerequisite
}

type migration struct {
	Request
	Result
	origin     Origin
	base       *filetree.Tree
	elsewhere  build.SourceResolver
	neighbours neighbours
	findings   finding.List
}

// Run plans and proves a migration. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, read Reader, options Options) (*Result, error) {
	m, err := start(ctx, repository, read, options)
	if err != nil {
		return nil, err
	}
	if len(m.Clusters) > 0 {
		if err := m.migrate(ctx); err != nil {
			return nil, err
		}
	}
	m.Report.Findings = m.findings.Settle(options.Allow)
	return &m.Result, nil
}

func start(ctx context.Context, repository workspace.Repository, read Reader, options Options) (*migration, error) {
	base := repository.Base()
	roots, err := fluxrepo.Find(base.Tree)
	if err != nil {
		return nil, err
	}
	m := &migration{Request: Request{repository, options, roots}, base: base.Tree, elsewhere: Elsewhere(ctx, repository)}
	if m.origin, err = read(ctx, m.Request); err != nil {
		return nil, err
	}
	m.Reading = m.origin.Reading()
	m.findings = slices.Clone(m.Reading.Findings)
	m.Report = &report.Report{Title: m.Reading.Title, Commit: base.Commit, NothingToDo: m.Reading.NothingToDo}
	m.checkExcludes()
	return m, m.gatherClusters()
}

func (m *migration) stage(doing string) {
	if m.Stage != nil {
		m.Stage(doing)
	}
}

func (m *migration) blocked() bool { return m.findings.Settle(m.Allow).Blocked() }

func (m *migration) migrate(ctx context.Context) error {
	input := layout.Input{Options: m.Layout, Scopes: m.Reading.Scopes, Tree: m.base, Pinned: m.pinned}
	input.Options.InPlace = input.Options.InPlace || m.Reading.InPlace
	for _, c := range m.Clusters {
		input.Clusters = append(input.Clusters, c.Cluster)
	}
	m.stage("planning the layout")
	plan, planned, err := layout.New(input)
	if err != nil {
		return err
	}
	m.findings.Add(planned...)
	m.reportMentions(plan)
	m.Report.Environments = m.summarise(plan)
	if m.blocked() || ctx.Err() != nil {
		return ctx.Err()
	}
	changes, err := m.generate(plan)
	if err != nil || m.blocked() || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	if err := m.prove(m.Tree); err != nil || m.blocked() {
		return err
	}
	if m.First != nil {
		m.Report.First = m.First.Report
	}
	m.writeRunbook()
	m.Report.Changes, err = changes.Diff(m.base)
	return err
}

func (m *migration) generate(plan layout.Plan) (*change.Set, error) {
	changes, edits, err := fluxgen.Generate(m.base, plan, fluxgen.Options{Manager: m.Reading.Manager})
	if err != nil {
		return nil, err
	}
	m.findings.Add(edits...)
	w := write.NewWriter()
	w.Changes = changes
	planned, err := w.Apply(m.base)
	if err != nil {
		return nil, err
	}
	m.followBase(w)
	m.First = m.origin.Retire(w, planned, m.Clusters)
	m.findings.Add(w.Findings...)
	if m.Tree, err = w.Apply(m.base); err != nil {
		return nil, err
	}
	return changes, m.checkIgnored(plan)
}

func (m *migration) summarise(plan layout.Plan) []report.Environment {
	var environments []report.Environment
	for i, env := range plan.Environments {
		summary := report.Environment{Name: env.Name, Path: env.Dir, Agents: m.Clusters[i].Agents}
		for _, app := range env.Apps {
			row := report.App{Name: app.Name, Path: app.Dir, Objects: len(app.Objects), Prune: app.Settings.Prune, Suspended: app.Settings.Suspend}
			row.Suspended = row.Suspended || slices.ContainsFunc(app.Objects, kube.IsSuspendedRelease)
			if app.ConfigMap != nil {
				row.Objects++
			}
			if app.Remote != nil {
				row.Path = Label(app.Remote) + row.Path
			}
			for _, dependency := range app.DependsOn {
				row.DependsOn = append(row.DependsOn, dependency.Name)
			}
			summary.Apps, summary.Objects = append(summary.Apps, row), summary.Objects+row.Objects
		}
		environments = append(environments, summary)
	}
	return environments
}
