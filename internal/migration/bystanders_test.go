package migration_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
)

func TestWhatFluxRunsAlreadyIsLeftAlone(t *testing.T) {
	scanner := func() files {
		return bootstrapped("clusters/prod", "main", "v2.9.4", files{
			"k8s/flux/extra.yaml": kustomization("extra", "apps/prod"), "apps/prod/other/a.yaml": configMap("shop/other"),
		})
	}
	edge := func(rootBranch, dir string) files {
		repo := with(bootstrapped("clusters/prod", "main", "v2.9.4", nil), "apps/prod/other/a.yaml", configMap("shop/other"))
		return bootstrapped("clusters/edge", rootBranch, "v2.9.4", with(repo, "clusters/edge/all.yaml", documents(
			strings.Replace(kustomization("all", dir), "name: flux-system}", "name: own}", 1),
			object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/own",
				"spec: {interval: 1m, ref: {name: refs/heads/main}, url: 'ssh://git@ssh.example.com:2222/iac/kubernetes'}"))))
	}
	runScenarios(t, map[string]scenario{
		"the agent's Kustomization would scan the apps": {
			repo: scanner(), options: chosenFolders(), findings: []string{"k8s/flux/extra.yaml:1: clusters-unaffected: Kustomization flux-system/extra is not being migrated"},
		},
		"and without flags, other folders avoid that": {
			repo: scanner(), findings: []string{"info path-chosen : The usual folders are in use, so apps go to flux/apps"}, notCovered: []string{},
		},
		"another cluster would gain the apps through a second source": {repo: edge("main", "apps/prod"), options: chosenFolders(), findings: []string{"clusters-unaffected: edge"}},
		"its root is on another branch":                               {repo: edge("edge", "apps/prod"), notCovered: []string{"all in edge reads this branch"}},
		"a suspended Kustomization is not waited for": {
			repo: bootstrapped("clusters/prod", "main", "v2.9.4", files{
				"clusters/prod/base.yaml": kustomization("base", "platform", "  suspend: true"), "platform/ns.yaml": namespace("shop"),
			}),
			outline: "base platform: Namespace shop\nweb apps/prod/web: ConfigMap shop/web",
		},
		"a CRD that it applies is the schema": {
			repo: bootstrapped("clusters/prod", "main", "v2.9.4", files{
				"clusters/prod/crd.yaml": crd("example.com", "Widget", "Namespaced"), "k8s/web/w.yaml": object("example.com/v2", "Widget", "shop/w"),
			}),
			findings: []string{"blocker apply-rejected k8s/web/w.yaml:1"},
		},
		"and gives the scope, whatever an add-on has": {
			repo: bootstrapped("clusters/prod", "main", "v2.9.4", files{
				"clusters/prod/crd.yaml": crd("cert-manager.io", "ClusterIssuer", "Namespaced"),
				"k8s/web/w.yaml":         object("cert-manager.io/v1", "ClusterIssuer", "w"),
			}),
			contains: files{"apps/prod/web/w.yaml": "namespace: default"},
		},
		"it makes its children prune": {
			repo:     rootWith("Kustomization", "/spec/patches", `[{target: {name: web}, patch: '- {op: add, path: /spec/prune, value: true}'}]`),
			findings: []string{"deletes-nothing: in prod, web prunes before finalize"},
		},
		"it replaces its children's patches": {
			repo: rootWith("Kustomization", "/spec/patches", `[{target: {name: web}, patch: '- {op: add, path: /spec/patches, value: []}'}]`,
				"k8s/web/ns.yaml", namespace("shop")),
			findings: []string{"deletes-nothing: in prod, web does not protect Namespace shop"},
		},
		"a patch on its children is blamed on the root": {
			repo:     rootWith("Kustomization", "/spec/patches", `[{target: {name: web}, patch: '- {op: add, path: /spec/force, value: true}'}]`),
			findings: []string{"clusters/prod/flux-system/gotk-sync.yaml:1: same-settings: in prod, web sets force"},
		},
	})
}

func TestARootThatCameAfterTheMergeIsCheckedToo(t *testing.T) {
	old := files{prodConfig: config("k8s/**"), "k8s/web/a.yaml": configMap("shop/web")}
	for name, test := range map[string]struct{ dir, branch, version, want string }{
		"as the runbook says": {"clusters/prod", "main", "v2.9.4", ""},
		"on a tag":            {"clusters/prod", "main\n    tag: v1", "v2.9.4", "flux-branch-differs"},
		"too old for Orphan":  {"clusters/prod", "main", "v2.3.0", "Flux 2.3 has no deletionPolicy"},
		"in another folder":   {"clusters/live", "main", "v2.9.4", "The new root at clusters/live"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := bootstrapped(test.dir, test.branch, test.version, filesOf(t, migrated(t, old, migration.Options{}).Tree))
			proof, findings, err := migration.ProveAgainst(t.Context(), repository(tree), repository(old).Base(), agent.Discover, migration.Options{})
			said := describe(findings) + strings.Join(proof.NotCovered, "\n")
			if err != nil || proof.Complete != (test.want == "") || !strings.Contains(said, test.want) {
				t.Errorf("complete: %t, error: %v, want %q in:\n%s", proof.Complete, err, test.want, said)
			}
		})
	}
}

func TestOddButValidObjectsMigrate(t *testing.T) {
	annotated := func(key, text string) string {
		return "  annotations: {kustomize.toolkit.fluxcd.io/" + key + ": " + text + "}"
	}
	runScenarios(t, map[string]scenario{
		"one name in two namespaces, one of them implied": {
			repo: files{prodConfig: config("apps/prod/**"), "apps/prod/db/a.yaml": documents(configMap("shop/a"), configMap("a"))},
		},
		"ssa: Override": {repo: files{"k8s/a.yaml": configMap("a", annotated("ssa", "Override"))}},
		"substitute: enabled": {
			repo: rootWith("Kustomization", "/spec/postBuild", "{substitute: {A: b}}",
				"k8s/web/b.yaml", configMap("b", annotated("substitute", "enabled"), "data: {a: '${HOME}'}")),
			contains: files{"apps/prod/web/b.yaml": "substitute: disabled"},
		},
	})
}

func TestMisspeltObjectsAreStopped(t *testing.T) {
	runScenarios(t, map[string]scenario{
		"a version": {repo: files{"k8s/a.yaml": object("v2", "ConfigMap", "a")}, findings: []string{"No cluster serves a ConfigMap in v2. It belongs to v1."}},
		"a group":   {repo: files{"k8s/a.yaml": object("app/v1", "Deployment", "shop/a")}, findings: []string{"It belongs to apps/v1."}},
		"a piece of a password": {
			repo:     files{"k8s/a.yaml": object("v1", "Secret", "a", "stringData: {password: a,b!}")},
			findings: []string{"In Secret default/a, an entry of stringData must be"},
		},
	})
}
