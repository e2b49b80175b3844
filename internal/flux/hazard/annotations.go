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
			"%s gets a value from another object as it is applied. "+
				"Flux would apply the placeholder over that value.", object.ID()))
	}
}

func (in *inspection) reconcileDisabled(object manifest.Object) {
	if path := kube.SkippedBy(object); path != nil {
		in.Add(finding.ReconcileDisabled.At(object.Locate(path...),
			"%s has %s, which meant nothing before. Flux would obey that, and never apply the object.",
			object.ID(), path[2]))
	} else if path := kube.Asks(object, kube.FluxSSA, "IfNotPresent"); path != nil {
		in.Add(finding.ReconcileDisabled.At(object.Locate(path...),
			"%s has %s, which meant nothing before. Flux would obey that, and only ever create the object.",
			object.ID(), path[2]))
	}
}

func (in *inspection) forced(object manifest.Object) {
	if path := kube.Asks(object, kube.FluxForce, kube.Enabled); path != nil {
		in.Add(finding.ForceRecreates.At(object.Locate(path...),
			"This meant nothing before. If an immutable field of %s differs in the cluster, "+
				"Flux deletes the object and creates it again.",
			object.ID()))
	}
}

func (in *inspection) encrypted(object manifest.Object) {
	switch {
	case !kube.NeedsDecryption(object):
	case strings.HasPrefix(object.ID().Kind, "ENC[") || strings.HasPrefix(object.ID().Name, "ENC["):
		in.Add(finding.SOPSEncrypted.At(object.Position,
			"SOPS has encrypted this object's kind and name too, which Flux needs in the clear.").
			WithFix("encrypt it again with --encrypted-regex '^(data|stringData)$', or leave it out with --exclude"))
	case !in.CanDecrypt:
		in.Add(finding.SOPSEncrypted.At(object.Locate("sops"),
			"%s is encrypted with SOPS. "+
				"Nothing decrypted it before, so Flux would apply its real values for the first time, and "+
				"needs a key for that.", object.ID()))
	}
}
