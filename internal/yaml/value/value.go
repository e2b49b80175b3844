// Package value reads, compares and changes decoded YAML or JSON.
package value

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// Value is decoded YAML or JSON, as in a raw Kubernetes object: nil, bool,
// int64, float64, string, List or Map.
type Value = any

// Map is a decoded mapping.
type Map = map[string]Value

// List is a decoded sequence.
type List = []Value

// Get follows map keys and list indexes, and returns nil where the path ends early.
func Get(value Value, path ...string) Value {
	for _, step := range path {
		switch parent := value.(type) {
		case Map:
			value = parent[step]
		case List:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= len(parent) {
				return nil
			}
			value = parent[index]
		default:
			return nil
		}
	}
	return value
}

// At is Get for a value of a known type. Anything else reads as the zero value.
func At[T bool | int64 | string | List | Map](value Value, path ...string) T {
	typed, _ := Get(value, path...).(T)
	return typed
}

// With returns m with a value set at path. It copies what lies on the path and shares the rest.
func With(m Map, value Value, path ...string) Map {
	return with(m, value, path).(Map)
}

func with(parent, value Value, path []string) Value {
	if len(path) == 0 {
		return value
	}
	if list, ok := parent.(List); ok {
		if index, err := strconv.Atoi(path[0]); err == nil && index >= 0 && index < len(list) {
			list = slices.Clone(list)
			list[index] = with(list[index], value, path[1:])
			return list
		}
	}
	old, _ := parent.(Map)
	copied := make(Map, len(old)+1)
	maps.Copy(copied, old)
	copied[path[0]] = with(old[path[0]], value, path[1:])
	return copied
}

// Without returns m less the key at path, which leads through maps only, and less each map that this leaves empty.
func Without(m Map, path ...string) Map {
	child, present := m[path[0]]
	if !present {
		return m
	}
	if len(path) > 1 {
		inner, _ := child.(Map)
		if len(inner) == 0 {
			return m
		}
		inner = Without(inner, path[1:]...)
		if len(inner) > 0 {
			return With(m, inner, path[0])
		}
	}
	m = maps.Clone(m)
	delete(m, path[0])
	return m
}

// WithEachChild returns a copy of a map or a list with each child changed, and any other value as it is.
func WithEachChild(value Value, change func(Value) Value) Value {
	switch value := value.(type) {
	case Map:
		children := make(Map, len(value))
		for key, child := range value {
			children[key] = change(child)
		}
		return children
	case List:
		items := slices.Clone(value)
		for i, item := range value {
			items[i] = change(item)
		}
		return items
	default:
		return value
	}
}

// Equal compares two values, numbers by their size.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case Map:
		b, ok := b.(Map)
		return ok && maps.EqualFunc(a, b, Equal)
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case int64:
		return a == b || float64(a) == b
	case float64:
		whole, ok := b.(int64)
		return a == b || ok && a == float64(whole)
	default:
		return a == b
	}
}

// JSON encodes a value that was decoded, or built from plain parts. That cannot fail.
func JSON(value Value) string {
	text, _ := json.Marshal(value)
	return string(text)
}
