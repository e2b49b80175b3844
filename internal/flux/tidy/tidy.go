// Package tidy tidies a Flux repository, and proves that every cluster builds to the same objects afterwards.
package tidy

import (
	"context"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Refactoring is one kind of tidying.
type Refactoring struct {
	// Name is the subcommand's.
	Name, Title, NothingToDo string
	intro                    string
	apply                    func(context.Context, *work)
}

// Options are the choices that all refactorings share.
type Options struct {
	Paths []string
	Allow []finding.Code
	// Apps are the Kustomizations to work on, or all. Exclude names others, or files, that stay as they are.
	Apps, Exclude []string
	// Bundles includes the files that look like an upstream release.
	Bundles    bool
	Invocation runbook.Invocation
}

// work is a refactoring under way.
type work struct {
	*write.Writer
	runbook runbook.Runbook
	tree    *filetree.Tree
	options Options
	// excluded are the files that the excluded Kustomizations read.
	excluded sets.Set[string]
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

// Apply works out a refactoring, and concludes the proposal with it. readers are the repository's other deployers.
func (r Refactoring) Apply(ctx context.Context, p *outcome.Proposal, readers []origin.Reader, options Options) error {
	tree := p.Route.On.Tree
	flux, err := fluxrepo.Load(tree, nil)
	if err != nil {
		return err
	}
	clusters, err := flux.At(options.Paths)
	if err != nil {
		return err
	}
	w := &work{
		Writer: write.NewWriter(), tree: tree, options: options, readers: readers, listers: build.ListedBy(tree),
		clusters: clusters, others: othersThan(clusters, flux.All()),
		policies: sync.OnceValue(func() []manifest.Object { return kube.Search(tree, "ImagePolicy") }),
	}
	if err := w.setScope(); err != nil {
		return err
	}
	w.requireWorkingBuilds()
	if !w.Findings.Blocked() {
		r.apply(ctx, w)
	}
	if w.Err() != nil || len(w.Findings.Blockers(options.Allow)) > 0 {
		p.Stop(w.Findings)
		return w.Err()
	}
	p.Runbook = w.runbook
	p.Runbook.Intro = []runbook.Prose{runbook.Say(r.intro)}
	return p.Conclude(w.Writer, func(after *filetree.Tree) (proof.Verdict, error) {
		w.refuseToReachReaders(p.Changes)
		verdict := w.compare(ctx, p, after)
		w.warnOfStrandedMarkers(p.Changes)
		return verdict, ctx.Err()
	})
}

func (w *work) requireWorkingBuilds() {
	for _, c := range w.clusters {
		for _, ks := range c.Kustomizations() {
			if ks.IsRoot() && ks.Err != nil || ks.IsBroken() && w.isChosen(ks) {
				w.Findings.Add(finding.BuildFailed.At(ks.Position("spec", "path"), "%s does not build as it is: %v.",
					ks.Name(), ks.Err).
					WithFix("run agent2flux check, and fix what it reports first"))
			}
		}
	}
}

// compare proves the changes, and describes the environments in the proposal.
func (w *work) compare(ctx context.Context, proposal *outcome.Proposal, after *filetree.Tree) proof.Verdict {
	var p proof.Proof
	for _, c := range slices.Concat(w.others, w.clusters) {
		t := proof.Edited(c, w.tree, after)
		if root := t.Before.Root; root.Err != nil {
			p.Skip("%s, which --path leaves out, does not build as it is: %v.", c.Dir, root.Err)
			continue
		}
		if w.prove != nil {
			w.prove(&p, &t)
		}
		p.Compare(ctx, t)
		proposal.Environments = append(proposal.Environments, outcome.NewEnvironment(c.Name, c.Dir, t.After))
	}
	p.Accepted(w.options.Allow, w.Findings)
	return p.Verdict("as before")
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
