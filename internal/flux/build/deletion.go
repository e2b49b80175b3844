package build

import (
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Protects reports whether the Kustomization applies an object with the mark that keeps Flux from deleting it.
func (ks *Kustomization) Protects(object manifest.Object) bool {
	return kube.Asks(ks.WithCommonMetadata(object), kube.FluxPrune, kube.Disabled) != nil
}

// Prunes reports whether Flux deletes an object once that has left the Kustomization.
func (ks *Kustomization) Prunes(object manifest.Object) bool {
	return ks.Spec.Prune && !ks.Protects(object)
}

// WillPrune reports whether the Kustomization prunes now, or will from finalize on.
func (ks *Kustomization) WillPrune() bool { return ks.Spec.Prune || ks.AwaitsPruning() }

// AwaitsPruning reports whether finalize has yet to turn its pruning on.
func (ks *Kustomization) AwaitsPruning() bool {
	return ks.Definition.Annotation(fluxapi.PruneAtFinalize) != ""
}

// DeletesOnRemoval reports whether deleting the Kustomization deletes its objects, unless it is suspended just then.
func (ks *Kustomization) DeletesOnRemoval(flux fluxapi.Version) bool {
	policy := ks.Spec.DeletionPolicy
	if !flux.HasOrphan() || policy == "" || policy == kustomizev1.DeletionPolicyMirrorPrune {
		return ks.Spec.Prune
	}
	return policy != kustomizev1.DeletionPolicyOrphan
}
