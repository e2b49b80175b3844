package teardown

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (f *finalization) prove(ctx context.Context, r *report.Report, base *filetree.Tree) error {
	flux, err := fluxrepo.Load(f.tree, f.sourcesAsBefore(ctx))
	if err != nil {
		return err
	}
	after, err := fluxrepo.Choose(flux.Clusters, f.cluster.Dir)
	if err != nil {
		return err
	}
	f.after = after.Kustomizations()
	var p proof.Proof
	t := proof.Transition{
		Name: f.cluster.Name, Before: f.cluster.Kustomizations(), After: f.after,
		Root: after.Root, OldTree: base, NewTree: f.tree,
		Scopes:   kube.ScopeFinder(f.tree)(build.Objects(f.cluster.Kustomizations())),
		Expected: func(change proof.Change) bool { return f.isExpectedChange(&p, change) },
	}
	p.Compare(ctx, t)
	if f.bridged {
		p.SignpostLeads(t)
	}
	p.GoesOnMerging(t, f.merging)
	p.Accepted(f.Allow, f.Findings)
	var failures finding.List
	r.Proof, failures = p.Result("as before")
	f.Findings.Add(failures...)
	r.Environments = []report.Environment{report.NewEnvironment(f.cluster.Name, f.cluster.Dir, t.After)}
	return nil
}

func (f *finalization) isExpectedChange(p *proof.Proof, change proof.Change) bool {
	const (
		mark       = "metadata.annotations.agent2flux/"
		overriding = "kustomize-controller loses the flag of an earlier finalize, and restarts once"
	)
	id, root := change.After.ID(), f.cluster.Kustomizations()[0]
	_, container := f.cluster.Root.Controller(root, fluxapi.KustomizeController)
	args := "spec.template.spec.containers[" + container[len(container)-1] + "].args"
	isApp := fluxapi.IsKustomization(change.After) && id != root.ID()
	for _, permitted := range []struct {
		applies bool
		fields  []string
		what    string
	}{
		{true, []string{mark}, "The migration's marks are removed"},
		{isApp && change.Before.Annotation(fluxapi.AdoptedFrom) != "",
			[]string{"spec.commonMetadata", "spec.patches", "spec.prune", "spec.deletionPolicy", mark}, "Safety nets are taken down"},
		{isApp && f.RemoveOrphan, []string{"spec.deletionPolicy"}, "Safety nets are taken down"},
		{id == root.ID(), []string{"spec.path", "spec.prune"}, "The root moves to the cluster's folder, and prunes again"},
		{id.Kind == "Deployment" && id.Name == fluxapi.KustomizeController, []string{args}, overriding},
		{id.Kind == "FluxInstance", []string{"spec.kustomize"}, overriding},
		{isFromArgoChart(change.Before), []string{"spec.install.disableHooks", mark}, "An install on an empty cluster runs the chart's hooks"},
	} {
		if permitted.applies && change.Only(permitted.fields...) {
			p.Permit(permitted.what, id.String())
			return true
		}
	}
	return false
}

// sourcesAsBefore reads the other projects that were read before the changes, which take their GitRepositories' marks away.
func (f *finalization) sourcesAsBefore(ctx context.Context) build.SourceResolver {
	read := fluxrepo.Sources(ctx, f.target.Repository)
	return func(source manifest.Object) (*filetree.Tree, error) {
		for _, ks := range f.cluster.Kustomizations() {
			if ks.Repository.ID() == source.ID() {
				source = source.With(kube.Annotations(ks.Repository), "metadata", "annotations")
			}
		}
		return read(source)
	}
}
