package argocd

import (
	"regexp"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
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
	at, given := []string{"syncPolicy"}, value.At[value.Map](a.Fields, "spec", "syncPolicy")
	for _, key := range otherKeys(given, "automated syncOptions managedNamespaceMetadata") {
		a.warnOfKey(kube.Below(at, key), key)
	}
	automated := automated(a.Object)
	p := policy{selfHeal: value.At[bool](automated, "selfHeal")}
	p.Prune, p.Timeout = value.At[bool](automated, "prune"), layout.DefaultTimeout
	p.Suspend = automated == nil || automated["enabled"] == false
	isSkipped, _ := strconv.ParseBool(a.Annotation(skipReconcile)) // Anything else skips nothing.
	p.Suspend = p.Suspend || isSkipped
	for _, option := range value.At[value.List](given, "syncOptions") {
		option := value.At[string](option)
		if kube.ForbidsDeletion(option) {
			p.Prune = false
			continue
		}
		switch option {
		case "CreateNamespace=true":
			p.createNamespace = true
		case "ApplyOutOfSyncOnly=true", "ServerSideApply=true", "RespectIgnoreDifferences=true", "CreateNamespace=false":
			// This is how Flux works anyway.
		case "Force=true", "Replace=true":
			a.findings.Add(aboutReplacing(a.locate(kube.Below(at, "syncOptions")), option, a.name()))
		default:
			a.warnOfKey(kube.Below(at, "syncOptions"), "the sync option "+option)
		}
	}
	if !p.Suspend && !p.selfHeal && slices.ContainsFunc(a.sources, func(s *source) bool { return len(s.files) > 0 }) {
		a.findings.Add(finding.SettingDropped.At(a.Locate("spec", "syncPolicy"),
			"%s has no selfHeal, but a Flux Kustomization always puts drift back.", a.ID().Name))
	}
	if !p.Prune && slices.ContainsFunc(a.sources, func(s *source) bool { return len(s.releases) > 0 }) {
		a.findings.Add(finding.SettingDropped.At(a.Locate("spec", "syncPolicy"),
			"%s does not prune, but Helm deletes an object that leaves its chart.", a.name()).WithFix(keepIt))
	}
	p.Ignore = a.ignoreRules()
	return p
}

func (a *application) ignoreRules() value.List {
	var rules value.List
	for i, item := range value.At[value.List](a.Fields, "spec", "ignoreDifferences") {
		rule, target := value.At[value.Map](item), value.Map{}
		a.refuseOtherKeys(rule, []string{"ignoreDifferences", strconv.Itoa(i)}, "group kind name namespace jsonPointers")
		for _, key := range []string{"group", "kind", "name", "namespace"} {
			if text := value.At[string](rule, key); text != "" && text != "*" {
				target[key] = regexp.QuoteMeta(text)
			}
		}
		if rule["jsonPointers"] != nil {
			rules = append(rules, value.Map{"paths": rule["jsonPointers"], "target": target})
		}
	}
	return rules
}

// createdNamespace is the Namespace that Argo CD makes for CreateNamespace. It never deletes it.
func (a *application) createdNamespace() value.Map {
	metadata := helm.Merge(value.At[value.Map](a.Fields, "spec", "syncPolicy", "managedNamespaceMetadata"),
		value.Map{"name": a.namespace(), "annotations": value.Map{kube.FluxPrune: kube.Disabled}})
	return value.Map{"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
}

// earlier names the apps of the same cluster that are in an earlier wave.
func (r *reader) earlier(a *application) []string {
	var names []string
	for _, other := range r.apps {
		if other.deploys() && comesBefore(other, a) && r.environment(other.Object) == r.environment(a.Object) {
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
			if a.parent == b.parent && (a.parent == nil || !kube.IsArgoSet(a.parent.Object)) && wave(a.Object) < wave(b.Object) {
				return true
			}
		}
	}
	return false
}
