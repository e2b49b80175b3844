package e2e

import (
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// TestDayTwo follows docs/after.md on a tree that is finalized.
func TestDayTwo(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"),
		"k8s/shop/careful.yaml": configMap("careful"), "k8s/shop/hasty.yaml": configMap("hasty"), "k8s/shop/volume.yaml": claim("shop"),
	}))
	l.Agent("prod").Sync()
	migration, _ := cutOver(l)
	finalizeProd(l, migration)
	before := l.Snapshot()
	const shop = "clusters/prod/shop.yaml"

	// The new app comes second, which is the order that loses an object.
	site := strings.NewReplacer("name: shop", "name: site", "prod/shop", "prod/site", "  prune:", "  dependsOn: [{name: shop}]\n  prune:").
		Replace(readText(t, l.Checkout+"/"+shop))
	l.Push("Add an app", files{
		"clusters/prod/site.yaml": site, "apps/prod/site/kustomization.yaml": "resources:\n  - page.yaml\n",
		"apps/prod/site/page.yaml": strings.Replace(configMap("page"), "name: page", "name: page\n  namespace: default", 1),
	})
	l.Run("agent2flux", "check")
	l.Settle()
	requireEqual(t, "the new object", l.Field("default", "configmap/page", ".metadata.name"), "page")

	move := func(name string) {
		l.Run("git", "mv", "apps/prod/shop/"+name, "apps/prod/site/")
		from, to := "apps/prod/shop/kustomization.yaml", "apps/prod/site/kustomization.yaml"
		gitlabtest.Commit(t, l.Checkout, "Move "+name, files{
			from: strings.Replace(readText(t, l.Checkout+"/"+from), "  - "+name+"\n", "", 1),
			to:   readText(t, l.Checkout+"/"+to) + "  - " + name + "\n",
		})
		l.Run("git", "push")
		l.Settle()
	}
	l.Edit(shop, "prune: true", "prune: false")
	l.Settle()
	move("careful.yaml")
	l.Edit(shop, "prune: false", "prune: true")
	l.Settle()
	l.RequireUndisturbed(before, "after a move in two steps")

	l.Run("git", "mv", "apps/prod/shop", "apps/prod/store")
	gitlabtest.Commit(t, l.Checkout, "Move a folder", files{shop: strings.Replace(readText(t, l.Checkout+"/"+shop), "prod/shop", "prod/store", 1)})
	l.Run("git", "push")
	l.Settle()
	l.Run("git", "revert", "HEAD")
	l.Run("git", "push")
	l.Settle()
	l.RequireUndisturbed(before, "after a folder has moved")

	move("hasty.yaml")
	requireContains(t, strings.Join(l.Disturbed(before), "\n"), "ConfigMap default/hasty")

	l.Edit("apps/prod/shop/web.yaml", "web:1", "web:2")
	l.Settle()
	requireEqual(t, "the bumped image", l.Field("default", "deployment/web", firstContainer+".image"), "web:2")

	l.Run("kubectl", "rollout", "restart", "deployment/web", "--namespace=default", "--field-manager=flux-client-side-apply")
	l.AwaitRollouts()
	restarted := l.Snapshot()
	settleTwice(l)
	l.RequireUndisturbed(restarted, "after a restart")

	l.Edit(shop, "  deletionPolicy: Orphan", "  # deletionPolicy: Orphan")
	l.Edit("clusters/prod/site.yaml", "  dependsOn: [{name: shop}]\n", "")
	l.Settle()
	l.Remove(shop)
	settleTwice(l)
	requireEqual(t, "what is left of a deleted app", l.Run("kubectl", "get", "deployments,persistentvolumeclaims", "--output=name",
		"--selector=kustomize.toolkit.fluxcd.io/name=shop"), "persistentvolumeclaim/shop\n")
	requireContains(t, l.Run("kubectl", "get", "namespaces,pvc,pv,crd,helmreleases", "--all-namespaces",
		"--selector=kustomize.toolkit.fluxcd.io/name=shop"), "persistentvolumeclaim/shop")
}
