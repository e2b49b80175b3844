package migration_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestJoiningARoot(t *testing.T) {
	at := func(more Files) Files { return Bootstrapped("clusters/prod", "main", "v2.9.4", more) }
	instance := func(dir string) string {
		return Object("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux",
			"spec:", "  distribution: {version: 2.x}",
			"  sync: {kind: GitRepository, url: https://gitlab.example.com/iac/kubernetes, ref: refs/heads/main, name: fleet, path: "+dir+"}")
	}
	RunScenarios(t, map[string]Scenario{
		"beside its own apps": {
			Repo: at(Files{"clusters/prod/web.yaml": Kustomization("web", "platform"), "platform/ns.yaml": Namespace("shop")}),
			Outline: `k8s-web apps/prod/k8s-web <web: ConfigMap shop/web
				web platform: Namespace shop`,
			Absent: []string{"k8s/kustomization.yaml"},
		},
		"a root that lists its files": {
			Repo:     at(Files{"clusters/prod/kustomization.yaml": "resources:\n- flux-system # keep\n"}),
			Contains: Files{"clusters/prod/kustomization.yaml": "resources:\n- flux-system # keep\n- web.yaml\n"},
		},
		"a Kustomization from another source is not covered": {
			Repo:    at(Files{"clusters/prod/far.yaml": strings.Replace(Kustomization("far", "x"), "name: flux-system}", "name: other}", 1)}),
			Outline: "far x: \nweb apps/prod/web: ConfigMap shop/web",
		},
		"an object that Flux applies already": {
			Repo: at(Files{"clusters/prod/cm.yaml": ConfigMap("shop/web")}), Findings: []string{"blocker already-in-flux k8s/web/a.yaml:1"},
		},
		"its key decrypts": {
			Repo: at(Files{
				"clusters/prod/flux-system/kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]\npatches:\n- target: {kind: Kustomization}\n" +
					"  patch: '- {op: add, path: /spec/decryption, value: {provider: sops, secretRef: {name: age}}}'\n",
				"k8s/web/secret.yaml": Object("v1", "Secret", "shop/token", "sops: {mac: x}"),
			}),
			Contains: Files{"clusters/prod/web.yaml": "      name: age\n"},
		},
		"a root that does not build": {Repo: at(Files{"clusters/prod/notes.yaml": "a: b"}), Findings: []string{"blocker build-failed"}},
		"its version is read":        {Repo: Bootstrapped("clusters/prod", "main", "v2.4.0", nil), Contains: Files{"clusters/prod/web.yaml": "prune: false\n  wait"}},
		"too old":                    {Repo: Bootstrapped("clusters/prod", "main", "v0.41.2", nil), Findings: []string{"blocker flux-too-old"}},
		"another branch":             {Repo: Bootstrapped("clusters/prod", "flux", "v2.9.4", nil), Findings: []string{"blocker flux-branch-differs"}},
		"another branch, accepted": {
			Repo: Bootstrapped("clusters/prod", "flux", "v2.9.4", nil), Options: Allow(finding.FluxBranchDiffers), Findings: []string{"warning flux-branch-differs"},
			Contains: Files{"clusters/prod/flux-system/gotk-sync.yaml": "    branch: main\n"},
		},
		"a root under another name": {
			Repo: Bootstrapped("fleet/eu", "main", "v2.9.4", nil), Findings: []string{"join it with --clusters-dir fleet --env prod=eu"},
		},
		"a FluxInstance": {
			Repo: Files{"k8s/web/a.yaml": ConfigMap("a"), "clusters/prod/flux.yaml": instance("clusters/prod")}, Outline: "web apps/prod/web: ConfigMap default/a",
			Contains: Files{"clusters/prod/web.yaml": "    name: fleet\n"},
		},
		"a FluxInstance that the agent applied": {
			Repo: Files{"k8s/flux/instance.yaml": instance("fleet/eu")}, Contains: Files{"fleet/eu/flux.yaml": "path: ./apps/prod/flux"},
		},
		"a FluxInstance that syncs the manifests": {
			Repo: Files{"k8s/flux/instance.yaml": instance("k8s")}, Findings: []string{"blocker flux-root-unclear"},
		},
	})
}

