package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestASecondProjectIsAdoptedWhereItIs(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: `gitops:
  manifest_projects:
    - id: iac/kubernetes
      paths:
        - glob: k8s/**/*.yaml
    - id: team/shop
      default_namespace: shop
      paths:
        - glob: deploy/**/*.yaml
        - glob: extra/only-this.yml
`,
		"k8s/site/site.yaml": deployment("site", "site:1"),
	}))
	shop := l.AddProject("team/shop", gitlabtest.Files(files{
		"deploy/namespace.yaml":      "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n",
		"deploy/web/web.yaml":        deployment("web", "web:1") + "---\n" + configMap("settings"),
		"deploy/web/role.yaml":       "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: shop-reader\n",
		"deploy/web/elsewhere.yaml":  strings.Replace(configMap("elsewhere"), "data:\n  key", "  namespace: default\ndata:\n  key", 1),
		"extra/only-this.yml":        configMap("extra"),
		"deploy/web/other-end.yml":   configMap("missed"),
		"deploy/.drafts/hidden.yaml": configMap("missed"),
		"extra/not-this.yml":         configMap("missed"),
		"compose.yaml":               "services: {}\n",
		"test/kustomization.yaml":    "resources: [absent.yaml]\n",
	}))
	const objects = 7
	requireEqual(t, "the sync", l.Agent("prod").Sync(), lab.Outcome{Applied: objects})
	before, head := l.Snapshot(), shop.Git("for-each-ref")
	status := l.Report(1, "agent2flux", "status", "--env=prod")
	requireEqual(t, "the objects before the merge", status.States(), map[string]int{"not-adopted": objects})
	requireEqual(t, "what is missing", status.Codes("warning"), []string{"source-unreadable"})
	l.Run("kubectl", "annotate", "configmap/extra", "--namespace=shop", "note=by-hand")
	requireContains(t, l.Try("agent2flux", "status").Stdout, "live-field  shop@main:extra/only-this.yml:")

	migration := l.Report(0, "agent2flux", "migrate")
	bootstrap(l, migration, "prod")
	giveDeployToken(l, migration)
	l.Report(0, "agent2flux", "status", "--env=prod")
	l.Merge(migrationBranch)
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	l.RequireUndisturbed(before, "after adoption")
	adopted := map[string]int{"adopted": objects}
	requireEqual(t, "the objects after the merge", l.Report(0, migration.Command("status", "--env=prod")...).States(), adopted)
	requireEqual(t, "the phase after finalize", finalizeProd(l, migration).Phase, "cleaned-up")
	l.RequireUndisturbed(before, "after finalize")
	follow(l, []string{"agent2flux", "finalize", "--cleanup"})
	requireEqual(t, "the traces", l.Try("git", "grep", "-e", "agent2flux", "-e", "deletionPolicy: Orphan").Stdout, "")
	requireEqual(t, "the second project's refs", shop.Git("for-each-ref"), head)

	shop.Commit(gitlabtest.DefaultBranch, "Release", files{"deploy/web/web.yaml": deployment("web", "web:2"), "deploy/web/later.yml": configMap("missed")})
	l.Settle()
	requireEqual(t, "the image after a commit there", l.Field("shop", "deployment/web", firstImage), "web:2")
	requireEqual(t, "whether what it dropped is pruned", slices.Contains(l.Disturbed(before), "ConfigMap shop/settings is gone"), true)
	requireAbsent(t, l, "missed")
}

func TestATagStaysPinnedWhileTheBranchMovesOn(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: `gitops:
  manifest_projects:
    - id: iac/kubernetes
      ref:
        tag: v1
      default_namespace: shop
      paths:
        - glob: k8s/**/*.yaml
`,
		"k8s/shop/namespace.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n",
		"k8s/shop/web.yaml":       deployment("web", "web:1"),
		"k8s/shop/old.yaml":       configMap("only-in-the-tag"),
	}))
	l.Run("git", "tag", "--annotate", "--message=First release", "v1")
	l.Run("git", "push", "--quiet", "origin", "v1")
	l.Remove("k8s/shop/old.yaml")
	l.Push("Move on", files{"k8s/shop/web.yaml": deployment("web", "web:2"), "k8s/shop/new.yaml": configMap("unreleased")})
	const objects = 3
	requireEqual(t, "the sync", l.Agent("prod").Sync(), lab.Outcome{Applied: objects})
	before := l.Snapshot()
	requireEqual(t, "the objects before the merge", l.Report(0, "agent2flux", "status", "--env=prod").States(), map[string]int{"not-adopted": objects})

	migration, _ := cutOver(l)
	l.RequireUndisturbed(before, "after adoption")
	adopted := map[string]int{"adopted": objects}
	requireEqual(t, "the objects after the merge", l.Report(0, migration.Command("status", "--env=prod")...).States(), adopted)
	requireEqual(t, "the phase after finalize", finalizeProd(l, migration).Phase, "cleaned-up")
	l.RequireUndisturbed(before, "after finalize")
	requireEqual(t, "the image", l.Field("shop", "deployment/web", firstImage), "web:1")
	requireAbsent(t, l, "unreleased")
}
