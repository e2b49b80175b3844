// Package api knows Flux's own objects: their kinds, their fields, and which Flux serves which version of them.
package api

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Flux's API groups.
const (
	KustomizeGroup    = "kustomize.toolkit.fluxcd.io"
	SourceGroup       = "source.toolkit.fluxcd.io"
	HelmGroup         = "helm.toolkit.fluxcd.io"
	ImageGroup        = "image.toolkit.fluxcd.io"
	NotificationGroup = "notification.toolkit.fluxcd.io"

	watcherGroup = "source.extensions.fluxcd.io"
)

// System is the name that flux bootstrap gives its namespace, its GitRepository and its root Kustomization.
const System = "flux-system"

// OverrideFlag has kustomize-controller take over the fields of another manager.
const OverrideFlag = "--override-manager"

// The controllers that act for a Kustomization and a HelmRelease,
// and the flag that makes them use an account with no rights.
const (
	KustomizeController = "kustomize-controller"
	HelmController      = "helm-controller"
	DefaultAccountFlag  = "--default-service-account"
)

// Follows returns the branch that a GitRepository follows. If it follows none, pinned says what it reads instead.
func Follows(repository manifest.Object) (branch, pinned string) {
	ref := func(field string) string { return repository.Text("spec", "ref", field) }
	name := strings.TrimPrefix(ref("name"), "refs/heads/")
	// The order is source-controller's.
	switch {
	case ref("commit") != "":
		return "", "the commit " + ref("commit")
	case strings.HasPrefix(name, "refs/"):
		return "", name
	case name != "":
		return name, ""
	case ref("semver") != "":
		return "", "the tags " + ref("semver")
	case ref("tag") != "":
		return "", "the tag " + ref("tag")
	default:
		return cmp.Or(ref("branch"), "master"), ""
	}
}

// IsFlux reports whether object is in one of Flux's API groups.
func IsFlux(object manifest.Object) bool {
	return strings.HasSuffix(object.ID().Group, ".toolkit.fluxcd.io")
}

// IsKustomization reports whether object is a Flux Kustomization.
func IsKustomization(object manifest.Object) bool { return object.Is(KustomizeGroup, "Kustomization") }

// IsGitRepository reports whether object is a GitRepository.
func IsGitRepository(object manifest.Object) bool { return object.Is(SourceGroup, "GitRepository") }

// ExternalArtifact is the kind of source that a controller makes.
const ExternalArtifact = "ExternalArtifact"

// IsArtifactGenerator reports whether object makes ExternalArtifacts.
func IsArtifactGenerator(object manifest.Object) bool {
	return object.Is(watcherGroup, "ArtifactGenerator")
}

// IsInstance reports whether object tells Flux Operator what to install.
func IsInstance(object manifest.Object) bool {
	return object.Is("fluxcd.controlplane.io", "FluxInstance")
}

// ControllerOf names the controller of one of Flux's kinds, and says whether that is installed only on request.
func ControllerOf(kind manifest.GroupKind) (controller string, isExtra bool) {
	switch {
	case kind.Group == ImageGroup && kind.Kind == "ImageUpdateAutomation":
		return "image-automation-controller", true
	case kind.Group == ImageGroup:
		return "image-reflector-controller", true
	case kind.Group == watcherGroup:
		return "source-watcher", true
	case kind.Group == HelmGroup:
		return HelmController, false
	case kind.Group == NotificationGroup:
		return "notification-controller", false
	default:
		return "", false // Nothing runs without the other two.
	}
}

// ID identifies a Flux object.
func ID(group, kind, namespace, name string) manifest.ID {
	return manifest.ID{GroupKind: manifest.GroupKind{Group: group, Kind: kind}, Namespace: namespace, Name: name}
}

// Reference returns the object that the reference at path points to. kind is for a reference that names none.
func Reference(from manifest.Object, group, kind string, path ...string) manifest.ID {
	field := func(name string) string { return value.At[string](value.Get(from.Fields, path...), name) }
	return ID(group, cmp.Or(field("kind"), kind), cmp.Or(field("namespace"), from.ID().Namespace), field("name"))
}

// Spec decodes an object's spec into one of Flux's types, ignoring fields that it lacks.
func Spec[T any](object manifest.Object) (spec T, err error) {
	text, err := json.Marshal(value.Get(object.Fields, "spec"))
	if err == nil {
		err = json.Unmarshal(text, &spec)
	}
	return spec, err
}

// LacksNotifications reports whether a cluster's objects install Flux, and without notification-controller.
func LacksNotifications(objects []manifest.Object) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(objects, func(object manifest.Object) bool { return object.ID().Name == name })
	}
	instance, _ := lists.Find(objects, IsInstance)
	if components := value.At[value.List](instance.Fields, "spec", "components"); len(components) > 0 {
		return !slices.Contains(components, value.Value("notification-controller"))
	}
	return has("kustomizations."+KustomizeGroup) && !has("providers."+NotificationGroup)
}
