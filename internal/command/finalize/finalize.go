// Package finalize makes Flux the only owner of a migrated environment. All that it knows comes from the repository and the cluster.
package finalize

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Options are the user's choices.
type Options struct {
	Environment               string
	Connection                kubeclient.Options
	RemoveOrphan, RemoveGuard bool
	Allow                     []finding.Code
}

type finalization struct {
	Options
	*write.Writer
	// tree has the changes of the steps so far.
	tree    *filetree.Tree
	cluster fluxrepo.Cluster
	sources build.SourceResolver
	// bridged is set when this run takes a bridge down.
	bridged bool
	// disown holds the commands that end Argo CD's share in the objects of charts.
	disown []report.Command
}

// Run works out and proves the changes. It writes nothing. The environment's name comes with the report.
func Run(ctx context.Context, repository workspace.Repository, options Options) (*report.Report, string, error) {
	base := repository.Base()
	f := &finalization{Options: options, Writer: write.NewWriter(), tree: base.Tree, sources: fluxrepo.Sources(ctx, repository)}
	var err error
	if f.cluster, err = f.load(options.Environment); err != nil {
		return nil, "", err
	}
	r := &report.Report{Title: "Make Flux the only owner in " + f.cluster.Name, Commit: base.Commit}
	err = f.run(ctx, base.Tree, r)
	r.Findings = f.Findings.Settle(options.Allow)
	if r.Failed() {
		r.Changes = nil
	} else if len(r.Changes) > 0 {
		f.writeRunbook(r)
	}
	return r, f.cluster.Name, err
}

func (f *finalization) load(name string) (fluxrepo.Cluster, error) {
	flux, err := fluxrepo.Load(f.tree, f.sources)
	if err != nil {
		return fluxrepo.Cluster{}, err
	}
	return fluxrepo.Choose(flux.Clusters, name)
}

func (f *finalization) run(ctx context.Context, base *filetree.Tree, r *report.Report) (err error) {
	switch root := f.cluster.Kustomizations()[0]; {
	case !f.cluster.Migrated:
		r.NothingToDo = "agent2flux has not migrated " + f.cluster.Name + ", or the merge has not been pulled"
		return nil
	case !f.cluster.Root.Exists():
		f.Findings.Add(finding.FluxNotBootstrapped.At(finding.Position{File: f.cluster.Dir},
			"Nothing here shows that Flux runs in %s.", f.cluster.Name))
		return nil
	case root.Err != nil:
		f.Findings.Add(finding.BuildFailed.At(root.Position(), "Flux's root for %s does not build: %v.", f.cluster.Name, root.Err))
		return nil //nolint:nilerr // It is reported as a blocker.
	}
	for _, step := range []func(){f.removeProtections, f.enableHooks, f.overrideManagers, f.removeGuards, f.dismantleBridge} {
		step()
		if f.tree, err = f.Apply(base); err != nil {
			return err
		}
	}
	if r.Changes, err = f.Changes.Diff(base); err != nil || len(r.Changes) == 0 {
		r.NothingToDo = f.cluster.Name + " is finalized already"
		return err
	}
	if err := f.checkCluster(ctx); err != nil {
		return err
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
	p.Accepted(f.Allow, f.Findings)
	var failures finding.List
	r.Proof, failures = p.Result("as before")
	f.Findings.Add(failures...)
	r.Environments = []report.Environment{report.NewEnvironment(f.cluster.Name, f.cluster.Dir, t.After)}
	return nil
}

func (f *finalization) isExpectedChange(p *proof.Proof, change proof.Change) bool {
	id := change.After.ID()
	_, container := f.cluster.Root.Controller(f.cluster.Kustomizations()[0], fluxapi.KustomizeController)
	args := "spec.template.spec.containers[" + container[len(container)-1] + "].args"
	for _, permitted := range []struct {
		applies bool
		fields  []string
		what    string
	}{
		{fluxapi.IsKustomization(change.After) && change.After.Annotation(fluxapi.AdoptedFrom) != "",
			[]string{"spec.commonMetadata", "spec.prune", "spec.deletionPolicy", "metadata.annotations." + fluxapi.PruneAtFinalize},
			"Safety nets are taken down"},
		{id == f.cluster.Kustomizations()[0].ID(), []string{"spec.path", "spec.prune"},
			"The root moves to the cluster's folder, and prunes again"},
		{id.Kind == "Deployment" && id.Name == fluxapi.KustomizeController, []string{args},
			"Flux overrides the old deployer's fields"},
		{isFromArgoChart(change.After), []string{"spec.install.disableHooks"}, "An install on an empty cluster runs the chart's hooks"},
		{id.Kind == "FluxInstance", []string{"spec.kustomize"}, "Flux overrides the old deployer's fields"},
	} {
		if permitted.applies && change.Only(permitted.fields...) {
			p.Permit(permitted.what, id.String())
			return true
		}
	}
	return false
}

func (f *finalization) writeRunbook(r *report.Report) {
	r.Intro = []report.Prose{
		report.Say("Flux has adopted %s. This makes it the only owner, so that a field deleted in Git is deleted in the cluster. "+
			"kustomize-controller restarts once to take its new flag.", f.cluster.Name),
		report.Say("The way back ends with this merge: Flux erases the marks by which the old deployer knew its objects."),
	}
	rollBack := "Reverting this merge deletes nothing, but does not bring the old deployer back."
	moved := f.bridged && f.cluster.Root.Dir != f.cluster.Dir
	if f.RemoveOrphan || !f.version().HasOrphan() {
		rollBack += " Never revert the migration itself after this: without deletionPolicy: Orphan, that deletes the workloads."
	}
	steps := []report.Step{{Text: report.Say(rollBack)}}
	if old := f.cluster.Root.Dir; moved {
		steps = append(steps, report.Step{
			Text: report.Say("If a revert leaves Flux's root failing at %s, as when the migration is reverted with it, point "+
				"it back, and turn its pruning off in the same patch.", f.cluster.Dir),
			Commands: []report.Command{
				fluxapi.PatchCommand(f.cluster.Kustomizations()[0].ID(), value.Map{"path": write.FluxPath(old), "prune": false}),
			},
		})
	}
	r.Runbook = []report.Section{
		{Heading: "After the merge", Steps: append(f.disownSteps(), report.Step{
			Text:     report.Say("Check that Flux has caught up in %s.", f.cluster.Name),
			Commands: []report.Command{{"git", "pull"}, {"agent2flux", "status", "--env=" + f.cluster.Name}},
		})},
		{Heading: "To roll back", Steps: steps},
	}
}
