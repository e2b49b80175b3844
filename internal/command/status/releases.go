package status

import (
	"context"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findReleases looks for the Helm release behind each HelmRelease that is meant to adopt one.
func (in inspection) findReleases(ctx context.Context) error {
	for _, ks := range in.apps() {
		for _, object := range ks.Objects {
			// Argo CD only renders charts, so it leaves no release.
			if former := object.Annotation(fluxapi.AdoptedFrom); !kube.IsHelmRelease(object) || former == "" || former == kube.ArgoManager {
				continue
			}
			key := helm.KeyOf(object)
			history, err := in.client.List(ctx, manifest.GroupKind{Kind: "Secret"}, key.Namespace, "owner=helm,name="+key.Name)
			if err != nil {
				return err
			}
			in.Releases = append(in.Releases, report.LiveRelease{Namespace: key.Namespace, Name: key.Name, Exists: len(history) > 0})
			if len(history) == 0 {
				in.Findings.Add(finding.ReleaseMissing.At(ks.Locate(object),
					"There is no Helm release %s to adopt, so %s would install a new one.", key, object.ID()))
			}
		}
	}
	return nil
}
