// Package fields reads a live object's managedFields: who set what, and what Flux would undo or erase.
package fields

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The annotations in which the agent and kubectl keep their books.
const (
	OwningInventory = "config.k8s.io/owning-inventory"
	LastApplied     = "kubectl.kubernetes.io/last-applied-configuration"
)

// Field is one in which the cluster differs from Git.
type Field struct {
	Path fieldpath.Path
	// Steps are the keys and indexes that lead to it in the live object, as far as that has it.
	Steps []string
	// Manager set it. It is empty where the cluster lacks the field.
	Manager string
	// Live or Git is nil where that side lacks it. What Git lacks stays until finalize.
	Live, Git value.Value
	// goesWith is, for an erased field, the outermost one around it of which nothing survives.
	goesWith fieldpath.Path
}

// String names list items by their keys, as in containers[name="web"].image.
func (f Field) String() string { return strings.TrimPrefix(f.Path.String(), ".") }

// Contains reports whether one of some fields is at a path.
func Contains(some []Field, path fieldpath.Path) bool {
	return slices.ContainsFunc(some, func(f Field) bool { return f.Path.Equals(path) })
}

// ByPerson reports whether it was set with kubectl or one of the common dashboards.
func (f Field) ByPerson() bool {
	return strings.HasPrefix(f.Manager, "kubectl") ||
		slices.Contains([]string{"k9s", "dashboard", "headlamp", "node-fetch", "Mozilla"}, f.Manager)
}

// ByController reports whether something other than a person or a deployer set it, and will again.
func (f Field) ByController() bool {
	deployers := []string{"", unrecorded, beforeFirstApply, kube.AgentManager, kube.ArgoManager, kube.FluxManager}
	return !f.ByPerson() && !slices.Contains(deployers, f.Manager)
}

const (
	// beforeFirstApply stands for whoever wrote an object that had no managedFields.
	beforeFirstApply = "before-first-apply"
	// unrecorded stands for whoever set a field that has no owner, as after kubectl scale --replicas=0.
	unrecorded = "an unknown manager"
)

// Entries returns an object's managedFields.
func Entries(object manifest.Object) value.List {
	return value.At[value.List](object.Fields, "metadata", "managedFields")
}

// HasManager reports whether a manager has a share in an object.
func HasManager(live manifest.Object, manager string) bool {
	return slices.ContainsFunc(Entries(live), func(entry value.Value) bool { return value.At[string](entry, "manager") == manager })
}

func isFluxApply(entry value.Value) bool {
	return value.At[string](entry, "manager") == kube.FluxManager && value.At[string](entry, "operation") == "Apply"
}

func owned(entry value.Value) *fieldpath.Set {
	set := fieldpath.NewSet()
	text, _ := json.Marshal(value.At[value.Map](entry, "fieldsV1")) // What was decoded encodes.
	_ = set.FromJSON(bytes.NewReader(text))                         // The server takes no entry that does not parse.
	return set
}

// Drifted returns the fields that Flux would set to Git's values, or remove.
// applied is the result of a dry run, in which Flux owns just what Git has.
func Drifted(live, applied manifest.Object) []Field {
	var drifted []Field
	for _, entry := range Entries(applied) {
		if !isFluxApply(entry) {
			continue
		}
		for leaf := range owned(entry).Leaves().All() {
			path, steps := upToMissing(live.Fields, leaf)
			f := Field{Path: path, Steps: steps, Live: ValueAt(live.Fields, path), Git: ValueAt(applied.Fields, path)}
			if value.Equal(f.Live, f.Git) || Contains(drifted, path) {
				continue
			}
			if f.Live != nil {
				f.Manager = lastSetter(live, path)
			}
			drifted = append(drifted, f)
		}
	}
	for _, entry := range Entries(live) {
		for leaf := range owned(entry).Leaves().All() {
			path, kept := upToMissing(applied.Fields, leaf)
			steps, val := Resolve(live.Fields, path)
			_, isMap := val.(value.Map)
			isLost := len(kept) < len(leaf) || !isMap && !value.Equal(val, ValueAt(applied.Fields, path)) // A default may take its place.
			if isLost && steps != nil && !Contains(drifted, path) {
				drifted = append(drifted, Field{Path: path, Steps: steps, Manager: lastSetter(live, path), Live: val})
			}
		}
	}
	return drifted
}

// lastSetter names the newest owner of a field or, failing that, of a part of it. Whoever changes a field takes it from all others.
func lastSetter(live manifest.Object, path fieldpath.Path) string {
	manager, newest := "", ""
	for _, entry := range Entries(live) {
		if at := value.At[string](entry, "time"); owned(entry).Has(path) && at >= newest {
			manager, newest = value.At[string](entry, "manager"), at
		}
	}
	return cmp.Or(manager, cmp.Or(Owners(live, path)...), unrecorded)
}

