package render_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

func chartOf(data string, more ...string) render.Chart {
	files := map[string]string{
		"c/Chart.yaml":       "{apiVersion: v2, name: other, version: 1.0.0+own}",
		"c/templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: '" + data + "'\n",
	}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = more[i+1]
	}
	return render.InGit(filetree.FromStrings(files), "c")
}

func request() render.Request {
	return render.Request{Name: "r", Namespace: "n", Revision: 1, Dice: render.NewDice(), Values: value.Map{}}
}

func rendered(t *testing.T, chart render.Chart, request render.Request) string {
	t.Helper()
	out, err := chart.Render(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return out.Objects[0].Text("data", "a")
}

func TestAChartReachesNothingOutside(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the schema's URL was fetched") }))
	defer server.Close()
	chart := chartOf(`{{ getHostByName "localhost" }}|{{ lookup "v1" "Secret" "n" "a" | len }}`, "c/values.schema.json", `{"$ref": "`+server.URL+`"}`)
	if got := rendered(t, chart, request()); got != "|0" {
		t.Errorf("got %q", got)
	}
	if _, err := chartOf(`{{ env "HOME" }}`).Render(t.Context(), request()); err == nil {
		t.Error("a template can read the environment")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	chart := chartOf("", "c/values.yaml", "\ufeffa: b\r\n", "c/templates/NOTES.txt", "Not: [YAML",
		"c/templates/a.yaml", "\ufeffapiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\ndata: {a: {{ .Values.a }} }\r\n---\r\n# nothing\r\n")
	if got := rendered(t, chart, request()); got != "b" {
		t.Errorf("got %q", got)
	}
}

func TestASuffixReplacesTheVersionsOwn(t *testing.T) {
	t.Parallel()
	suffixed := request()
	suffixed.VersionSuffix = "abc"
	if got := rendered(t, chartOf("{{ .Chart.Version }}"), suffixed); got != "1.0.0+abc" {
		t.Errorf("got %q", got)
	}
}

func TestDiceRepeatAndOtherDiceNeverDo(t *testing.T) {
	t.Parallel()
	for _, call := range []string{"randInt 0 2", "randNumeric 1", `shuffle "ab"`, `now | date "Jan"`, `values (dict "a" 1 "b" 2)`, `htpasswd "a" "b"`} {
		chart, first := chartOf("{{ "+call+" }}"), request()
		other := first
		other.Dice = first.Dice.Other()
		if a, again, b := rendered(t, chart, first), rendered(t, chart, first), rendered(t, chart, other); a != again || a == b {
			t.Errorf("%s gives %q, then %q, and with other dice %q", call, a, again, b)
		}
	}
}

func TestWhatGrowsWithoutBoundIsRefused(t *testing.T) {
	t.Parallel()
	for _, data := range []string{
		"{{ until 2000000000 }}", "{{ untilStep -2000000000 0 1 }}", "{{ seq 2000000000 }}", "{{ randAlphaNum 2000000000 }}",
		`{{ replace "a" (repeat 900000 "a") (repeat 900000 "a") }}`, `{{ join (repeat 900000 "a") (until 900000) }}`,
		`{{ repeat 900000 (repeat 900000 "a") }}`, `{{ $a := repeat 1000000 "a" }}{{ range 60 }}{{ $a }}{{ end }}`,
	} {
		if _, err := chartOf(data).Render(t.Context(), request()); !errors.Is(err, render.ErrLimit) {
			t.Errorf("%s: got %v", data, err)
		}
	}
}

func TestATextThatMultipliesIsRefusedBeforeItFillsTheMemory(t *testing.T) {
	t.Parallel()
	for _, call := range []string{"print", "println", "cat", `printf "%s%s%s%s"`} {
		_, err := chartOf(`{{ $a := "a" }}{{ range 30 }}{{ $a = `+call+` $a $a $a $a }}{{ end }}`).Render(t.Context(), request())
		if !errors.Is(err, render.ErrLimit) || !strings.Contains(err.Error(), "50 MiB of text") {
			t.Errorf("%s: got %v", call, err)
		}
	}
	if got := rendered(t, chartOf(`{{ print "a" 1 2 nil }}-{{ printf "%03d%s" 7 "b" }}-{{ cat "c" nil 3 }}`), request()); got != "a1 2 <nil>-007b-c 3" {
		t.Errorf("got %q", got)
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	stuck := request()
	stuck.Lookup = func(string, string, string, string) (value.Map, error) {
		cancel()
		<-t.Context().Done()
		return nil, nil
	}
	if _, err := chartOf(`{{ lookup "v1" "Secret" "n" "a" }}`).Render(ctx, stuck); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorHasThePlaceAndNoValue(t *testing.T) {
	t.Parallel()
	for data, line := range map[string]int{"{{ fail .Values.a }}": 5, "' {{ .Values.a }} [": 1, "{{ unknown }}": 5} {
		_, err := chartOf(data, "c/values.yaml", "a: s3cret").Render(t.Context(), request())
		failure, ok := errors.AsType[*render.Error](err)
		if !ok || failure.File != "c/templates/a.yaml" || failure.Line != line || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %#v", data, err)
		}
	}
}
