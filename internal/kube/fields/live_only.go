package fields

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// LiveOnly returns the fields that Git lacks, and that only kubectl and the former deployer have set.
// applied is the result of a dry run, in which Flux owns just what Git has.
func LiveOnly(applied manifest.Object, former string) []Field {
	return ownedOnlyBy(applied, func(entry value.Value) bool {
		manager := value.At[string](entry, "manager")
		isOurs := FluxTakesOver(manager) || manager == Keeper || slices.Contains(kube.ManagersOf(former), manager)
		return isOurs && !isOfSubresource(entry)
	})
}

// OfOtherManagers returns the fields that Git lacks and that anything else has set, such as a dashboard or an operator.
func OfOtherManagers(applied manifest.Object, liveOnly []Field) []Field {
	found := ownedOnlyBy(applied, func(entry value.Value) bool {
		return !isFluxApply(entry) && value.At[string](entry, "subresource") != "status"
	})
	return slices.DeleteFunc(found, func(f Field) bool {
		return f.ByKubernetes() || !f.isDeclarable() || Contains(liveOnly, f.Path) || !f.ByPerson() && !f.ByController()
	})
}

// Unowned returns the fields that Git lacks and that no manager owns: defaults, and what a hand-over has kept.
func Unowned(applied, desired manifest.Object) []Field {
	var unowned []Field
	for _, leaf := range unmanaged(applied.Fields, nil, ownedByAny(Entries(applied))) {
		steps, live := Resolve(applied.Fields, leaf)
		f := Field{Path: leaf, Steps: steps, Manager: unrecorded, Live: live, goesWith: leaf}
		if steps != nil && f.isDeclarable() && ValueAt(desired.Fields, leaf) == nil &&
			!isBookkeeping(applied, steps, "") {
			unowned = append(unowned, f)
		}
	}
	return unowned
}

// isDeclarable is false for the status, and for the metadata that the server and controllers keep.
func (f Field) isDeclarable() bool {
	if f.Steps[0] == "metadata" {
		return len(f.Steps) > 2 && (f.Steps[1] == "labels" || f.Steps[1] == "annotations")
	}
	return f.Steps[0] != "status"
}

func isOfSubresource(entry value.Value) bool { return value.At[string](entry, "subresource") != "" }

func ownedByAny(entries value.List) *fieldpath.Set {
	all := fieldpath.NewSet()
	for _, entry := range entries {
		all = all.Union(owned(entry))
	}
	return all
}

// ownedOnlyBy returns the fields that no other entry of managedFields than the chosen ones has.
func ownedOnlyBy(applied manifest.Object, isChosen func(entry value.Value) bool) []Field {
	surviving := ownedByAny(lists.Reject(Entries(applied), isChosen))
	chosen := map[string]*fieldpath.Set{}
	for _, entry := range Entries(applied) {
		if manager := value.At[string](entry, "manager"); isChosen(entry) {
			chosen[manager] = cmp.Or(chosen[manager], fieldpath.NewSet()).Union(owned(entry))
		}
	}
	var found []Field
	for _, manager := range slices.Sorted(maps.Keys(chosen)) {
		for leaf := range chosen[manager].Leaves().All() {
			goesWith, path := outermostErased(leaf, surviving)
			steps, live := Resolve(applied.Fields, path)
			if steps != nil && !isBookkeeping(applied, steps, manager) && !Contains(found, path) {
				found = append(found,
					Field{Path: path.Copy(), Steps: steps, Manager: manager, Live: live, goesWith: goesWith.Copy()})
			}
		}
	}
	return found
}

// CreditReplacements finds the list items that the cluster lacks because someone changed their key, such as a mount's
// path, and gives them that someone as their manager.
// The new item is among the erased ones, with the same name or with only that changed.
func CreditReplacements(drifted, erased []Field) {
	for i, old := range drifted {
		last := len(old.Path) - 1
		if old.Live != nil || old.Path[last].Key == nil {
			continue
		}
		for _, added := range erased {
			if len(added.Path) == len(old.Path) && added.Path[:last].Equals(old.Path[:last]) &&
				isSameItem(added.Live, old.Git) {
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

// outermostErased widens a field to the outermost one of which nothing survives, and to the outermost such list item,
// which names it best. Both are nil if the field itself survives.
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

// Without returns an object as Flux leaves it when it erases some fields and not the kept ones.
// A probe of which nothing is kept goes as a whole, with the defaults that nobody owns.
func Without(applied manifest.Object, erased, kept []Field) manifest.Object {
	for _, f := range erased {
		path := f.goesWith
		if slices.ContainsFunc(kept, func(other Field) bool { return other.isWithin(path) }) {
			path = f.Path
		}
		if steps, _ := Resolve(applied.Fields, path); steps != nil {
			applied.Fields = value.At[value.Map](Remove(applied.Fields, steps))
		}
	}
	return applied
}

func (f Field) isWithin(outer fieldpath.Path) bool {
	return len(f.Path) >= len(outer) && f.Path[:len(outer)].Equals(outer)
}

// isBookkeeping recognises what a deployer writes for itself, and what the migration removes on purpose.
func isBookkeeping(object manifest.Object, steps []string, manager string) bool {
	isArgos := manager == "" || slices.Contains(kube.ManagersOf(kube.ArgoManager), manager)
	if isArgos && slices.Contains(argoLabels(), strings.Join(steps, ".")) {
		return true
	}
	if len(steps) != 3 || steps[0] != "metadata" || steps[1] != "annotations" {
		return false
	}
	key := steps[2]
	text := object.Annotation(key)
	// A deployer wrote a manifest's annotation without a value as empty text.
	wasNull := text == "" && (manager == kube.KubectlManager || !Field{Manager: manager}.ByPerson())
	isRemoved := wasNull || text != "" && kube.MisleadsKustomize(key, text) || kube.StrippedByKustomize(key)
	return slices.Contains(trackingAnnotations(), key) || key == LastApplied || isRemoved
}

// argoLabels are those with which Argo CD tracks an object. They outlast the hand-over, since a selector may use them.
func argoLabels() []string {
	return []string{"metadata.labels.app.kubernetes.io/instance", "metadata.labels.argocd.argoproj.io/instance"}
}

// trackingAnnotations are those by which the agent and Argo CD know an object for theirs.
func trackingAnnotations() []string {
	return []string{OwningInventory, "argocd.argoproj.io/tracking-id", "argocd.argoproj.io/installation-id"}
}
