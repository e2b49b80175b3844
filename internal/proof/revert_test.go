package proof_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestNoAppReadsAFolderThatARevertWouldMisread(t *testing.T) {
	inPlace := migration.Options{Layout: layout.Options{InPlace: true}}
	underApps := func(more Files) Files {
		more[ProdConfig], more["apps/prod/db/a.yaml"] = Config("apps/prod/**/*.{yaml,json}"), ConfigMap("shop/a")
		return more
	}
	dependent := func(name, on string) string {
		return ConfigMap("shop/"+name, "  annotations: {config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/"+on+"}")
	}
	RunScenarios(t, map[string]Scenario{
		"a folder that scans the same stays": {Repo: underApps(Files{}), Outline: "db apps/prod/db: ConfigMap shop/a"},
		"JSON": {
			Repo: underApps(Files{"apps/prod/db/volume.json": VolumeJSON}), Outline: "db apps/prod/db-2: ConfigMap shop/a, ConfigMap shop/volume",
		},
		"a default namespace is no reason": {
			Repo: Files{"k8s/db/a.yaml": ConfigMap("a")}, Options: inPlace, Outline: "db k8s/db: ConfigMap default/a",
		},
		"a file that no glob selects": {
			Repo:    Files{ProdConfig: Config("k8s/*/*.yaml"), "k8s/db/a.yaml": ConfigMap("shop/a"), "k8s/db/examples/b.yaml": ConfigMap("shop/b")},
			Options: inPlace, Findings: []string{"manifest-not-selected"}, Outline: "db apps/prod/db: ConfigMap shop/a",
		},
		"YAML that kustomize reads differently": {
			Repo:    Files{"k8s/db/a.yaml": ConfigMap("shop/a", "data: {since: 2024-01-02}")},
			Options: inPlace, Outline: "db apps/prod/db: ConfigMap shop/a",
		},
		"merged apps": {
			Repo: Files{
				"k8s/a/a.yaml": Documents(dependent("a1", "b2"), ConfigMap("shop/a2")), "k8s/b/b.yaml": Documents(dependent("b1", "a2"), ConfigMap("shop/b2")),
			},
			Options: inPlace, Findings: []string{"apps-merged"},
			Outline: "a apps/prod/a: ConfigMap shop/a1, ConfigMap shop/a2, ConfigMap shop/b1, ConfigMap shop/b2",
		},
	})
}

func misreadOnRevert(t *testing.T) finding.List {
	repo := Files{ProdConfig: Config("k8s/**"), "k8s/db/a.yaml": ConfigMap("shop/a"), "k8s/db/volume.json": VolumeJSON}
	options := migration.Options{Layout: layout.Options{InPlace: true}}
	tree := FilesOf(t, Migrated(t, repo, options).Tree)
	tree["k8s/db/kustomization.yaml"] = "resources: [a.yaml, volume.json]\n"
	tree["clusters/prod/db.yaml"] = strings.Replace(tree["clusters/prod/db.yaml"], "./apps/prod/db", "./k8s/db", 1)
	_, findings := ProveAgainst(t, tree, repo, options)
	return findings
}

func TestTheProofCatchesAFolderThatARevertWouldMisread(t *testing.T) {
	findings := misreadOnRevert(t)
	const want = "safe-midway: in prod, on a revert, db reads k8s/db of the other commit once, and would delete ConfigMap shop/volume."
	if !strings.Contains(Describe(findings), want) {
		t.Errorf("got\n%s", Describe(findings))
	}
}

func TestASharedFileInPlaceIsNotRenamedForOneCluster(t *testing.T) {
	binding := Object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "b",
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}", "subjects: [{kind: ServiceAccount, name: a, namespace: default}]")
	RunScenarios(t, map[string]Scenario{"each gets a copy": {
		Repo:     Files{DevConfig: Config("k8s/**", "default_namespace: dev"), "k8s/web/a.yaml": Documents(Object("v1", "ServiceAccount", "a"), binding)},
		Options:  migration.Options{Layout: layout.Options{InPlace: true}},
		Contains: Files{"apps/dev/web/a.yaml": "namespace: dev", "apps/prod/web/a.yaml": "name: a\n  namespace: default", "k8s/web/a.yaml": "has moved"},
	}})
}
