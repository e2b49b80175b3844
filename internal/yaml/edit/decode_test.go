package edit_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func TestDecodeReadsAsTheAgent(t *testing.T) {
	for _, c := range []struct {
		text        string
		want        value.Value
		unambiguous bool
	}{
		{"k: text", "text", true},
		{"\uFEFFk: é\r\n", "é", true},
		{"k: 0755", int64(493), true},
		{"k: 1.10", 1.1, true},
		{"k: 9007199254740993", int64(9007199254740993), true},
		{"k:", nil, true},
		{"a: &a x\nk: *a", "x", true},
		{"k: a\n'<<': b", "a", false},
		{"k: no", false, false},
		{"k: 2024-01-02", "2024-01-02", false},
		{"k: 1\nk: 2", int64(2), false},
		{"k: old\n<<: {k: new}", "new", false},
		{"k: |\n  text", "text\n", false},
	} {
		val, root, err := yamledit.Decode([]byte(c.text))
		got, unambiguous := value.Get(val, "k"), yamledit.Unambiguous([]byte(c.text), val, root)
		if err != nil || got != c.want || unambiguous != c.unambiguous {
			t.Errorf("%q: got %#v, %t (error: %v); want %#v, %t", c.text, got, unambiguous, err, c.want, c.unambiguous)
		}
	}
}

func TestErrorsNameTheLineAndQuoteNothing(t *testing.T) {
	for third, want := range map[string]string{
		" c: hunter2":         "line 3: this line does not fit the indentation",
		"- hunter2":           "line 3: this line does not fit the indentation",
		"c: hunter2: x":       "line 3: a key is wrongly indented",
		"hunter2":             "line 3: could not find expected ':'",
		"\tc: hunter2":        "line 3: found a tab character",
		"c: @hunter2":         `line 3: a line is indented with a tab, or a value that starts with "@"`,
		"c: 'hunter2":         "line 3: a quote is not closed",
		"c: *hunter2":         `line 3: a value that starts with "*"`,
		"c: {{ hunter2 }}":    "line 3: a key is not text",
		"~: hunter2":          "line 3: a key is not text",
		"c: !!int hunter2":    "line 3: a value does not fit its",
		"c:\u00a0hunter2":     "line 3: could not find expected ':'; a no-break space",
		"c: .inf":             "line 3: a number is infinite",
		"c: hunter2 \xe9":     "line 3: it is not saved as UTF-8",
		"c: hunter2\x1b":      "line 3: control characters are not allowed",
		"c: [\n'hunter2' 'x'": "line 4: did not find expected ',' or ']'",
	} {
		_, _, err := yamledit.Decode([]byte("a:\n  b: 1\n" + third + "\nd: 1\ne: 2\n"))
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q:\n got %v\nwant %s", third, err, want)
		}
	}
}

func pastLimits() map[string]string {
	nest := func(levels int, inner string) string {
		return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
	}
	var bomb strings.Builder
	bomb.WriteString("a0: &a0 [x]\n")
	for i := range 30 {
		fmt.Fprintf(&bomb, "a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return map[string]string{
		"alias bomb":           bomb.String(),
		"long text, aliased":   "a: &a " + strings.Repeat("x", 100<<10) + "\nb: [" + strings.Repeat("*a,", 100) + "]",
		"alias to itself":      "a: &a [*a]",
		"deep":                 nest(201, "x"),
		"deep through aliases": "a: &a " + nest(150, "x") + "\nb: " + nest(150, "*a"),
		"deep for the parser":  nest(20_000, "x"),
	}
}

func TestLimits(t *testing.T) {
	for name, text := range pastLimits() {
		if _, _, err := yamledit.Decode([]byte(text)); !errors.Is(err, yamledit.ErrLimit) {
			t.Errorf("%s: error is %v", name, err)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, text := range pastLimits() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := yamledit.Decode([]byte(text)); err == nil {
					b.Fatal("it was accepted")
				}
			}
		})
	}
}

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"":                           {"1 false "},
		"---\na\n--- # note\r\nb":    {"1 false ---\na\n", "4 false b"},
		"a: |\n  ---\n---\n":         {"1 false a: |\n  ---\n", "4 false "},
		"{}\n\n{} {}":                {"1 true {}\n\n", "3 true {} ", "3 true {}"},
		"{}\n---\na":                 {"1 true {}\n", "3 false a"},
		"{} # note\n":                {"1 false {} # note\n"},
		"{flow: style}\n---\n{a: b}": {"1 false {flow: style}\n", "3 false {a: b}"},
	} {
		docs, err := yamledit.Split([]byte(text))
		var got []string
		var joined []byte
		for _, doc := range docs {
			got = append(got, fmt.Sprintf("%d %t %s", doc.Line, doc.JSON, doc.Text))
			joined = append(append(joined, doc.Separator...), doc.Text...)
		}
		if err != nil || !slices.Equal(got, want) || string(joined) != text {
			t.Errorf("%q: got %q (error: %v), which joins to %q; want %q", text, got, err, joined, want)
		}
	}
}
