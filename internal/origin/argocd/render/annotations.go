package render

import (
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// hookAnnotation returns the annotation that makes an object a hook, or "".
func hookAnnotation(object manifest.Object) string {
	if object.Annotation("argocd.argoproj.io/hook") != "" {
		return "argocd.argoproj.io/hook"
	}
	if events := object.Annotation("helm.sh/hook"); events != "" && events != "crd-install" {
		return "helm.sh/hook"
	}
	return ""
}

func (a *Application) refuseHook(at finding.Position, hook string) {
	a.Findings.Add(finding.ArgoUnsupported.At(at, "%s of %s is a hook, which Flux would apply as an ordinary object.",
		hook, a.Name()).
		WithFix("move it to a file of its own and leave that out, with --exclude or in its kustomization; "+
			"or set the app aside with --exclude %s", a.Name()))
}

const (
	forceAnnotation = kube.FluxForce + ": " + kube.Enabled
	// KeepIt is the fix for an object of a chart that must never be deleted.
	KeepIt = "have the chart annotate what must stay with helm.sh/resource-policy: keep"
)

// checkAnnotations reports what an object asks of Argo CD that Flux will not do.
func (a *Application) checkAnnotations(object manifest.Object) {
	if kube.IsArgoDeployer(object) {
		return
	}
	if key := hookAnnotation(object); key != "" {
		a.refuseHook(object.Locate("metadata", "annotations", key), object.ID().String())
	}
	if Wave(object) != 0 {
		a.Findings.Add(finding.OrderWithinApp.At(object.Position,
			"%s has a sync wave within %s. Flux applies the app's objects together.", object.ID(), a.Name()))
	}
	for _, option := range kube.SyncOptions(object) {
		switch {
		case kube.ForbidsDeletion(option), option == "ServerSideApply=true", option == "Force=true":
		case option != "Replace=true":
			a.Findings.Add(finding.SettingDropped.At(object.Position,
				"Flux has no counterpart for the sync option %s of %s.", option, object.ID()))
		case !kube.IsForcedByArgo(object):
			a.Findings.Add(AboutReplacing(object.Position, option, object.ID().String()))
		}
	}
}

// AboutReplacing tells of a sync option with which Argo CD replaces objects.
func AboutReplacing(at finding.Position, option, subject string) finding.Finding {
	return finding.SettingDropped.At(at,
		"The sync option %s of %s is not carried over. Flux applies on the server, in place.", option, subject).
		WithFix("to have an object created again when a field that cannot change differs, annotate it with %s",
			forceAnnotation)
}

// Wave returns an object's sync wave.
func Wave(object manifest.Object) int {
	// Argo CD also takes anything else for wave 0.
	number, _ := strconv.Atoi(object.Annotation("argocd.argoproj.io/sync-wave"))
	return number
}
