package argocd

import (
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// settingsName is that of the ConfigMap with Argo CD's settings.
const settingsName = "argocd-cm"

func (r *reader) findSettings() value.Map {
	data := value.Map{}
	for _, configMap := range r.findAll("ConfigMap", func(object manifest.Object) bool {
		return object.ID().Name == settingsName
	}) {
		maps.Copy(data, value.At[value.Map](configMap.Fields, "data"))
	}
	return data
}

// setting decodes one that is YAML. What does not decode sets nothing.
func (r *reader) setting(key string) value.Value {
	val, _, _ := yamledit.Decode([]byte(value.At[string](r.settings(), key)))
	return val
}

// applySettings carries over what argocd-cm says about an Application's kinds, or blocks on it.
func (r *reader) applySettings(a *application) {
	kinds := sets.New(lists.Map(a.Listed(), func(id manifest.ID) manifest.GroupKind { return id.GroupKind })...)
	// What does not decode sets nothing.
	exclusions, _ := argoapi.Decode[[]kindRule](r.setting("resource.exclusions"))
	inclusions, _ := argoapi.Decode[[]kindRule](r.setting("resource.inclusions"))
	for _, s := range a.Sources {
		for _, id := range lists.Reject(lists.Map(s.Objects, manifest.Object.ID), argoapi.IsDeployer) {
			kinds.Insert(id.GroupKind)
			if namesKind(exclusions, id) || len(inclusions) > 0 && !namesKind(inclusions, id) {
				a.Refuse(s.At, "has %s, which %s keeps Argo CD from applying. Flux would apply it.", id, settingsName)
			} else if r.settings()["resource.exclusions"] == nil && namesKind(stockExclusions(), id) {
				a.Findings.Add(finding.SettingDropped.At(a.InSpec(s.At...),
					"%s has %s, which Argo CD 3 does not apply unless %s says so. Flux will.",
					a.Name(), id, settingsName).
					WithFix("compare it with the cluster's, and delete it from Git if it is out of date").AsWarning())
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.settings())) {
		groupKind, isIgnore := strings.CutPrefix(key, "resource.customizations.ignoreDifferences.")
		at := strings.LastIndexByte(groupKind, '_')
		kind := manifest.GroupKind{Group: groupKind[:max(at, 0)], Kind: groupKind[at+1:]}
		if !isIgnore || groupKind != "all" && !kinds.Has(kind) {
			continue
		}
		rule, _ := argoapi.Decode[argoapi.IgnoreRule](r.setting(key))
		for _, other := range rule.Unknown.Set() {
			a.Findings.Add(finding.SettingDropped.At(a.Position,
				"%s has %s under %s. Flux has no counterpart, and will put those fields of %s back.",
				settingsName, other, key, a.Name()).AsWarning())
		}
		ofKind := argoapi.IgnoreRule{Group: "*", JSONPointers: rule.JSONPointers}
		if groupKind != "all" {
			ofKind.Group, ofKind.Kind = kind.Group, kind.Kind
		}
		a.policy.Ignore = appendIgnoreRule(a.policy.Ignore, ofKind)
	}
}

// kindRule is an item of resource.exclusions or resource.inclusions.
type kindRule struct {
	APIGroups []string `key:"apiGroups"`
	Kinds     []string
}

// stockExclusions are those of Argo CD 3's own argocd-cm that people keep in Git.
func stockExclusions() []kindRule {
	return []kindRule{
		{[]string{"", "discovery.k8s.io"}, []string{"Endpoints", "EndpointSlice"}},
		{[]string{"coordination.k8s.io"}, []string{"Lease"}},
		{[]string{"certificates.k8s.io", "cert-manager.io"}, []string{"Certificate*Request"}},
	}
}

// namesKind reports whether some rule has an object's kind, for any cluster.
func namesKind(rules []kindRule, id manifest.ID) bool {
	matches := func(patterns []string, text string) bool {
		return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
			found, _ := path.Match(pattern, text) // A malformed pattern matches nothing.
			return found
		})
	}
	return slices.ContainsFunc(rules, func(rule kindRule) bool {
		return matches(rule.APIGroups, id.Group) && matches(rule.Kinds, id.Kind)
	})
}

func (r *reader) refuseSyncWindows() {
	windows := []string{"spec", "syncWindows"}
	for _, project := range r.findAll("AppProject", func(object manifest.Object) bool {
		return object.ID().Group == kube.ArgoGroup
	}) {
		r.found.Excluded = append(r.found.Excluded, project.ID().Name)
		for _, a := range r.apps {
			governed := a.deploys() && a.Spec.Project == project.ID().Name
			if governed && len(kube.Items(project, windows)) > 0 && !r.isExcluded(project) {
				r.found.Findings.Add(finding.ArgoUnsupported.At(project.Locate(windows...),
					"%s has sync windows, and Flux would deploy at any time.", project.ID()).
					WithFix("remove them, or let Flux do without them with --exclude %s", project.ID().Name))
			}
		}
	}
}
