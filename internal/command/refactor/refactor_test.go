package refactor_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/command/refactor"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

type files = map[string]string

// apply returns the files after a refactoring, and its findings as text.
func apply(t *testing.T, before files, refactoring refactor.Refactoring) (files, string) {
	t.Helper()
	r, err := refactor.Run(t.Context(), workspace.Snapshot{Tree: filetree.FromStrings(before)}, workspace.Project{}, refactoring, refactor.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var findings strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&findings, "%s %s %s: %s\n", f.Severity, f.Code, f.Position, f.Message)
	}
	if len(r.Changes) > 0 && r.Proof.Result != report.ProofHolds || r.Proof.Result == report.ProofFailed {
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

// bump does what image automation does: it sets each scalar whose line comment, as kyaml reads it, names a setter.
func bump(t *testing.T, text string, setters map[string]string) string {
	t.Helper()
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		var comment map[string]string
		if node.Kind == yaml.ScalarNode && json.Unmarshal([]byte(strings.TrimLeft(node.LineComment, "#")), &comment) == nil {
			if val, ok := setters[comment["$imagepolicy"]]; ok {
				node.Value, node.Tag = val, yaml.NodeTagString
			}
		}
		for _, child := range node.Content {
			visit(child)
		}
	}
	nodes, err := kio.FromBytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range nodes {
		visit(node.YNode())
	}
	text, err = kio.StringAll(nodes)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestMovedMarkersStillUpdateTheBuild(t *testing.T) {
	tree, _ := apply(t, read(t, "cases/flux-versions"), refactor.Versions())
	setters := map[string]string{
		"flux-system:web:name": "mirror.example.com/web", "flux-system:web:tag": "2.0", "flux-system:cart:tag": "1.5.0", "flux-system:search:tag": "1.20",
	}
	for _, name := range []string{"apps/shop/kustomization.yaml", "apps/shop/versions.yaml"} {
		tree[name] = bump(t, tree[name], setters)
	}
	objects, _, err := build.Run(filetree.FromStrings(tree), kustomizev1.KustomizationSpec{Path: "apps/shop"})
	if err != nil {
		t.Fatal(err)
	}
	var fields value.List
	for _, object := range objects {
		fields = append(fields, object.Fields)
	}
	built, err := json.Marshal(fields)
	if err != nil {
		t.Fatal(err)
	}
	requireContains(t, string(built), `"image":"mirror.example.com/web:2.0"`, `"tag":"1.5.0"`, `"tag":"1.20"`)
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

func TestVersions(t *testing.T) {
	const (
		listing = "apps/prod/web/kustomization.yaml"
		marked  = ` # {"$imagepolicy": "flux-system:web"}`
		release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: db\n  namespace: web\nspec:\n  interval: 5m\n" +
			"  chart:\n    spec:\n      chart: db\n      version: 1.0.0\n      sourceRef: {kind: HelmRepository, name: charts}\n"
	)
	for name, test := range map[string]struct {
		app, more          files
		file, has, finding string
	}{
		"a digest": {
			app: files{"a.yaml": deployment("a", "image: web:1@sha256:abc"+marked)}, file: listing,
			has: "    digest: sha256:abc # {\"$imagepolicy\": \"flux-system:web:digest\"}\n",
		},
		"CRLF":     {app: files{"a.yaml": strings.ReplaceAll(deployment("a", "image: web:1"+marked), "\n", "\r\n")}, file: "apps/prod/web/a.yaml", has: "image: web\r\n"},
		"two tags": {app: files{"a.yaml": deployment("a", "image: web:1"), "b.yaml": deployment("b", "image: web:2")}, finding: "web stays, since its uses differ"},
		"an untagged twin": {app: files{"a.yaml": deployment("a", "image: web:1"), "b.yaml": deployment("b", "image: web"), "c.yaml": deployment("c", "image: db:3")},
			file: listing, has: "images:\n  - name: db\n", finding: "left-alone apps/prod/web/a.yaml:11"},
		"a bare no": {app: files{"a.yaml": deployment("a", "image: web:1", "args: [no]")}, file: "apps/prod/web/a.yaml", has: "web:1", finding: "a bare no"},
		"a patch that needs the version first": {
			app: files{
				"a.yaml": release, "kustomization.yaml": "patches:\n  - target: {kind: HelmRelease}\n    patch: '- {op: replace, path: /spec/chart/spec/version, value: 2.0.0}'\n",
			},
			file: listing, has: "patches:\n  - path: versions.yaml\n"},
		"a marker out of the automation's reach": {
			app: files{"a.yaml": deployment("a", "image: web:1"+marked)},
			more: files{
				"automation.yaml": "apiVersion: image.toolkit.fluxcd.io/v1\nkind: ImageUpdateAutomation\nmetadata: {name: a}\nspec: {update: {path: ./apps/prod/web/a.yaml}}\n",
			},
			finding: "warning marker-never-updated " + listing},
		"a broken repository": {app: files{"a.yaml": "a: b\n"}, finding: "blocker build-failed"},
	} {
		t.Run(name, func(t *testing.T) {
			before := twoClusters(files{"a.yaml": configMap("a", "x", 1)}, test.app)
			maps.Copy(before, test.more)
			after, findings := apply(t, before, refactor.Versions())
			requireContains(t, after[test.file], test.has)
			requireContains(t, findings, test.finding)
			if again, _ := apply(t, after, refactor.Versions()); !maps.Equal(again, after) {
				t.Error("a second run changes something")
			}
		})
	}
}

func TestOverlays(t *testing.T) {
	const overlay = "apps/dev/web/kustomization.yaml"
	same := configMap("same", "x", 30)
	secret := func(val string) string { return strings.Replace(configMap("s", val, 1), "ConfigMap", "Secret", 1) }
	for name, test := range map[string]struct {
		dev, prod, has, finding string
	}{
		"another registry": {dev: deployment("a", "image: dev/web:1"), prod: deployment("a", "image: web:1"), has: "  - name: web\n    newName: dev/web\n"},
		"a field more": {
			dev: deployment("a", "resources: {limits: {cpu: 1, memory: 1Gi}}"), prod: deployment("a", "tty: true"),
			has: "- op: add\n        path: /spec/template/spec/containers/0/resources\n",
		},
		"one use of an image": {
			dev:  deployment("a", "image: web:2") + "---\n" + deployment("b", "image: web:1"),
			prod: deployment("a", "image: web:1") + "---\n" + deployment("b", "image: web:1"), has: "path: /spec/template/spec/containers/0/image",
		},
		"too many differences": {dev: configMap("a", "x", 7), prod: configMap("a", "z", 7), has: "  - a.yaml\n", finding: "a.yaml differs in 7 fields of ConfigMap web/a"},
		"other comments":       {dev: "# dev\n" + configMap("a", "x", 1), prod: configMap("a", "x", 1), has: "  - a.yaml\n", finding: "comments that would be lost"},
		"secret values":        {dev: secret("x"), prod: secret("z"), has: "  - a.yaml\n", finding: "secret values that differ"},
	} {
		t.Run(name, func(t *testing.T) {
			after, findings := apply(t, twoClusters(files{"a.yaml": test.dev, "same.yaml": same}, files{"a.yaml": test.prod, "same.yaml": same}), refactor.Overlays("apps"))
			requireContains(t, after[overlay], "resources:\n  - ../../base/web\n", test.has)
			requireContains(t, findings, test.finding)
			if again, _ := apply(t, after, refactor.Overlays("apps")); !maps.Equal(again, after) || after["apps/base/web/same.yaml"] != same {
				t.Errorf("a second run changes something, or the base lacks same.yaml: %v", slices.Sorted(maps.Keys(after)))
			}
		})
	}
	t.Run("patches longer than the copies", func(t *testing.T) {
		before := twoClusters(files{"a.yaml": configMap("a", "x", 5)}, files{"a.yaml": configMap("a", "z", 5)})
		after, findings := apply(t, before, refactor.Overlays("apps"))
		requireContains(t, findings, "web stays as it is: a base and its overlays would have")
		if !maps.Equal(before, after) {
			t.Error("something changed")
		}
	})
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
		for _, refactoring := range []refactor.Refactoring{refactor.Versions(), refactor.Overlays("apps"), refactor.Helm(helm.Options{}, kubeclient.Options{})} {
			after, findings := apply(t, before, refactoring)
			requireContains(t, findings, "stays as it is while "+reader+" reads it")
			if after["apps/prod/web/a.yaml"] != app["a.yaml"] || after["apps/prod/web/b.yaml"] != app["b.yaml"] {
				t.Errorf("the files of %s changed:\n%s", reader, findings)
			}
		}
	}
	before := twoClusters(app, app)
	before[".gitlab/agents/old/config.yaml"] = "gitops: {manifest_projects: [{paths: [{glob: 'apps/base/**'}]}]}"
	_, findings := apply(t, before, refactor.Overlays("apps"))
	requireContains(t, findings, "blocker folder-in-use apps/base/web/a.yaml")
}
