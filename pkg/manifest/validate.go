package manifest

import (
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// validate says why the agent would not take value for an object, and which field is at fault.
func validate(val value.Value) (field []string, reason string) {
	fields, ok := val.(value.Map)
	if !ok {
		return nil, "it is not a mapping with apiVersion and kind"
	}
	if _, isList := fields["items"].(value.List); isList && fields["kind"] != nil {
		return []string{"items"}, "it is a List inside a List"
	}
	for _, path := range [][]string{{"kind"}, {"apiVersion"}, {"metadata", "name"}} {
		if required := value.Get(fields, path...); required == nil || required == "" {
			return path, "it has no " + strings.Join(path, ".")
		} else if !isTextOrNull(required) {
			return notText(path...)
		}
	}
	if strings.Count(value.At[string](fields, "apiVersion"), "/") > 1 {
		return []string{"apiVersion"}, "apiVersion is not of the form group/version"
	}
	if fields["items"] != nil {
		return []string{"items"}, "items is not a list"
	}
	metadata := value.At[value.Map](fields, "metadata")
	if !isTextOrNull(metadata["namespace"]) {
		return notText("metadata", "namespace")
	}
	for _, field := range []string{"labels", "annotations"} {
		values, isMap := metadata[field].(value.Map)
		if !isMap && metadata[field] != nil {
			return []string{"metadata", field}, "metadata." + field + " is not a mapping"
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if !isTextOrNull(values[key]) {
				return notText("metadata", field, key)
			}
		}
	}
	return nil, ""
}

func isTextOrNull(val value.Value) bool {
	_, isText := val.(string)
	return isText || val == nil
}

func notText(path ...string) (field []string, reason string) {
	return path, strings.Join(path, ".") + " is not a string and needs quotes"
}
