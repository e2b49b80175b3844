package migration_test

import (
	"fmt"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
)

func TestTheProofCatchesChangedSettings(t *testing.T) {
	const differs = "same-settings: in prod, %s of web differs from before for ConfigMap default/a."
	repo := func(keys ...string) files {
		return files{prodConfig: config("k8s/**", keys...), "k8s/web/a.yaml": configMap("a")}
	}
	requireCaught(t, repo(), migration.Options{}, map[string]corruption{
		"pruning is turned off": {webApp, prunes, "", fmt.Sprintf(differs, "prune")},
		"an object is protected": {
			"apps/prod/web/a.yaml", "", "  annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}\n", fmt.Sprintf(differs, "prune"),
		},
		"it is suspended":    {webApp, "", "  suspend: true\n", fmt.Sprintf(differs, "suspend")},
		"a field is ignored": {webApp, "", "  ignore: [{paths: [/data], target: {kind: Config.*}}]\n", fmt.Sprintf(differs, "ignore")},
		"it is forced":       {webApp, "", "  force: true\n", "web sets force"},
		"a common label":     {webApp, "", "    labels: {team: shop}\n", "ConfigMap default/a differs in metadata.labels.team"},
		"all is skipped":     {webApp, "ssa: Merge", "ssa: ignore", "Flux would not apply ConfigMap default/a"},
	})
	requireCaught(t, repo("prune: false", "dry_run_strategy: server"), migration.Options{}, map[string]corruption{
		"pruning is turned on": {webApp, "prune: false", "prune: true", fmt.Sprintf(differs, "prune")},
		"it is resumed":        {webApp, "suspend: true", "suspend: false", fmt.Sprintf(differs, "suspend")},
	})
	secret := files{prodConfig: config("k8s/**"), "k8s/web/a.yaml": object("v1", "Secret", "shop/a", "sops: {mac: x}")}
	requireCaught(t, secret, migration.Options{SOPSSecret: "age"}, map[string]corruption{
		"the key is dropped": {webApp, "  decryption:\n    provider: sops\n    secretRef:\n      name: age\n", "", "decryption of web differs"},
	})
}

func TestTheProofCatchesAnAccountThatIsDropped(t *testing.T) {
	repo := rootWith("Kustomization", "/spec/serviceAccountName", "kustomize-controller", append(controllers(lockdown), prodConfig, config("k8s/**"))...)
	requireCaught(t, repo, migration.Options{}, map[string]corruption{
		"under lockdown": {webApp, "serviceAccountName:", "#", "flux-may-act: in prod, Kustomization flux-system/web names no serviceAccountName"},
	})
}

func TestMergedAppsKeepEachObjectsSettings(t *testing.T) {
	runArgoScenarios(t, map[string]scenario{"one prunes and the other ignores": {
		repo: files{
			"argocd/a.yaml": application("a", "src/a", ""),
			"argocd/b.yaml": application("b", "src/b", "", "  syncPolicy: {automated: {selfHeal: true}}",
				"  ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data]}]"),
			"src/a/all.yaml": documents(crd("a.example.com", "One", "Cluster"), object("b.example.com/v1", "Two", "two"), configMap("a")),
			"src/b/all.yaml": documents(crd("b.example.com", "Two", "Cluster"), object("a.example.com/v1", "One", "one"), configMap("b")),
		},
		findings: []string{"apps-merged"},
		contains: files{
			"clusters/prod/a.yaml": "  wait: true\n  ignore:\n",
			"apps/prod/a/kustomization.yaml": `~1prune"
        value: disabled`,
		},
	}})
}
