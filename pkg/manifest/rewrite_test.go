package manifest_test

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Pieces that the cases are made of.
const (
	head     = "apiVersion: v1\nkind: ConfigMap\n"
	a        = head + "metadata:\n  name: a\n"
	b        = head + "metadata:\n  name: b\n"
	inShop   = "  namespace: shop\n"
	listHead = "apiVersion: v1\nkind: List\nitems:\n"
	itemA    = "- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: a\n"
	itemB    = "- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: b\n"
	jsonA    = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}`
	jsonB    = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}`
	bom      = "\uFEFF"
)

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

type change func([]manifest.Object) []manifest.Object

func each(edit func(manifest.Object) manifest.Object) change {
	return func(objects []manifest.Object) []manifest.Object {
		for i := range objects {
			objects[i] = edit(objects[i])
		}
		return objects
	}
}

func set(value any, path ...string) change {
	return each(func(o manifest.Object) manifest.Object { return o.With(value, path...) })
}

func removeAnnotation(key string) change {
	return each(func(o manifest.Object) manifest.Object { return o.Without("metadata", "annotations", key) })
}

func drop(index int) change {
	return func(objects []manifest.Object) []manifest.Object { return slices.Delete(objects, index, index+1) }
}

func keep(objects []manifest.Object) []manifest.Object { return objects }

type rewriteCase struct {
	name     string
	change   change
	in, want string
	codes    []finding.Code
}

func namespaceCases() []rewriteCase {
	place := set("shop", "metadata", "namespace")
	return []rewriteCase{
		{"plain", place, "# top\n" + a + "  # about labels\n  labels: {x: z} # stays\n", "# top\n" + a + inShop + "  # about labels\n  labels: {x: z} # stays\n", nil},
		{"CRLF", place, crlf(a + "data: {}\n"), crlf(a + inShop + "data: {}\n"), nil},
		{"BOM", place, bom + a, bom + a + inShop, nil},
		{"BOM before a separator", place, bom + "---\n" + a, bom + "---\n" + a + inShop, nil},
		{"no final newline", place, head + "metadata:\n  name: a", a + "  namespace: shop", nil},
		{"four spaces", place, head + "metadata:\n    name: a\n", head + "metadata:\n    name: a\n    namespace: shop\n", nil},
		{"end marker", place, a + "...\n", a + inShop + "...\n", nil},
		{"flow", place, head + "metadata: {name: a} # stays\n", head + "metadata: {name: a, namespace: shop} # stays\n", nil},
		{"flow with accents", place, head + "metadata: {labels: {é: ü}, name: 'a', uid: x}\n", head + "metadata: {labels: {é: ü}, name: 'a', namespace: shop, uid: x}\n", nil},
		{"flow over lines", place, head + "metadata: {\n  name: a, # stays\n  uid: x\n}\n", head + "metadata: {\n  name: a, # stays\n  namespace: shop,\n  uid: x\n}\n", nil},
		{"empty", place, a + "  namespace: \"\" # stays\n", a + "  namespace: shop # stays\n", nil},
		{"no value", place, a + "  namespace: # stays\ndata: {}\n", a + "  namespace: shop # stays\ndata: {}\n", nil},
		{"null", place, a + "  namespace: null\n", a + inShop, nil},
		{"tilde", place, a + "  namespace: ~\n", a + inShop, nil},
		{"one that needs quotes", set("no", "metadata", "namespace"), a, a + "  namespace: \"no\"\n", nil},
		{"anchors elsewhere", place, a + "  labels: &l {x: z}\ndata:\n  <<: *l\n", a + inShop + "  labels: &l {x: z}\ndata:\n  <<: *l\n", nil},
		{"aliased metadata", place, head + "metadata: &m\n  name: a\ndata: *m\n", a + inShop + "data:\n  name: a\n", []finding.Code{finding.DocumentRewritten}},
		{"metadata that is an alias", place, head + "data: &m {name: a}\nmetadata: *m # stays\n", head + "data: &m {name: a}\nmetadata: # stays\n  name: a\n" + inShop, nil},
		{"dashes in a block scalar", place, a + "data:\n  x: |\n    ---\n    # text\n---\n" + b, a + inShop + "data:\n  x: |\n    ---\n    # text\n---\n" + b + inShop, nil},
		{"folded name", place, head + "metadata:\n  name: >-\n    a\n\ndata: {}\n", head + "metadata:\n  name: >-\n    a\n" + inShop + "\ndata: {}\n", nil},
		{"List", place, listHead + itemA + "# about b\n" + itemB, listHead + itemA + "  " + inShop + "# about b\n" + itemB + "  " + inShop, nil},
		{"JSON on one line", place, jsonA, strings.Replace(jsonA, `"a"`, `"a", "namespace": "shop"`, 1), nil},
		{"JSON with an empty one", place, strings.Replace(jsonA, `"a"`, `"a","namespace":""`, 1), strings.Replace(jsonA, `"a"`, `"a","namespace":"shop"`, 1), nil},
		{"JSON with tabs", place,
			crlf("{\n\t\"kind\": \"Secret\",\n\t\"apiVersion\": \"v1\",\n\t\"metadata\": {\n\t\t\"name\": \"a\"\n\t}\n}\n"),
			crlf("{\n\t\"kind\": \"Secret\",\n\t\"apiVersion\": \"v1\",\n\t\"metadata\": {\n\t\t\"name\": \"a\",\n\t\t\"namespace\": \"shop\"\n\t}\n}\n"), nil},
	}
}

