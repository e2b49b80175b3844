package words_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

func TestPhrases(t *testing.T) {
	list := func(items string) string { return words.List(strings.Fields(items)) }
	for _, c := range []struct{ got, want string }{
		{words.Count(0, "file"), "0 files"},
		{words.Count(1, "file"), "1 file"},
		{list(""), ""},
		{list("a"), "a"},
		{list("a b"), "a and b"},
		{list("a b c d e f"), "a, b, c, d, e and f"},
		{list("a b c d e f g"), "a, b, c, d, e and 2 more"},
		{words.DidYouMean("prd", []string{"dev", "prod"}), ` Did you mean "prod"?`},
		{words.DidYouMean("qa", []string{"dev", "prod"}), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestClosest(t *testing.T) {
	choices := []string{"id", "paths", "prune", "prune_timeout", "default_namespace"}
	for word, want := range map[string]string{
		"ID": "id", "path": "paths", "defaultNamespace": "default_namespace", "prune-timout": "prune_timeout",
		"ip": "", "": "", "interval": "", strings.Repeat("paths", 20_000): "",
	} {
		if got, ok := words.Closest(word, choices); got != want || ok != (want != "") {
			t.Errorf("%.20s: got %q, %t; want %q", word, got, ok, want)
		}
	}
}
