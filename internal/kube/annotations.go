package kube

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Flux's control annotations, and the value that turns a behaviour off.
const (
	FluxPrune     = "kustomize.toolkit.fluxcd.io/prune"
	FluxReconcile = "kustomize.toolkit.fluxcd.io/reconcile"
	FluxSSA       = "kustomize.toolkit.fluxcd.io/ssa"
	Disabled      = "disabled"
)

// InventoryLabel marks the ConfigMap in which the agent lists what it applied.
const InventoryLabel = "cli-utils.sigs.k8s.io/inventory-id"

// The field managers under which the GitLab agent and Argo CD apply objects.
const (
	AgentManager = "agentk"
	ArgoManager  = "argocd-controller"
)

const localConfig = "config.kubernetes.io/local-config"

// IsInventory reports whether object is the agent's inventory, or the template for it.
func IsInventory(object manifest.Object) bool {
	return object.Is("", "ConfigMap") && value.Get(object.Fields, "metadata", "labels", InventoryLabel) != nil
}

// IsProtected reports whether object asks never to be pruned.
func IsProtected(object manifest.Object) bool {
	return object.Annotation("cli-utils.sigs.k8s.io/on-remove") == "keep" ||
		object.Annotation("client.lifecycle.config.k8s.io/deletion") == "detach" ||
		slices.Contains(SyncOptions(object), "Prune=false") || slices.Contains(SyncOptions(object), "Delete=false")
}

// SyncOptions returns what an object's annotation asks of Argo CD.
func SyncOptions(object manifest.Object) []string {
	return strings.Fields(strings.ReplaceAll(object.Annotation("argocd.argoproj.io/sync-options"), ",", " "))
}

// IsEncrypted reports whether SOPS has encrypted object.
func IsEncrypted(object manifest.Object) bool { return object.Text("sops", "mac") != "" }

// Annotations returns the object's annotations.
func Annotations(object manifest.Object) value.Map {
	return value.At[value.Map](object.Fields, "metadata", "annotations")
}

// MisleadsKustomize reports whether kustomize would act on an annotation that meant nothing to the agent.
func MisleadsKustomize(key string, val value.Value) bool {
	return val == nil || key == localConfig && val != "false"
}

// StrippedByKustomize reports whether kustomize takes an annotation for its own notes, and drops it.
func StrippedByKustomize(key string) bool {
	switch key {
	case "config.kubernetes.io/origin", "config.kubernetes.io/path", "config.kubernetes.io/index", "config.k8s.io/id":
		return true
	default:
		return strings.HasPrefix(key, "internal.config.kubernetes.io/")
	}
}
