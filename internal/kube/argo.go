package kube

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// ArgoGroup is the API group of Argo CD's own objects.
const ArgoGroup = "argoproj.io"

// IsArgoApplication reports whether object is an Argo CD Application.
func IsArgoApplication(object manifest.Object) bool { return object.Is(ArgoGroup, "Application") }

// IsArgoSet reports whether object is an ApplicationSet.
func IsArgoSet(object manifest.Object) bool { return object.Is(ArgoGroup, "ApplicationSet") }

// IsArgoDeployer reports whether object is an Application or an ApplicationSet.
func IsArgoDeployer(object manifest.Object) bool {
	return IsArgoApplication(object) || IsArgoSet(object)
}

// SyncOptions returns what an object's annotation asks of Argo CD.
func SyncOptions(object manifest.Object) []string {
	return strings.Fields(strings.ReplaceAll(object.Annotation("argocd.argoproj.io/sync-options"), ",", " "))
}

// ForbidsDeletion reports whether a sync option keeps Argo CD from deleting an object unless a person approves.
func ForbidsDeletion(option string) bool {
	return slices.Contains([]string{"Prune=false", "Prune=confirm", "Delete=false", "Delete=confirm"}, option)
}

// IsForcedByArgo reports whether Argo CD deletes object and creates it again, where it cannot be changed.
func IsForcedByArgo(object manifest.Object) bool {
	return slices.Contains(SyncOptions(object), "Force=true")
}
