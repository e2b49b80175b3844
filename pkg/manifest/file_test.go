package manifest_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func TestParseFindsEachObjectAndItsLine(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"documents", "---\n# note\n" + a + "---\n---\n" + b, "a:3 b:9"},
		{"list", a + "---\n" + listHead + itemA + itemB, "a:1 a:9 b:13"},
		{"JSON stream", "\n" + jsonA + "\n\n" + jsonB, "a:2 b:4"},
		{"JSON, then YAML", jsonA + "\n---\n" + b, "a:1 b:3"},
	} {
		var got []string
		for _, object := range parse(t, c.text).Objects {
			got = append(got, fmt.Sprintf("%s:%d", object.ID().Name, object.Line))
			if name := object.Locate("metadata", "name"); !strings.Contains(strings.Split(c.text, "\n")[name.Line-1], "name") {
				t.Errorf("%s: the name of %s is not at %s", c.name, object.ID(), name)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"stages: [hunter2]\n", "1: it has no kind"},
		{"- hunter2\n", "1: it is not a mapping with apiVersion and kind"},
		{a + "---\n\nkind: Secret\n", "7: it has no apiVersion"},
		{head + "metadata:\n  generateName: hunter2\n", "3: it has no metadata.name"},
		{head + "metadata:\n  name: 1234\n", "4: metadata.name is not a string and needs quotes"},
		{a + "  namespace: no\n", "5: metadata.namespace is not a string and needs quotes"},
		{a + "  labels:\n    version: 1.0\n", "6: metadata.labels.version is not a string and needs quotes"},
		{a + "  annotations: [hunter2]\n", "5: metadata.annotations is not a mapping"},
		{"kind: A\napiVersion: a/b/c\nmetadata: {name: a}\n", "2: apiVersion is not of the form group/version"},
		{a + "items: hunter2\n", "5: items is not a list"},
		{listHead + itemA + "- hunter2\n", "8: it is not a mapping with apiVersion and kind"},
		{a + "--- hunter2\n", `5: only a comment may follow "---" on its line`},
		{"---#hunter2\n" + a, `2: a key is wrongly indented, or a value that holds ": " lacks quotes`},
		{a + "---\n" + b + "data: *hunter2\n", `10: a value that starts with "*" or "&" needs quotes, unless it names an anchor`},
		{jsonA + "\n{\"hunter2\"", "2: what follows the JSON object is not valid JSON"},
		{jsonA + "\n" + jsonB + "\n# hunter2\n", "3: what follows the JSON object is not valid JSON"},
		{`{"a": 1e999}`, "1: a number is infinite, too large or NaN, and needs quotes"},
		{"\xff\xfek\x00", "1: it is saved as UTF-16, and must be UTF-8"},
	} {
		_, err := manifest.Parse("app.yaml", []byte(c.text))
		if _, ok := errors.AsType[*manifest.ParseError](err); !ok || err.Error() != "app.yaml:"+c.want {
			t.Errorf("%q:\n got %v\nwant app.yaml:%s", c.text, err, c.want)
		}
	}
}

func TestDocumentsShareTheLimitOnAliases(t *testing.T) {
	doc := a + "x: &x " + strings.Repeat("x", 100<<10) + "\nz: [" + strings.Repeat("*x, ", 30) + "]\n---\n"
	parse(t, doc)
	if _, err := manifest.Parse("app.yaml", []byte(strings.Repeat(doc, 3))); !errors.Is(err, yamledit.ErrLimit) {
		t.Errorf("error is %v", err)
	}
}

func BenchmarkParseAndRewrite(bench *testing.B) {
	data := "data:\n  k: " + strings.Repeat("x", 1000) + "\n"
	for name, text := range map[string]string{
		"5 MiB bundle":          strings.Repeat(a+data+"---\n", 5000),
		"List of 5000":          listHead + strings.Repeat(itemA, 5000),
		"JSON List of 5000":     `{"kind": "List", "items": [` + strings.Repeat(jsonA+",\n", 5000) + jsonB + "]}",
		"5 MiB line":            a + "data: {k: " + strings.Repeat("x", 5<<20) + "}\n",
		"50000 edits on a line": a + "x: [" + strings.Repeat("yes, ", 50_000) + "]\n",
	} {
		bench.Run(name, func(bench *testing.B) {
			bench.SetBytes(int64(len(text)))
			for bench.Loop() {
				file := parse(bench, text)
				if _, _, err := file.Rewrite(set("shop", "metadata", "namespace")(slices.Clone(file.Objects))); err != nil {
					bench.Fatal(err)
				}
			}
		})
	}
}
