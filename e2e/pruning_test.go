package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func shopWithVolume() files {
	return files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"), "k8s/shop/volume.yaml": claim("shop"),
		"k8s/shop/page.yaml": configMap("page"), "k8s/site/banner.yaml": configMap("banner"),
	}
}

// unlist takes a manifest out of an app.
func unlist(l *lab.Lab, dir, name string) {
	l.Edit(dir+"/kustomization.yaml", "  - "+name+"\n", "")
	l.Remove(dir + "/" + name)
}

func TestARevertDeletesNothingWhereANewFileKeepsTheFolder(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(shopWithVolume()))
	l.Agent("prod").Sync()
	before := l.Snapshot()
	_, merge := cutOver(l)
	l.Push("Add docs", files{"apps/prod/shop/docs/restore.md": "How to restore.\n"})
	revertSlowly(l, merge, "site")
	l.RequireUndisturbed(before, "after the revert")
}

func TestWhatLeavesGitBeforeFinalizeRunsOnAndIsNamed(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(shopWithVolume()))
	l.Agent("prod").Sync()
	adopt(l)
	// The agent's inventory never had this one.
	l.Push("Add one", files{"apps/prod/shop/late.yaml": placed("late", "")})
	l.Edit("apps/prod/shop/kustomization.yaml", "resources:\n", "resources:\n  - late.yaml\n")
	l.Settle()
	before := l.Snapshot()
	unlist(l, "apps/prod/shop", "late.yaml")
	l.Remove("clusters/prod/site.yaml")
	settleTwice(l)
	delete(before, "Kustomization flux-system/site")

	status := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the leftovers", fmt.Sprint(status.Leftovers),
		"[{ConfigMap default banner Kustomization flux-system/site} {ConfigMap default late Kustomization flux-system/shop}]")
	requireContains(t, fmt.Sprint(follow(l, status.LastCommand()).Findings), "ConfigMap default/late", "ConfigMap default/banner")
	l.RequireUndisturbed(before, "after finalize")
}

func TestDataOutlivesASlip(t *testing.T) {
	t.Parallel()
	repository := shopWithVolume()
	repository["k8s/team/namespace.yaml"] = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: team\n"
	repository["k8s/team/page.yaml"] = strings.Replace(placed("page", ""), "default", "team", 1)
	l := lab.New(t, gitlabtest.Files(repository))
	l.Agent("prod").Sync()
	migration, _ := cutOver(l)
	finalizeProd(l, migration)
	before := l.Snapshot()

	unlist(l, "apps/prod/team", "namespace.yaml")
	unlist(l, "apps/prod/shop", "volume.yaml")
	l.Settle()
	l.Push("Move the claim", files{"apps/prod/site/volume.yaml": claim("shop")})
	l.Edit("apps/prod/site/kustomization.yaml", "resources:\n", "resources:\n  - volume.yaml\n")
	l.Settle()
	l.RequireUndisturbed(before, "after two slips")

	// As docs/after.md says, such an object is deleted by hand. All else is pruned.
	unlist(l, "apps/prod/site", "volume.yaml")
	unlist(l, "apps/prod/shop", "page.yaml")
	l.Settle()
	requireEqual(t, "what Flux prunes", l.Disturbed(before), []string{"ConfigMap default/page is gone"})
	l.Run("kubectl", "delete", "persistentvolumeclaim/shop")
	l.Settle()
	requireContains(t, strings.Join(l.Disturbed(before), "\n"), "PersistentVolumeClaim default/shop is gone")
}

func TestAdoptionLeavesReplicasToAnAutoscaler(t *testing.T) {
	t.Parallel()
	const autoscaler = `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
  spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
`
	for _, layout := range []string{standardLayout, inPlaceLayout} {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, gitlabtest.Files(files{
				prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"), "k8s/shop/autoscaler.yaml": autoscaler,
			}))
			l.Agent("prod").Sync()
			l.Run("kubectl", "patch", "deployment/web", "--subresource=scale", "--field-manager=kube-controller-manager",
				`--patch={"spec":{"replicas":3}}`)
			l.AwaitRollouts()
			before := l.Snapshot()
			requireEqual(t, "the pods", before.Count("Pod"), 3)
			migration, _ := cutOver(l, "--layout="+layout)
			l.AwaitRollouts()
			l.RequireUndisturbed(before, "after adoption")
			finalizeProd(l, migration)
			l.RequireUndisturbed(before, "after finalize")
		})
	}
}
