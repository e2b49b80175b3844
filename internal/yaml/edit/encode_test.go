package edit_test

import (
	"strconv"
	"testing"

	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func TestTextSurvivesBothParsers(t *testing.T) {
	plain := []string{"shop", "./apps/prod", "../base", "5m", "1h30m", "1.2.3-rc.1", "https://example.com/a.git", "apps/v1"}
	quoted := []string{
		"", " ", "no", "Y", "null", "~", "1.10", "0755", "1e3", "1_000", "12:30", "2024-01-02", ".inf", "-", "---", "a: b", "a #b", "a:",
		"*a", "{a}", "é", "\x1b[0m", "\u0085", "\uFEFF", "a\nb", "a\n\n", "\na", " a\nb\n", "a \nb\n", "a\r\n", "a\n\tb\n", "a\n---\n",
	}
	for i, text := range append(plain, quoted...) {
		want := text
		if i >= len(plain) {
			want = strconv.Quote(text)
		}
		if got := yamledit.Quote(text); got != want {
			t.Errorf("Quote gives %s, want %s", got, want)
		}
		val := value.Map{text: value.List{text}}
		encoded, err := yamledit.Encode(val)
		got, root, _ := yamledit.Decode(encoded)
		if err != nil || !value.Equal(got, val) || !yamledit.Unambiguous(encoded, got, root) {
			t.Errorf("%q is encoded as %q (error: %v)", text, encoded, err)
		}
	}
}

func TestIndentedWritesAsPeopleDo(t *testing.T) {
	got, err := yamledit.Indented(value.Map{
		"data":     value.Map{"script": "one\n\ntwo\n", "none": nil, "list": value.List{}, "size": 1.5},
		"metadata": value.Map{"labels": value.Map{}, "namespace": "shop", "name": "a"},
		"kind":     "A", "apiVersion": "v1",
	}, 1)
	const want = ` apiVersion: v1
 kind: A
 metadata:
   name: a
   namespace: shop
   labels: {}
 data:
   list: []
   none: null
   script: |
     one

     two
   size: 1.5
`
	if err != nil || got != want {
		t.Errorf("got (error: %v):\n%s", err, got)
	}
}