func annotationCases() []rewriteCase {
	const annotations = "  annotations:\n"
	add, remove := set("disabled", "metadata", "annotations", "x.io/prune"), removeAnnotation("old")
	return []rewriteCase{
		{"add the first", add, a + "\ndata: {}\n", a + annotations + "    x.io/prune: disabled\n\ndata: {}\n", nil},
		{"add another", add, crlf(a + annotations + "      k: é # stays\n"), crlf(a + annotations + "      k: é # stays\n      x.io/prune: disabled\n"), nil},
		{"add after a block scalar", add, a + annotations + "    k: |\n      # text\n  uid: x\n",
			a + annotations + "    k: |\n      # text\n    x.io/prune: disabled\n  uid: x\n", nil},
		{"add to empty braces", add, a + "  annotations: {} # stays\n", a + "  annotations: # stays\n    x.io/prune: disabled\n", nil},
		{"add to null", add, a + annotations, a + annotations + "    x.io/prune: disabled\n", nil},
		{"add beside a merge", add, a + "  labels: &l {k: v}\n" + annotations + "    <<: *l\n",
			a + "  labels: &l {k: v}\n" + annotations + "    <<: *l\n    x.io/prune: disabled\n", nil},
		{"add in JSON", add, jsonA, strings.Replace(jsonA, `"a"`, `"a", "annotations": {"x.io/prune": "disabled"}`, 1), nil},
		{"remove one", remove, a + annotations + "    old: x\n    # about k\n    k: v\n", a + annotations + "    # about k\n    k: v\n", nil},
		{"remove the only one", remove, bom + crlf(a+annotations+"    old:\n"), bom + crlf(a), nil},
		{"remove the first in flow", remove, a + "  annotations: {old: x, k: v}\n", a + "  annotations: {k: v}\n", nil},
		{"remove the last in JSON", remove, strings.Replace(jsonA, `"a"`, `"a", "annotations": {"old": "}"}`, 1), jsonA, nil},
		{"remove a merged one", remove, a + "  labels: &l {old: v}\n" + annotations + "    <<: *l\n", a + "  labels: &l {old: v}\n", nil},
	}
}

