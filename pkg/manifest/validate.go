package manifest

import (
	"maps"
	"slices"
	"strings"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// validate says why the agent would not take value for an object, and which field is at fault.
func validate(value yamledit.Value) (field []string, reason string) {
	fields, ok := value.(yamledit.Map)
	if !ok {
		return nil, "it is not a mapping with apiVersion and kind"
	}
	for _, path := range [][]string{{"kind"}, {"apiVersion"}, {"metadata", "name"}} {
		if required := yamledit.Get(fields, path...); required == nil || required == "" {
			return path, "it has no " + strings.Join(path, ".")
		} else if !isTextOrNull(required) {
			return notText(path...)
		}
	}
	if strings.Count(yamledit.At[string](fields, "apiVersion"), "/") > 1 {
		return []string{"apiVersion"}, "apiVersion is not of the form group/version"
	}
	if fields["items"] != nil {
		return []string{"items"}, "items is not a list"
	}
	metadata := yamledit.At[yamledit.Map](fields, "metadata")
	if !isTextOrNull(metadata["namespace"]) {
		return notText("metadata", "namespace")
	}
	for _, field := range []string{"labels", "annotations"} {
		values, isMap := metadata[field].(yamledit.Map)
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

func isTextOrNull(value yamledit.Value) bool {
	_, isText := value.(string)
	return isText || value == nil
}

func notText(path ...string) (field []string, reason string) {
	return path, strings.Join(path, ".") + " is not a string and needs quotes"
}