func TestBridgingARoot(t *testing.T) {
	in := func(more Files) Files { return Bootstrapped("k8s", "main", "v2.9.4", more) }
	stuck := []string{"warning agent-stuck", "info bridged"}
	const bridge = "k8s/kustomization.yaml"
	RunScenarios(t, map[string]Scenario{
		"the root stays": {
			Repo: in(nil), Findings: stuck, Outline: "web apps/prod/web: ConfigMap shop/web",
			Contains: Files{
				bridge: "resources:\n  - flux-system\n  - ../clusters/prod/web.yaml\n  - held\n", "k8s/held/kustomization.yaml": "  - ../../apps/prod/web\n",
				"k8s/flux-system/gotk-sync.yaml": "path: ./k8s\n", "k8s/MIGRATED.yaml": "moved-to",
			},
		},
		"in place, with loose files and a folder called held": {
			Repo: in(Files{"k8s/loose.yaml": ConfigMap("loose"), "k8s/held/a.yaml": ConfigMap("held")}), Findings: stuck,
			Options:  migration.Options{Layout: layout.Options{InPlace: true}},
			Contains: Files{bridge: "  - held-2\n", "apps/prod/k8s/kustomization.yaml": "../../../k8s/loose.yaml"},
		},
		"what only the root applied": {
			Repo:     in(Files{ProdConfig: Config("k8s/web/*.yaml"), "k8s/extra/a.yaml": ConfigMap("shop/extra")}),
			Contains: Files{bridge: "  - extra/a.yaml\n"},
		},
		"a root that lists its files": {
			Repo: in(Files{bridge: "resources: [flux-system, web/a.yaml]\n"}), Findings: stuck, Contains: Files{bridge: "  - flux-system\n  - ../clusters"},
		},
		"a root that changes its files": {
			Repo:     in(Files{bridge: "resources: [flux-system, web/a.yaml]\nnamePrefix: x-\n"}),
			Findings: []string{"blocker flux-root-unclear k8s/kustomization.yaml", "agent-stuck"},
		},
		"manifests in clusters/prod": {
			Repo:     Bootstrapped("clusters/prod", "main", "v2.9.4", Files{ProdConfig: Config("clusters/prod/**"), "clusters/prod/db/a.yaml": ConfigMap("db")}),
			Findings: stuck, Outline: "db apps/prod/db: ConfigMap default/db", Contains: Files{"clusters/prod/kustomization.yaml": "  - db.yaml\n"},
		},
		"one root for two environments": {
			Repo:     in(Files{ProdConfig: Config("k8s/web/*.yaml"), DevConfig: Config("k8s/db/*.yaml"), "k8s/db/a.yaml": ConfigMap("db")}),
			Findings: []string{"the Flux of both dev and prod"},
		},
	})
}

func TestTheProofCatchesABrokenBridge(t *testing.T) {
	const bridge, held = "manifests/development/kustomization.yaml", "manifests/development/held/kustomization.yaml"
	RequireCaught(t, Testdata(t, "example", "cases/two-envs.bootstrap"), migration.Options{}, map[string]Corruption{
		"an app is not held":     {File: held, Old: "  - ../../../apps/development/wp\n", Want: "bridge-holds: in development, the bridge does not hold HelmChart kube-system/wp"},
		"held apps are applied":  {File: held, Old: "reconcile: disabled", With: "reconcile: enabled", Want: "is applied by www from here, and by flux-system"},
		"the root prunes":        {File: bridge, Old: "value: false", With: "value: true", Want: "the root still prunes"},
		"Flux itself is dropped": {File: bridge, Old: "  - flux-system\n", Want: "would not apply Deployment flux-system/kustomize-controller"},
		"it does not build":      {File: bridge, Old: "  - held\n", With: "  - gone\n", Want: "the bridge does not build"},
	})
}
