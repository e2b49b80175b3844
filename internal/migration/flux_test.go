package migration_test

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func kustomization(name, dir string, spec ...string) string {
	return object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/"+name,
		append([]string{"spec:", "  interval: 10m", "  path: ./" + dir, "  prune: true", "  sourceRef: {kind: GitRepository, name: flux-system}"}, spec...)...)
}

// bootstrapped adds what flux bootstrap writes for dir, and one app, to more.
func bootstrapped(dir, branch, version string, more files) files {
	repo := files{
		"k8s/web/a.yaml": configMap("shop/web"),
		dir + "/flux-system/gotk-components.yaml": "# Flux Version: " + version + "\n" + namespace("flux-system"),
		dir + "/flux-system/kustomization.yaml":   "resources: [gotk-components.yaml, gotk-sync.yaml]\n",
		dir + "/flux-system/gotk-sync.yaml": documents(kustomization("flux-system", dir), object("source.toolkit.fluxcd.io/v1", "GitRepository",
			"flux-system/flux-system", "spec:", "  interval: 1m", "  url: https://gitlab.example.com/iac/kubernetes.git", "  ref:", "    branch: "+branch)),
	}
	maps.Copy(repo, more)
	return repo
}

func TestJoiningARoot(t *testing.T) {
	at := func(more files) files { return bootstrapped("clusters/prod", "main", "v2.9.4", more) }
	instance := func(dir string) string {
		return object("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux",
			"spec:", "  distribution: {version: 2.x}",
			"  sync: {kind: GitRepository, url: https://gitlab.example.com/iac/kubernetes, ref: refs/heads/main, name: fleet, path: "+dir+"}")
	}
	runScenarios(t, map[string]scenario{
		"beside its own apps": {
			repo: at(files{"clusters/prod/web.yaml": kustomization("web", "platform"), "platform/ns.yaml": namespace("shop")}),
			outline: `k8s-web apps/prod/k8s-web <web: ConfigMap shop/web
				web platform: Namespace shop`,
			absent: []string{"k8s/kustomization.yaml"},
		},
		"a root that lists its files": {
			repo:     at(files{"clusters/prod/kustomization.yaml": "resources:\n- flux-system # keep\n"}),
			contains: files{"clusters/prod/kustomization.yaml": "resources:\n- flux-system # keep\n- web.yaml\n"},
		},
		"a Kustomization from another source is not covered": {
			repo:    at(files{"clusters/prod/far.yaml": strings.Replace(kustomization("far", "x"), "name: flux-system}", "name: other}", 1)}),
			outline: "far x: \nweb apps/prod/web: ConfigMap shop/web",
		},
		"an object that Flux applies already": {
			repo: at(files{"clusters/prod/cm.yaml": configMap("shop/web")}), findings: []string{"blocker already-in-flux k8s/web/a.yaml:1"},
		},
		"its key decrypts": {
			repo: at(files{
				"clusters/prod/flux-system/kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]\npatches:\n- target: {kind: Kustomization}\n" +
					"  patch: '- {op: add, path: /spec/decryption, value: {provider: sops, secretRef: {name: age}}}'\n",
				"k8s/web/secret.yaml": object("v1", "Secret", "shop/token", "sops: {mac: x}"),
			}),
			contains: files{"clusters/prod/web.yaml": "      name: age\n"},
		},
		"a root that does not build": {repo: at(files{"clusters/prod/notes.yaml": "a: b"}), findings: []string{"blocker build-failed"}},
		"its version is read":        {repo: bootstrapped("clusters/prod", "main", "v2.4.0", nil), contains: files{"clusters/prod/web.yaml": "prune: false\n  wait"}},
		"too old":                    {repo: bootstrapped("clusters/prod", "main", "v0.41.2", nil), findings: []string{"blocker flux-too-old"}},
		"another branch":             {repo: bootstrapped("clusters/prod", "flux", "v2.9.4", nil), findings: []string{"blocker flux-branch-differs"}},
		"another branch, accepted": {
			repo: bootstrapped("clusters/prod", "flux", "v2.9.4", nil), options: allow(finding.FluxBranchDiffers), findings: []string{"warning flux-branch-differs"},
			contains: files{"clusters/prod/flux-system/gotk-sync.yaml": "    branch: main\n"},
		},
		"a root under another name": {
			repo: bootstrapped("fleet/eu", "main", "v2.9.4", nil), findings: []string{"join it with --clusters-dir fleet --env prod=eu"},
		},
		"a FluxInstance": {
			repo: files{"k8s/web/a.yaml": configMap("a"), "clusters/prod/flux.yaml": instance("clusters/prod")}, outline: "web apps/prod/web: ConfigMap default/a",
			contains: files{"clusters/prod/web.yaml": "    name: fleet\n"},
		},
		"a FluxInstance that the agent applied": {
			repo: files{"k8s/flux/instance.yaml": instance("fleet/eu")}, contains: files{"fleet/eu/flux.yaml": "path: ./apps/prod/flux"},
		},
		"a FluxInstance that syncs the manifests": {
			repo: files{"k8s/flux/instance.yaml": instance("k8s")}, findings: []string{"blocker flux-root-unclear"},
		},
	})
}

