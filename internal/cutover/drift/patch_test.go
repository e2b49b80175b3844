package drift

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func TestAListIsPatchedItemByItem(t *testing.T) {
	t.Parallel()
	env := func(names string) value.Map {
		var items value.List
		for name := range strings.FieldsSeq(names) {
			items = append(items, value.Map{"name": name})
		}
		return value.Map{"env": items}
	}
	for wanted, want := range map[string][]string{
		"a b c":     nil,
		"a b c d":   {"add /env/-"},
		"x a b y c": {"add /env/0", "add /env/3"},
		"a c":       {"remove /env/1"},
		"c":         {"remove /env/0", "remove /env/0"},
	} {
		aligned, operations := alignLists(env("a b c"), env(wanted))
		got := lists.Map(operations, func(operation value.Value) string {
			return value.At[string](operation, "op") + " " + value.At[string](operation, "path")
		})
		if !value.Equal(aligned, env(wanted)) || !slices.Equal(got, want) {
			t.Errorf("for %s: got %v by %q", wanted, aligned, got)
		}
	}
}
