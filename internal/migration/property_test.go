package migration_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// TestMain fixes the seed, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // Both flags exist, and both values parse.
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func pick[T any](t *rapid.T, what string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, what)
}

// drawObject draws from few names, so that duplicates, shared Namespaces and cycles are common.
func drawObject(t *rapid.T) string {
	name := pick(t, "namespace", "", "", "shop/", "batch/", "default/") + pick(t, "name", "a", "b", "web.v2")
	annotation := pick(t, "annotation", "", "", "",
		"  annotations:\n    cli-utils.sigs.k8s.io/on-remove: keep",
		"  annotations: {config.kubernetes.io/local-config: 'true'}",
		"  annotations:\n    note:\n    team: shop # who to ask")
	return pick(t, "object",
		Namespace("shop"), Namespace("batch"),
		ConfigMap(name, annotation, "data:", "  since: 2024-01-02", "  5432: db", "  text: |", "    ---", "    line"),
		ConfigMap(name, "data:", "  mode: old", "  mode: new", "  copy: &text one", "  again: *text"),
		Object("v1", "ServiceAccount", name, annotation, "automountServiceAccountToken: no"),
		Object("rbac.authorization.k8s.io/v1", "RoleBinding", name, "roleRef: {kind: Role, name: a}", "subjects: [{kind: ServiceAccount, name: a}]"),
		Object("rbac.authorization.k8s.io/v1", "ClusterRole", "a", annotation),
		Deployment(name, "{name: web, image: 'web:1'}"),
		CRD("example.com", "Widget", "Namespaced"), Object("example.com/v1", "Widget", name),
		CRD("example.org", "Gadget", "Cluster"), Object("example.org/v1", "Gadget", "a"),
		Object("helm.cattle.io/v1", "HelmChart", name, "spec: {chart: cert-manager, targetNamespace: batch}"),
		Object("cert-manager.io/v1", "Issuer", name),
	)
}

func drawFile(t *rapid.T, extension string) string {
	objects := rapid.SliceOfN(rapid.Custom(drawObject), 1, 3).Draw(t, "objects")
	if form := pick(t, "form", "documents", "documents", "list"); extension == ".json" || form == "list" {
		for i, text := range objects {
			encoded, err := yaml.YAMLToJSON([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			objects[i] = string(encoded)
		}
		if extension == ".json" {
			return strings.Join(objects, "\n")
		}
		return "apiVersion: v1\nkind: List\nitems:\n  - " + strings.Join(objects, "\n  - ") + "\n"
	}
	text := pick(t, "start", "", "---\n", "# About this file\n", "\uFEFF") + Documents(objects...) + pick(t, "end", "", "---\n")
	return strings.ReplaceAll(text, "\n", pick(t, "newline", "\n", "\n", "\r\n"))
}

func drawRepository(t *rapid.T) Files {
	repo := Files{}
	addFiles := func(root string) {
		for range rapid.IntRange(1, 4).Draw(t, "files") {
			extension := pick(t, "extension", ".yaml", ".yaml", ".yml", ".json")
			folder := pick(t, "folder", "", "web/", "web/deep/", "Web_App/", "cert-manager/", "namespaces/", "flux-system/", "yes/")
			repo[root+"/"+folder+pick(t, "file", "a", "b", "all: of it")+extension] = drawFile(t, extension)
		}
	}
	addFiles("common")
	for _, agent := range []string{"prod", "dev", "qa"}[:rapid.IntRange(1, 3).Draw(t, "agents")] {
		root := pick(t, "root", "k8s/", "apps/") + agent
		addFiles(root)
		paths := fmt.Sprintf("        - glob: /%s/**/*.{yaml,yml,json}\n", root)
		if pick(t, "shares", true, false) {
			paths += "        - glob: common/**\n"
		}
		repo[".gitlab/agents/"+agent+"/config.yaml"] = "gitops:\n  manifest_projects:\n    - default_namespace: " +
			pick(t, "default", "default", "shop", agent) + "\n      paths:\n" + paths
	}
	return repo
}

func TestGeneratedRepositoriesMigrate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		repo := drawRepository(t)
		options := migration.Options{Layout: layout.Options{InPlace: pick(t, "in place", false, true)}, Agents: pick(t, "agents", nil, nil, []string{"prod"})}
		first := Migrated(t, repo, options)
		if first.Proof.Result != proof.Holds {
			t.Fatalf("the proof is %q", first.Proof.Result)
		}
		tree, again := FilesOf(t, first.Tree), Migrated(t, repo, options)
		if !maps.Equal(tree, FilesOf(t, again.Tree)) || Describe(first.Findings) != Describe(again.Findings) {
			t.Fatal("two runs differ")
		}
		if second := Run(t, tree, options).Proposal; second.NothingToDo == "" || len(second.Changes)+len(second.Findings) > 0 {
			t.Fatalf("a second migration has %d changes and these findings:\n%s", len(second.Changes), Describe(second.Findings))
		}
	})
}