func dropCases() []rewriteCase {
	return []rewriteCase{
		{"first", drop(0), a + "---\n" + b, b, nil},
		{"first, after a separator", drop(0), "---\n" + a + "---\n" + b, b, nil},
		{"first, under a header", drop(0), "# licence\n\n" + a + "---\n" + b, "# licence\n\n---\n" + b, nil},
		{"first, before a comment", drop(0), a + "--- # about b\n" + b, "--- # about b\n" + b, nil},
		{"first, before a separator that cannot lead", drop(0), a + "---#b\n" + b, b, nil},
		{"first, before JSON", drop(0), a + "---\n" + jsonB, "---\n" + jsonB, nil},
		{"last", drop(1), crlf(a + "---\n" + b), crlf(a), nil},
		{"middle", drop(1), a + "---\n" + b + "---\n# note\n---\n" + a, a + "---\n# note\n---\n" + a, nil},
		{"first item", drop(0), listHead + itemA + "# about b\n" + itemB, listHead + "# about b\n" + itemB, nil},
		{"last item", drop(1), listHead + itemA + itemB + "metadata: {}\n", listHead + itemA + "metadata: {}\n", nil},
		{"item with a twin", drop(0), listHead + itemA + "  data: {k: old} # goes\n" + itemA + "  data: {k: new} # stays\n",
			listHead + itemA + "  data: {k: new} # stays\n", nil},
		{"only item", drop(1), a + "---\n" + listHead + itemB, a, nil},
		{"JSON item", drop(1), `{"kind": "List", "items": [` + jsonA + ",\n" + jsonB + "]}", `{"kind": "List", "items": [` + jsonA + "]}", nil},
	}
}

func dialectCases() []rewriteCase {
	dialect, afresh := []finding.Code{finding.YAMLDialect}, []finding.Code{finding.YAMLDialect, finding.DocumentRewritten}
	return []rewriteCase{
		{"booleans", keep, a + "x: [yes, no, on, Off, y, N, 'no'] # stays\n", a + "x: [true, false, true, false, true, false, 'no'] # stays\n", dialect},
		{"kept lines before a comment", keep, a + "x: |+\n  text\n\n# end\n", a + "x: \"text\\n\\n\"\n\n# end\n", dialect},
		{"boolean key", keep, a + "data:\n  on: é\n", a + "data:\n  \"true\": é\n", dialect},
		{"date", keep, a + "data:\n  since: 2024-01-02\n", a + "data:\n  since: \"2024-01-02\"\n", dialect},
		{"key before a merge", keep, a + "x: &x {mode: new}\ndata:\n  mode: old\n  <<: *x\n", a + "x: &x {mode: new}\ndata:\n  mode: new\n  <<: *x\n", dialect},
		{"duplicate key", keep, a + "data:\n  k: old\n  k: new # stays\n", a + "data:\n  k: new # stays\n", dialect},
		{"duplicate key after a dash", keep, a + "x:\n- k: old\n  # stays\n  k: new\n", a + "x:\n-\n  # stays\n  k: new\n", dialect},
		{"integer key", keep, a + "data:\n  5432: db\n", a + "data:\n  \"5432\": db\n", dialect},
		{"block scalar at the very end", keep, a + "data:\n  k: | # stays\n      text", a + "data:\n  k: | # stays\n      text\n", dialect},
		{"folded scalar that kustomize would change", keep, a + "data:\n  k: >\n    one\n      two\n    three\n",
			a + "data:\n  k: |\n    one\n      two\n    three\n", dialect},
		{"escaped slash in JSON", keep, strings.Replace(jsonA, `"a"`, `"a\/"`, 1),
			"{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"ConfigMap\",\n  \"metadata\": {\n    \"name\": \"a/\"\n  }\n}\n", afresh},
		{"typed list of bare items", keep, "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n",
			"apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n  apiVersion: v1\n  kind: ConfigMap\n", dialect},
		{"list of another kind", keep, "apiVersion: v1\nkind: Bag\nitems:\n" + itemA, listHead + itemA, dialect},
		{"empty list of another kind", keep, a + "---\n" + b + "items: []\n", a, nil},
		{"aliased items", keep, "apiVersion: v1\nkind: List\nx: &x\n" + itemA + "items: *x\n",
			listHead + "  - apiVersion: v1\n    kind: ConfigMap\n    metadata:\n      name: a\n", afresh},
		{"mapping tagged as null", keep, head + "metadata: !!null {name: a}\n", a, afresh},
		{"no value in flow", keep, a + "data: {k: } # stays\n", a + "data: # stays\n  k: null\n", dialect},
		{"separator cut short", keep, a + "---#", a, nil},
		{"two JSON objects", drop(1), jsonA + "\n" + jsonB,
			"{\n  \"apiVersion\": \"v1\",\n  \"items\": [\n    {\n      \"apiVersion\": \"v1\",\n      \"kind\": \"ConfigMap\",\n      \"metadata\": {\n        \"name\": " +
				"\"a\"\n      }\n    }\n  ],\n  \"kind\": \"List\"\n}\n",
			[]finding.Code{finding.DocumentRewritten}},
	}
}

