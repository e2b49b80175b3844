package proof_test

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestTheProofCatchesACorruptedTree(t *testing.T) {
	RequireCaught(t, Testdata(t, "example"), migration.Options{}, map[string]Corruption{
		"an object is dropped":          {File: "apps/prod/www/kustomization.yaml", Old: "  - svc.yaml\n", Want: "manifests/prod/www/svc.yaml:1: same-objects: in prod, Flux would not apply Service www/www"},
		"an app is dropped":             {File: "clusters/prod/wp.yaml", Want: "same-objects: in prod, Flux would not apply HelmChart kube-system/wp"},
		"a field is changed":            {File: "apps/prod/www/deployment.yaml", Old: "replicas: 3", With: "replicas: 2", Want: "apps/prod/www/deployment.yaml:2: same-objects: in prod, Deployment www/www differs in spec.replicas"},
		"a namespace is lost":           {File: "apps/prod/www/sa.yaml", Old: "  namespace: default\n", Want: "would not apply ServiceAccount default/www"},
		"an object is added":            {File: "clusters/prod/extra.yaml", With: ConfigMap("www/extra"), Want: "would apply ConfigMap www/extra, which was not applied before"},
		"a second owner":                {File: "apps/prod/wp/kustomization.yaml", With: "  - ../www/svc.yaml\n", Want: "one-owner: in prod: Service www/www is applied by www from here, and by wp"},
		"a dependsOn on a chart is cut": {File: "clusters/prod/www.yaml", Old: "  dependsOn:\n    - name: vault-secrets-operator\n", Want: "order: in prod, www does not wait for vault-secrets-operator"},
		"a dependsOn names nothing":     {File: "clusters/prod/cert-manager.yaml", With: "  dependsOn: [{name: gone}]\n", Want: "order: in prod: Kustomization flux-system/cert-manager waits for Kustomization flux-system/gone"},
		"a cycle":                       {File: "clusters/prod/vault-secrets-operator.yaml", With: "  dependsOn: [{name: www}]\n", Want: "circle through vault-secrets-operator and www"},
		"a misspelt field":              {File: "clusters/prod/www.yaml", Old: "retryInterval", With: "retryIntervall", Want: `valid-flux: in prod: In Kustomization flux-system/www, spec.retryIntervall is not a field in the CRD's schema. Did you mean "retryInterval"?`},
		"Merge is removed":              {File: "clusters/prod/www.yaml", Old: "ssa: Merge", With: "other: note", Want: "www lacks ssa: Merge"},
		"Orphan is replaced":            {File: "clusters/prod/www.yaml", Old: "deletionPolicy: Orphan", With: "deletionPolicy: Delete", Want: "revertible: in prod, deleting www would delete its objects"},
		"a file is ignored":             {File: ".sourceignore", With: "svc.yaml\n", Want: "apps/prod/www/kustomization.yaml:10: builds: in prod: www does not build"},
		"a remote base":                 {File: "apps/prod/wp/kustomization.yaml", With: "  - https://127.0.0.1:1/base\n", Want: "from another server"},
	})
	// A file guard stops an agent too, and this repository gets none.
	RequireCaught(t, Files{ProdConfig: Config("k8s/**"), "k8s/web/ns.yaml": Namespace("web")}, migration.Options{}, map[string]Corruption{
		"the guard is removed":       {File: "k8s/MIGRATED.yaml", Want: "agent-prunes-nothing: until prod sees its new config, it would delete Namespace web"},
		"the guard is only comments": {File: "k8s/MIGRATED.yaml", Old: "agent2flux/moved-to:\n  - clusters/prod\nagent2flux/inventory-policy: must_match", Want: "agent-prunes-nothing"},
	})
}

func TestTheProofCatchesLostOrderAndProtection(t *testing.T) {
	RequireCaught(t, Testdata(t, "cases/ordering"), migration.Options{}, map[string]Corruption{
		"a CRD":         {File: "clusters/prod/aaa-widgets.yaml", Old: "    - name: zzz-operator\n", Want: "although Widget shop/w needs CustomResourceDefinition widgets.example.com"},
		"a Namespace":   {File: "clusters/prod/aaa-widgets.yaml", Old: "    - name: namespaces\n", Want: "although Widget shop/w needs Namespace shop"},
		"an annotation": {File: "clusters/prod/api.yaml", Old: "    - name: db\n", Want: "although ConfigMap shop/api needs ConfigMap shop/db"},
		"protection":    {File: "apps/prod/db/all.yaml", Old: "prune: disabled", With: "prune: enabled", Want: "ConfigMap shop/db differs in metadata.annotations"},
	})
}

func TestTheProofCatchesHarmToAnAgentLeftOut(t *testing.T) {
	RequireCaught(t, Testdata(t, "cases/shared-folder"), migration.Options{Agents: []string{"dev"}}, map[string]Corruption{
		"its file is moved":   {File: "common/web.yaml", Want: "others-unaffected: prod is not being migrated, but would see changes to Deployment prod/web"},
		"its file is edited":  {File: "common/web.yaml", Old: "web:1", With: "web:2", Want: "would see changes to Deployment prod/web"},
		"a guard is in sight": {File: "common/MIGRATED.yaml", With: "agent2flux: migrated\n", Want: "would see changes to common/MIGRATED.yaml"},
	})
}

func TestALaterMigrationLeavesAnEarlierOneWhole(t *testing.T) {
	inPlace := migration.Options{Agents: []string{"dev"}, Layout: layout.Options{InPlace: true}}
	first := FilesOf(t, Migrated(t, Testdata(t, "cases/shared-folder"), inPlace).Tree)
	if second := FilesOf(t, Migrated(t, first, migration.Options{}).Tree); second["common/web.yaml"] != first["common/web.yaml"] {
		t.Error("the file that dev's Flux reads has moved")
	}
	RequireCaught(t, first, migration.Options{}, map[string]Corruption{
		"its file is moved": {File: "common/web.yaml", Want: "clusters-unaffected: dev is not being migrated, but would see changes to Deployment dev/web"},
	})
}
