package live

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findActiveApplications tells of the Applications that Flux has taken over from,
// and that the runbook should have stopped.
func (in inspection) findActiveApplications(ctx context.Context) error {
	names, objects := map[string]bool{}, map[manifest.ID]bool{}
	for _, ks := range in.apps() {
		if ks.AdoptedFrom() != kube.ArgoManager {
			continue
		}
		names[ks.Name()] = true
		for _, object := range ks.Objects {
			objects[object.ID()] = !kube.IsNamespace(object)
		}
	}
	if in.IsPlanned || len(names) == 0 {
		return nil
	}
	listing, err := in.applications(ctx)
	if err != nil && in.Applications == "" {
		in.Findings.Add(finding.NotChecked.At(finding.Position{}, "Whether Argo CD still syncs is not known: %v.", err))
		return ctx.Err()
	}
	for _, a := range listing.Applications() {
		// One Argo CD may deploy the same objects to several clusters.
		isHere := in.Applications == "" && a.Cluster() == argoapi.InCluster
		isOurs := names[naming.Label(a.ID().Name)] ||
			isHere && slices.ContainsFunc(a.Listed(), func(id manifest.ID) bool { return objects[id] })
		if doing := a.Danger(); isOurs && doing != "" {
			found := finding.ArgoStillActive.At(a.Position, "Flux has taken over from the Application %s, which %s.",
				a.ID().Name, doing)
			if rule, _ := found.Code.Rule(); in.Applications != "" {
				found = found.WithFix("list the Applications again, if that is older than the stop; otherwise %s",
					rule.Cure)
			}
			in.obstruct(ArgoActive, found)
		}
	}
	return err
}

func (in inspection) applications(ctx context.Context) (argocd.Listing, error) {
	if in.Applications != "" {
		return argocd.Load(in.Applications)
	}
	return argocd.List(ctx, in.client)
}
