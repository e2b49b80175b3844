package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const configMapHead = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: default}\n"

func aliasBomb() string {
	var text strings.Builder
	text.WriteString(configMapHead + "data:\n  a0: &a0 [lol]\n")
	for i := range 12 {
		fmt.Fprintf(&text, "  a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return text.String()
}

// includedTwice has kustomizations that each include the next one twice.
func includedTwice() files {
	repo := files{"kustomization.yaml": "resources: [./0]\n", "40/kustomization.yaml": "resources: [../web.yaml]\n"}
	for i := range 40 {
		repo[fmt.Sprintf("%d/kustomization.yaml", i)] = fmt.Sprintf("resources: [../%d, ./../%[1]d]\n", i+1)
	}
	return repo
}

// doubling has a patch of which each step copies all that the steps before it made.
func doubling() files {
	var steps []string
	for i := range 40 {
		steps = append(steps, fmt.Sprintf(`{"op": "copy", "from": "/data", "path": "/data/a%d"}`, i))
	}
	return files{
		"kustomization.yaml": "resources: [web.yaml]\npatches: [{target: {kind: ConfigMap}, patch: '[" + strings.Join(steps, ", ") + "]'}]\n",
		"web.yaml":           configMapHead + "data: {a: " + strings.Repeat("a", 500_000) + "}\n",
	}
}

// prepending is a replacement that puts a value in front of itself.
const prepending = "- {source: {kind: ConfigMap, fieldPath: data.a}, " +
	"targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a], options: {delimiter: '-', index: -1}}]}\n"

// nesting is a replacement that copies a map into itself, which only the build's memory shows.
const nesting = "- {source: {kind: ConfigMap, fieldPath: data}, " +
	"targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a%d], options: {create: true}}]}\n"

func replacing(steps string) files {
	return files{
		"kustomization.yaml": "resources: [web.yaml]\nreplacements:\n" + steps,
		"step.yaml":          prepending,
		"web.yaml":           configMapHead + "data: {a: " + strings.Repeat("a", 500_000) + "}\n",
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestEveryCommandRefusesOversizedInputWithItsCause(t *testing.T) {
	t.Parallel()
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(aliasBomb())
	if err != nil {
		t.Fatal(err)
	}
	asPatch := "patches: [{patch: " + strconv.Quote(aliasBomb()) + "}]\n"
	agent, argo, flux := agentStage(), argoStage(), fluxStage()
	all, checkOnly := []stage{agent, argo, flux}, flux
	checkOnly.commands = []string{"check"} // For a limit that takes seconds to reach.
	for name, test := range map[string]struct {
		stages []stage
		files  files
		cause  string
	}{
		"aliases":              {all, files{"web.yaml": aliasBomb()}, "aliases"},
		"aliases in UTF-16":    {[]stage{flux}, files{"web.yaml": inUTF16}, "aliases"},
		"UTF-16 for an origin": {[]stage{agent, argo}, files{"web.yaml": inUTF16}, "UTF-16"},
		"nesting":              {all, files{"web.yaml": configMapHead + "data: " + strings.Repeat("{a: ", 5000) + strings.Repeat("}", 5000)}, "levels deep"},
		"size":                 {all, files{"web.yaml": strings.Repeat("#", 51<<20)}, "50 MiB"},
		"items":                {all, files{"web.yaml": configMapHead + "data: [" + strings.Repeat("0,", 5<<20) + "]"}, "lines or items"},
		"documents":            {all, files{"web.yaml": configMapHead + strings.Repeat("---\n", 2_000_000)}, `lines of "---"`},
		"an inline patch":      {[]stage{argo, flux}, files{"kustomization.yaml": "resources: [settings.yaml]\n" + asPatch}, "aliases"},
		"a patch's file": {
			[]stage{argo, flux}, files{"kustomization.yaml": "resources: [settings.yaml]\npatches: [{path: p.yaml}]\n", "p.yaml": aliasBomb()}, "aliases",
		},
		"a kustomization": {[]stage{argo, flux}, files{"kustomization.yaml": aliasBomb()}, "aliases"},
		"inclusions":      {[]stage{argo, flux}, includedTwice(), "10000 kustomizations"},
		"copies":          {[]stage{argo, flux}, doubling(), "a patch copies more than 8 MiB"},
		"replacements":    {[]stage{argo, flux}, replacing(strings.Repeat(prepending, 40)), "replacements feed each other"},
		"their files":     {[]stage{argo, flux}, replacing(strings.Repeat("- path: step.yaml\n", 40)), "replacements feed each other"},
		"memory":          {[]stage{argo, checkOnly}, replacing(numbered(nesting, 40)), "far more memory"},
		"generators": {[]stage{argo, checkOnly}, files{
			"kustomization.yaml": "configMapGenerator:\n" + numbered("- {name: a%d, files: [a.txt]}\n", 1500), "a.txt": strings.Repeat("a", 900_000),
		}, "repeats more than 32 MiB"},
		"variables": {[]stage{checkOnly}, files{
			"../../../clusters/prod/shop.yaml": fluxKustomization("shop",
				"  path: apps/prod/shop\n  postBuild: {substitute: {a: "+strings.Repeat("a", 900_000)+"}}\n"),
			"web.yaml": numbered("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a%d, namespace: default}\ndata: {a: '${a}${a}'}\n", 400),
		}, "repeats more than 32 MiB"},
		"a patch of Flux's": {
			[]stage{flux}, files{"../../../clusters/prod/shop.yaml": fluxKustomization("shop", "  path: apps/prod/shop\n  "+asPatch)}, "aliases",
		},
		"Kustomizations without end": {[]stage{flux}, files{
			"web.yaml":        fluxKustomization("first", "  path: apps/prod/shop/again\n  postBuild: {substitute: {name: a}}\n"),
			"again/next.yaml": fluxKustomization(`"${name}"`, "  path: apps/prod/shop/again\n  postBuild: {substitute: {name: '${name}a'}}\n"),
		}, "creates itself"},
		"a glob": {[]stage{agent}, files{
			"../../.gitlab/agents/prod/config.yaml": "gitops: {manifest_projects: [{paths: [{glob: '" + strings.Repeat("{a,b}", 40) + "'}]}]}\n",
		}, "choices"},
		"a config": {[]stage{agent}, files{"../../.gitlab/agents/prod/config.yaml": aliasBomb()}, "aliases"},
	} {
		for _, s := range test.stages {
			t.Run(name+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				run := s.open(t, test.files)
				for _, command := range s.commands {
					output, code := run(command)
					if code != 1 && code != 2 || !strings.Contains(strings.Join(strings.Fields(output), " "), test.cause) {
						t.Errorf("%s: want a refusal for %q, got exit code %d:\n%.1500s", command, test.cause, code, output)
					}
				}
			})
		}
	}
}

func TestWhatOnlyTheRunCanShowIsRefusedToo(t *testing.T) {
	t.Parallel()
	const config = ".gitlab/agents/prod/config.yaml"
	chart := func(template string) files {
		return files{
			config:             "gitops: {charts: [{release_name: a, namespace: a, source: {project: {id: iac/kubernetes, path: chart}}}]}\n",
			"chart/Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}\n", "chart/templates/a.yaml": `{{ $d := dict }}{{ $_ := set $d "a" $d }}` + template,
		}
	}
	many := files{config: "gitops: {manifest_projects: [{paths: [{glob: 'k8s/*'}]}]}\n"}
	for i := range 60 {
		many[fmt.Sprintf("k8s/%d.yaml", i)] = "{apiVersion: a.example.com/v1, kind: A, metadata: {name: a" + strconv.Itoa(i) + "}, spec: [" + strings.Repeat("{a: b},", 50_000) + "]}\n"
	}
	for cause, repository := range map[string]files{
		"a dictionary that holds itself": chart("{{ $d }}"), "goes deeper without end": chart("{{ deepCopy $d }}"),
		"together need more memory": many,
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, gitlabtest.Files(repository)); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "agent2flux", "migrate", "--dry-run", "--project=iac/kubernetes", dir)
		if len(repository) == len(many) {
			cmd.Env = append(os.Environ(), "GOMEMLIMIT=200MiB")
		}
		output, err := cmd.CombinedOutput()
		if err == nil || !strings.Contains(strings.Join(strings.Fields(string(output)), " "), cause) {
			t.Errorf("want a refusal for %q, got %v:\n%.1500s", cause, err, output)
		}
	}
}
