package proof_test

import (
	"fmt"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
)

func TestTheProofCatchesChangedSettings(t *testing.T) {
	const differs = "same-settings: in prod, %s of web differs from before for ConfigMap default/a."
	repo := func(keys ...string) Files {
		return Files{ProdConfig: Config("k8s/**", keys...), "k8s/web/a.yaml": ConfigMap("a")}
	}
	RequireCaught(t, repo(), migration.Options{}, map[string]Corruption{
		"pruning is turned off":  {File: WebApp, Old: Prunes, Want: fmt.Sprintf(differs, "prune")},
		"an object is protected": {File: "apps/prod/web/a.yaml", With: "  annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}\n", Want: fmt.Sprintf(differs, "prune")},
		"it is suspended":        {File: WebApp, With: "  suspend: true\n", Want: fmt.Sprintf(differs, "suspend")},
		"a field is ignored":     {File: WebApp, With: "  ignore: [{paths: [/data], target: {kind: Config.*}}]\n", Want: fmt.Sprintf(differs, "ignore")},
		"it is forced":           {File: WebApp, With: "  force: true\n", Want: "web sets force"},
		"a common label":         {File: WebApp, With: "    labels: {team: shop}\n", Want: "ConfigMap default/a differs in metadata.labels.team"},
		"all is skipped":         {File: WebApp, Old: "ssa: Merge", With: "ssa: ignore", Want: "Flux would not apply ConfigMap default/a"},
	})
	RequireCaught(t, repo("prune: false", "dry_run_strategy: server"), migration.Options{}, map[string]Corruption{
		"pruning is turned on": {File: WebApp, Old: "prune: false", With: "prune: true", Want: fmt.Sprintf(differs, "prune")},
		"it is resumed":        {File: WebApp, Old: "suspend: true", With: "suspend: false", Want: fmt.Sprintf(differs, "suspend")},
	})
	secret := Files{ProdConfig: Config("k8s/**"), "k8s/web/a.yaml": Object("v1", "Secret", "shop/a", "sops: {mac: x}")}
	RequireCaught(t, secret, migration.Options{SOPSSecret: "age"}, map[string]Corruption{
		"the key is dropped": {File: WebApp, Old: "  decryption:\n    provider: sops\n    secretRef:\n      name: age\n", Want: "decryption of web differs"},
	})
}

func TestTheProofCatchesAnAccountThatIsDropped(t *testing.T) {
	repo := RootWith("Kustomization", "/spec/serviceAccountName", "kustomize-controller", append(Controllers(Lockdown), ProdConfig, Config("k8s/**"))...)
	RequireCaught(t, repo, migration.Options{}, map[string]Corruption{
		"under lockdown": {File: WebApp, Old: "serviceAccountName:", With: "#", Want: "flux-may-act: in prod, Kustomization flux-system/web names no serviceAccountName"},
	})
}

func TestMergedAppsKeepEachObjectsSettings(t *testing.T) {
	RunArgoScenarios(t, map[string]Scenario{"one prunes and the other ignores": {
		Repo: Files{
			"argocd/a.yaml": Application("a", "src/a", ""),
			"argocd/b.yaml": Application("b", "src/b", "", "  syncPolicy: {automated: {selfHeal: true}}",
				"  ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data]}]"),
			"src/a/all.yaml": Documents(CRD("a.example.com", "One", "Cluster"), Object("b.example.com/v1", "Two", "two"), ConfigMap("a")),
			"src/b/all.yaml": Documents(CRD("b.example.com", "Two", "Cluster"), Object("a.example.com/v1", "One", "one"), ConfigMap("b")),
		},
		Findings: []string{"apps-merged"},
		Contains: Files{
			"clusters/prod/a.yaml": "  wait: true\n  ignore:\n",
			"apps/prod/a/kustomization.yaml": `~1prune"
        value: disabled`,
		},
	}})
}