// Owners returns the managers that own a field or a part of it.
func Owners(live manifest.Object, path fieldpath.Path) []string {
	var managers []string
	for _, entry := range Entries(live) {
		set, manager := owned(entry), value.At[string](entry, "manager")
		if !set.RecursiveDifference(fieldpath.NewSet(path)).Equals(set) && !slices.Contains(managers, manager) {
			managers = append(managers, manager)
		}
	}
	return managers
}

// Erased returns the fields that only kubectl and the former deployer have set. Flux erases those once it overrides these managers.
func Erased(applied manifest.Object, former string) []Field {
	surviving, overridden := fieldpath.NewSet(), map[string]*fieldpath.Set{}
	for _, entry := range Entries(applied) {
		manager := value.At[string](entry, "manager")
		isOverridden := strings.HasPrefix(manager, "kubectl") || manager == beforeFirstApply || manager == former
		if isOverridden && value.At[string](entry, "subresource") == "" {
			overridden[manager] = cmp.Or(overridden[manager], fieldpath.NewSet()).Union(owned(entry))
		} else {
			surviving = surviving.Union(owned(entry))
		}
	}
	var erased []Field
	for _, manager := range slices.Sorted(maps.Keys(overridden)) {
		for leaf := range overridden[manager].Leaves().All() {
			goesWith, path := outermostErased(leaf, surviving)
			steps, live := Resolve(applied.Fields, path)
			if steps != nil && !isBookkeeping(applied, steps, manager) && !Contains(erased, path) {
				erased = append(erased, Field{Path: path.Copy(), Steps: steps, Manager: manager, Live: live, goesWith: goesWith.Copy()})
			}
		}
	}
	return erased
}

// CreditReplacements finds the list items that the cluster lacks because someone changed their key, such as a mount's
// path, and gives them that someone as their manager. The new item is among the erased ones, with the same name or with only that changed.
func CreditReplacements(drifted, erased []Field) {
	for i, old := range drifted {
		last := len(old.Path) - 1
		if old.Live != nil || old.Path[last].Key == nil {
			continue
		}
		for _, added := range erased {
			if len(added.Path) == len(old.Path) && added.Path[:last].Equals(old.Path[:last]) && isSameItem(added.Live, old.Git) {
				drifted[i].Manager = added.Manager
			}
		}
	}
}

func isSameItem(a, b value.Value) bool {
	rest := func(item value.Value) value.Map { return value.Without(value.At[value.Map](item), "name") }
	// Two variables may well have one value, so that alone is no likeness.
	isRenamed := value.Equal(rest(a), rest(b)) && len(value.Without(rest(a), "value")) > 0
	return isRenamed || value.Equal(value.Get(a, "name"), value.Get(b, "name"))
}

// outermostErased widens a field to the outermost one of which nothing survives, and to the outermost such list item, which names it
// best. Both are nil if the field itself survives.
func outermostErased(leaf fieldpath.Path, surviving *fieldpath.Set) (whole, item fieldpath.Path) {
	for i, step := range leaf {
		below := surviving.WithPrefix(step)
		if !surviving.Members.Has(step) && below.Empty() {
			if whole == nil {
				whole = leaf[:i+1]
			}
			if step.FieldName == nil || i == len(leaf)-1 {
				return whole, leaf[:i+1]
			}
		}
		surviving = below
	}
	return nil, nil
}

// WithoutErased returns the object as Flux leaves it. A probe goes as a whole, with the defaults that nobody owns.
func WithoutErased(applied manifest.Object, erased []Field) manifest.Object {
	for _, f := range erased {
		if steps, _ := Resolve(applied.Fields, f.goesWith); steps != nil {
			applied.Fields = value.At[value.Map](Remove(applied.Fields, steps))
		}
	}
	return applied
}

// isBookkeeping recognises what a deployer writes for itself, and what the migration removes on purpose.
func isBookkeeping(object manifest.Object, steps []string, manager string) bool {
	if manager == kube.ArgoManager && slices.Contains(argoMarks(), strings.Join(steps, ".")) {
		return true
	}
	if len(steps) != 3 || steps[0] != "metadata" || steps[1] != "annotations" {
		return false
	}
	key := steps[2]
	text := object.Annotation(key)
	// A deployer wrote a manifest's annotation without a value as empty text.
	wasNull := text == "" && (manager == "kubectl-client-side-apply" || !Field{Manager: manager}.ByPerson())
	isRemoved := wasNull || text != "" && kube.MisleadsKustomize(key, text) || kube.StrippedByKustomize(key)
	return key == OwningInventory || key == LastApplied || isRemoved
}

// argoMarks are the fields with which Argo CD tracks an object. They are never in a pod's template.
func argoMarks() []string {
	return []string{
		"metadata.labels.app.kubernetes.io/instance", "metadata.labels.argocd.argoproj.io/instance",
		"metadata.annotations.argocd.argoproj.io/tracking-id", "metadata.annotations.argocd.argoproj.io/installation-id",
	}
}
