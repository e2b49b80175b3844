package edit_test

import (
	"errors"
	"strings"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func decode(t testing.TB, text string) value.Map {
	t.Helper()
	val, _, err := yamledit.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return value.At[value.Map](val)
}

// Each case asks for the value that its wanted text has, in both line ends.
func TestConform(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"change a scalar", "é: 'ü' # stays\nb: &b 1\n", "é: \"ö\" # stays\nb: &b 2\n"},
		{"append", "l:\n- a # stays\n\n# about m\nm: 1\n", "l:\n- a # stays\n- b\n\n# about m\nm: 1\n"},
		{"append to an indented list", "l:\n    - a", "l:\n    - a\n    - k: v\n      m: 1"},
		{"append to an anchored list", "l: &l\n  - a\n", "l: &l\n  - a\n  - b\n"},
		{"append in flow", "l: [a, [b]] # stays\n", "l: [a, [b], c, {k: v}] # stays\n"},
		{"append before a last comma", "l: [\n  a,\n]\n", "l: [\n  a,\n  b,\n]\n"},
		{"append to an empty list", "l: [] # stays\n", "l: # stays\n  - a\n"},
		{"append in JSON", "{\"l\": [\n\t{}\n]}", "{\"l\": [\n\t{},\n\t\"b\"\n]}"},
		{"remove an item", "l:\n- a\n- b # goes\n# about c\n- c\n", "l:\n- a\n# about c\n- c\n"},
		{"remove an item below its dash", "l:\n-\n  k: 1\n-\n  k: 2\n", "l:\n-\n  k: 2\n"},
		{"remove from an anchored list", "l: &l\n- a\n# about b\n- b\n", "l: &l\n# about b\n- b\n"},
		{"remove items in flow", "l: [a, 'b', c, \"d\", e]\n", "l: ['b', c]\n"},
		{"remove every item", "l:\n- a\nm: 1\n", "l: []\nm: 1\n"},
		{"remove one item and edit another", "l:\n- name: a\n- name: b # stays\n", "l:\n- name: b # stays\n  k: v\n"},
		{"remove the key at a dash", "l:\n- a: 1\n  b: 2 # stays\n", "l:\n- b: 2 # stays\n"},
		{"remove two keys at a dash", "l:\n- a: 1\n  b: 2\n  c: 3\n", "l:\n-\n  c: 3\n"},
		{"swap a key in flow", "m: {a: 1, b: 2}\n", "m: {a: 1, c: 3}\n"},
		{"change a block scalar", "a: >- # stays\n  one\n  two\nb: 1\n", "a: three # stays\nb: 1\n"},
		{"override a merged key", "a: &a {k: 1}\nb:\n  <<: *a\n", "a: &a {k: 1}\nb:\n  <<: *a\n  k: 2\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			in, want := strings.ReplaceAll(c.in, "\n", newline), strings.ReplaceAll(c.want, "\n", newline)
			if got, err := yamledit.Conform([]byte(in), decode(t, want)); err != nil || string(got) != want {
				t.Errorf("%s:\n got %q (error: %v)\nwant %q", c.name, got, err, want)
			}
		}
	}
}

func TestConformKeepsALiteralAsWritten(t *testing.T) {
	literal := yamledit.Literal("z: 1 # why\npatch: |\n  text\n")
	const item = "- z: 1 # why\n    patch: |\n      text\n"
	for in, want := range map[string]string{
		"a: 1\n":         "a: 1\nl:\n  " + item,
		"l:\n  - k: v\n": "l:\n  - k: v\n  " + item,
		"l: [k]\n":       "l:\n  - k\n  " + item,
	} {
		old := decode(t, in)
		got, err := yamledit.Conform([]byte(in), value.With(old, append(value.At[value.List](old, "l"), literal), "l"))
		if err != nil || string(got) != want {
			t.Errorf("got  %q (error: %v)\nwant %q", got, err, want)
		}
	}
}

func TestConformRefusesUnsafeEdits(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"an alias would follow", "a: &a 1\nb: *a\n", "{a: 2, b: 1}"},
		{"a comment would be lost", "m: {a: 1, # why\n  b: 2}\n", "m: {a: 1}"},
		{"no document", "# empty\n", "a: 1"},
		{"not YAML", "a: [\n", "a: 1"},
	} {
		if got, err := yamledit.Conform([]byte(c.in), decode(t, c.want)); !errors.Is(err, yamledit.ErrNoSafeEdit) {
			t.Errorf("%s: got %q (error: %v)", c.name, got, err)
		}
	}
}

func TestEditLeavesTheAgentsDialectAlone(t *testing.T) {
	const rest = "on: yes\n5: 2024-01-02\n"
	if got, err := yamledit.Edit([]byte(rest+"a: 1\n"), decode(t, rest)); err != nil || string(got) != rest {
		t.Errorf("got %q (error: %v)", got, err)
	}
}
