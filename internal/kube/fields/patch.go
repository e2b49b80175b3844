package fields

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Pointer gives steps as a JSON patch names them.
func Pointer(steps []string) string {
	var pointer strings.Builder
	for _, step := range steps {
		pointer.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(step))
	}
	return pointer.String()
}

// PatchCommand returns the kubectl command that sends a JSON patch.
func PatchCommand(id manifest.ID, operations value.List) []string {
	patch, _ := json.Marshal(operations) // What was decoded encodes.
	command := []string{"kubectl", "patch", strings.TrimSuffix(strings.ToLower(id.Kind)+"."+id.Group, "."), id.Name}
	if id.Namespace != "" {
		command = append(command, "--namespace="+id.Namespace)
	}
	return append(command, "--type=json", "--patch="+string(patch))
}

// Disown returns the command that ends a manager's share in a live object, or nil if it has none. That changes no field.
func Disown(live manifest.Object, manager string) []string {
	var operations value.List
	for i, entry := range slices.Backward(Entries(live)) {
		if at := "/metadata/managedFields/" + strconv.Itoa(i); value.At[string](entry, "manager") == manager {
			operations = append(operations, value.Map{"op": "test", "path": at + "/manager", "value": manager},
				value.Map{"op": "remove", "path": at})
		}
	}
	if len(operations) == 0 {
		return nil
	}
	// The server takes an empty list for no change, and a list of one empty entry for none.
	if len(operations) == 2*len(Entries(live)) {
		operations = append(operations, value.Map{"op": "add", "path": "/metadata/managedFields/-", "value": value.Map{}})
	}
	return PatchCommand(live.ID(), operations)
}

// Swap is a field that a manager still holds in the cluster, where Git has moved on to its alternative.
type Swap struct {
	Old Field
	// Operations take it out and put in what Git has beside it.
	Operations value.List
}

// Swaps finds those that the server's refusal of an object may be about.
func Swaps(live, desired manifest.Object, refusal string) []Swap {
	var swaps []Swap
	for _, entry := range Entries(live) {
		for leaf := range owned(entry).Leaves().All() {
			inGit, parent := follow(desired.Fields, leaf)
			path := leaf[:min(len(inGit)+1, len(leaf))].Copy()
			steps, val := Resolve(live.Fields, path)
			if len(inGit) == len(leaf) || steps == nil || path[len(path)-1].FieldName == nil || value.At[string](entry, "subresource") != "" ||
				slices.ContainsFunc(swaps, func(other Swap) bool { return other.Old.Path.Equals(path) }) {
				continue
			}
			old := Field{Path: path, Steps: steps, Manager: value.At[string](entry, "manager"), Live: val}
			if operations := swap(live, value.At[value.Map](parent), steps, refusal); operations != nil {
				swaps = append(swaps, Swap{old, operations})
			}
		}
	}
	return swaps
}

func swap(live manifest.Object, wanted value.Map, old []string, refusal string) value.List {
	above := old[:len(old)-1]
	// The server names either field, or the one above.
	isNamed := func(steps ...string) bool {
		return strings.Contains(refusal, Indexed(slices.Concat(above, steps))+": ")
	}
	operations, named := value.List{value.Map{"op": "remove", "path": Pointer(old)}}, isNamed(old[len(old)-1]) || isNamed()
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		now := value.Get(live.Fields, kube.Below(above, key)...)
		if _, isText := now.(string); now == nil || isText && now != wanted[key] {
			operations = append(operations, value.Map{"op": "add", "path": Pointer(kube.Below(above, key)), "value": wanted[key]})
			named = named || now == nil && isNamed(key)
		}
	}
	if !named || len(operations) == 1 {
		return nil
	}
	return operations
}

// Indexed writes steps as the server does, as in containers[0].image.
func Indexed(steps []string) string {
	var name strings.Builder
	for _, step := range steps {
		if _, err := strconv.Atoi(step); err == nil {
			name.WriteString("[" + step + "]")
		} else {
			name.WriteString("." + step)
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}
