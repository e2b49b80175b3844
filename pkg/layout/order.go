package layout

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/addon"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// order arranges the apps so that an empty cluster comes up from them.
func (c *cluster) order() {
	existingOwner := map[manifest.ID]Kustomization{}
	for _, existing := range c.Flux.Existing {
		for _, theirs := range existing.Objects {
			existingOwner[theirs.ID()] = existing
		}
	}
	providers := kube.NewProviders(c.everyObject())
	for _, o := range c.objects {
		o.needs = providers.Needs(o.Object)
	}
	// Merging can bring a controller and its resources together again, hence the second round.
	for range 2 {
		c.splitConfigs()
		c.link()
		if !c.mergeCycles() {
			break
		}
	}
	c.link()
	for _, o := range c.objects {
		for _, id := range o.needs {
			if owner, ok := existingOwner[id]; ok && !owner.Root && !owner.Suspended {
				o.app.DependsOn = append(o.app.DependsOn,
					Dependency{Name: owner.Name, Namespace: otherThan(c.Flux.Namespace, owner.Namespace)})
			}
		}
	}
	c.chooseHealthChecks()
	c.reportUnsplit()
	c.reportPodsWithAccounts()
}

func otherThan(own, namespace string) string {
	if namespace == own {
		return ""
	}
	return namespace
}

func (c *cluster) link() {
	for _, a := range c.apps {
		a.needs = nil
		wait := func(other *app) {
			// A suspended app never becomes ready, and nothing relied on it before.
			if other != a && !slices.Contains(a.needs, other) && (a.Settings.Suspend || !other.Settings.Suspend) {
				a.needs = append(a.needs, other)
			}
		}
		for _, o := range a.objects {
			for _, id := range o.needs {
				if needed := c.byID[id]; needed != nil {
					wait(needed.app)
				}
			}
		}
		// Namespaces never wait, since an earlier app may need one.
		for _, name := range a.source.After {
			for _, other := range c.apps {
				if other.source.Name == name && !a.holdsOnlyNamespaces() {
					wait(other)
				}
			}
		}
	}
}

func (a *app) holdsOnlyNamespaces() bool {
	return !a.isUnread && !slices.ContainsFunc(a.objects, func(o *object) bool { return !kube.IsNamespace(o.Object) })
}

// splitConfigs moves resources away from the controller that they need running,
// since Flux tries out a whole Kustomization before it applies any of it.
func (c *cluster) splitConfigs() {
	for _, a := range c.apps {
		config := &app{App: App{Name: a.Name + "-config", Settings: a.Settings}, source: a.source, parent: a}
		controllersOf := c.controllers(a)
		for moved := true; moved; {
			moved = false
			for _, o := range a.objects {
				followsConfig := slices.ContainsFunc(o.needs, func(id manifest.ID) bool {
					return c.byID[id] != nil && c.byID[id].app == config
				})
				if controllers := controllersOf(o); o.app == a && c.canLeave(o) &&
					(len(controllers) > 0 || followsConfig) {
					o.app = config
					o.needs = append(o.needs, controllers...)
					moved = true
				}
			}
		}
	}
	c.regroup()
}

// reportUnsplit tells of resources that had to stay beside their controller.
func (c *cluster) reportUnsplit() {
	for _, a := range c.apps {
		controllersOf := c.controllers(a)
		if at := slices.IndexFunc(a.objects, func(o *object) bool { return len(controllersOf(o)) > 0 }); at >= 0 {
			o := a.objects[at]
			c.findings.Add(finding.OrderWithinApp.At(o.Position,
				"%s needs %s running, and cannot be moved to an app of its own. "+
					"Adoption works, but an empty cluster may not come up.",
				o.id, controllersOf(o)[0]))
		}
	}
}

// controllers returns a function that names the charts and webhooks of this app which must run before an
// object can be applied.
func (c *cluster) controllers(a *app) func(*object) []manifest.ID {
	serving := map[string][]manifest.ID{}
	var unknownCharts []manifest.ID
	for _, o := range a.objects {
		groups := webhookGroups(o.Object)
		if chart := kube.Chart(o.Object); chart != "" {
			known, ok := addon.Named(chart)
			if !ok {
				unknownCharts = append(unknownCharts, o.id)
			}
			a.infrastructure, groups = a.infrastructure || ok, slices.Collect(maps.Keys(known.Groups))
		}
		for _, group := range groups {
			serving[group] = append(serving[group], o.id)
		}
	}
	return func(o *object) []manifest.ID {
		if _, explained := c.Scopes.Namespaced(o.id.GroupKind); !explained {
			return unknownCharts // A kind that nothing else explains most likely comes with the chart beside it.
		}
		return serving[o.id.Group]
	}
}

// webhookGroups lists the custom API groups whose objects pass through the webhook that object declares.
func webhookGroups(object manifest.Object) []string {
	if kube.IsCRD(object) && object.Text("spec", "conversion", "strategy") == "Webhook" {
		return []string{object.Text("spec", "group")}
	}
	if object.ID().Group != "admissionregistration.k8s.io" {
		return nil
	}
	var groups []string
	for _, webhook := range value.At[value.List](object.Fields, "webhooks") {
		for _, rule := range value.At[value.List](webhook, "rules") {
			for _, val := range value.At[value.List](rule, "apiGroups") {
				// The controller is itself made of built-in kinds, which therefore stay with it.
				group := value.At[string](val)
				if strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
					groups = append(groups, group)
				}
			}
		}
	}
	return groups
}

func (c *cluster) chooseHealthChecks() {
	named := sets.Set[*object]{}
	for _, o := range c.objects {
		ids, _ := kube.DependsOn(o.Object) // A malformed annotation has its own finding.
		for _, id := range ids {
			if needed := c.byID[id]; needed != nil && needed.app != o.app {
				named.Insert(needed)
			} else if needed != nil && !kube.IsCRD(needed.Object) && !kube.IsNamespace(needed.Object) {
				c.findings.Add(finding.OrderWithinApp.At(o.Position,
					"%s waited for %s. Flux applies the two together.", o.id, id))
			}
		}
	}
	for _, a := range c.apps {
		for _, needed := range a.needs {
			needed.Selective = needed.Selective || !needed.isUnread
		}
		a.Selective = a.Selective ||
			slices.ContainsFunc(a.objects, func(o *object) bool {
				return kube.IsSuspendedRelease(o.Object) || kube.DeletesItself(o.Object)
			})
	}
	for _, o := range c.objects {
		if o.app.Selective && (named.Has(o) || kube.IsCRD(o.Object) || kube.IsController(o.Object)) {
			o.app.HealthChecks = append(o.app.HealthChecks, o.Object)
		}
	}
}

// reportPodsWithAccounts tells of the bare Pods that Flux could adopt, and never create.
func (c *cluster) reportPodsWithAccounts() {
	for _, o := range c.objects {
		if !o.Is("", "Pod") {
			continue
		}
		field := "serviceAccountName"
		if o.Text("spec", field) == "" {
			field = "serviceAccount" // The server still takes the older name.
		}
		id := manifest.ID{
			GroupKind: manifest.GroupKind{Kind: "ServiceAccount"}, Namespace: o.id.Namespace,
			Name: o.Text("spec", field),
		}
		if account := c.byID[id]; account != nil && account.app == o.app {
			c.findings.Add(finding.PodWithAccount.At(o.Locate("spec", field),
				"%s is in one app with its %s. Flux tries the Pod out before it creates the account, "+
					"so the app fails wherever that is missing.",
				o.id, id).About(o.id))
		}
	}
}
