package migration_test

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
)

func TestWhatFluxRunsAlreadyIsLeftAlone(t *testing.T) {
	scanner := func() Files {
		return Bootstrapped("clusters/prod", "main", "v2.9.4", Files{
			"k8s/flux/extra.yaml": Kustomization("extra", "apps/prod"), "apps/prod/other/a.yaml": ConfigMap("shop/other"),
		})
	}
	edge := func(rootBranch, dir string) Files {
		repo := With(Bootstrapped("clusters/prod", "main", "v2.9.4", nil), "apps/prod/other/a.yaml", ConfigMap("shop/other"))
		return Bootstrapped("clusters/edge", rootBranch, "v2.9.4", With(repo, "clusters/edge/all.yaml", Documents(
			strings.Replace(Kustomization("all", dir), "name: flux-system}", "name: own}", 1),
			Object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/own",
				"spec: {interval: 1m, ref: {name: refs/heads/main}, url: 'ssh://git@ssh.example.com:2222/iac/kubernetes'}"))))
	}
	RunScenarios(t, map[string]Scenario{
		"the agent's Kustomization would scan the apps": {
			Repo: scanner(), Options: ChosenFolders(), Findings: []string{"k8s/flux/extra.yaml:1: clusters-unaffected: Kustomization flux-system/extra is not being migrated"},
		},
		"and without flags, other folders avoid that": {
			Repo: scanner(), Findings: []string{"info path-chosen : The usual folders are in use, so apps go to flux/apps"}, NotCovered: []string{},
		},
		"another cluster would gain the apps through a second source": {Repo: edge("main", "apps/prod"), Options: ChosenFolders(), Findings: []string{"clusters-unaffected: edge"}},
		"its root is on another branch":                               {Repo: edge("edge", "apps/prod"), NotCovered: []string{"all in edge reads this branch"}},
		"a suspended Kustomization is not waited for": {
			Repo: Bootstrapped("clusters/prod", "main", "v2.9.4", Files{
				"clusters/prod/base.yaml": Kustomization("base", "platform", "  suspend: true"), "platform/ns.yaml": Namespace("shop"),
			}),
			Outline: "base platform: Namespace shop\nweb apps/prod/web: ConfigMap shop/web",
		},
		"a CRD that it applies is the schema": {
			Repo: Bootstrapped("clusters/prod", "main", "v2.9.4", Files{
				"clusters/prod/crd.yaml": CRD("example.com", "Widget", "Namespaced"), "k8s/web/w.yaml": Object("example.com/v2", "Widget", "shop/w"),
			}),
			Findings: []string{"blocker apply-rejected k8s/web/w.yaml:1"},
		},
		"and gives the scope, whatever an add-on has": {
			Repo: Bootstrapped("clusters/prod", "main", "v2.9.4", Files{
				"clusters/prod/crd.yaml": CRD("cert-manager.io", "ClusterIssuer", "Namespaced"),
				"k8s/web/w.yaml":         Object("cert-manager.io/v1", "ClusterIssuer", "w"),
			}),
			Contains: Files{"apps/prod/web/w.yaml": "namespace: default"},
		},
		"it makes its children prune": {
			Repo:     RootWith("Kustomization", "/spec/patches", `[{target: {name: web}, patch: '- {op: add, path: /spec/prune, value: true}'}]`),
			Findings: []string{"deletes-nothing: in prod, web prunes before finalize"},
		},
		"it replaces its children's patches": {
			Repo: RootWith("Kustomization", "/spec/patches", `[{target: {name: web}, patch: '- {op: add, path: /spec/patches, value: []}'}]`,
				"k8s/web/ns.yaml", Namespace("shop")),
			Findings: []string{"deletes-nothing: in prod, web does not protect Namespace shop"},
		},
		"a patch on its children is blamed on the root": {
			Repo:     RootWith("Kustomization", "/spec/patches", `[{target: {name: web}, patch: '- {op: add, path: /spec/force, value: true}'}]`),
			Findings: []string{"clusters/prod/flux-system/gotk-sync.yaml:1: same-settings: in prod, web sets force"},
		},
	})
}

func TestARootThatCameAfterTheMergeIsCheckedToo(t *testing.T) {
	old := Files{ProdConfig: Config("k8s/**"), "k8s/web/a.yaml": ConfigMap("shop/web")}
	for name, test := range map[string]struct{ dir, branch, version, want string }{
		"as the runbook says": {"clusters/prod", "main", "v2.9.4", ""},
		"on a tag":            {"clusters/prod", "main\n    tag: v1", "v2.9.4", "flux-branch-differs"},
		"too old for Orphan":  {"clusters/prod", "main", "v2.3.0", "Flux 2.3 has no deletionPolicy"},
		"in another folder":   {"clusters/live", "main", "v2.9.4", "The new root at clusters/live"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := Bootstrapped(test.dir, test.branch, test.version, FilesOf(t, Migrated(t, old, migration.Options{}).Tree))
			verdict, findings := ProveAgainst(t, tree, old, migration.Options{})
			said := Describe(findings) + strings.Join(verdict.NotCovered, "\n")
			if verdict.IsComplete() != (test.want == "") || !strings.Contains(said, test.want) {
				t.Errorf("complete: %t, want %q in:\n%s", verdict.IsComplete(), test.want, said)
			}
		})
	}
}

func TestOddButValidObjectsMigrate(t *testing.T) {
	annotated := func(key, text string) string {
		return "  annotations: {kustomize.toolkit.fluxcd.io/" + key + ": " + text + "}"
	}
	RunScenarios(t, map[string]Scenario{
		"one name in two namespaces, one of them implied": {
			Repo: Files{ProdConfig: Config("apps/prod/**"), "apps/prod/db/a.yaml": Documents(ConfigMap("shop/a"), ConfigMap("a"))},
		},
		"ssa: Override": {Repo: Files{"k8s/a.yaml": ConfigMap("a", annotated("ssa", "Override"))}},
		"substitute: enabled": {
			Repo: RootWith("Kustomization", "/spec/postBuild", "{substitute: {A: b}}",
				"k8s/web/b.yaml", ConfigMap("b", annotated("substitute", "enabled"), "data: {a: '${HOME}'}")),
			Contains: Files{"apps/prod/web/b.yaml": "substitute: disabled"},
		},
	})
}

func TestMisspeltObjectsAreStopped(t *testing.T) {
	RunScenarios(t, map[string]Scenario{
		"a version": {Repo: Files{"k8s/a.yaml": Object("v2", "ConfigMap", "a")}, Findings: []string{"No cluster serves a ConfigMap in v2. It belongs to v1."}},
		"a group":   {Repo: Files{"k8s/a.yaml": Object("app/v1", "Deployment", "shop/a")}, Findings: []string{"It belongs to apps/v1."}},
		"a piece of a password": {
			Repo:     Files{"k8s/a.yaml": Object("v1", "Secret", "a", "stringData: {password: a,b!}")},
			Findings: []string{"In Secret default/a, an entry of stringData must be"},
		},
	})
}
