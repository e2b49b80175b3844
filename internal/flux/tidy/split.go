package tidy

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// split divides copies of a value into what they all have, and what each adds to that as a strategic merge patch.
// A nil part is nothing. schema is kustomize's for the place, or nil.
func split(copies []value.Value, schema *openapi.ResourceSchema) (shared value.Value, own []value.Value) {
	if !slices.ContainsFunc(copies, func(other value.Value) bool { return !value.Equal(other, copies[0]) }) {
		return copies[0], make([]value.Value, len(copies))
	}
	if !slices.ContainsFunc(copies, func(other value.Value) bool { return len(value.At[value.Map](other)) == 0 }) {
		return splitMaps(copies, schema)
	}
	if key := mergeKey(copies, schema); key != nil {
		return splitLists(copies, key, schema.Elements())
	}
	return nil, copies
}

func splitMaps(copies []value.Value, schema *openapi.ResourceSchema) (shared value.Value, own []value.Value) {
	own = make([]value.Value, len(copies))
	keys := sets.Set[string]{}
	for _, fields := range copies {
		for key := range value.At[value.Map](fields) {
			keys.Insert(key)
		}
	}
	put := func(into *value.Value, key string, val value.Value) {
		if *into == nil {
			*into = value.Map{}
		}
		value.At[value.Map](*into)[key] = val
	}
	for key := range keys {
		children, isEverywhere := make([]value.Value, len(copies)), true
		for i, fields := range copies {
			child, has := value.At[value.Map](fields)[key]
			children[i], isEverywhere = child, isEverywhere && has
		}
		var below *openapi.ResourceSchema
		if schema != nil {
			below = schema.Field(key)
		}
		common, rest := split(children, below)
		if common != nil ||
			isEverywhere && !slices.ContainsFunc(rest, func(part value.Value) bool { return part != nil }) {
			put(&shared, key, common)
		}
		for i, part := range rest {
			if part != nil {
				put(&own[i], key, part)
			}
		}
	}
	return shared, own
}

// itemKey are the fields that identify an item of a list, such as a container's name.
type itemKey []string

func (k itemKey) stub(item value.Value) value.Map {
	stub := value.Map{}
	for _, field := range k {
		if val := value.Get(item, field); val != nil {
			stub[field] = val
		}
	}
	return stub
}

func (k itemKey) index(list, item value.Value) int {
	return slices.IndexFunc(value.At[value.List](list), func(other value.Value) bool {
		return value.Equal(value.Get(other, k[0]), value.Get(item, k[0]))
	})
}

// mergeKey returns how kustomize tells the items of these lists apart, or nil if a patch must replace them whole.
func mergeKey(lists []value.Value, schema *openapi.ResourceSchema) itemKey {
	if schema == nil {
		return nil
	}
	strategy, fields := schema.PatchStrategyAndKeyList()
	key := itemKey(fields)
	if !strings.Contains(strategy, "merge") || len(key) == 0 {
		return nil
	}
	for _, list := range lists {
		items := value.At[value.List](list)
		for i, item := range items {
			if value.Get(item, key[0]) == nil || key.index(list, item) != i {
				return nil
			}
		}
		if len(items) == 0 {
			return nil
		}
	}
	return key
}

func splitLists(
	copies []value.Value, key itemKey, schema *openapi.ResourceSchema,
) (shared value.Value, own []value.Value) {
	var common value.List
	rests := make([]value.List, len(copies))
	for i, list := range copies {
		rests[i] = slices.Clone(value.At[value.List](list))
	}
	for _, first := range value.At[value.List](copies[0]) {
		var twins []value.Value
		for _, list := range copies {
			if at := key.index(list, first); at >= 0 {
				twins = append(twins, value.At[value.List](list)[at])
			}
		}
		if len(twins) < len(copies) {
			continue
		}
		item, parts := split(twins, schema)
		if parts[0] != nil && value.Equal(item, key.stub(first)) {
			continue
		}
		common = append(common, item)
		for i, part := range parts {
			if part != nil {
				maps.Copy(value.At[value.Map](part), key.stub(twins[i]))
			}
			rests[i][key.index(copies[i], first)] = part
		}
	}
	for i, rest := range rests {
		own = append(own, inOrder(rest, value.At[value.List](copies[i]), common, key))
	}
	if len(common) == 0 {
		return nil, own
	}
	return common, own
}

// inOrder completes a patch for a list.
// kustomize puts a patch's items first, so those before the last one are named too.
func inOrder(rest, wanted, base value.List, key itemKey) value.Value {
	for next := len(base); len(rest) > 0 && rest[len(rest)-1] == nil; rest = rest[:len(rest)-1] {
		at := key.index(base, wanted[len(rest)-1])
		if at > next {
			break
		}
		next = at
	}
	if len(rest) == 0 {
		return nil
	}
	for i, item := range rest {
		if item == nil {
			rest[i] = key.stub(wanted[i])
		}
	}
	return rest
}
