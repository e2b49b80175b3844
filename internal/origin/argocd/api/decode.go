// Package api has the fields of Argo CD's objects that a migration reads.
// Where an unread field could change what is deployed, it is kept among the Unknown ones, so that it can block.
package api

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-viper/mapstructure/v2"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// TypeError names a field whose value has another type than Argo CD takes.
type TypeError struct {
	// Field is as in helm.parameters[0].value, from the value that was decoded.
	Field string
	// WantsText is set when quotes would put it right.
	WantsText bool
}

func (e *TypeError) Error() string { return e.Field + " has a value of the wrong type" }

// Path returns the steps to the field.
func (e *TypeError) Path() []string {
	return strings.FieldsFunc(e.Field, func(r rune) bool { return strings.ContainsRune(".[]", r) })
}

// Decode reads a value into one of this package's types. With a *TypeError, it still reads the other fields.
func Decode[T any](val value.Value) (decoded T, err error) {
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result: &decoded, TagName: "key", MapFieldName: keyOf,
		// The API server drops a key in any other spelling.
		MatchName: func(key, field string) bool { return key == field },
	})
	if err == nil {
		err = decoder.Decode(val)
	}
	// The library's own words may quote a value.
	if failure, ok := errors.AsType[*mapstructure.DecodeError](err); ok {
		mismatch, ok := errors.AsType[*mapstructure.UnconvertibleTypeError](failure)
		err = &TypeError{failure.Name(), ok && mismatch.Expected.Kind() == reflect.String}
	}
	return decoded, err
}

// keyOf spells a Go field as its key, where it has no tag.
func keyOf(field string) string {
	first := min(1, len(field))
	return strings.ToLower(field[:first]) + field[first:]
}

// Unknown holds the keys that a type has no field for.
type Unknown map[string]value.Value

// Set lists those that say more than leaving them out would.
func (u Unknown) Set() []string {
	return lists.Reject(slices.Sorted(maps.Keys(u)), func(key string) bool { return IsZero(u[key]) })
}

// IsZero reports whether a field says no more than leaving it out would.
func IsZero(val value.Value) bool {
	switch val := val.(type) {
	case value.Map:
		return len(value.At[value.Map](val, "valuesObject")) == 0 &&
			lists.Every(slices.Collect(maps.Values(val)), IsZero)
	case value.List:
		return len(val) == 0
	default:
		return val == nil || val == "" || val == false
	}
}
