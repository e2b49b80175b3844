package kube

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Restarts reports whether a change of these fields replaces the pods of a running workload.
func Restarts(workload manifest.Object, fields []string) bool {
	return workload.ID().Group == "apps" && slices.ContainsFunc(fields,
		func(field string) bool { return strings.HasPrefix(field, "spec.template") })
}

// ScalesDown reports whether a change takes pods away from a running workload.
func ScalesDown(workload manifest.Object, change value.Difference) bool {
	return workload.ID().Group == "apps" && change.Field == "spec.replicas" &&
		value.At[int64](change.B) < value.At[int64](change.A)
}

// IsImmutable reports whether the API server refuses a change at a path of an object.
// It knows the usual cases, not all.
func IsImmutable(object manifest.Object, path []string) bool {
	if len(path) < 2 || strings.Contains(object.ID().Group, ".") && object.ID().Group != "rbac.authorization.k8s.io" {
		return false
	}
	fixed := map[string]string{
		"PersistentVolumeClaim": "accessModes storageClassName volumeMode volumeName selector dataSource dataSourceRef",
		"PersistentVolume":      "csi nfs hostPath local iscsi volumeMode",
		"Deployment":            "selector",
		"DaemonSet":             "selector",
		"StatefulSet":           "selector serviceName volumeClaimTemplates podManagementPolicy",
		"Job":                   "selector template",
	}[object.ID().Kind]
	return path[0] == "roleRef" || path[0] == "spec" && slices.Contains(strings.Fields(fixed), path[1])
}

// IsRefused is IsImmutable, and also knows that a claim cannot shrink.
func IsRefused(object manifest.Object, d value.Difference) bool {
	if !object.Is("", "PersistentVolumeClaim") || d.Field != "spec.resources.requests.storage" {
		return IsImmutable(object, d.Path)
	}
	old, oldErr := resource.ParseQuantity(fmt.Sprint(d.A))
	now, err := resource.ParseQuantity(fmt.Sprint(d.B))
	return oldErr == nil && err == nil && now.Cmp(old) < 0
}
