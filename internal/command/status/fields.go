package status

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	smdvalue "sigs.k8s.io/structured-merge-diff/v6/value"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const (
	owningInventory = "config.k8s.io/owning-inventory"
	lastApplied     = "kubectl.kubernetes.io/last-applied-configuration"
)

func managedFields(object manifest.Object) value.List {
	return value.At[value.List](object.Fields, "metadata", "managedFields")
}

func ownedFields(entry value.Value) (*fieldpath.Set, error) {
	text, err := json.Marshal(value.At[value.Map](entry, "fieldsV1"))
	owned := fieldpath.NewSet()
	return owned, errors.Join(err, owned.FromJSON(bytes.NewReader(text)))
}

// erasedField is one that only managers whom Flux overrides have set.
type erasedField struct {
	path    fieldpath.Path
	manager string
}

// liveFields finds the fields that finalizing erases. applied is the result of a dry run, in which Flux owns just what Git has.
func liveFields(ctx context.Context, client *kubeclient.Client, applied manifest.Object, former string) ([]report.LiveField, error) {
	erased, err := erasedFields(applied, former)
	if err != nil || len(erased) == 0 {
		return nil, err
	}
	restored, err := tryWithout(ctx, client, applied, erased)
	if err != nil {
		return nil, err
	}
	var fields []report.LiveField
	for _, field := range erased {
		// A field that comes back by itself is a default, which kubectl owns when it created the object.
		if _, now := resolve(applied.Fields, field.path); !value.Equal(now, valueAt(restored.Fields, field.path)) {
			fields = append(fields, report.LiveField{Field: strings.TrimPrefix(field.path.String(), "."), Manager: field.manager})
		}
	}
	return fields, nil
}

func erasedFields(applied manifest.Object, former string) ([]erasedField, error) {
	surviving, overridden := fieldpath.NewSet(), map[string]*fieldpath.Set{}
	for _, entry := range managedFields(applied) {
		owned, err := ownedFields(entry)
		if err != nil {
			return nil, err
		}
		manager := value.At[string](entry, "manager")
		isOverridden := strings.HasPrefix(manager, "kubectl") || manager == "before-first-apply" || manager == former
		if isOverridden && value.At[string](entry, "subresource") == "" {
			overridden[manager] = cmp.Or(overridden[manager], fieldpath.NewSet()).Union(owned)
		} else {
			surviving = surviving.Union(owned)
		}
	}
	var erased []erasedField
	for _, manager := range slices.Sorted(maps.Keys(overridden)) {
		for leaf := range overridden[manager].Leaves().All() {
			path := outermostErased(leaf, surviving)
			steps, _ := resolve(applied.Fields, path)
			if steps != nil && !isBookkeeping(applied, steps, manager) && !slices.ContainsFunc(erased, func(d erasedField) bool {
				return d.path.Equals(path)
			}) {
				erased = append(erased, erasedField{path.Copy(), manager})
			}
		}
	}
	return erased, nil
}

// outermostErased widens a field to its list item, if nothing of that survives. It returns nil if the field itself does.
func outermostErased(leaf fieldpath.Path, surviving *fieldpath.Set) fieldpath.Path {
	for i, step := range leaf {
		below := surviving.WithPrefix(step)
		survives := surviving.Members.Has(step) || !below.Empty()
		if !survives && (step.FieldName == nil || i == len(leaf)-1) {
			return leaf[:i+1]
		}
		surviving = below
	}
	return nil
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
	return key == owningInventory || key == lastApplied || text == "" || kube.MisleadsKustomize(key, text) || kube.StrippedByKustomize(key)
}

// argoMarks are the fields with which Argo CD tracks an object. They are never in a pod's template.
func argoMarks() []string {
	return []string{
		"metadata.labels.app.kubernetes.io/instance", "metadata.labels.argocd.argoproj.io/instance",
		"metadata.annotations.argocd.argoproj.io/tracking-id", "metadata.annotations.argocd.argoproj.io/installation-id",
	}
}

// resolve turns a managed field's path into keys and indexes, and returns its value. The steps are nil if the object lacks it.
func resolve(fields value.Value, path fieldpath.Path) (steps []string, found value.Value) {
	found = fields
	for _, element := range path {
		var step string
		if element.FieldName != nil {
			step = *element.FieldName
		} else {
			step = strconv.Itoa(slices.IndexFunc(value.At[value.List](found), func(item value.Value) bool { return isItem(item, element) }))
		}
		steps, found = append(steps, step), value.Get(found, step)
		if found == nil {
			return nil, nil
		}
	}
	return steps, found
}

func valueAt(fields value.Value, path fieldpath.Path) value.Value {
	_, found := resolve(fields, path)
	return found
}

func isItem(item value.Value, element fieldpath.PathElement) bool {
	if element.Key == nil {
		return element.Value != nil && smdvalue.Equals(*element.Value, smdvalue.NewValueInterface(item))
	}
	return !slices.ContainsFunc(*element.Key, func(key smdvalue.Field) bool {
		return !smdvalue.Equals(key.Value, smdvalue.NewValueInterface(value.Get(item, key.Name)))
	})
}

// tryWithout returns the object as the API server would store it without these fields, or no fields if it would refuse.
func tryWithout(ctx context.Context, client *kubeclient.Client, applied manifest.Object, erased []erasedField) (manifest.Object, error) {
	rest := value.Value(applied.Fields)
	for _, field := range erased {
		if steps, _ := resolve(rest, field.path); steps != nil {
			rest = remove(rest, steps)
		}
	}
	var operations value.List
	for _, key := range slices.Sorted(maps.Keys(applied.Fields)) {
		// "add" also replaces, and null leaves a field unset.
		operations = append(operations, value.Map{
			"op": "add", "path": "/" + key, "value": value.Get(remove(rest, []string{"metadata", "resourceVersion"}), key),
		})
	}
	restored, err := client.TryJSONPatch(ctx, applied, operations)
	if _, refused := errors.AsType[*kubeclient.Rejection](err); refused {
		return manifest.Object{}, nil
	}
	return restored, err
}

func remove(parent value.Value, steps []string) value.Value {
	if len(steps) > 1 {
		return value.Get(value.With(value.Map{"": parent}, remove(value.Get(parent, steps[0]), steps[1:]), "", steps[0]), "")
	}
	if list, isList := parent.(value.List); isList {
		index, _ := strconv.Atoi(steps[0]) // resolve made it.
		return slices.Delete(slices.Clone(list), index, index+1)
	}
	return value.Without(value.At[value.Map](parent), steps[0])
}
