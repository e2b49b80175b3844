package write

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Patch returns an item for a list of patches.
func Patch(target value.Map, patch value.Value) (value.Map, error) {
	text, err := yamledit.Encode(patch)
	var trimmed value.Value
	if yaml.Unmarshal(bytes.TrimSpace(text), &trimmed) == nil && !value.Equal(trimmed, patch) {
		text = append(text, "# kustomize trims a patch, so this comment keeps the line end above\n"...)
	}
	return value.Map{"target": target, "patch": string(text)}, err
}

var generatorHash = regexp.MustCompile(`-[2456789bcdfghkmt]{10}$`)

// Target selects one object as it is written. ambiguous says that another has the same kind and name.
func Target(id manifest.ID, ambiguous bool) value.Map {
	// Each field is a regular expression.
	selector := value.Map{"kind": regexp.QuoteMeta(id.Kind), "name": regexp.QuoteMeta(id.Name)}
	if id.Kind == "ConfigMap" || id.Kind == "Secret" {
		// A generator's hash is added only after the patches.
		selector["name"] = generatorHash.ReplaceAllString(regexp.QuoteMeta(id.Name), "($0)?")
	}
	if ambiguous {
		// kustomize takes an object without a namespace to be in "default", unless it knows it for cluster-scoped.
		selector["group"] = cmp.Or(regexp.QuoteMeta(id.Group), "^$")
		selector["namespace"] = cmp.Or(id.Namespace, "default|_non_namespaceable_")
	}
	return selector
}

// Operations returns the JSON patch that makes these differences between two objects.
func Operations(from, to value.Map, differences []value.Difference) value.List {
	var operations value.List
	for _, d := range differences {
		operations = append(operations, operation(from, to, d.Path))
	}
	return slices.CompactFunc(operations, value.Equal)
}

func operation(from, to value.Map, path []string) value.Map {
	// A field in a map that one side lacks comes or goes with that map.
	for len(path) > 1 && !isAnnotation(path) &&
		(value.Get(from, path[:len(path)-1]...) == nil || value.Get(to, path[:len(path)-1]...) == nil) {
		path = path[:len(path)-1]
	}
	pointer := fields.Pointer(path)
	switch {
	case !exists(to, path):
		return value.Map{"op": "remove", "path": pointer}
	case exists(from, path):
		return value.Map{"op": "replace", "path": pointer, "value": value.Get(to, path...)}
	default:
		return value.Map{"op": "add", "path": pointer, "value": value.Get(to, path...)}
	}
}

// isAnnotation picks out a map that is always there to add to, since kustomize keeps notes of its own in it.
func isAnnotation(path []string) bool {
	return len(path) == 3 && path[0] == "metadata" && path[1] == "annotations"
}

func exists(object value.Map, path []string) bool {
	_, inMap := value.At[value.Map](object, path[:len(path)-1]...)[path[len(path)-1]]
	return inMap || value.Get(object, path...) != nil
}
