package teardown

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Prove compares what Flux builds before and after. allowed and findings tell what the user has accepted.
func (t *Teardown) Prove(ctx context.Context, allowed []finding.Code, findings finding.List) (proof.Verdict, error) {
	flux, err := fluxrepo.Load(t.tree, t.sourcesAsBefore(ctx))
	if err != nil {
		return proof.Verdict{}, err
	}
	after, err := fluxrepo.Choose(flux.Clusters, t.Environment.Dir)
	if err != nil {
		return proof.Verdict{}, err
	}
	t.After = after.Build()
	var p proof.Proof
	transition := proof.Transition{
		Name: t.Environment.Name, Before: t.Environment.Build(), After: t.After,
		Root: after.Root, OldTree: t.Environment.Tree(), NewTree: t.tree,
		Scopes:   kube.ScopeFinder(t.tree)(t.Environment.Build().Objects()),
		Expected: func(change proof.Change) bool { return t.isExpectedChange(&p, change) },
	}
	p.Compare(ctx, transition)
	if t.bridged {
		p.SignpostLeads(transition)
	}
	p.GoesOnMerging(transition, t.merging)
	p.Accepted(allowed, findings)
	return p.Verdict("as before"), nil
}

func (t *Teardown) isExpectedChange(p *proof.Proof, change proof.Change) bool {
	const (
		mark       = "metadata.annotations.agent2flux/"
		overriding = "kustomize-controller loses the flag of an earlier finalize, and restarts once"
	)
	id, root := change.After.ID(), t.Environment.Build().Root
	_, container := t.Environment.Root.Controller(root, fluxapi.KustomizeController)
	args := "spec.template.spec.containers[" + container[len(container)-1] + "].args"
	isApp := fluxapi.IsKustomization(change.After) && id != root.ID()
	for _, permitted := range []struct {
		applies bool
		fields  []string
		what    string
	}{
		{true, []string{mark}, "The migration's marks are removed"},
		{isApp && change.Before.Annotation(fluxapi.AdoptedFrom) != "",
			[]string{"spec.commonMetadata", "spec.patches", "spec.prune", "spec.deletionPolicy", mark},
			"What protected a revert is removed"},
		{isApp && t.RemoveOrphan, []string{"spec.deletionPolicy"}, "What protected a revert is removed"},
		{id == root.ID(), []string{"spec.path", "spec.prune"},
			"The root moves to the cluster's folder, and prunes again"},
		{id.Kind == "Deployment" && id.Name == fluxapi.KustomizeController, []string{args}, overriding},
		{id.Kind == "FluxInstance", []string{"spec.kustomize"}, overriding},
		{isFromArgoChart(change.Before), []string{"spec.install.disableHooks", mark},
			"An install on an empty cluster runs the chart's hooks"},
	} {
		if permitted.applies && change.Only(permitted.fields...) {
			p.Permit(permitted.what, id.String())
			return true
		}
	}
	return false
}

// sourcesAsBefore reads the other projects that were read before the changes,
// which take their GitRepositories' marks away.
func (t *Teardown) sourcesAsBefore(ctx context.Context) build.SourceResolver {
	read := fluxrepo.Sources(ctx, t.Environment.Repository)
	return func(source manifest.Object) (*filetree.Tree, error) {
		for _, ks := range t.Environment.Kustomizations() {
			if ks.Repository.ID() == source.ID() {
				source = source.With(kube.Annotations(ks.Repository), "metadata", "annotations")
			}
		}
		return read(source)
	}
}
