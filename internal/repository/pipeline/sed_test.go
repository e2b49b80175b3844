package pipeline

import (
	"os/exec"
	"strings"
	"testing"
)

func TestSubstitutionsAreThoseOfSed(t *testing.T) {
	t.Parallel()
	const text = "image: reg/web:latest # (a+b) {x} a|b\ntag: ${TAG} $TAG {{ tag }} <V>\r\nweb web WEB \\ a.c abc\nlast"
	for _, script := range []string{
		`s/web/x/`, `s/web/x/g`, `s/web/x/gI`, `s|reg/web:.*|a/b:1|`, `s/reg\/web/&-&\&/`, `s#\(image: \).*:#\1x:#`,
		`s/(a+b)/x/`, `s/${TAG}/1/; s/$TAG/2/`, `s/\$TAG/$1/`, `s/{{ tag }}/x/`, `s/<V>/x/`, `s/a|b/x/`, `s/a\|b/x/g`,
		`s/^/ /`, `s/$/;/`, `s/[[:space:]]\+/_/g`, `s/[\]/x/`, `s/a.c/x/g`, `s/\<web\>/x\ny/`, `s/w\{1,\}eb//`, `s,:,\,,`,
		`-E s/(web|web:lat)/[\1]/`, `-E s/\$\{TAG\}/x/`, `-E s/[a-z]+:/k:/`,
	} {
		script, isExtended := strings.CutPrefix(script, "-E ")
		sed := exec.CommandContext(t.Context(), "sed", script)
		if isExtended {
			sed.Args = append(sed.Args, "-E")
		}
		sed.Stdin = strings.NewReader(text)
		want, err := sed.Output()
		edit, isUnderstood := compileSed(script, isExtended, func(text string) (string, bool) { return text, true })
		if err != nil || !isUnderstood {
			t.Errorf("%s: %v, understood: %t", script, err, isUnderstood)
		} else if got := edit(text); got != string(want) {
			t.Errorf("%s gives\n%s\nwant\n%s", script, got, want)
		}
	}
	for _, script := range []string{`/a/d`, `1s/a/b/`, `s/a/b/2`, `s/a/b/w out`, `s/a/\U&/`, `s/\(a\)\1/b/`, `s/a/b`, `s`} {
		if _, isUnderstood := compileSed(script, false, func(text string) (string, bool) { return text, true }); isUnderstood {
			t.Errorf("%s is taken for a plain substitution", script)
		}
	}
}
