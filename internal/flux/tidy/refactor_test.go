package tidy_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/command/refactor"
	"gitlab.com/agent2flux/agent2flux/internal/flux/tidy"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

type files = map[string]string

// apply returns the files after a refactoring, and its findings as text.
func apply(t *testing.T, before files, refactoring tidy.Refactoring) (files, string) {
	t.Helper()
	return applyWith(t, before, refactoring, tidy.Options{})
}

func applyWith(t *testing.T, before files, refactoring tidy.Refactoring, options tidy.Options) (files, string) {
	t.Helper()
	repository, err := workspace.OfFS(filetree.FromStrings(before), "")
	if err != nil {
		t.Fatal(err)
	}
	r, err := refactor.Run(t.Context(), repository, refactoring, options)
	if err != nil {
		t.Fatal(err)
	}
	var findings strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&findings, "%s %s %s: %s\n", f.Severity, f.Code, f.Position, f.Message)
	}
	if len(r.Changes) > 0 && r.Proof.Result != proof.Holds || r.Proof.Result == proof.Failed {
		t.Fatalf("the proof is %q:\n%s", r.Proof.Result, &findings)
	}
	after := maps.Clone(before)
	for _, c := range r.Changes {
		delete(after, c.From)
		if after[c.Path] = string(c.New); c.New == nil {
			delete(after, c.Path)
		}
	}
	return after, findings.String()
}

func read(t *testing.T, dir string) files {
	t.Helper()
	tree, err := filetree.Of(os.DirFS("../../../testdata/" + dir))
	if err != nil {
		t.Fatal(err)
	}
	all := files{}
	for _, name := range tree.Paths() {
		data, err := tree.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = string(data)
	}
	return all
}

func requireContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// twoClusters deploys the app web from apps/dev/web and apps/prod/web, whose files are given by name.
func twoClusters(dev, prod files) files {
	all := files{}
	for env, app := range map[string]files{"dev": dev, "prod": prod} {
		all["clusters/"+env+"/web.yaml"] = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: web, namespace: flux-system}\n" +
			"spec: {interval: 5m, prune: true, path: ./apps/" + env + "/web, sourceRef: {kind: GitRepository, name: flux-system}}\n"
		listing := []string{"resources:"}
		for _, name := range slices.Sorted(maps.Keys(app)) {
			if all["apps/"+env+"/web/"+name] = app[name]; name != "kustomization.yaml" {
				listing = append(listing, "  - "+name)
			}
		}
		all["apps/"+env+"/web/kustomization.yaml"] = strings.Join(append(listing, app["kustomization.yaml"]), "\n")
	}
	return all
}

func deployment(name string, lines ...string) string {
	return "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: " + name +
		"\n  namespace: web\nspec:\n  template:\n    spec:\n      containers:\n        - name: main\n" +
		"          " + strings.Join(lines, "\n          ") + "\n"
}

func configMap(name, val string, keys int) string {
	text := []byte("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n  namespace: web\ndata:\n")
	for i := range keys {
		text = fmt.Appendf(text, "  key%d: %s\n", i, val)
	}
	return string(text)
}

func TestFilesThatOthersDeployStayAsTheyAre(t *testing.T) {
	app := files{"a.yaml": deployment("a", "image: web:1"), "b.yaml": k3s("HelmChart", "repo: https://charts.example.com", "chart: db", "version: 1.0.0")}
	for reader, definition := range map[string]files{
		"the agent old": {".gitlab/agents/old/config.yaml": "gitops: {manifest_projects: [{paths: [{glob: 'apps/prod/web/?.yaml'}]}]}"},
		"the Argo CD Application old": {"argocd/old.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: old}\n" +
			"spec: {source: {repoURL: 'https://gitlab.example.com/a/b.git', path: apps/prod/web}}\n"},
	} {
		before := twoClusters(app, app)
		maps.Copy(before, definition)
		for _, refactoring := range []tidy.Refactoring{tidy.Versions(), tidy.Overlays("apps"), tidy.Helm(helm.Options{}, runbook.Cluster{})} {
			after, findings := apply(t, before, refactoring)
			requireContains(t, findings, "stays as it is while "+reader+" reads it")
			if after["apps/prod/web/a.yaml"] != app["a.yaml"] || after["apps/prod/web/b.yaml"] != app["b.yaml"] {
				t.Errorf("the files of %s changed:\n%s", reader, findings)
			}
		}
	}
	before := twoClusters(app, app)
	before[".gitlab/agents/old/config.yaml"] = "gitops: {manifest_projects: [{paths: [{glob: 'apps/base/**'}]}]}"
	_, findings := apply(t, before, tidy.Overlays("apps"))
	requireContains(t, findings, "blocker folder-in-use apps/base/web/a.yaml")
}

func TestScope(t *testing.T) {
	app := files{"a.yaml": deployment("a", "image: web:1"), "b.yaml": deployment("b", "image: db:1")}
	for name, test := range map[string]struct {
		options tidy.Options
		changed []string
	}{
		"one cluster":  {tidy.Options{Paths: []string{"clusters/dev"}}, []string{"dev/web/a", "dev/web/b", "dev/web/kustomization"}},
		"not this app": {tidy.Options{Exclude: []string{"web"}}, nil},
		"not these files": {
			tidy.Options{Apps: []string{"web"}, Exclude: []string{"apps/dev/**", "**/b.yaml"}}, []string{"prod/web/a", "prod/web/kustomization"},
		},
	} {
		before := twoClusters(app, app)
		after, _ := applyWith(t, before, tidy.Versions(), test.options)
		var changed []string
		for _, file := range slices.Sorted(maps.Keys(after)) {
			if after[file] != before[file] {
				changed = append(changed, strings.TrimSuffix(strings.TrimPrefix(file, "apps/"), ".yaml"))
			}
		}
		if !slices.Equal(changed, test.changed) {
			t.Errorf("%s: changed %v, want %v", name, changed, test.changed)
		}
	}
}

func TestAHubMayGiveEachSpokeTheSameObjects(t *testing.T) {
	app := files{"a.yaml": deployment("a", "image: web:1")}
	before := twoClusters(app, app)
	for _, env := range []string{"dev", "prod"} {
		spoke := strings.NewReplacer("name: web", "name: "+env, "prune: true", "prune: true, kubeConfig: {secretRef: {name: "+env+"}}")
		before["hub/"+env+".yaml"] = spoke.Replace(before["clusters/"+env+"/web.yaml"])
		delete(before, "clusters/"+env+"/web.yaml")
	}
	after, _ := apply(t, before, tidy.Versions())
	requireContains(t, after["apps/dev/web/kustomization.yaml"], "newTag")
	requireContains(t, after["apps/prod/web/kustomization.yaml"], "newTag")
}
