package fields

import (
	"slices"
	"strconv"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	smdvalue "sigs.k8s.io/structured-merge-diff/v6/value"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Resolve turns a managed field's path into keys and indexes, and returns its value.
// The steps are nil if the object lacks it.
func Resolve(object value.Value, path fieldpath.Path) (steps []string, found value.Value) {
	steps, found = follow(object, path)
	if len(steps) < len(path) {
		return nil, nil
	}
	return steps, found
}

// follow goes as far along a path as the object has it.
func follow(found value.Value, path fieldpath.Path) ([]string, value.Value) {
	var steps []string
	for _, element := range path {
		step := stepFor(found, element)
		if value.Get(found, step) == nil {
			break
		}
		steps = append(steps, step)
		found = value.Get(found, step)
	}
	return steps, found
}

// upToMissing cuts a path after the first step that the object lacks. It also returns the steps that the object has.
func upToMissing(object value.Value, path fieldpath.Path) (fieldpath.Path, []string) {
	steps, _ := follow(object, path)
	return path[:min(len(steps)+1, len(path))].Copy(), steps
}

func stepFor(parent value.Value, element fieldpath.PathElement) string {
	if element.FieldName != nil {
		return *element.FieldName
	}
	return strconv.Itoa(slices.IndexFunc(value.At[value.List](parent), func(item value.Value) bool {
		return isItem(item, element)
	}))
}

// ValueAt returns nil if the object lacks the field.
func ValueAt(object value.Value, path fieldpath.Path) value.Value {
	_, found := Resolve(object, path)
	return found
}

func isItem(item value.Value, element fieldpath.PathElement) bool {
	if element.Key == nil {
		return element.Value != nil && smdvalue.Equals(*element.Value, smdvalue.NewValueInterface(item))
	}
	return !slices.ContainsFunc(*element.Key, func(key smdvalue.Field) bool {
		own := value.Get(item, key.Name)
		if own == nil && key.Name == "protocol" {
			own = "TCP" // The one key of Kubernetes' own lists that a manifest may leave out.
		}
		return !smdvalue.Equals(key.Value, smdvalue.NewValueInterface(own))
	})
}

// Remove returns a copy without the key or item at steps.
func Remove(parent value.Value, steps []string) value.Value {
	if len(steps) > 1 {
		return replace(parent, steps[0], Remove(value.Get(parent, steps[0]), steps[1:]))
	}
	if list, isList := parent.(value.List); isList {
		index, _ := strconv.Atoi(steps[0]) // Resolve made it.
		return slices.Delete(slices.Clone(list), index, index+1)
	}
	return value.Without(value.At[value.Map](parent), steps[0])
}

func replace(parent value.Value, step string, child value.Value) value.Value {
	return value.With(value.Map{"": parent}, child, "", step)[""]
}

// WithLiveValues returns a copy of an object with some fields as the cluster has them.
func WithLiveValues(object, live manifest.Object, taken []Field) manifest.Object {
	for _, f := range taken {
		object.Fields = value.At[value.Map](Put(object.Fields, live.Fields, f.Path, f.Live))
	}
	return object
}

// Put returns a copy of a manifest with a value at a path, or without that field if the value is nil.
// A new item goes where the live list has it, since another order restarts pods.
func Put(written, live value.Value, path fieldpath.Path, val value.Value) value.Value {
	if len(path) == 0 {
		return val
	}
	step, liveStep := stepFor(written, path[0]), stepFor(live, path[0])
	child := value.Get(written, step)
	switch {
	case val == nil && child == nil:
		return written
	case val == nil && len(path) == 1:
		return Remove(written, []string{step})
	case child != nil || path[0].FieldName != nil:
		return replace(written, step, Put(child, value.Get(live, liveStep), path[1:], val))
	}
	item := value.Map{}
	if path[0].Key != nil {
		for _, key := range *path[0].Key {
			item[key.Name] = key.Value.Unstructured()
		}
	}
	list := slices.Clone(value.At[value.List](written))
	return slices.Insert(list, placeAmong(list, value.At[value.List](live), path[0]),
		Put(item, value.Get(live, liveStep), path[1:], val))
}

// placeAmong returns the index after the last of the written items that come before an element in the live list.
func placeAmong(written, live value.List, element fieldpath.PathElement) int {
	place := 0
	for _, earlier := range live {
		if isItem(earlier, element) {
			break
		}
		place = max(place, 1+slices.IndexFunc(written, func(item value.Value) bool {
			return isItem(item, like(element, earlier))
		}))
	}
	return place
}

// like returns the element of the same sort that names another item of the list.
func like(element fieldpath.PathElement, item value.Value) fieldpath.PathElement {
	if element.Key == nil {
		return fieldpath.PathElement{Value: new(smdvalue.NewValueInterface(item))}
	}
	var keys smdvalue.FieldList
	for _, key := range *element.Key {
		keys = append(keys,
			smdvalue.Field{Name: key.Name, Value: smdvalue.NewValueInterface(value.Get(item, key.Name))})
	}
	return fieldpath.PathElement{Key: &keys}
}
