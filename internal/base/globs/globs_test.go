package globs

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyPatternsFarBeyondRealUseAreRefused(t *testing.T) {
	for pattern, cause := range map[string]string{
		"/manifests/**/*.{yaml,yml,json}":                  "",
		"{a,b,c}/*/*/*/*/*/*/**/{x,y{1,2}}/*-*.{yaml,yml}": "",
		"{" + strings.Repeat("a,", 500) + "b}/*.yaml":      "",
		strings.Repeat("{a,b}", 10):                        "choices",
		"{x," + strings.Repeat("{a,b}", 10) + "}":          "choices",
		strings.Repeat("*a", 5):                            "in one name",
		strings.Repeat("{*a,b}", 5):                        "in one name",
		strings.Repeat("**/", 6):                           "** more than",
	} {
		if err := Check(pattern); (err == nil) != (cause == "") || !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: got %v, want %q", pattern, err, cause)
		}
	}
	if !Match(strings.Repeat("*a", 4), "aaaaaaaaa") || Match(strings.Repeat("*a", 5), "aaaaaaaaa") {
		t.Error("only a refused pattern should match nothing")
	}
}
