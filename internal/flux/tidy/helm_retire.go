package tidy

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// handover is an unmanaged HelmChart, and the HelmRelease that has its release.
type handover struct {
	conversion
	ks                          *build.Kustomization
	chart, written, helmRelease manifest.Object
}

// retire removes the HelmCharts that are handed over. One that clusters share goes only if it can go from all.
func (h *takeover) retire(ctx context.Context, connection runbook.Cluster) error {
	stays, err := h.unready(ctx, connection)
	if err != nil {
		return err
	}
	going := lists.Reject(h.handedOver, func(o handover) bool { return stays.Has(o.written.Position) })
	for _, o := range going {
		for _, id := range []manifest.ID{o.chart.ID(), helm.ConfigOf(o.chart)} {
			if written, owner := o.asWritten(id); owner != nil {
				h.edits.remove(h.tree, written, owner.Inputs.Kustomizations)
				h.retired[o.Name] = append(h.retired[o.Name], id)
			}
		}
	}
	for _, o := range going {
		o.unprotect(going)
	}
	return nil
}

// unready returns the places of the HelmCharts that the cluster does not show to be safe to remove.
func (h *takeover) unready(ctx context.Context, connection runbook.Cluster) (sets.Set[finding.Position], error) {
	stays := sets.Set[finding.Position]{}
	if len(h.handedOver) == 0 {
		return stays, nil
	}
	if connection == (runbook.Cluster{}) {
		found := finding.NotChecked.At(h.handedOver[0].written.Position,
			"No cluster was asked whether the HelmReleases are ready. "+
				"Once a HelmChart is gone, only its HelmRelease looks after the release.").
			WithFix("run it with --context or --kubeconfig")
		found = found.AsWarning()
		h.Findings.Add(found)
		return stays, nil
	}
	client, err := kubeclient.Connect(ctx, connection)
	if err != nil {
		return nil, err
	}
	for _, o := range h.handedOver {
		why, err := o.obstacle(ctx, client)
		if err != nil {
			return nil, err
		}
		if why != "" {
			stays.Insert(o.written.Position)
			o.keep(o.ks, o.chart, why)
		}
	}
	return stays, nil
}

// obstacle says why a HelmChart must stay, or returns "".
func (o handover) obstacle(ctx context.Context, client *kubeclient.Client) (string, error) {
	root := o.Build().Root
	liveRoot, rootErr := client.Get(ctx, "", root.ID())
	helmRelease, releaseErr := client.Get(ctx, "", o.helmRelease.ID())
	chart, chartErr := client.Get(ctx, "", o.chart.ID())
	switch ready, _ := fluxapi.Readiness(helmRelease); {
	case cmp.Or(rootErr, releaseErr, chartErr) != nil:
		return "", cmp.Or(rootErr, releaseErr, chartErr)
	case !liveRoot.Exists() || build.Dir(liveRoot.Text("spec", "path")) != root.Dir():
		return "the context " + client.Context + " is not " + o.Name + ", which deploys it", nil
	case !ready:
		return o.helmRelease.ID().String() + " is not ready in " + o.Name, nil
	case chart.Exists() && !helm.IsUnmanaged(chart):
		return "it is not yet marked unmanaged in " + o.Name + ", so k3s would uninstall its release", nil
	default:
		return "", nil
	}
}

// unprotect lets Flux prune what the first run wrote, apart from what a HelmRelease that is not going
// along still needs.
func (o handover) unprotect(going []handover) {
	stillNeeded := sets.Set[manifest.ID]{}
	for _, object := range o.Objects {
		isGoing := slices.ContainsFunc(going, func(other handover) bool {
			return other.Name == o.Name && other.helmRelease.ID() == object.ID()
		})
		if kube.IsHelmRelease(object) && object.Annotation(kube.FluxPrune) == kube.Disabled && !isGoing {
			for _, id := range o.Needs(object) {
				stillNeeded.Insert(id)
			}
		}
	}
	for _, id := range append(o.Needs(o.helmRelease), o.helmRelease.ID()) {
		if written, _ := o.asWritten(id); written.Annotation(fluxapi.AdoptedFrom) == helm.K3sManager &&
			!stillNeeded.Has(id) {
			o.edits.object(written, func(object manifest.Object) manifest.Object {
				return object.Without("metadata", "annotations", kube.FluxPrune)
			})
		}
	}
}
