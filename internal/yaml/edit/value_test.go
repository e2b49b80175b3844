package edit_test

import (
	"slices"
	"strings"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

func TestWithAndWithout(t *testing.T) {
	const text = "{a: {b: {c: 1}}, l: [{k: 1}], e: {}}"
	original := decode(t, text)
	for _, c := range []struct {
		got  yamledit.Map
		want string
	}{
		{yamledit.With(original, "x", "a", "d", "e"), "{a: {b: {c: 1}, d: {e: x}}, l: [{k: 1}], e: {}}"},
		{yamledit.With(original, "x", "l", "0", "k"), "{a: {b: {c: 1}}, l: [{k: x}], e: {}}"},
		{yamledit.Without(original, "a", "b", "c"), "{l: [{k: 1}], e: {}}"},
		{yamledit.Without(original, "a", "b", "missing"), text},
		{yamledit.Without(original, "e", "missing"), text},
		{original, text},
	} {
		if !yamledit.Equal(c.got, decode(t, c.want)) {
			t.Errorf("got %v, want %s", c.got, c.want)
		}
	}
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"{a: 1, b: [x]}", "{b: [x], a: 1.0}", ""},
		{"{a: 1}", "{a: '1'}", "a"},
		{"{a: null}", "{}", "a"},
		{"{a: {}}", "{a: []}", "a"},
		{"{m: {b: 1, a: 1}}", "{}", "m.a m.b"},
		{"{l: [{p: 1}, {p: 2}]}", "{l: [{p: 1}, {p: 3}]}", "l[1].p"},
		{"{l: [1]}", "{l: [1, 2]}", "l"},
	} {
		a, b := decode(t, c.a), decode(t, c.b)
		if got := yamledit.Differences(a, b); !slices.Equal(got, strings.Fields(c.want)) || yamledit.Equal(a, b) != (c.want == "") {
			t.Errorf("%s and %s differ in %q, want %q", c.a, c.b, got, c.want)
		}
	}
}

func TestFind(t *testing.T) {
	value, root, err := yamledit.Decode([]byte("\nk: old\nl:\n- a\n- m:\n    deep\nk: new\n"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]int{"": 2, "k": 7, "l 1 m": 5, "l 1 missing": 5, "l 2": 3, "l -1": 3, "k 0": 7} {
		steps := strings.Fields(path)
		if line, node := yamledit.Find(root, steps...); line != want || (node == nil) != (yamledit.Get(value, steps...) == nil) {
			t.Errorf("%q: got line %d and %v, want line %d", path, line, node, want)
		}
	}
}
