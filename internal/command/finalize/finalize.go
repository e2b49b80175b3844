// Package finalize makes Flux the only owner of a migrated environment. All that it knows comes from the repository and the cluster.
package finalize

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Options are the user's choices.
type Options struct {
	Environment               string
	Connection                kubeclient.Options
	RemoveOrphan, RemoveGuard bool
	// Applications is a file with Argo CD's, for when that runs in another cluster.
	Applications string
	// Cleanup is the last step, which implies both.
	Cleanup bool
	// Apps, if set, are the only ones to finalize.
	Apps           []string
	AcceptedLosses fields.Selectors
	Allow          []finding.Code
	// Flags name the repository and the cluster in the commands that are printed.
	Flags []string
}

type finalization struct {
	Options
	*write.Writer
	// tree has the changes of the steps so far.
	tree    *filetree.Tree
	cluster fluxrepo.Cluster
	sources build.SourceResolver
	target  status.Target
	// live is nil if the cluster could not be asked.
	live *report.Status
	// bridged is set when this run takes a bridge down.
	bridged bool
}

// Run works out and proves the changes. It writes nothing. The environment's name comes with the report.
func Run(ctx context.Context, repository workspace.Repository, options Options) (*report.Report, string, error) {
	base := repository.Base()
	f := &finalization{Options: options, Writer: write.NewWriter(), tree: base.Tree, sources: fluxrepo.Sources(ctx, repository)}
	flux, err := fluxrepo.Load(f.tree, f.sources)
	if err == nil {
		f.cluster, err = fluxrepo.Choose(flux.Clusters, options.Environment)
	}
	if err != nil {
		return nil, "", err
	}
	if err := f.checkApps(); err != nil {
		return nil, "", err
	}
	f.target = status.Target{Cluster: f.cluster, Base: base, Strays: status.FindStrays(repository, flux, f.cluster)}
	r := &report.Report{Title: "Make Flux the only owner in " + f.cluster.Name, Commit: base.Commit}
	if f.Cleanup {
		r.Title, f.RemoveGuard, f.RemoveOrphan = "Clean up after the move of "+f.cluster.Name+" to Flux", true, true
	}
	err = f.run(ctx, repository, r)
	r.Findings = f.Findings.Settle(options.Allow)
	if r.Failed() {
		r.Changes = nil
	} else if len(r.Changes) > 0 {
		f.writeRunbook(r)
	}
	return r, f.cluster.Name, err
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

// leavesApps reports whether any app is still not finalized after this run.
func (f *finalization) leavesApps() bool {
	return slices.ContainsFunc(f.cluster.MigratedApps(), func(ks *build.Kustomization) bool { return ks.Merges() && !f.isChosen(ks.Name()) })
}

func (f *finalization) load(name string) (fluxrepo.Cluster, error) {
	flux, err := fluxrepo.Load(f.tree, f.sources)
	if err != nil {
		return fluxrepo.Cluster{}, err
	}
	return fluxrepo.Choose(flux.Clusters, name)
}

func (f *finalization) run(ctx context.Context, repository workspace.Repository, r *report.Report) (err error) {
	base := repository.Base().Tree
	removeGuards := func() { f.removeGuards(ctx, repository) }
	switch root := f.cluster.Kustomizations()[0]; {
	case !f.cluster.Migrated:
		r.NothingToDo = "agent2flux has not migrated " + f.cluster.Name + ", the merge has not been pulled, or it is cleaned up already"
		return nil
	case !f.cluster.Root.Exists():
		f.Findings.Add(finding.FluxNotBootstrapped.At(finding.Position{File: f.cluster.Dir},
			"Nothing here shows that Flux runs in %s.", f.cluster.Name))
		return nil
	case root.Err != nil:
		f.Findings.Add(finding.BuildFailed.At(root.Position(), "Flux's root for %s does not build: %v.", f.cluster.Name, root.Err))
		return nil //nolint:nilerr // It is reported as a blocker.
	}
	steps := []func(){f.removeProtections, f.enableHooks, f.overrideManagers, removeGuards, f.dismantleBridge}
	if f.Cleanup {
		if !f.mayCleanUp() {
			return nil
		}
		if err := f.checkCluster(ctx); err != nil {
			return err
		}
		steps = []func(){f.removeProtections, f.enableHooks, removeGuards, f.removeOverrides, f.removeMarks}
	}
	for _, step := range steps {
		step()
		if f.tree, err = f.Apply(base); err != nil {
			return err
		}
	}
	if r.Changes, err = f.Changes.Diff(base); err != nil || len(r.Changes) == 0 {
		r.NothingToDo = f.cluster.Name + " is finalized already"
		return err
	}
	if !f.Cleanup {
		if err := f.checkCluster(ctx); err != nil {
			return err
		}
	}
	return f.prove(ctx, r, base)
}

func (f *finalization) prove(ctx context.Context, r *report.Report, base *filetree.Tree) error {
	after, err := f.load(f.cluster.Dir)
	if err != nil {
		return err
	}
	var p proof.Proof
	t := proof.Transition{
		Name: f.cluster.Name, Before: f.cluster.Kustomizations(), After: after.Kustomizations(),
		Root: after.Root, OldTree: base, NewTree: f.tree,
		Scopes:   kube.ScopeFinder(f.tree)(build.Objects(f.cluster.Kustomizations())),
		Expected: func(change proof.Change) bool { return f.isExpectedChange(&p, change) },
	}
	p.Compare(ctx, t)
	if f.bridged {
		p.SignpostLeads(t)
	}
	f.listLosses(&p)
	p.Accepted(f.Allow, f.Findings)
	var failures finding.List
	r.Proof, failures = p.Result("as before")
	f.Findings.Add(failures...)
	r.Environments = []report.Environment{report.NewEnvironment(f.cluster.Name, f.cluster.Dir, t.After)}
	return nil
}

func (f *finalization) isExpectedChange(p *proof.Proof, change proof.Change) bool {
	const mark = "metadata.annotations.agent2flux/"
	id := change.After.ID()
	_, container := f.cluster.Root.Controller(f.cluster.Kustomizations()[0], fluxapi.KustomizeController)
	overriding := "Flux overrides the old deployer's fields"
	if f.Cleanup {
		overriding = "Flux has no more fields of the old deployer's to override"
	}
	args := "spec.template.spec.containers[" + container[len(container)-1] + "].args"
	for _, permitted := range []struct {
		applies bool
		fields  []string
		what    string
	}{
		{fluxapi.IsKustomization(change.After) && change.Before.Annotation(fluxapi.AdoptedFrom) != "",
			[]string{"spec.commonMetadata", "spec.prune", "spec.deletionPolicy", mark}, "Safety nets are taken down"},
		{f.Cleanup, []string{mark}, "The migration's marks are removed"},
		{id == f.cluster.Kustomizations()[0].ID(), []string{"spec.path", "spec.prune"},
			"The root moves to the cluster's folder, and prunes again"},
		{id.Kind == "Deployment" && id.Name == fluxapi.KustomizeController, []string{args},
			overriding},
		{isFromArgoChart(change.Before), []string{"spec.install.disableHooks", mark}, "An install on an empty cluster runs the chart's hooks"},
		{id.Kind == "FluxInstance", []string{"spec.kustomize"}, overriding},
	} {
		if permitted.applies && change.Only(permitted.fields...) {
			p.Permit(permitted.what, id.String())
			return true
		}
	}
	return false
}
