package kube

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// PodSpec returns the path of a built-in workload's pod spec, or nil.
func PodSpec(object manifest.Object) []string {
	switch id := object.ID(); {
	case object.Is("", "Pod"):
		return []string{"spec"}
	case object.Is("batch", "CronJob"):
		return []string{"spec", "jobTemplate", "spec", "template", "spec"}
	case id.Group == "apps" || id.Group == "batch" || id.Group == "extensions" ||
		object.Is("", "ReplicationController"):
		return []string{"spec", "template", "spec"}
	default:
		return nil
	}
}

// Containers returns the path of each container of a built-in workload.
func Containers(object manifest.Object) [][]string {
	spec := PodSpec(object)
	if spec == nil {
		return nil
	}
	return slices.Concat(Items(object, Below(spec, "initContainers")), Items(object, Below(spec, "containers")))
}

// PodsMayUse reports whether a workload's pod spec holds the name of an object that pods cannot start without.
func PodsMayUse(workload, other manifest.Object) bool {
	id, spec := other.ID(), PodSpec(workload)
	isInReach := id.Namespace == "" || id.Namespace == workload.ID().Namespace
	kinds := []string{"ConfigMap", "Secret", "PersistentVolumeClaim", "ServiceAccount", "PriorityClass", "RuntimeClass"}
	if spec == nil || !isInReach || !slices.Contains(kinds, id.Kind) {
		return false
	}
	text, _ := json.Marshal(value.Get(workload.Fields, spec...)) // What was decoded encodes.
	// A name with a capital is rejected, and the pods may have it spelt rightly.
	return strings.Contains(strings.ToLower(string(text)), ":"+strconv.Quote(strings.ToLower(id.Name)))
}

// Items returns the path of each item of the list at path.
func Items(object manifest.Object, path []string) [][]string {
	var items [][]string
	for i := range value.At[value.List](object.Fields, path...) {
		items = append(items, Below(path, strconv.Itoa(i)))
	}
	return items
}

// Below extends a path without sharing its storage.
func Below(path []string, steps ...string) []string { return slices.Concat(path, steps) }

// DeletesItself reports whether an object is a Job that goes once it is done.
func DeletesItself(object manifest.Object) bool {
	return object.Is("batch", "Job") && value.Get(object.Fields, "spec", "ttlSecondsAfterFinished") != nil
}

// AgentSelector finds the Deployment that the GitLab agent's chart makes.
const AgentSelector = "app.kubernetes.io/name=gitlab-agent"
