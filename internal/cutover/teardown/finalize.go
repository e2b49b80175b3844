// Package teardown makes Flux the only owner of a migrated environment. All that it knows comes from the repository and the cluster.
package teardown

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	Environment               string
	Connection                runbook.Cluster
	RemoveOrphan, RemoveGuard bool
	// Applications is a file with Argo CD's, for when that runs in another cluster.
	Applications string
	// Cleanup implies both, and is refused until finalize is merged.
	Cleanup bool
	// Apps, if set, are the only ones to finalize.
	Apps           []string
	AcceptedLosses fields.Selectors
	Allow          []finding.Code
	// SparesCluster is set when the changes may be merged with no hand-over, as from --out.
	SparesCluster bool
	// Flags name the repository in the commands that are printed.
	Flags []string
}

type finalization struct {
	Options
	*write.Writer
	// tree has the changes of the steps so far.
	tree    *filetree.Tree
	cluster fluxrepo.Cluster
	target  live.Target
	// client and live are nil if the cluster could not be asked.
	client   *kubeclient.Client
	live     *live.Result
	handOver cutover.HandOver
	ending   cutover.Ending
	// merging says of each object that keeps ssa: Merge why it does.
	merging map[manifest.ID]string
	// after is what Flux builds once the changes are merged.
	after []*build.Kustomization
	// bridged is set when this run takes a bridge down.
	bridged bool
}

// Result is a proven change to Git, and the hand-over that must come before it is delivered.
type Result struct {
	Report      *report.Report
	Environment string
	// Connection names the cluster's context, if that was reached.
	Connection runbook.Cluster
	// HandOver writes to the cluster. It is nil if there is nothing to hand over.
	HandOver func(context.Context) error
}

// Run works out and proves the changes. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, options Options) (Result, error) {
	base := repository.Base()
	f := &finalization{
		Options: options, Writer: write.NewWriter(), tree: base.Tree, merging: map[manifest.ID]string{},
	}
	targets, err := live.TargetsOf(ctx, repository, nil)
	if err != nil {
		return Result{}, err
	}
	if f.target, _, err = live.Choose(targets, nil, options.Environment); err != nil {
		return Result{}, err
	}
	f.cluster = f.target.Cluster
	if err := f.checkApps(); err != nil {
		return Result{}, err
	}
	r := &report.Report{Title: "Make Flux the only owner in " + f.cluster.Name, Commit: base.Commit}
	if !cutover.HasWayBack(f.cluster) {
		r.Title = "Clean up after the move of " + f.cluster.Name + " to Flux"
	}
	if f.Cleanup {
		f.RemoveGuard, f.RemoveOrphan = true, true
	}
	if err := f.run(ctx, base.Tree, r); err != nil {
		return Result{}, err
	}
	result := Result{Report: r, Environment: f.cluster.Name, Connection: f.Connection}
	if r.Findings = f.Findings.Settle(options.Allow); r.Failed() {
		r.Changes = nil
		return result, nil
	}
	r.HandOver = f.describeHandOver()
	if len(f.handOver.Pending()) > 0 {
		result.HandOver = func(ctx context.Context) error { return f.handOver.Run(ctx, f.client, time.Now()) }
	}
	switch {
	case len(r.Changes) > 0:
		f.writeRunbook(r)
	case result.HandOver != nil:
		r.Next = []runbook.Step{f.checkStep()}
	case f.cluster.Migrated:
		r.NothingToDo = "nothing more can be finalized in " + f.cluster.Name + " now"
	default:
		r.NothingToDo = f.cluster.Name + " is finalized already, agent2flux has not migrated it, or the merge has not been pulled"
	}
	return result, nil
}

func (f *finalization) checkApps() error {
	var names []string
	for _, ks := range f.cluster.MigratedApps() {
		names = append(names, ks.Name())
	}
	for _, name := range f.Apps {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s has no migrated app %q.%s", f.cluster.Name, name, words.DidYouMean(name, names))
		}
	}
	if f.Cleanup && len(f.Apps) > 0 {
		return errors.New("--cleanup is for a whole environment; drop --app")
	}
	return nil
}

func (f *finalization) isChosen(app string) bool {
	return len(f.Apps) == 0 || slices.Contains(f.Apps, app)
}

func (f *finalization) isHandedOver(app string) bool {
	_, isHandedOver := f.handOver.Apps[app]
	return isHandedOver
}

// leavesApps reports whether any app is not chosen, or known not to be adopted, and so still needs the bridge.
func (f *finalization) leavesApps() bool {
	return slices.ContainsFunc(f.cluster.MigratedApps(), func(ks *build.Kustomization) bool {
		if f.live == nil {
			return ks.Merges() && !f.isChosen(ks.Name())
		}
		_, isAdopted := f.live.HandOver.Apps[ks.Name()]
		return ks.Merges() && !isAdopted
	})
}

func (f *finalization) environment() cutover.Environment {
	e := f.target.Ending(f.client, f.handOver)
	e.HasStrays = e.HasStrays && !slices.Contains(f.Allow, finding.ManifestStranded)
	return e
}

func (f *finalization) run(ctx context.Context, base *filetree.Tree, r *report.Report) (err error) {
	needsCluster := f.cluster.Migrated || f.RemoveGuard && f.environment().HasGuards()
	switch root := f.cluster.Kustomizations()[0]; {
	case !needsCluster && !f.RemoveOrphan:
		return nil
	case !f.cluster.Root.Exists():
		f.Findings.Add(finding.FluxNotBootstrapped.At(finding.Position{File: f.cluster.Dir},
			"Nothing here shows that Flux runs in %s.", f.cluster.Name))
		return nil
	case root.Err != nil:
		f.Findings.Add(finding.BuildFailed.At(root.Position(), "Flux's root for %s does not build: %v.", f.cluster.Name, root.Err))
		return nil //nolint:nilerr // It is reported as a blocker.
	case f.Cleanup && !f.mayCleanUp():
		return nil
	}
	if needsCluster {
		if err := f.askCluster(ctx); err != nil {
			return err
		}
	}
	if f.ending, err = f.environment().Ending(ctx, time.Now()); err != nil {
		return err
	}
	f.Findings.Add(f.ending.Kept...)
	for _, step := range []func(){
		f.startPruning, f.stopMerging, f.removeOrphan, f.enableHooks, f.removeOverrides, f.removeGuards, f.removeMarks, f.dismantleBridge,
	} {
		step()
		if f.tree, err = f.Apply(base); err != nil {
			return err
		}
	}
	if r.Changes, err = f.Changes.Diff(base); err != nil || len(r.Changes) == 0 {
		return err
	}
	return f.prove(ctx, r, base)
}