func TestBridgingARoot(t *testing.T) {
	in := func(more files) files { return bootstrapped("k8s", "main", "v2.9.4", more) }
	stuck := []string{"warning agent-stuck", "info bridged"}
	const bridge = "k8s/kustomization.yaml"
	runScenarios(t, map[string]scenario{
		"the root stays": {
			repo: in(nil), findings: stuck, outline: "web apps/prod/web: ConfigMap shop/web",
			contains: files{
				bridge: "resources:\n  - flux-system\n  - ../clusters/prod/web.yaml\n  - held\n", "k8s/held/kustomization.yaml": "  - ../../apps/prod/web\n",
				"k8s/flux-system/gotk-sync.yaml": "path: ./k8s\n", "k8s/MIGRATED.yaml": "moved-to",
			},
		},
		"in place, with loose files and a folder called held": {
			repo: in(files{"k8s/loose.yaml": configMap("loose"), "k8s/held/a.yaml": configMap("held")}), findings: stuck,
			options:  migration.Options{Layout: layout.Options{InPlace: true}},
			contains: files{bridge: "  - held-2\n", "apps/prod/k8s/kustomization.yaml": "../../../k8s/loose.yaml"},
		},
		"what only the root applied": {
			repo:     in(files{prodConfig: config("k8s/web/*.yaml"), "k8s/extra/a.yaml": configMap("shop/extra")}),
			contains: files{bridge: "  - extra/a.yaml\n"},
		},
		"a root that lists its files": {
			repo: in(files{bridge: "resources: [flux-system, web/a.yaml]\n"}), findings: stuck, contains: files{bridge: "  - flux-system\n  - ../clusters"},
		},
		"a root that changes its files": {
			repo:     in(files{bridge: "resources: [flux-system, web/a.yaml]\nnamePrefix: x-\n"}),
			findings: []string{"blocker flux-root-unclear k8s/kustomization.yaml", "agent-stuck"},
		},
		"manifests in clusters/prod": {
			repo:     bootstrapped("clusters/prod", "main", "v2.9.4", files{prodConfig: config("clusters/prod/**"), "clusters/prod/db/a.yaml": configMap("db")}),
			findings: stuck, outline: "db apps/prod/db: ConfigMap default/db", contains: files{"clusters/prod/kustomization.yaml": "  - db.yaml\n"},
		},
		"one root for two environments": {
			repo:     in(files{prodConfig: config("k8s/web/*.yaml"), devConfig: config("k8s/db/*.yaml"), "k8s/db/a.yaml": configMap("db")}),
			findings: []string{"the Flux of both dev and prod"},
		},
	})
}

func TestTheProofCatchesABrokenBridge(t *testing.T) {
	const bridge, held = "manifests/development/kustomization.yaml", "manifests/development/held/kustomization.yaml"
	requireCaught(t, testdata(t, "example", "cases/two-envs.bootstrap"), migration.Options{}, map[string]corruption{
		"an app is not held":     {held, "  - ../../../apps/development/wp\n", "", "bridge-holds: in development, the bridge does not hold HelmChart kube-system/wp"},
		"held apps are applied":  {held, "reconcile: disabled", "reconcile: enabled", "is applied by flux-system and www"},
		"the root prunes":        {bridge, "value: false", "value: true", "the root still prunes"},
		"Flux itself is dropped": {bridge, "  - flux-system\n", "", "would not apply Deployment flux-system/kustomize-controller"},
		"it does not build":      {bridge, "  - held\n", "  - gone\n", "the bridge does not build"},
	})
}
