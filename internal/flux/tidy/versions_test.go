package tidy_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/tidy"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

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
	tree, _ := apply(t, read(t, "cases/flux-versions"), tidy.Versions())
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

func TestVersions(t *testing.T) {
	const (
		listing  = "apps/prod/web/kustomization.yaml"
		versions = "apps/prod/web/versions.yaml"
		marked   = ` # {"$imagepolicy": "flux-system:web"}`
		release  = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: db\n  namespace: web\nspec:\n  interval: 5m\n" +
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
		"lone CRs": {app: files{"a.yaml": strings.ReplaceAll(deployment("a", "image: web:1"), "\n", "\r")}, finding: "a lone CR"},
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
		"a comment for Renovate in a chart's values": {
			app:  files{"a.yaml": release + "  values:\n    image:\n      repository: ghcr.io/a/db\n      # renovate: datasource=docker\n      tag: v1 # pinned\n"},
			file: versions, has: "      repository: ghcr.io/a/db\n      # renovate: datasource=docker\n      tag: v1 # pinned\n",
		},
		"a comment for Renovate on a container": {
			app: files{"a.yaml": deployment("a", "image: web:1 # renovate: datasource=docker")}, finding: "expects the whole image on one line",
		},
		"Renovate's patterns": {app: files{"a.yaml": release}, more: files{".gitlab/renovate.json": "{}"}, finding: "not-checked .gitlab/renovate.json"},
		"an object with two owners": {
			app:  files{"a.yaml": deployment("a", "image: web:1"), "b.yaml": configMap("b", "x", 1)},
			more: files{"clusters/prod/b.yaml": configMap("b", "z", 1)}, file: listing, has: "newTag",
		},
		"a comment on a key that would go": {
			app: files{"a.yaml": release + "  values:\n    image: # upstream\n      tag: v1\n"}, file: "apps/prod/web/a.yaml", has: "# upstream",
			finding: "the comment on line 14 would be lost",
		},
		"a null": {
			app:  files{"a.yaml": release + "  values:\n    empty:\n", "b.yaml": deployment("b", "image: web:1")},
			file: listing, has: "newTag", finding: "a key with no value",
		},
		"a digest to come": {
			app: files{"a.yaml": deployment("a", "image: web:latest"+marked)}, finding: "will add a digest",
			more: files{"policy.yaml": "apiVersion: image.toolkit.fluxcd.io/v1\nkind: ImagePolicy\nmetadata: {name: web}\nspec: {digestReflectionPolicy: Always}\n"},
		},
		"a tag and a digest": {app: files{"a.yaml": deployment("a", "image: web:1@sha256:abc")}, file: listing, has: "newTag: \"1@sha256:abc\"\n"},
		"an OCIRepository": {
			app: files{"a.yaml": "apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata:\n  name: db\n  namespace: web\n" +
				"spec:\n  interval: 5m\n  url: oci://ghcr.io/a/db\n  ref:\n    tag: 1.2.3\n"},
			file: versions, has: "  ref:\n    tag: 1.2.3\n  url: oci://ghcr.io/a/db\n",
		},
		"a tag in a list":     {app: files{"a.yaml": release + "  values:\n    sidecars:\n      - image: proxy:1\n"}, finding: "it is in a list"},
		"an anchor":           {app: files{"a.yaml": release + "  values:\n    image: &i web:1\n    job: {image: *i}\n"}, finding: "a YAML anchor"},
		"a variable":          {app: files{"a.yaml": deployment("a", "image: web:${tag}")}, finding: "it has a variable"},
		"a rendered chart":    {app: files{"a.yaml": "# Source: web/templates/a.yaml\n" + deployment("a", "image: web:1")}, finding: "upstream bundle"},
		"a broken repository": {app: files{"a.yaml": "a: b\n"}, finding: "blocker build-failed"},
	} {
		t.Run(name, func(t *testing.T) {
			before := twoClusters(files{"a.yaml": configMap("a", "x", 1)}, test.app)
			maps.Copy(before, test.more)
			after, findings := apply(t, before, tidy.Versions())
			requireContains(t, after[test.file], test.has)
			requireContains(t, findings, test.finding)
			if again, _ := apply(t, after, tidy.Versions()); !maps.Equal(again, after) {
				t.Error("a second run changes something")
			}
		})
	}
}
