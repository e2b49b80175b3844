package edit_test

import (
	"strings"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func TestFind(t *testing.T) {
	val, root, err := yamledit.Decode([]byte("\nk: old\nl:\n- a\n- m:\n    deep\nk: new\n"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]int{"": 2, "k": 7, "l 1 m": 5, "l 1 missing": 5, "l 2": 3, "l -1": 3, "k 0": 7} {
		steps := strings.Fields(path)
		if line, node := yamledit.Find(root, steps...); line != want || (node == nil) != (value.Get(val, steps...) == nil) {
			t.Errorf("%q: got line %d and %v, want line %d", path, line, node, want)
		}
	}
}
