package kube

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Flux's control annotations, and the values that turn a behaviour on and off.
const (
	FluxPrune      = "kustomize.toolkit.fluxcd.io/prune"
	FluxReconcile  = "kustomize.toolkit.fluxcd.io/reconcile"
	FluxSSA        = "kustomize.toolkit.fluxcd.io/ssa"
	FluxSubstitute = "kustomize.toolkit.fluxcd.io/substitute"
	FluxForce      = "kustomize.toolkit.fluxcd.io/force"
	Enabled        = "enabled"
	Disabled       = "disabled"
)

// InventoryLabel marks the ConfigMap in which the agent lists what it applied.
const InventoryLabel = "cli-utils.sigs.k8s.io/inventory-id"

// The field managers under which Flux, the GitLab agent and Argo CD apply objects.
const (
	FluxManager  = "kustomize-controller"
	AgentManager = "agentk"
	ArgoManager  = "argocd-controller"
	// KubectlManager stands for deploy jobs.
	KubectlManager = "kubectl-client-side-apply"
)

// ManagersOf returns all the field managers of the deployer that a migration names by its main one.
// What Argo CD replaces or creates, and RBAC objects, belong to its second.
func ManagersOf(deployer string) []string {
	switch deployer {
	case "":
		return nil
	case ArgoManager:
		return []string{ArgoManager, "argocd-application-controller"}
	case KubectlManager:
		return []string{KubectlManager, "kubectl", "helm"}
	default:
		return []string{deployer}
	}
}

const localConfig = "config.kubernetes.io/local-config"

// IsInventory reports whether object is the agent's inventory, or the template for it.
func IsInventory(object manifest.Object) bool {
	return object.Is("", "ConfigMap") && value.Get(object.Fields, "metadata", "labels", InventoryLabel) != nil
}

// IsProtected reports whether object asks never to be pruned.
func IsProtected(object manifest.Object) bool {
	return object.Annotation("cli-utils.sigs.k8s.io/on-remove") == "keep" ||
		object.Annotation("client.lifecycle.config.k8s.io/deletion") == "detach" ||
		slices.ContainsFunc(SyncOptions(object), ForbidsDeletion)
}

// IsEncrypted reports whether SOPS has encrypted object.
func IsEncrypted(object manifest.Object) bool { return object.Text("sops", "mac") != "" }

// NeedsDecryption reports whether Flux must decrypt object.
// A SopsSecret is applied as it is, for an operator to decrypt.
func NeedsDecryption(object manifest.Object) bool {
	return IsEncrypted(object) && object.ID().Kind != "SopsSecret"
}

// Asks returns the path of the label or annotation that gives one of Flux's keys a value, in any letter case, or nil.
func Asks(object manifest.Object, key, wanted string) []string {
	for _, field := range []string{"annotations", "labels"} {
		if strings.EqualFold(object.Text("metadata", field, key), wanted) {
			return []string{"metadata", field, key}
		}
	}
	return nil
}

// SkippedBy returns the path of the label or annotation for which Flux never applies object, or nil.
func SkippedBy(object manifest.Object) []string {
	if path := Asks(object, FluxReconcile, Disabled); path != nil {
		return path
	}
	return Asks(object, FluxSSA, "Ignore")
}

// OptsOutOfSubstitution reports whether postBuild leaves object alone. Here letter case counts.
func OptsOutOfSubstitution(object manifest.Object) bool {
	return object.Annotation(FluxSubstitute) == Disabled ||
		object.Text("metadata", "labels", FluxSubstitute) == Disabled
}

// ServerSet lists the fields of object's metadata that only the API server may set, as an export leaves them.
func ServerSet(object manifest.Object) []string {
	return slices.DeleteFunc([]string{"managedFields", "resourceVersion", "uid"}, func(field string) bool {
		set := value.Get(object.Fields, "metadata", field)
		return set == nil || set == ""
	})
}

// Annotations returns the object's annotations.
func Annotations(object manifest.Object) value.Map {
	return value.At[value.Map](object.Fields, "metadata", "annotations")
}

// MisleadsKustomize reports whether kustomize would act on an annotation that meant nothing to the agent.
func MisleadsKustomize(key string, val value.Value) bool {
	return val == nil || key == localConfig && val != "false"
}

// KustomizeOrigin is the annotation in which kustomize names an object's file, when it is asked to.
const KustomizeOrigin = "config.kubernetes.io/origin"

// StrippedByKustomize reports whether kustomize takes an annotation for its own notes, and drops it.
func StrippedByKustomize(key string) bool {
	switch key {
	case KustomizeOrigin, "config.kubernetes.io/path", "config.kubernetes.io/index", "config.k8s.io/id",
		"alpha.config.kubernetes.io/transformations":
		return true
	default:
		return strings.HasPrefix(key, "internal.config.kubernetes.io/")
	}
}
