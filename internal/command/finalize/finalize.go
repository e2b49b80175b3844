// Package finalize is the command that makes Flux the only owner of a migrated environment.
// All that it knows comes from the repository and the cluster.
package finalize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/teardown"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Options are the user's choices.
type Options struct {
	live.Options
	Environment               string
	Cluster                   runbook.Cluster
	RemoveOrphan, RemoveGuard bool
	// Cleanup implies both, and is refused until finalize is merged.
	Cleanup bool
	Allow   []finding.Code
	// SparesCluster is set when the changes may be merged with no hand-over, as from --out.
	SparesCluster bool
	Invocation    runbook.Invocation
}

// Run works out and proves the changes, and the hand-over that must come before they are delivered. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, o Options) (*outcome.Proposal, error) {
	o.OnlyMigrated = true
	if o.Cleanup {
		o.RemoveGuard, o.RemoveOrphan = true, true
	}
	all, err := cutover.Load(ctx, repository, nil)
	if err != nil {
		return nil, err
	}
	e, err := all.Choose(o.Environment)
	if err != nil {
		return nil, err
	}
	if blocked := e.Unbuilt(); blocked != nil {
		return blocked, nil
	}
	if err := o.checkApps(e); err != nil {
		return nil, err
	}
	p := newProposal(e, o)
	needsCluster := e.Migrated || o.RemoveGuard && e.HasGuards()
	if !needsCluster && !o.RemoveOrphan {
		return p, nil
	}
	if blockers := o.refusals(e); len(blockers) > 0 {
		p.Stop(blockers)
		return p, nil
	}
	asked := answer{isAdopted: o.Chooses}
	if needsCluster {
		if asked, err = o.ask(ctx, e, p); err != nil {
			return nil, err
		}
	}
	return p, o.conclude(ctx, e, asked, p)
}

func newProposal(e *cutover.Environment, o Options) *outcome.Proposal {
	title := "Clean up after the move of " + e.Name + " to Flux"
	if e.HasWayBack() {
		title = "Make Flux the only owner in " + e.Name
	}
	p := outcome.NewProposal(e.Repository.Base(), title, "agent2flux/finalize-"+e.Name, o.Allow)
	p.Route.Cluster = o.Cluster
	p.NothingToDo = e.Name + " is finalized already, agent2flux has not migrated it, or the merge has not been pulled"
	if e.Migrated {
		p.NothingToDo = "nothing more can be finalized in " + e.Name + " now"
	}
	return p
}

func (o Options) checkApps(e *cutover.Environment) error {
	names := e.MigratedApps().Names()
	for _, name := range o.Only {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s has no migrated app %q.%s", e.Name, name, words.DidYouMean(name, names))
		}
	}
	if o.Cleanup && len(o.Only) > 0 {
		return errors.New("--cleanup is for a whole environment; drop --app")
	}
	return nil
}

// refusals are the blockers that make it pointless to ask the cluster.
func (o Options) refusals(e *cutover.Environment) finding.List {
	at := finding.Position{File: e.Dir}
	switch {
	case !e.Root.Exists():
		return finding.List{finding.FluxNotBootstrapped.At(at, "Nothing here shows that Flux runs in %s.", e.Name)}
	case o.Cleanup && slices.ContainsFunc(e.MigratedApps(), cutover.AwaitsFinalize):
		strays := lists.Map(e.Strays, cutover.Stray.Finding)
		return append(strays, finding.NotFinalized.At(at, "%s is not finalized yet.", e.Name))
	default:
		return nil
	}
}

func (o Options) conclude(ctx context.Context, e *cutover.Environment, asked answer, p *outcome.Proposal) error {
	if o.Cleanup {
		// They would be forgotten along with the guard.
		p.Add(lists.Map(e.Strays, cutover.Stray.Finding)...)
	}
	if slices.Contains(o.Allow, finding.ManifestStranded) {
		e.Strays = nil
	}
	ending, err := e.Ending(ctx, asked.client, asked.handOver, time.Now())
	if err != nil {
		return err
	}
	p.Add(ending.Kept...)
	edits, err := teardown.Write(teardown.Request{
		Environment: e, Ending: ending, HandOver: asked.handOver,
		IsChosen: live.Options{Only: o.Only}.Chooses, IsAdopted: asked.isAdopted, RemoveOrphan: o.RemoveOrphan,
	})
	if err != nil {
		return err
	}
	err = p.Conclude(edits.Writer, func(*filetree.Tree) (proof.Verdict, error) {
		verdict, err := edits.Prove(ctx, o.Allow, p.Findings)
		p.Environments = []outcome.Environment{outcome.NewEnvironment(e.Name, e.Dir, edits.After)}
		return verdict, err
	})
	if err != nil || p.Failed() {
		return err
	}
	steps, err := edits.Runbook(o.Invocation.InAnyCheckout().Merged().On(p.Route.Cluster))
	if len(p.Changes) > 0 {
		p.Runbook, p.Route.OnceReady = steps, steps.AfterAMerge("Then wait for Flux.")
	}
	if asked.client != nil {
		p.HandOver = asked.handOver.Describe(asked.client)
	}
	if len(asked.handOver.Pending()) > 0 {
		p.Route.HandOver = func(ctx context.Context) error { return asked.handOver.Run(ctx, asked.client, time.Now()) }
		p.NothingToDo, p.Next = "", steps.AfterMerge
	}
	return err
}
