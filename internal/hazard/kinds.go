package hazard

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// stableKinds lists all that people apply of the API versions whose kinds no longer change.
func stableKinds() map[string][]string {
	kinds := strings.Fields
	return map[string][]string{
		"v1": kinds(`Binding ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate
			ReplicationController ResourceQuota Secret Service ServiceAccount`),
		"apps/v1":                      kinds("ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet"),
		"batch/v1":                     kinds("CronJob Job"),
		"rbac.authorization.k8s.io/v1": kinds("ClusterRole ClusterRoleBinding Role RoleBinding"),
	}
}

func (in *inspection) unservedKind(object manifest.Object) {
	kind := object.ID().Kind
	kinds, stable := in.stableKinds[object.APIVersion()]
	if !stable || slices.Contains(kinds, kind) {
		return
	}
	hint := words.DidYouMean(kind, kinds)
	for apiVersion, others := range in.stableKinds {
		if slices.Contains(others, kind) {
			hint = " It belongs to " + apiVersion + "."
		}
	}
	in.Add(finding.KindNotServed.At(object.Locate("kind"),
		"No cluster serves a %s in %s.%s It cannot have been applied, and in Flux it stops its whole app.", kind, object.APIVersion(), hint))
}
