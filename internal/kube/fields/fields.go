// Package fields reads a live object's managedFields: who set what, what Flux would undo, and what Git lacks.
package fields

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// The annotations in which the agent and kubectl keep their books.
const (
	OwningInventory = "config.k8s.io/owning-inventory"
	LastApplied     = corev1.LastAppliedConfigAnnotation
)

// Field is one in which the cluster differs from Git.
type Field struct {
	Path fieldpath.Path
	// Steps are the keys and indexes that lead to it in the live object, as far as that has it.
	Steps []string
	// Manager set it. It is empty where the cluster lacks the field.
	Manager string
	// Live or Git is nil where that side lacks it.
	Live, Git value.Value
	// goesWith is, for a field that Git lacks, the outermost one around it of which nothing survives.
	goesWith fieldpath.Path
}

// String names list items by their keys, as in containers[name="web"].image.
func (f Field) String() string { return strings.TrimPrefix(f.Path.String(), ".") }

// Names returns each field's.
func Names(some []Field) []string {
	return lists.Map(some, Field.String)
}

// Contains reports whether one of some fields is at a path.
func Contains(some []Field, path fieldpath.Path) bool {
	return slices.ContainsFunc(some, func(f Field) bool { return f.Path.Equals(path) })
}

// ByPerson reports whether it was set with kubectl or one of the common dashboards.
func (f Field) ByPerson() bool {
	// Whoever scales a workload to zero is not recorded, and zero is no default.
	isTurnedOff := f.Manager == unrecorded && f.IsReplicas() && value.Equal(f.Live, int64(0))
	return isTurnedOff || strings.HasPrefix(f.Manager, "kubectl") ||
		slices.Contains([]string{"k9s", "dashboard", "headlamp", "node-fetch", "Mozilla"}, f.Manager)
}

// ByController reports whether something other than a person or a deployer set it, and may again.
func (f Field) ByController() bool {
	others := append(kube.ManagersOf(kube.ArgoManager), kube.AgentManager, kube.FluxManager)
	others = append(others, "", unrecorded, reverted, beforeFirstApply, Keeper)
	return !f.ByPerson() && !slices.Contains(others, f.Manager)
}

// ByFlux reports whether kustomize-controller set it, or was handed it.
func (f Field) ByFlux() bool { return f.Manager == kube.FluxManager }

// ByKubernetes reports whether one of the cluster's own controllers set it.
func (f Field) ByKubernetes() bool { return strings.HasPrefix(f.Manager, "kube-") }

// IsReplicas reports whether it is a workload's count of pods.
func (f Field) IsReplicas() bool { return f.String() == "spec.replicas" }

// IsRestartMark reports whether it is the annotation that kubectl rollout restart leaves, or a map with nothing else.
func (f Field) IsRestartMark() bool {
	const key = "kubectl.kubernetes.io/restartedAt"
	annotations := value.At[value.Map](f.Live)
	return strings.HasSuffix(f.String(), ".annotations."+key) || len(annotations) == 1 && annotations[key] != nil
}

// FluxTakesOver reports whether kustomize-controller makes a manager's fields its own,
// and so erases those that Git lacks.
// It spares an object that has ssa: Merge.
func FluxTakesOver(manager string) bool {
	return strings.HasPrefix(manager, "kubectl") || manager == beforeFirstApply
}

const (
	// beforeFirstApply stands for whoever wrote an object that had no managedFields.
	beforeFirstApply = "before-first-apply"
	// unrecorded stands for whoever set a field that has no owner.
	unrecorded = "an unknown manager"
	// reverted stands for Flux, where it applied a commit that has been taken back.
	reverted = "the reverted migration"
)

// Entries returns an object's managedFields.
func Entries(object manifest.Object) value.List {
	return value.At[value.List](object.Fields, "metadata", "managedFields")
}

// HasManager reports whether any of these managers has a share in an object.
func HasManager(live manifest.Object, managers ...string) bool {
	return slices.ContainsFunc(Entries(live), func(entry value.Value) bool {
		return slices.Contains(managers, value.At[string](entry, "manager"))
	})
}

// IsAppliedByFlux reports whether kustomize-controller has applied an object.
// Its labels alone may be another object's copy.
func IsAppliedByFlux(live manifest.Object) bool {
	return slices.ContainsFunc(Entries(live), isFluxApply)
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
			// A default may take its place.
			isLost := len(kept) < len(leaf) || !isMap && !value.Equal(val, ValueAt(applied.Fields, path))
			if isLost && steps != nil && !Contains(drifted, path) {
				drifted = append(drifted, Field{Path: path, Steps: steps, Manager: lastSetter(live, path), Live: val})
			}
		}
	}
	return drifted
}

// DiscountFlux credits each field of Flux's to a person who owns it too, or else to the reverted migration.
func DiscountFlux(drifted []Field, live manifest.Object) {
	for i, f := range drifted {
		if f.ByFlux() {
			person, _ := lists.Find(Owners(live, f.Path), func(owner string) bool {
				return Field{Manager: owner}.ByPerson()
			})
			drifted[i].Manager = cmp.Or(person, reverted)
		}
	}
}

// lastSetter names the newest owner of a field or, failing that, of a part of it.
// Whoever changes a field takes it from all others.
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
