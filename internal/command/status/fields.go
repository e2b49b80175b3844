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
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const (
	owningInventory = "config.k8s.io/owning-inventory"
	lastApplied     = "kubectl.kubernetes.io/last-applied-configuration"
)

func managedFields(object manifest.Object) yamledit.List {
	return yamledit.At[yamledit.List](object.Fields, "metadata", "managedFields")
}

func ownedFields(entry yamledit.Value) (*fieldpath.Set, error) {
	text, err := json.Marshal(yamledit.At[yamledit.Map](entry, "fieldsV1"))
	owned := fieldpath.NewSet()
	return owned, errors.Join(err, owned.FromJSON(bytes.NewReader(text)))
}

// doomedField is one that only managers whom Flux overrides have set.
type doomedField struct {
	path    fieldpath.Path
	manager string
}

// liveFields finds the fields that finalizing erases. applied is the result of a dry run, in which Flux owns just what Git has.
func liveFields(ctx context.Context, client *kubeclient.Client, applied manifest.Object, former string) ([]report.LiveField, error) {
	doomed, err := doomedFields(applied, former)
	if err != nil || len(doomed) == 0 {
		return nil, err
	}
	restored, err := tryWithout(ctx, client, applied, doomed)
	if err != nil {
		return nil, err
	}
	var fields []report.LiveField
	for _, field := range doomed {
		// A field that comes back by itself is a default, which kubectl owns when it created the object.
		if _, now := resolve(applied.Fields, field.path); !yamledit.Equal(now, valueAt(restored.Fields, field.path)) {
			fields = append(fields, report.LiveField{Field: strings.TrimPrefix(field.path.String(), "."), Manager: field.manager})
		}
	}
	return fields, nil
}

func doomedFields(applied manifest.Object, former string) ([]doomedField, error) {
	surviving, overridden := fieldpath.NewSet(), map[string]*fieldpath.Set{}
	for _, entry := range managedFields(applied) {
		owned, err := ownedFields(entry)
		if err != nil {
			return nil, err
		}
		manager := yamledit.At[string](entry, "manager")
		isOverridden := strings.HasPrefix(manager, "kubectl") || manager == "before-first-apply" || manager == former
		if isOverridden && yamledit.At[string](entry, "subresource") == "" {
			overridden[manager] = cmp.Or(overridden[manager], fieldpath.NewSet()).Union(owned)
		} else {
			surviving = surviving.Union(owned)
		}
	}
	var doomed []doomedField
	for _, manager := range slices.Sorted(maps.Keys(overridden)) {
		for leaf := range overridden[manager].Leaves().All() {
			path := outermostDoomed(leaf, surviving)
			steps, _ := resolve(applied.Fields, path)
			if steps != nil && !isBookkeeping(applied, steps, manager) && !slices.ContainsFunc(doomed, func(d doomedField) bool { return d.path.Equals(path) }) {
				doomed = append(doomed, doomedField{path.Copy(), manager})
			}
		}
	}
	return doomed, nil
}

// outermostDoomed widens a field to its list item, if nothing of that survives. It returns nil if the field itself does.
func outermostDoomed(leaf fieldpath.Path, surviving *fieldpath.Set) fieldpath.Path {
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
func resolve(fields yamledit.Value, path fieldpath.Path) (steps []string, found yamledit.Value) {
	found = fields
	for _, element := range path {
		var step string
		if element.FieldName != nil {
			step = *element.FieldName
		} else {
			step = strconv.Itoa(slices.IndexFunc(yamledit.At[yamledit.List](found), func(item yamledit.Value) bool { return isItem(item, element) }))
		}
		if steps, found = append(steps, step), yamledit.Get(found, step); found == nil {
			return nil, nil
		}
	}
	return steps, found
}

func valueAt(fields yamledit.Value, path fieldpath.Path) yamledit.Value {
	_, found := resolve(fields, path)
	return found
}

func isItem(item yamledit.Value, element fieldpath.PathElement) bool {
	if element.Key == nil {
		return element.Value != nil && value.Equals(*element.Value, value.NewValueInterface(item))
	}
	return !slices.ContainsFunc(*element.Key, func(key value.Field) bool {
		return !value.Equals(key.Value, value.NewValueInterface(yamledit.Get(item, key.Name)))
	})
}

// tryWithout returns the object as the API server would store it without these fields, or no fields if it would refuse.
func tryWithout(ctx context.Context, client *kubeclient.Client, applied manifest.Object, doomed []doomedField) (manifest.Object, error) {
	rest := yamledit.Value(applied.Fields)
	for _, field := range doomed {
		if steps, _ := resolve(rest, field.path); steps != nil {
			rest = remove(rest, steps)
		}
	}
	var operations yamledit.List
	for _, key := range slices.Sorted(maps.Keys(applied.Fields)) {
		// "add" also replaces, and null leaves a field unset.
		operations = append(operations, yamledit.Map{"op": "add", "path": "/" + key, "value": yamledit.Get(remove(rest, []string{"metadata", "resourceVersion"}), key)})
	}
	restored, err := client.TryJSONPatch(ctx, applied, operations)
	if _, refused := errors.AsType[*kubeclient.Rejection](err); refused {
		return manifest.Object{}, nil
	}
	return restored, err
}

func remove(parent yamledit.Value, steps []string) yamledit.Value {
	if len(steps) > 1 {
		return yamledit.Get(yamledit.With(yamledit.Map{"": parent}, remove(yamledit.Get(parent, steps[0]), steps[1:]), "", steps[0]), "")
	}
	if list, isList := parent.(yamledit.List); isList {
		index, _ := strconv.Atoi(steps[0]) // resolve made it.
		return slices.Delete(slices.Clone(list), index, index+1)
	}
	return yamledit.Without(yamledit.At[yamledit.Map](parent), steps[0])
}
