package proof_test

import (
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestTheProofCatchesACorruptedTree(t *testing.T) {
	RequireCaught(t, Testdata(t, "example"), migration.Options{}, map[string]Corruption{
		"an object is dropped": {"apps/prod/www/kustomization.yaml", "  - svc.yaml\n", "",
			"manifests/prod/www/svc.yaml:1: same-objects: in prod, Flux would not apply Service www/www"},
		"an app is dropped": {"clusters/prod/wp.yaml", "", "", "same-objects: in prod, Flux would not apply HelmChart kube-system/wp"},
		"a field is changed": {"apps/prod/www/deployment.yaml", "replicas: 3", "replicas: 2",
			"apps/prod/www/deployment.yaml:2: same-objects: in prod, Deployment www/www differs in spec.replicas"},
		"a namespace is lost": {"apps/prod/www/sa.yaml", "  namespace: default\n", "", "would not apply ServiceAccount default/www"},
		"an object is added":  {"clusters/prod/extra.yaml", "", ConfigMap("www/extra"), "would apply ConfigMap www/extra, which was not applied before"},
		"a second owner": {"apps/prod/wp/kustomization.yaml", "", "  - ../www/svc.yaml\n",
			"one-owner: in prod: Service www/www is applied by www from here, and by wp"},
		"a dependsOn on a chart is cut": {"clusters/prod/www.yaml", "  dependsOn:\n    - name: vault-secrets-operator\n", "",
			"order: in prod, www does not wait for vault-secrets-operator"},
		"a dependsOn names nothing": {"clusters/prod/cert-manager.yaml", "", "  dependsOn: [{name: gone}]\n", "order: in prod: Kustomization flux-system/cert-manager waits for Kustomization flux-system/gone"},
		"a cycle":                   {"clusters/prod/vault-secrets-operator.yaml", "", "  dependsOn: [{name: www}]\n", "circle through vault-secrets-operator and www"},
		"a misspelt field": {
			"clusters/prod/www.yaml", "retryInterval", "retryIntervall",
			`valid-flux: in prod: In Kustomization flux-system/www, spec.retryIntervall is not a field in the CRD's schema. Did you mean "retryInterval"?`,
		},
		"Merge is removed":   {"clusters/prod/www.yaml", "ssa: Merge", "other: note", "www lacks ssa: Merge"},
		"Orphan is replaced": {"clusters/prod/www.yaml", "deletionPolicy: Orphan", "deletionPolicy: Delete", "revertible: in prod, deleting www would delete its objects"},
		"a file is ignored":  {".sourceignore", "", "svc.yaml\n", "apps/prod/www/kustomization.yaml:10: builds: in prod: www does not build"},
		"a remote base":      {"apps/prod/wp/kustomization.yaml", "", "  - https://127.0.0.1:1/base\n", "from another server"},
	})
	// A file guard stops an agent too, and this repository gets none.
	RequireCaught(t, Files{ProdConfig: Config("k8s/**"), "k8s/web/ns.yaml": Namespace("web")}, migration.Options{}, map[string]Corruption{
		"the guard is removed": {"k8s/MIGRATED.yaml", "", "",
			"agent-prunes-nothing: until prod sees its new config, it would delete Namespace web"},
		"the guard is only comments": {"k8s/MIGRATED.yaml", "agent2flux/moved-to:\n  - clusters/prod\nagent2flux/inventory-policy: must_match", "", "agent-prunes-nothing"},
	})
}

func TestTheProofCatchesLostOrderAndProtection(t *testing.T) {
	RequireCaught(t, Testdata(t, "cases/ordering"), migration.Options{}, map[string]Corruption{
		"a CRD":         {"clusters/prod/aaa-widgets.yaml", "    - name: zzz-operator\n", "", "although Widget shop/w needs CustomResourceDefinition widgets.example.com"},
		"a Namespace":   {"clusters/prod/aaa-widgets.yaml", "    - name: namespaces\n", "", "although Widget shop/w needs Namespace shop"},
		"an annotation": {"clusters/prod/api.yaml", "    - name: db\n", "", "although ConfigMap shop/api needs ConfigMap shop/db"},
		"protection":    {"apps/prod/db/all.yaml", "prune: disabled", "prune: enabled", "ConfigMap shop/db differs in metadata.annotations"},
	})
}

func TestTheProofCatchesHarmToAnAgentLeftOut(t *testing.T) {
	RequireCaught(t, Testdata(t, "cases/shared-folder"), migration.Options{Agents: []string{"dev"}}, map[string]Corruption{
		"its file is moved":   {"common/web.yaml", "", "", "others-unaffected: prod is not being migrated, but would see changes to Deployment prod/web"},
		"its file is edited":  {"common/web.yaml", "web:1", "web:2", "would see changes to Deployment prod/web"},
		"a guard is in sight": {"common/MIGRATED.yaml", "", "agent2flux: migrated\n", "would see changes to common/MIGRATED.yaml"},
	})
}

func TestALaterMigrationLeavesAnEarlierOneWhole(t *testing.T) {
	inPlace := migration.Options{Agents: []string{"dev"}, Layout: layout.Options{InPlace: true}}
	first := FilesOf(t, Migrated(t, Testdata(t, "cases/shared-folder"), inPlace).Tree)
	if second := FilesOf(t, Migrated(t, first, migration.Options{}).Tree); second["common/web.yaml"] != first["common/web.yaml"] {
		t.Error("the file that dev's Flux reads has moved")
	}
	RequireCaught(t, first, migration.Options{}, map[string]Corruption{
		"its file is moved": {"common/web.yaml", "", "", "clusters-unaffected: dev is not being migrated, but would see changes to Deployment dev/web"},
	})
}
