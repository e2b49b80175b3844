package argocd

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// policy is an Application's sync policy in Flux's terms.
type policy struct {
	layout.Settings
	selfHeal, createNamespace bool
}

func (a *application) readPolicy() policy {
	at, given := []string{"syncPolicy"}, a.Spec.SyncPolicy
	for _, key := range given.Unknown.Set() {
		a.WarnOfSetting(kube.Below(at, key), key)
	}
	automated, isAutomated := a.Automation()
	p := policy{selfHeal: automated.SelfHeal}
	p.Settings = layout.Settings{Prune: automated.Prune, Suspend: !isAutomated, Timeout: layout.DefaultTimeout}
	for _, option := range given.SyncOptions {
		if kube.ForbidsDeletion(option) {
			p.Prune = false
			continue
		}
		switch option {
		case "CreateNamespace=true":
			p.createNamespace = true
		case "ApplyOutOfSyncOnly=true", "ServerSideApply=true", "RespectIgnoreDifferences=true",
			"CreateNamespace=false":
			// This is how Flux works anyway.
		case "Force=true", "Replace=true":
			a.Findings.Add(argorender.AboutReplacing(a.InSpec("syncPolicy", "syncOptions"), option, a.Name()))
		default:
			a.WarnOfSetting(kube.Below(at, "syncOptions"), "the sync option "+option)
		}
	}
	if !p.Suspend && !p.selfHeal && a.HasFiles() {
		a.Findings.Add(finding.SettingDropped.At(a.Locate("spec", "syncPolicy"),
			"%s has no selfHeal, but a Flux Kustomization always puts drift back.", a.ID().Name))
	}
	if !p.Prune && len(a.Releases()) > 0 {
		a.Findings.Add(finding.SettingDropped.At(a.Locate("spec", "syncPolicy"),
			"%s does not prune, but Helm deletes an object that leaves its chart.", a.Name()).
			WithFix(argorender.KeepIt))
	}
	p.Ignore = a.ignoreRules()
	return p
}

func (a *application) ignoreRules() value.List {
	var rules value.List
	for i, rule := range a.Spec.IgnoreDifferences {
		a.RefuseKeys([]string{"ignoreDifferences", strconv.Itoa(i)}, rule.Unknown.Set()...)
		rules = appendIgnoreRule(rules, rule)
	}
	return rules
}

// appendIgnoreRule adds a rule in the form of a Kustomization's spec.ignore.
func appendIgnoreRule(rules value.List, rule argoapi.IgnoreRule) value.List {
	if len(rule.JSONPointers) == 0 {
		return rules
	}
	asPattern := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace
	// Argo CD has globs for these two. To it, no group is the core group; to Flux, any.
	target := value.Map{
		"group": cmp.Or(asPattern(regexp.QuoteMeta(rule.Group)), "^$"), "kind": asPattern(regexp.QuoteMeta(rule.Kind)),
		"name": regexp.QuoteMeta(rule.Name), "namespace": regexp.QuoteMeta(rule.Namespace),
	}
	maps.DeleteFunc(target, func(_ string, pattern value.Value) bool { return pattern == "" || pattern == ".*" })
	return append(rules, value.Map{"paths": rule.JSONPointers, "target": target})
}

// createdNamespace is the Namespace that Argo CD makes for CreateNamespace. It never deletes it.
func (a *application) createdNamespace() value.Map {
	metadata := loader.MergeMaps(a.Spec.SyncPolicy.ManagedNamespaceMetadata,
		value.Map{"name": a.Namespace(), "annotations": value.Map{kube.FluxPrune: kube.Disabled}})
	return value.Map{"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
}

// earlier names the apps of the same cluster that are in an earlier wave.
func (r *reader) earlier(a *application) []string {
	var names []string
	for _, other := range r.apps {
		if other.deploys() && comesBefore(other, a) && r.environment(other) == r.environment(a) {
			names = append(names, other.ID().Name)
		}
	}
	return names
}

// comesBefore compares the waves of the two Applications' ancestors that are siblings.
func comesBefore(first, second *application) bool {
	for a := first; a != nil; a = a.parent {
		for b := second; b != nil; b = b.parent {
			// A wave on what an ApplicationSet generates orders nothing.
			if a.parent == b.parent && (a.parent == nil || !a.parent.IsSet()) &&
				argorender.Wave(a.Object) < argorender.Wave(b.Object) {
				return true
			}
		}
	}
	return false
}
