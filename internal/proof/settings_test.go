package proof_test

import (
	"fmt"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
)

func TestTheProofCatchesChangedSettings(t *testing.T) {
	const differs = "same-settings: in prod, %s of web differs from before for ConfigMap default/a."
	repo := func(keys ...string) Files {
		return Files{ProdConfig: Config("k8s/**", keys...), "k8s/web/a.yaml": ConfigMap("a")}
	}
	RequireCaught(t, repo(), migration.Options{}, map[string]Corruption{
		"pruning is turned off": {WebApp, Prunes, "", fmt.Sprintf(differs, "prune")},
		"an object is protected": {
			"apps/prod/web/a.yaml", "", "  annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}\n", fmt.Sprintf(differs, "prune"),
		},
		"it is suspended":    {WebApp, "", "  suspend: true\n", fmt.Sprintf(differs, "suspend")},
		"a field is ignored": {WebApp, "", "  ignore: [{paths: [/data], target: {kind: Config.*}}]\n", fmt.Sprintf(differs, "ignore")},
		"it is forced":       {WebApp, "", "  force: true\n", "web sets force"},
		"a common label":     {WebApp, "", "    labels: {team: shop}\n", "ConfigMap default/a differs in metadata.labels.team"},
		"all is skipped":     {WebApp, "ssa: Merge", "ssa: ignore", "Flux would not apply ConfigMap default/a"},
	})
	RequireCaught(t, repo("prune: false", "dry_run_strategy: server"), migration.Options{}, map[string]Corruption{
		"pruning is turned on": {WebApp, "prune: false", "prune: true", fmt.Sprintf(differs, "prune")},
		"it is resumed":        {WebApp, "suspend: true", "suspend: false", fmt.Sprintf(differs, "suspend")},
	})
	secret := Files{ProdConfig: Config("k8s/**"), "k8s/web/a.yaml": Object("v1", "Secret", "shop/a", "sops: {mac: x}")}
	RequireCaught(t, secret, migration.Options{SOPSSecret: "age"}, map[string]Corruption{
		"the key is dropped": {WebApp, "  decryption:\n    provider: sops\n    secretRef:\n      name: age\n", "", "decryption of web differs"},
	})
}

func TestTheProofCatchesAnAccountThatIsDropped(t *testing.T) {
	repo := RootWith("Kustomization", "/spec/serviceAccountName", "kustomize-controller", append(Controllers(Lockdown), ProdConfig, Config("k8s/**"))...)
	RequireCaught(t, repo, migration.Options{}, map[string]Corruption{
		"under lockdown": {WebApp, "serviceAccountName:", "#", "flux-may-act: in prod, Kustomization flux-system/web names no serviceAccountName"},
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
