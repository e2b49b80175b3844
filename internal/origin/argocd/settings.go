package argocd

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// settingsName is that of the ConfigMap with Argo CD's settings.
const settingsName = "argocd-cm"

func (r *reader) findSettings() value.Map {
	data := value.Map{}
	for _, configMap := range r.findAll("ConfigMap", func(object manifest.Object) bool { return object.ID().Name == settingsName }) {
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
	kinds := map[manifest.GroupKind]bool{}
	exclusions, inclusions := value.At[value.List](r.setting("resource.exclusions")), value.At[value.List](r.setting("resource.inclusions"))
	for _, id := range (Live{a.Object}).Resources() {
		kinds[id.GroupKind] = true
	}
	for _, s := range a.sources {
		for _, id := range slices.DeleteFunc(idsOf(s.objects), isDeployerID) {
			kinds[id.GroupKind] = true
			if namesKind(exclusions, id) || len(inclusions) > 0 && !namesKind(inclusions, id) {
				a.refuse(s.at, "has %s, which %s keeps Argo CD from applying. Flux would apply it.", id, settingsName)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.settings())) {
		groupKind, isIgnore := strings.CutPrefix(key, "resource.customizations.ignoreDifferences.")
		at := strings.LastIndexByte(groupKind, '_')
		kind := manifest.GroupKind{Group: groupKind[:max(at, 0)], Kind: groupKind[at+1:]}
		if !isIgnore || groupKind != "all" && !kinds[kind] {
			continue
		}
		rule := value.At[value.Map](r.setting(key))
		for _, other := range otherKeys(rule, "jsonPointers") {
			a.findings.Add(finding.SettingDropped.At(a.Position,
				"%s has %s under %s. Flux has no counterpart, and will put those fields of %s back.", settingsName, other, key, a.name()).AsWarning())
		}
		if target := (value.Map{}); !isZero(rule["jsonPointers"]) {
			if groupKind != "all" {
				target["kind"] = regexp.QuoteMeta(kind.Kind)
			}
			a.policy.Ignore = append(a.policy.Ignore, value.Map{"paths": rule["jsonPointers"], "target": target})
		}
	}
}

// namesKind reports whether a list of exclusions or inclusions has an object's kind, for any cluster.
func namesKind(rules value.List, id manifest.ID) bool {
	matches := func(patterns value.List, text string) bool {
		return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern value.Value) bool {
			found, _ := path.Match(value.At[string](pattern), text) // A malformed pattern matches nothing.
			return found
		})
	}
	return slices.ContainsFunc(rules, func(rule value.Value) bool {
		return matches(value.At[value.List](rule, "apiGroups"), id.Group) && matches(value.At[value.List](rule, "kinds"), id.Kind)
	})
}

func (r *reader) refuseSyncWindows() {
	windows := []string{"spec", "syncWindows"}
	for _, project := range r.findAll("AppProject", func(object manifest.Object) bool { return object.ID().Group == kube.ArgoGroup }) {
		r.found.Excluded = append(r.found.Excluded, project.ID().Name)
		for _, a := range r.apps {
			governed := a.deploys() && a.Text("spec", "project") == project.ID().Name
			if governed && len(kube.Items(project, windows)) > 0 && !r.isExcluded(project) {
				r.found.Findings.Add(finding.ArgoUnsupported.At(project.Locate(windows...),
					"%s has sync windows, and Flux would deploy at any time.", project.ID()).
					WithFix("remove them, or let Flux do without them with --exclude %s", project.ID().Name))
			}
		}
	}
}
