package gitlabagent_test

import (
	"io/fs"
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

func TestGlobMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, prefix string
		match, miss     []string
	}{
		{"**/*.{yaml,yml,json}", ".", []string{"a.json", "a/b/c.yml", ".gitlab-ci.yml", "a/.b.yaml"}, []string{".a/b.yaml", "a/.b/c.yaml", "a.YAML"}},
		{"/k8s/*.yaml", "k8s", []string{"k8s/a.yaml"}, []string{"k8s/a/b.yaml", "x/k8s/a.yaml"}},
		{"k8s/prod/**", "k8s/prod", []string{"k8s/prod/README", "k8s/prod/a/b.txt"}, []string{"k8s/production/a"}},
		{"k8s/app-?/[ab].yaml", "k8s", []string{"k8s/app-é/a.yaml"}, []string{"k8s/app-1/c.yaml"}},
		{"{a,b/c}/*.yaml", ".", []string{"a/x.yaml", "b/c/x.yaml"}, []string{"b/x.yaml"}},
		{"k8s/one.yaml", "k8s", []string{"k8s/one.yaml"}, []string{"k8s/two.yaml"}},
		{"./k8s/*.yaml", "k8s", nil, []string{"k8s/a.yaml"}},
		{"//k8s/*.yaml", ".", nil, []string{"k8s/a.yaml"}},
		{"../k8s/*.yaml", ".", nil, []string{"k8s/a.yaml"}},
		{".k8s/*.yaml", ".k8s", nil, []string{".k8s/a.yaml"}},
	} {
		glob := gitlabagent.Glob{Pattern: c.pattern}
		if got := glob.Prefix(); got != c.prefix {
			t.Errorf("%s has the prefix %q, want %q", c.pattern, got, c.prefix)
		}
		for _, name := range slices.Concat(c.match, c.miss) {
			if got := entryOf("none", c.pattern).Match(name); got != slices.Contains(c.match, name) {
				t.Errorf("%s on %s gives %t", c.pattern, name, got)
			}
		}
	}
}

func TestDeadGlobsAreExplained(t *testing.T) {
	tree := filetree.New(map[string]filetree.Entry{
		configPath: file(entry), "manifests/prod/web.yml": file(""), ".deploy/a.json": file(""), "loud/A.YML": file(""),
		"vendor": {Mode: filetree.Submodule}, "link": filetree.Bytes(fs.ModeSymlink, []byte("manifests")),
	})
	for pattern, want := range map[string]string{
		"./manifests/**/*.yml":       `…takes "./" and further slashes literally. fix: write '/manifests/**/*.yml', which selects manifests/prod/web.yml; …`,
		"./manifests/**/*.yaml":      `…literally; also, the files there end in .yml, not .yaml. fix: …`,
		"/**/*.yaml":                 "the files there end in .yml, not .yaml. fix: write '/**/*.{yaml,yml,json}'…",
		"manifests/**/*.{yaml, yml}": "spaces count as part of a name. fix: write '/manifests/**/*.{yaml,yml}'…",
		`manifests\prod\web.yml`:     `folders are separated by "/". fix: write '/manifests/prod/web.yml'…`,
		"/manifests/prod/":           "it names a folder, and a glob must match files. fix: write '/manifests/prod/**/*.{yaml,yml,json}'…",
		"manifests/prod/*.yml/":      `it ends in "/". fix: write '/manifests/prod/*.yml'…`,
		"manifests/*.yml":            `only "**/" reaches into subfolders. fix: write '/manifests/**/*.yml'…`,
		"manifest/prod/*.yml":        "the folder is called manifests, not manifest. fix: write '/manifests/prod/*.yml'…",
		"manifests/prod/webb.yml":    "the file is called manifests/prod/web.yml, not manifests/prod/webb.yml.…",
		"loud/*.yml":                 "letter case counts, so it misses loud/A.YML.…",
		"./.deploy/*.json":           "the agent skips folders that start with a dot, such as the one that holds .deploy/a.json.…",
		"vendor/k8s/*.yml":           "vendor is a submodule or a symbolic link…",
		"link/**":                    "link is a submodule or a symbolic link…",
		"manifests/**/*.{json":       "a bracket or brace is not closed.…",
		"elsewhere/*.yml":            "there is no folder elsewhere.…",
		"**/config.yaml":             "no file has such a name.…",
	} {
		t.Run(pattern, func(t *testing.T) {
			requireOne(t, read(t, tree, pattern).Findings, "glob-matches-nothing:1 "+pattern+" matches nothing: "+want)
		})
	}
}

func TestGuardPaths(t *testing.T) {
	former := []string{"k8s/web/app.yaml", "k8s/web/db.yaml"}
	for pattern, want := range map[string][]string{
		"/k8s/**/*.yaml":    {"k8s/MIGRATED.yaml", "k8s/web/MIGRATED.yaml", "k8s/web/app.yaml", "k8s/web/db.yaml"},
		"k8s/*/*.yaml":      {"k8s/web/MIGRATED.yaml", "k8s/web/app.yaml", "k8s/web/db.yaml"},
		"k8s/*.{json,yml}":  {"k8s/MIGRATED.yml", "k8s/MIGRATED.json"},
		"k8s/web/app*.yaml": {"k8s/web/app.yaml"},
		"./k8s/**":          nil,
	} {
		if got := (gitlabagent.Glob{Pattern: pattern}).GuardPaths(former); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
