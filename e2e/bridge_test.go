package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	oldRoot        = "manifests/development"
	newRoot        = "clusters/development"
	finalizeBranch = "agent2flux/finalize-development"
)

func exampleApps() []string {
	return []string{"awx", "cert-manager", "vault-secrets-operator", "wp", "www"}
}

func TestBridgeFromAStuckRoot(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, nil)
	l.Agent(developmentAgent).Sync()
	bootstrapAmongManifests(t, l, gitlabtest.DefaultBranch)
	requireStuck(t, l)
	before := l.Snapshot()

	crossBridge(t, l, before, root)

	// Once the root has moved, the old folder can go.
	requireEqual(t, "the way to the end", followStatus(l, "development"), []string{
		"finalized: kubectl delete", "finalized: agent2flux finalize", "cleaned-up: agent2flux status",
	})
	delete(before, inventory)
	requireEqual(t, "the old folder", l.Project.Git("ls-tree", gitlabtest.DefaultBranch, oldRoot), "")
	l.RequireUndisturbed(before, "without the old folder")
}

func TestBridgeFromAWorkingRoot(t *testing.T) {
	t.Parallel()
	l := workingRootLab(t)
	before := l.Snapshot()

	merge := crossBridge(t, l, before)

	// The root prunes again, and a revert takes flux-system out of its folder. It must not delete Flux.
	l.Run("git", "revert", "--mainline", "1", merge)
	l.Run("git", "push")
	requireEqual(t, "the root's path", l.Settle()[root].Spec.Path, "./"+oldRoot)
	l.RequireUndisturbed(before, "after finalize is reverted")
}

// A root that worked and then got stuck still lists objects that have since left Git.
func TestBridgeSparesWhatAStuckRootRemembers(t *testing.T) {
	t.Parallel()
	l := workingRootLab(t)
	l.Push("Break the build", files{oldRoot + "/www/again.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: www\n"})
	l.Remove(oldRoot + "/awx/pvc.yaml")
	requireStuck(t, l)
	before := l.Snapshot()
	requireContains(t, l.Expect(1, "agent2flux", "status", "--env=development").Stdout, "leftover-object", "PersistentVolumeClaim awx/awx-projects")

	migration, first := mergeBridge(l)
	l.RequireUndisturbed(before, "after the merge")

	finalization := l.Report(0, agreed(migration.Command("finalize", "--env=development"))...)
	second := l.Merge(finalizeBranch)
	settleTwice(l)
	l.RequireUndisturbed(before, "after finalize")

	// With both merges reverted at once, the root's folder is gone, and the runbook leads it back.
	l.Run("git", "pull")
	l.Run("git", "revert", "--mainline", "1", second, first)
	l.Run("git", "push")
	l.Settle(append(exampleApps(), root)...)
	l.Run(finalization.Command("kubectl", "patch")...)
	requireStuck(t, l, exampleApps()...)
	l.RequireUndisturbed(before, "after both merges are reverted")
}

// bootstrapAmongManifests does what GitLab's guide says.
func bootstrapAmongManifests(t *testing.T, l *lab.Lab, branch string) {
	t.Helper()
	system := readFolder(t, "cases/two-envs.bootstrap")
	const sync, exampleURL = oldRoot + "/flux-system/gotk-sync.yaml", "https://gitlab.example.com/iac/kubernetes.git"
	requireContains(t, system[sync], exampleURL)
	system[sync] = strings.NewReplacer(exampleURL, l.Project.URL(), "branch: main", "branch: "+branch).Replace(system[sync])
	l.Project.Configure(gitlabtest.Settings{Public: true})
	l.Push("Bootstrap Flux", system)
	l.StartFlux(filepath.Join(l.Checkout, oldRoot, "flux-system"))
	l.AwaitRollouts()
}

// workingRootLab has a root that owns the workloads, because the manifests were fixed until Flux took them.
func workingRootLab(t *testing.T) *lab.Lab {
	t.Helper()
	l := exampleLab(t, nil)
	letFluxBuild(l)
	l.Agent(developmentAgent).Sync()
	bootstrapAmongManifests(t, l, gitlabtest.DefaultBranch)
	l.Settle()
	requireEqual(t, "the owner", l.Field("www", "deployment/www", `.metadata.labels.kustomize\.toolkit\.fluxcd\.io/name`), root)
	return l
}

func letFluxBuild(l *lab.Lab) {
	l.Remove(oldRoot+"/awx/ns.yaml", oldRoot+"/cert-manager/ns.yaml")
	l.Edit(oldRoot+"/www/sa.yaml", "  name: www\n", "  name: www\n  namespace: default\n")
}

func requireStuck(t *testing.T, l *lab.Lab, alsoFailing ...string) {
	t.Helper()
	l.Settle(append(alsoFailing, root)...)
	requireContains(t, l.Field(root, "kustomization/"+root, `.status.conditions[?(@.type=="Ready")].message`), "already registered id")
}

func mergeBridge(l *lab.Lab) (migration lab.Report, merge string) {
	migration = l.Report(0, "agent2flux", "migrate")
	l.Run(migration.Command("kubectl", "patch")...)
	merge = l.Merge(migrationBranch)
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	return migration, merge
}

// crossBridge merges, reverts, merges again and finalizes, and returns the last merge commit.
// stuck names the root if the revert takes it back to that state.
func crossBridge(t *testing.T, l *lab.Lab, before lab.Snapshot, stuck ...string) string {
	t.Helper()
	migration, merge := mergeBridge(l)
	status := migration.Command("status", "--env=development")
	adopted := map[string]int{"adopted": exampleObjects}
	requireEqual(t, "the objects after the merge", l.Report(0, status...).States(), adopted)
	l.RequireUndisturbed(before, "after the merge")

	revert(l, migration, merge)
	// A root that works may or may not prune the new Kustomizations, as it turns its own pruning back on.
	l.Settle(append(exampleApps(), stuck...)...)
	l.RequireUndisturbed(before, "after the revert")
	l.Run("kubectl", "delete", "kustomization", "www", "--namespace=flux-system", "--ignore-not-found")
	l.RequireUndisturbed(before, "after a failing Kustomization is deleted")

	mergeBridge(l)
	requireEqual(t, "the objects after the second merge", l.Report(0, status...).States(), adopted)
	l.RequireUndisturbed(before, "after the second merge")

	finalization := l.Report(0, agreed(migration.Command("finalize", "--env=development"))...)
	merge = l.Merge(finalizeBranch)
	l.Run(finalization.Command("git", "pull")...)
	l.Settle()
	spec := l.Settle()[root].Spec // The second reconcile is the one that erases fields.
	l.AwaitRollouts()
	requireEqual(t, "the root's path", spec.Path, "./"+newRoot)
	requireEqual(t, "the root's prune", spec.Prune, true)
	requireEqual(t, "the managers", managers(l, "www", "ingress/www"), []string{"kustomize-controller"})
	requireEqual(t, "the objects after finalize", l.Report(0, finalization.Command("status")...).States(), adopted)
	l.RequireUndisturbed(before, "after finalize")
	return merge
}
