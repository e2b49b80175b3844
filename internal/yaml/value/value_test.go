package value_test

import (
	"slices"
	"strings"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func TestWithAndWithout(t *testing.T) {
	const text = "{a: {b: {c: 1}}, l: [{k: 1}], e: {}}"
	original := decode(t, text)
	for _, c := range []struct {
		got  value.Map
		want string
	}{
		{value.With(original, "x", "a", "d", "e"), "{a: {b: {c: 1}, d: {e: x}}, l: [{k: 1}], e: {}}"},
		{value.With(original, "x", "l", "0", "k"), "{a: {b: {c: 1}}, l: [{k: x}], e: {}}"},
		{value.Without(original, "a", "b", "c"), "{l: [{k: 1}], e: {}}"},
		{value.Without(original, "a", "b", "missing"), text},
		{value.Without(original, "e", "missing"), text},
		{original, text},
	} {
		if !value.Equal(c.got, decode(t, c.want)) {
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
		if got := value.Differences(a, b); !slices.Equal(got, strings.Fields(c.want)) || value.Equal(a, b) != (c.want == "") {
			t.Errorf("%s and %s differ in %q, want %q", c.a, c.b, got, c.want)
		}
	}
}

func decode(t *testing.T, text string) value.Map {
	t.Helper()
	decoded, _, err := yamledit.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return value.At[value.Map](decoded)
}
