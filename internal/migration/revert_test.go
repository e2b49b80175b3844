package migration_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

const volumeJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "volume", "namespace": "shop"}}`

func TestNoAppReadsAFolderThatARevertWouldMisread(t *testing.T) {
	inPlace := migration.Options{Layout: layout.Options{InPlace: true}}
	underApps := func(more files) files {
		more[prodConfig], more["apps/prod/db/a.yaml"] = config("apps/prod/**/*.{yaml,json}"), configMap("shop/a")
		return more
	}
	dependent := func(name, on string) string {
		return configMap("shop/"+name, "  annotations: {config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/"+on+"}")
	}
	runScenarios(t, map[string]scenario{
		"a folder that scans the same stays": {repo: underApps(files{}), outline: "db apps/prod/db: ConfigMap shop/a"},
		"JSON": {
			repo: underApps(files{"apps/prod/db/volume.json": volumeJSON}), outline: "db apps/prod/db-2: ConfigMap shop/a, ConfigMap shop/volume",
		},
		"a default namespace is no reason": {
			repo: files{"k8s/db/a.yaml": configMap("a")}, options: inPlace, outline: "db k8s/db: ConfigMap default/a",
		},
		"a file that no glob selects": {
			repo:    files{prodConfig: config("k8s/*/*.yaml"), "k8s/db/a.yaml": configMap("shop/a"), "k8s/db/examples/b.yaml": configMap("shop/b")},
			options: inPlace, findings: []string{"manifest-not-selected"}, outline: "db apps/prod/db: ConfigMap shop/a",
		},
		"YAML that kustomize reads differently": {
			repo:    files{"k8s/db/a.yaml": configMap("shop/a", "data: {since: 2024-01-02}")},
			options: inPlace, outline: "db apps/prod/db: ConfigMap shop/a",
		},
		"merged apps": {
			repo: files{
				"k8s/a/a.yaml": documents(dependent("a1", "b2"), configMap("shop/a2")), "k8s/b/b.yaml": documents(dependent("b1", "a2"), configMap("shop/b2")),
			},
			options: inPlace, findings: []string{"apps-merged"},
			outline: "a apps/prod/a: ConfigMap shop/a1, ConfigMap shop/a2, ConfigMap shop/b1, ConfigMap shop/b2",
		},
	})
}

func TestTheProofCatchesAFolderThatARevertWouldMisread(t *testing.T) {
	repo := files{prodConfig: config("k8s/**"), "k8s/db/a.yaml": configMap("shop/a"), "k8s/db/volume.json": volumeJSON}
	options := migration.Options{Layout: layout.Options{InPlace: true}}
	tree := filesOf(t, migrated(t, repo, options).Tree)
	tree["k8s/db/kustomization.yaml"] = "resources: [a.yaml, volume.json]\n"
	tree["clusters/prod/db.yaml"] = strings.Replace(tree["clusters/prod/db.yaml"], "./apps/prod/db", "./k8s/db", 1)
	_, findings, err := migration.ProveAgainst(t.Context(), repository(tree), repository(repo).Base(), agent.Discover, options)
	const want = "safe-midway: in prod, on a revert, db reads k8s/db of the other commit once, and would delete ConfigMap shop/volume."
	if err != nil || !strings.Contains(describe(findings), want) {
		t.Errorf("got %v and\n%s", err, describe(findings))
	}
}

func TestASharedFileInPlaceIsNotRenamedForOneCluster(t *testing.T) {
	binding := object("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "b",
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}", "subjects: [{kind: ServiceAccount, name: a, namespace: default}]")
	runScenarios(t, map[string]scenario{"each gets a copy": {
		repo:     files{devConfig: config("k8s/**", "default_namespace: dev"), "k8s/web/a.yaml": documents(object("v1", "ServiceAccount", "a"), binding)},
		options:  migration.Options{Layout: layout.Options{InPlace: true}},
		contains: files{"apps/dev/web/a.yaml": "namespace: dev", "apps/prod/web/a.yaml": "name: a\n  namespace: default", "k8s/web/a.yaml": "has moved"},
	}})
}
