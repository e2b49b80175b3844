package manifest

import (
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// item is what should be an object, and where it stands in its document.
type item struct {
	value value.Value
	path  []string
}

// itemsOf treats whatever has a kind and items as a list, as kubectl does.
func itemsOf(val value.Value) (items []item, isList bool) {
	if val == nil {
		return nil, false
	}
	fields, kind := value.At[value.Map](val), value.At[string](val, "kind")
	members, hasItems := fields["items"]
	list, isSequence := members.(value.List)
	if kind == "" || !hasItems || !isSequence && members != nil {
		return []item{{value: val}}, false
	}
	for i, member := range list {
		if bare, ok := member.(value.Map); ok && bare["kind"] == nil && bare["apiVersion"] == nil {
			member = value.With(value.With(bare, fields["apiVersion"], "apiVersion"),
				strings.TrimSuffix(kind, "List"), "kind")
		}
		items = append(items, item{member, []string{"items", strconv.Itoa(i)}})
	}
	return items, true
}

// listOf returns a list that kustomize also flattens to items.
func listOf(list value.Map, items value.List) value.Map {
	if !strings.HasSuffix(value.At[string](list, "kind"), "List") {
		list = value.With(list, "List", "kind")
	}
	return value.With(list, items, "items")
}

// kustomizeFlattens reports whether kustomize gets these objects from a list.
// It has one way for a list that is alone in its file, and another for the rest.
func kustomizeFlattens(text []byte, objects []Object) (agrees bool) {
	defer func() { agrees = recover() == nil && agrees }()
	for _, file := range [][]byte{text, slices.Concat([]byte("\n---\n"), text)} {
		nodes, err := resource.NewFactory(nil).RNodesFromBytes(file)
		if err != nil || len(nodes) != len(objects) {
			return false
		}
		for i, node := range nodes {
			text, err := node.MarshalJSON()
			if read, _ := yamledit.DecodeJSON(text); err != nil || !value.Equal(read, objects[i].Fields) {
				return false
			}
		}
	}
	return true
}