func (c rewriteCase) run(t *testing.T) {
	file := parse(t, c.in)
	requireRead(t, "the agent", readAsAgent, file.Data, file.Objects)
	objects := c.change(slices.Clone(file.Objects))
	got, findings, err := file.Rewrite(objects)
	if err != nil || string(got) != c.want {
		t.Fatalf("got  %q (error: %v)\nwant %q", got, err, c.want)
	}
	requireBothRead(t, got, objects)
	if !slices.EqualFunc(findings, c.codes, func(f finding.Finding, code finding.Code) bool { return f.Code == code }) {
		t.Errorf("findings are %v, want %v", findings, c.codes)
	}
}

func TestRewrite(t *testing.T) {
	for group, cases := range map[string][]rewriteCase{"namespace": namespaceCases(), "annotation": annotationCases(), "drop": dropCases()} {
		for _, c := range cases {
			t.Run(group+"/"+c.name, c.run)
		}
	}
}

func TestRewriteMakesKustomizeAgree(t *testing.T) {
	for _, c := range dialectCases() {
		t.Run(c.name, func(t *testing.T) {
			if parse(t, c.in).Portable() {
				t.Error("the file counts as portable")
			}
			c.run(t)
		})
	}
}

func TestRewriteLeavesPortableFilesAlone(t *testing.T) {
	for _, text := range []string{
		"", "# nothing\n", "---\n---\n" + a + "---\n---\nnull\n---", a + "---#b\n" + b, jsonA + "\n# note\n---\n" + b, listHead,
		a + "x: [0755, 0x1F, 1e3, 1.10, ~, \"yes\"]\nz: >-\n  folded\n  text\n",
	} {
		if !parse(t, text).Portable() {
			t.Errorf("%q does not count as portable", text)
		}
		rewriteCase{change: keep, in: text, want: text}.run(t)
	}
}

func TestRewriteRefusesWhatKustomizeCannotHold(t *testing.T) {
	file := parse(t, a+"data: {'<<': x}\n")
	if got, _, err := file.Rewrite(file.Objects); err == nil || !strings.HasPrefix(err.Error(), "app.yaml:1: no YAML gives kustomize") {
		t.Errorf("got %q (error: %v)", got, err)
	}
}

func TestExtractLeavesOtherCommentsBehind(t *testing.T) {
	file := parse(t, "# header\n"+a+"---\n# note\n---\n# about b\n"+b)
	got, _, err := file.Extract(file.Objects[1:])
	if want := "# about b\n" + b; err != nil || string(got) != want {
		t.Errorf("got %q (error: %v), want %q", got, err, want)
	}
}

func TestRewriteRefusesObjectsThatItWouldLose(t *testing.T) {
	file := parse(t, a)
	for name, objects := range map[string][]manifest.Object{"foreign": parse(t, b).Objects, "twice": {file.Objects[0], file.Objects[0]}} {
		if _, _, err := file.Rewrite(objects); err == nil || !strings.Contains(err.Error(), "not from this file, or is given twice") {
			t.Errorf("%s: error is %v", name, err)
		}
	}
}
