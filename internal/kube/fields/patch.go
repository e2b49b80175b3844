package fields

import (
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/runbook"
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

// StepsOf is the reverse of Pointer.
func StepsOf(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		steps[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
	}
	return steps
}

// Disown returns the command that ends a manager's share in a live object, or nil if it has none.
// That changes no field.
func Disown(live manifest.Object, manager string) runbook.Command {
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
		operations = append(operations,
			value.Map{"op": "add", "path": "/metadata/managedFields/-", "value": value.Map{}})
	}
	return runbook.JSONPatch(live.ID(), operations)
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
