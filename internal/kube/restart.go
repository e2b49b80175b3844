package kube

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Restarts reports whether a change of these fields replaces the pods of a running workload.
func Restarts(workload manifest.Object, fields []string) bool {
	return workload.ID().Group == "apps" && slices.ContainsFunc(fields,
		func(field string) bool { return strings.HasPrefix(field, "spec.template") })
}
