package migration_test

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

type corruption struct {
	// file has its first old replaced by with. An empty old appends, and both empty deletes the file.
	file, old, with string
	want            string
}

func requireCaught(t *testing.T, repo files, options migration.Options, corruptions map[string]corruption) {
	t.Helper()
	sound := filesOf(t, migrated(t, repo, options).Tree)
	for name, c := range corruptions {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := maps.Clone(sound)
			switch {
			case !strings.Contains(tree[c.file], c.old):
				t.Fatalf("%s has no %q:\n%s", c.file, c.old, tree[c.file])
			case c.old == "" && c.with == "":
				delete(tree, c.file)
			case c.old == "":
				tree[c.file] += c.with
			default:
				tree[c.file] = strings.Replace(tree[c.file], c.old, c.with, 1)
			}
			proof, findings, err := migration.ProveAgainst(t.Context(), repository(tree), repository(repo).Base(), agent.Discover, options)
			if err != nil {
				t.Fatal(err)
			}
			if proof.Result != report.ProofFailed || !findings.Blocked() || !strings.Contains(describe(findings), c.want) {
				t.Errorf("the proof %s, want a failure with %q:\n%s", proof.Result, c.want, describe(findings))
			}
		})
	}
}

func TestTheProofCatchesACorruptedTree(t *testing.T) {
	requireCaught(t, testdata(t, "example"), migration.Options{}, map[string]corruption{
		"an object is dropped": {"apps/prod/www/kustomization.yaml", "  - svc.yaml\n", "",
			"manifests/prod/www/svc.yaml:1: same-objects: in prod, Flux would not apply Service www/www"},
		"an app is dropped": {"clusters/prod/wp.yaml", "", "", "same-objects: in prod, Flux would not apply HelmChart kube-system/wp"},
		"a field is changed": {"apps/prod/www/deployment.yaml", "replicas: 3", "replicas: 2",
			"apps/prod/www/deployment.yaml:2: same-objects: in prod, Deployment www/www differs in spec.replicas"},
		"a namespace is lost": {"apps/prod/www/sa.yaml", "  namespace: default\n", "", "would not apply ServiceAccount default/www"},
		"an object is added":  {"clusters/prod/extra.yaml", "", configMap("www/extra"), "would apply ConfigMap www/extra, which was not applied before"},
		"a second owner": {"apps/prod/wp/kustomization.yaml", "", "  - ../www/svc.yaml\n",
			"one-owner: in prod, Service www/www is applied by wp and www"},
		"a dependsOn on a chart is cut": {"clusters/prod/www.yaml", "  dependsOn:\n    - name: vault-secrets-operator\n", "",
			"order: in prod, www does not wait for vault-secrets-operator"},
		"a dependsOn names nothing": {"clusters/prod/cert-manager.yaml", "", "  dependsOn: [{name: gone}]\n", "cert-manager waits for gone, which does not exist"},
		"a cycle":                   {"clusters/prod/vault-secrets-operator.yaml", "", "  dependsOn: [{name: www}]\n", "wait for each other"},
		"a misspelt field": {
			"clusters/prod/www.yaml", "retryInterval", "retryIntervall",
			`valid-flux: in Kustomization flux-system/www of prod, spec.retryIntervall is not a field in the CRD's schema. Did you mean "retryInterval"?`,
		},
		"Merge is removed":   {"clusters/prod/www.yaml", "ssa: Merge", "other: note", "www lacks ssa: Merge"},
		"Orphan is replaced": {"clusters/prod/www.yaml", "deletionPolicy: Orphan", "deletionPolicy: Delete", "revertible: in prod, deleting www would delete its objects"},
		"a file is ignored":  {".sourceignore", "", "svc.yaml\n", "builds: in prod, the Kustomization www does not build"},
		"a remote base":      {"apps/prod/wp/kustomization.yaml", "", "  - https://127.0.0.1:1/base\n", "from another server"},
	})
	// A file guard stops an agent too, and this repository gets none.
	requireCaught(t, files{prodConfig: config("k8s/**"), "k8s/web/ns.yaml": namespace("web")}, migration.Options{}, map[string]corruption{
		"the guard is removed": {"k8s/MIGRATED.yaml", "", "",
			"agent-prunes-nothing: until prod sees its new config, it would delete Namespace web"},
		"the guard is only comments": {"k8s/MIGRATED.yaml", "agent2flux/moved-to:\n  - clusters/prod\nagent2flux/inventory-policy: must_match", "", "agent-prunes-nothing"},
	})
}

func TestTheProofCatchesLostOrderAndProtection(t *testing.T) {
	requireCaught(t, testdata(t, "cases/ordering"), migration.Options{}, map[string]corruption{
		"a CRD":         {"clusters/prod/aaa-widgets.yaml", "    - name: zzz-operator\n", "", "although Widget shop/w needs CustomResourceDefinition widgets.example.com"},
		"a Namespace":   {"clusters/prod/aaa-widgets.yaml", "    - name: namespaces\n", "", "although Widget shop/w needs Namespace shop"},
		"an annotation": {"clusters/prod/api.yaml", "    - name: db\n", "", "although ConfigMap shop/api needs ConfigMap shop/db"},
		"protection":    {"apps/prod/db/all.yaml", "prune: disabled", "prune: enabled", "ConfigMap shop/db differs in metadata.annotations"},
	})
}

func TestTheProofCatchesHarmToAnAgentLeftOut(t *testing.T) {
	requireCaught(t, testdata(t, "cases/shared-folder"), migration.Options{Agents: []string{"dev"}}, map[string]corruption{
		"its file is moved":   {"common/web.yaml", "", "", "others-unaffected: prod is not being migrated, but would see changes to Deployment prod/web"},
		"its file is edited":  {"common/web.yaml", "web:1", "web:2", "would see changes to Deployment prod/web"},
		"a guard is in sight": {"common/MIGRATED.yaml", "", "agent2flux: migrated\n", "would see changes to common/MIGRATED.yaml"},
	})
}

func TestALaterMigrationLeavesAnEarlierOneWhole(t *testing.T) {
	inPlace := migration.Options{Agents: []string{"dev"}, Layout: layout.Options{InPlace: true}}
	first := filesOf(t, migrated(t, testdata(t, "cases/shared-folder"), inPlace).Tree)
	if second := filesOf(t, migrated(t, first, migration.Options{}).Tree); second["common/web.yaml"] != first["common/web.yaml"] {
		t.Error("the file that dev's Flux reads has moved")
	}
	requireCaught(t, first, migration.Options{}, map[string]corruption{
		"its file is moved": {"common/web.yaml", "", "", "clusters-unaffected: dev is not being migrated, but would see changes to Deployment dev/web"},
	})
}
