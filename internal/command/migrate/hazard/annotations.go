package hazard

import (
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (in *inspection) applyTimeMutation(object manifest.Object) {
	const key = "config.kubernetes.io/apply-time-mutation"
	if object.Annotation(key) != "" {
		in.Add(finding.ApplyTimeMutation.At(object.Locate("metadata", "annotations", key),
			"%s gets a value from another object as it is applied. Flux would apply the placeholder over that value.", object.ID()))
	}
}

func (in *inspection) reconcileDisabled(object manifest.Object) {
	if object.Annotation(kube.FluxReconcile) == kube.Disabled {
		in.Add(finding.ReconcileDisabled.At(object.Locate("metadata", "annotations", kube.FluxReconcile),
			"%s was applied in spite of this annotation. Flux would obey it, and never apply the object.", object.ID()))
	}
}

func (in *inspection) encrypted(object manifest.Object) {
	switch {
	case !kube.IsEncrypted(object):
	case strings.HasPrefix(object.ID().Kind, "ENC[") || strings.HasPrefix(object.ID().Name, "ENC["):
		in.Add(finding.SOPSEncrypted.At(object.Position, "SOPS has encrypted this object's kind and name too, which Flux needs in the clear.").
			WithFix("encrypt it again with --encrypted-regex '^(data|stringData)$', or leave it out with --exclude"))
	case !in.CanDecrypt:
		in.Add(finding.SOPSEncrypted.At(object.Locate("sops"),
			"%s is encrypted with SOPS. Nothing decrypted it before, so Flux would apply its real values for the first time, and "+
				"needs a key for that.", object.ID()))
	}
}
