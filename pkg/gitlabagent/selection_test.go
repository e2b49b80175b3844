package gitlabagent_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func configMap(name string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n"
}

func entryOf(patterns ...string) gitlabagent.Entry {
	entry := gitlabagent.Entry{Position: line(1), DefaultNamespace: "shop"}
	for i, pattern := range patterns {
		entry.Globs = append(entry.Globs, gitlabagent.Glob{Pattern: pattern, Position: line(i + 1)})
	}
	return entry
}

func read(t *testing.T, tree fs.FS, patterns ...string) gitlabagent.Selection {
	t.Helper()
	selection, err := entryOf(patterns...).Read(tree, func(name string) bool { return strings.Contains(name, "skipped") })
	if err != nil {
		t.Fatal(err)
	}
	return selection
}

func TestObjectsAreWhatTheAgentApplied(t *testing.T) {
	selection := read(t, filetree.FromStrings(map[string]string{
		"z/first.yaml":     configMap("twice") + "---\n" + configMap("own") + "  namespace: batch\n",
		"a/b.yaml":         configMap("twice") + "  namespace: shop\n",
		"a/b/last.txt":     "\n" + configMap("twice"),
		"a/empty.yaml":     "",
		"a/inventory.yaml": configMap("inventory") + "  labels: {cli-utils.sigs.k8s.io/inventory-id: x}\n",
		"a/skipped.yaml":   "{{ not read",
	}), "z/*", "a/**")
	var got []string
	for _, object := range selection.Objects(manifest.NewScopes(nil)) {
		got = append(got, fmt.Sprint(object.ID(), " ", object.Position))
	}
	if want := []string{"ConfigMap shop/twice a/b/last.txt:2", "ConfigMap batch/own z/first.yaml:6"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(selection.Findings) > 0 || !slices.Equal(selection.Skipped, []string{"a/skipped.yaml"}) {
		t.Errorf("findings are %v, and skipped are %q", selection.Findings, selection.Skipped)
	}
}

func TestOverlappingGlobsReadAFileOnce(t *testing.T) {
	selection := read(t, filetree.FromStrings(map[string]string{"a/b.yaml": configMap("b")}), "a/*", "**/b.yaml")
	requireOne(t, selection.Findings, "globs-overlap:2 a/* and **/b.yaml both match a/b.yaml. The agent applies nothing…")
	if len(selection.Files) != 1 || selection.Files[0].Glob.Pattern != "a/*" {
		t.Errorf("files are %+v", selection.Files)
	}
}

func TestUndecodableFiles(t *testing.T) {
	for _, c := range []struct {
		name  string
		entry filetree.Entry
		want  string
	}{
		{".gitlab-ci.yml", file("# CI\nstages: [build]\n"), "not-a-manifest:2 This is not a Kubernetes manifest: it has no kind. The agent applies nothing…"},
		{"chart.yaml", file(configMap("{{ .Release.Name }}")), "not-a-manifest:4 This is a template…"},
		{"lfs.yaml", file("version https://git-lfs.github.com/spec/v1\n"), "not-a-manifest:1 This is a Git LFS pointer…"},
		{"link.yaml", filetree.Bytes(fs.ModeSymlink, []byte("a.yaml")), "not-a-manifest:1 This is a symbolic link.…"},
		{"kustomization.yaml", file("resources: [a.yaml]\n"), "kustomization-in-glob:1 …"},
		{"named.yaml", file("{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, metadata: {name: a}}"), "kustomization-in-glob:1 …"},
		{"huge.yaml", oversized(), "past-limits:1 This file is larger than 50 MiB.…"},
		{"deep.yaml", file("\na: " + strings.Repeat("[", 300) + strings.Repeat("]", 300)), "past-limits:2 This file is refused because it nests more than 200 levels deep.…"},
	} {
		t.Run(c.name, func(t *testing.T) {
			selection := read(t, filetree.New(map[string]filetree.Entry{c.name: c.entry}), "*")
			requireOne(t, selection.Findings, c.want)
			if !slices.Equal(selection.Undecodable, []string{c.name}) || len(selection.Files) > 0 {
				t.Errorf("selection is %+v", selection)
			}
		})
	}
}

func TestAFailedReadIsAnErrorAndNoFinding(t *testing.T) {
	tree := filetree.New(map[string]filetree.Entry{"a.yaml": {Mode: 0o644, Read: func() ([]byte, error) { return nil, fs.ErrPermission }}})
	if _, err := entryOf("*").Read(tree, nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("error is %v", err)
	}
}

func TestServerLimitsCountFilesThatAreNotSelected(t *testing.T) {
	files := map[string]string{"a.yaml": ""}
	for i := range 1000 {
		files[fmt.Sprint("docs/", i, ".md")] = ""
	}
	requireOne(t, read(t, filetree.FromStrings(files), "**/*.yaml").Findings, "agent-limits:1 This entry is past GitLab's default limit of 1,000 files…")
}
