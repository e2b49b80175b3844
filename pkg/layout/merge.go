package layout

import (
	"cmp"
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func (c *cluster) mergeCycles() bool {
	cycles := kube.Cycles(c.apps, func(a *app) []*app { return a.needs })
	for _, cycle := range cycles {
		if at := slices.IndexFunc(cycle, func(a *app) bool { return a.Remote != nil || a.isUnread }); at >= 0 {
			c.findings.Add(finding.DependencyCycle.At(cycle[at].source.Position,
				"In %s, %s and %s need each other, and cannot merge since they are in different sources.",
				c.Name, cycle[at].Name, cycle[(at+1)%len(cycle)].Name).About(finding.Subject(cycle[at].source.Name)))
			continue
		}
		// The user's choice gives the best name, and a real folder the next best.
		into := cycle[max(slices.IndexFunc(cycle, func(a *app) bool { return a.folder != "" }), 0)]
		if at := slices.IndexFunc(cycle, func(a *app) bool { return a.isChosen }); at >= 0 {
			into = cycle[at]
		}
		into.Settings = mergeSettings(cycle)
		var names []string
		for _, a := range cycle {
			names = append(names, a.Name)
			into.ConfigMap = cmp.Or(into.ConfigMap, a.ConfigMap)
			for _, o := range a.objects {
				o.app = into
			}
		}
		c.findings.Add(finding.AppsMerged.At(into.objects[0].Position,
			"In %s, the apps %s need each other, so they become one, %s.",
			c.Name, words.List(names), into.Name))
	}
	c.regroup()
	return len(cycles) > 0
}

// mergeSettings returns settings under which each object of these apps is treated as before.
// It protects those that were never pruned.
func mergeSettings(apps []*app) Settings {
	merged := apps[0].Settings
	sameRules := true
	for _, a := range apps {
		merged.Prune = merged.Prune || a.Settings.Prune
		merged.Timeout = max(merged.Timeout, a.Settings.Timeout)
		sameRules = sameRules && value.Equal(a.Settings.Ignore, apps[0].Settings.Ignore)
	}
	if !sameRules {
		merged.Ignore = nil
	}
	for _, a := range apps {
		for _, o := range a.objects {
			if merged.Prune && !a.Settings.Prune {
				o.Object = o.With(kube.Disabled, "metadata", "annotations", kube.FluxPrune)
			}
			if !sameRules {
				merged.Ignore = append(merged.Ignore, ignoreRulesFor(o, a.Settings.Ignore)...)
			}
		}
	}
	return merged
}

// ignoreRulesFor narrows rules to one object, so that they do not reach those of another app.
func ignoreRulesFor(o *object, rules value.List) value.List {
	var paths value.List
	for _, pointer := range kube.IgnoredPaths(rules, o.Object) {
		paths = append(paths, pointer)
	}
	if len(paths) == 0 {
		return nil
	}
	target := value.Map{}
	for key, text := range map[string]string{
		"group": o.id.Group, "kind": o.id.Kind, "namespace": o.id.Namespace, "name": o.id.Name,
	} {
		if text != "" {
			target[key] = regexp.QuoteMeta(text)
		}
	}
	return value.List{value.Map{"paths": paths, "target": target}}
}
