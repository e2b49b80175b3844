package hazard

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// stableKinds lists all that people apply of the API versions whose kinds no longer change.
func stableKinds() map[string][]string {
	kinds := strings.Fields
	return map[string][]string{
		"v1": kinds(`Binding ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim
			Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`),
		"apps/v1":                      kinds("ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet"),
		"batch/v1":                     kinds("CronJob Job"),
		"rbac.authorization.k8s.io/v1": kinds("ClusterRole ClusterRoleBinding Role RoleBinding"),
	}
}

func (in *inspection) unservedKind(object manifest.Object) {
	kind := object.ID().Kind
	kinds, stable := in.stableKinds[object.APIVersion()]
	if stable && slices.Contains(kinds, kind) || !stable && in.mayBeServed(object) {
		return
	}
	hint := words.DidYouMean(kind, kinds)
	for apiVersion, others := range in.stableKinds {
		if slices.Contains(others, kind) {
			hint = " It belongs to " + apiVersion + "."
		}
	}
	in.Add(finding.KindNotServed.At(object.Locate("kind"),
		"No cluster serves a %s in %s.%s It cannot have been applied, and in Flux it stops its whole app.",
		kind, object.APIVersion(), hint))
}

// mayBeServed is false for a misspelt apiVersion.
// A custom group has a dot, so any other must be one of Kubernetes' own.
func (in *inspection) mayBeServed(object manifest.Object) bool {
	version := schema.FromAPIVersionAndKind(object.APIVersion(), "").GroupVersion()
	return strings.Contains(version.Group, ".") || build.Unresolved(version.String()) ||
		scheme.Scheme.IsVersionRegistered(version) ||
		slices.ContainsFunc(in.removals, func(row removal) bool { return row.apiVersion == object.APIVersion() })
}
