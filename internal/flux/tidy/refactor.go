// Package tidy tidies a Flux repository, and proves that every cluster builds to the same objects afterwards.
package tidy

import (
	"context"
	"errors"
	"slices"
	"sync"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Refactoring is one kind of tidying.
type Refactoring struct {
	title, intro, nothingToDo string
	apply                     func(context.Context, *work)
}

// Options are the choices that all refactorings share.
type Options struct {
	Paths []string
	Allow []finding.Code
	// Apps are the Kustomizations to work on, or all. Exclude names others, or files, that stay as they are.
	Apps, Exclude []string
	// Bundles includes the files that look like an upstream release.
	Bundles bool
}

// work is a refactoring under way.
type work struct {
	*write.Writer
	report  *report.Report
	tree    *filetree.Tree
	options Options
	// excluded are the files that the excluded Kustomizations read.
	excluded map[string]bool
	// clusters are the chosen ones. --path limits what is changed, but a change may reach the others too.
	clusters, others []fluxrepo.Cluster
	// readers deploy from the repository too. The proof cannot speak for them, so their files stay as they are.
	readers []origin.Reader
	// listers gives the kustomizations that name each file, whether or not a cluster uses them.
	listers map[string][]string
	// policies are the repository's ImagePolicies.
	policies         func() []manifest.Object
	addsVersionsFile bool
	// prove, if set, tells the proof what the refactoring means to change.
	prove func(*proof.Proof, *proof.Transition)
}

// Run works out and proves the changes. It writes nothing.
func Run(
	ctx context.Context, base workspace.Snapshot, project workspace.Project, refactoring Refactoring, options Options,
) (*report.Report, error) {
	flux, err := fluxrepo.Load(base.Tree, nil)
	if err != nil {
		return nil, err
	}
	clusters, err := flux.At(options.Paths)
	if err != nil {
		return nil, err
	}
	readers, err := agent.Readers(base.Tree, project)
	if err != nil {
		return nil, err
	}
	readers = append(readers, argocd.Readers(base.Tree, project)...)
	r := &report.Report{Title: refactoring.title, Intro: []runbook.Prose{runbook.Say(refactoring.intro)}, Commit: base.Commit}
	w := &work{
		Writer: write.NewWriter(), report: r, tree: base.Tree, options: options,
		clusters: clusters, others: othersThan(clusters, flux.All()), readers: readers, listers: build.ListedBy(base.Tree),
	}
	w.policies = sync.OnceValue(func() []manifest.Object { return kube.Search(base.Tree, "ImagePolicy") })
	if err := w.setScope(); err != nil {
		return nil, err
	}
	blocked := func() bool { return w.Findings.Settle(options.Allow).Blocked() }
	w.requireWorkingBuilds()
	if !blocked() {
		refactoring.apply(ctx, w)
	}
	if err = w.Err(); err == nil && !blocked() {
		err = w.conclude(ctx, options.Allow)
	}
	r.Findings = w.Findings.Settle(options.Allow)
	if r.Failed() {
		r.Changes, r.Runbook = nil, nil
	} else if len(r.Changes) == 0 {
		r.NothingToDo = refactoring.nothingToDo
	}
	return r, err
}

func (w *work) requireWorkingBuilds() {
	for _, c := range w.clusters {
		for _, ks := range c.Kustomizations() {
			if ks.Err != nil && (ks.Parent == nil || w.isChosen(ks) && !errors.Is(ks.Err, build.ErrOffline)) {
				w.Findings.Add(finding.BuildFailed.At(ks.Position("spec", "path"), "%s does not build as it is: %v.", ks.Name(), ks.Err).
					WithFix("run agent2flux check, and fix what it reports first"))
			}
		}
	}
}

func (w *work) conclude(ctx context.Context, allow []finding.Code) (err error) {
	r := w.report
	if r.Changes, err = w.Changes.Diff(w.tree); err != nil || len(r.Changes) == 0 {
		return err
	}
	w.refuseToReachReaders(r.Changes)
	after, err := w.Apply(w.tree)
	if err != nil {
		return err
	}
	scopesOf := kube.ScopeFinder(w.tree)
	var p proof.Proof
	for _, c := range slices.Concat(w.others, w.clusters) {
		t := proof.Transition{
			Name: c.Name, Root: c.Root, Before: c.Kustomizations(), After: c.Root.Build(build.Walker{Tree: after}),
			OldTree: w.tree, NewTree: after, Scopes: scopesOf(build.Objects(c.Kustomizations())),
		}
		if root := t.Before[0]; root.Err != nil {
			p.Skip("%s, which --path leaves out, does not build as it is: %v.", c.Dir, root.Err)
			continue
		}
		if w.prove != nil {
			w.prove(&p, &t)
		}
		p.Compare(ctx, t)
		r.Environments = append(r.Environments, report.NewEnvironment(c.Name, c.Dir, t.After))
	}
	p.Accepted(allow, w.Findings)
	var failures finding.List
	r.Proof, failures = p.Result("as before")
	w.Findings.Add(failures...)
	w.warnOfStrandedMarkers(r.Changes)
	return ctx.Err()
}

func (w *work) warnOfStrandedMarkers(changes []change.Change) {
	automations := marker.FindAutomations(w.tree)
	for _, c := range changes {
		if found := marker.In(c.Path, c.New); len(found) > 0 && automations.Miss(c.Path) {
			w.Findings.Add(finding.MarkerNeverUpdated.At(found[0].Position,
				"No ImageUpdateAutomation's path covers this file, so its markers would not be updated.").
				WithFix("widen spec.update.path in %s", automations[0].Position))
		}
	}
}

func (w *work) leaveAlone(at finding.Position, format string, args ...any) {
	w.Findings.Add(finding.LeftAlone.At(at, format, args...))
}
