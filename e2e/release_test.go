package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// chartsConfig deploys each chart from charts/NAME, as a release of that name in the namespace shop.
func chartsConfig(names ...string) string {
	lines := []string{"gitops:\n  charts:\n"}
	for _, name := range names {
		lines = append(lines, fmt.Sprintf("    - {release_name: %s, namespace: shop, source: {project: {id: %s, path: charts/%[1]s}}}\n", name, lab.ProjectPath))
	}
	return strings.Join(lines, "")
}

func install(l *lab.Lab, name string, flags ...string) {
	l.Run(append([]string{"helm", "install", name, "charts/" + name, "--namespace=shop", "--create-namespace"}, flags...)...)
}

func TestAChartFromHelmCreateKeepsItsPods(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: chartsConfig("web")}))
	created, chart := filepath.Join(t.TempDir(), "web"), files{}
	l.Run("helm", "create", created)
	must(t, fs.WalkDir(os.DirFS(created), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			chart["charts/web/"+name] = readText(t, filepath.Join(created, name))
		}
		return err
	}))
	l.Push("Add the chart", chart)
	l.Run("git", "pull")
	install(l, "web", "--wait")
	before := l.Snapshot()
	requireEqual(t, "the pods", before.Count("Pod"), 1)
	status := []string{"agent2flux", "status", "--env=prod"}
	requireEqual(t, "the release", l.Report(0, status...).Releases, []lab.Release{{Namespace: "shop", Name: "web", Exists: true, Compared: true}})

	migration, merge := cutOver(l)
	requireRevision(t, l, "shop", "web", 2)
	l.RequireUndisturbed(before, "after adoption")
	l.Push("Change something else", files{"README.md": "News.\n"})
	l.Settle()
	requireRevision(t, l, "shop", "web", 2)
	l.RequireUndisturbed(before, "after an unrelated commit")

	revert(l, migration, merge)
	l.Settle()
	letGo(l, migration)
	l.RequireUndisturbed(before, "after the revert")

	l.Run("git", "revert", "HEAD")
	l.Run("git", "push")
	l.Settle()
	requireEqual(t, "the release after a second merge", l.Report(0, status...).Releases,
		[]lab.Release{{Namespace: "shop", Name: "web", Exists: true, Adopted: true}})
	l.RequireUndisturbed(before, "after a second merge")

	// The control: following commits does restart it.
	l.Edit("apps/prod/web/release.yaml", "      sourceRef:", "      reconcileStrategy: Revision\n      sourceRef:")
	l.Settle()
	requireContains(t, strings.Join(l.Disturbed(before), "\n"), "has started")
}

// TestStatusPredictsAnAdoption records what status says before the merge, and then sees it come true.
func TestStatusPredictsAnAdoption(t *testing.T) {
	t.Parallel()
	l := lab.New(t, os.DirFS("testdata/releases"))
	r := newRecorder(t, l)
	install(l, "behind", "--set=volume=true,debug=true")
	for _, name := range []string{"hooked", "kept", "nulled", "random", "unready"} {
		install(l, name)
	}
	// Its chart renders annotations with no value, so an upgrade removes this one.
	l.Run("kubectl", "rollout", "restart", "deployment/nulled", "--namespace=shop")
	l.Run("kubectl", "rollout", "status", "deployment/nulled", "--namespace=shop")
	l.Eventually(func() error {
		if ready := l.Field("shop", "deployments", ".items[*].status.availableReplicas"); ready != "1 1 1" {
			return fmt.Errorf("the available replicas are %q", ready)
		}
		return nil
	})
	status := []string{"agent2flux", "status", "--env=prod"}
	release := func(name string, r lab.Release) lab.Release {
		r.Namespace, r.Name, r.Exists, r.Compared = "shop", name, true, true
		return r
	}
	requireEqual(t, "the releases", l.Report(1, status...).Releases, []lab.Release{
		release("behind", lab.Release{
			Creates: []string{"ConfigMap shop/behind"}, Deletes: []string{"PersistentVolumeClaim shop/behind"},
			Changes: []string{"Deployment shop/behind"}, Restarts: []string{"Deployment shop/behind"},
		}),
		release("hooked", lab.Release{Hooks: []string{"Job shop/hooked"}}),
		release("kept", lab.Release{}),
		release("nulled", lab.Release{Changes: []string{"Deployment shop/nulled"}, Restarts: []string{"Deployment shop/nulled"}}),
		release("random", lab.Release{Changes: []string{"Secret shop/random", "Deployment shop/random"}, Restarts: []string{"Deployment shop/random"}}),
		release("unready", lab.Release{Unready: []string{"Deployment shop/unready"}}),
	})
	r.stage("releases", status[1:2])

	l.Push("Leave one out", files{prodConfig: chartsConfig("behind", "hooked", "kept", "nulled", "random")})
	l.Run("git", "pull")
	passwords := func() []string { return strings.Fields(l.Field("shop", "secrets", ".items[*].data.password")) }
	before, old := l.Snapshot(), passwords()
	cutOver(l, "--allow=chart-unstable")
	now := passwords()
	requireEqual(t, "whether kept and random have their passwords", []bool{now[0] == old[0], now[1] == old[1]}, []bool{true, false})
	disturbed := strings.Join(l.Disturbed(before), "\n")
	requireContains(t, disturbed, "PersistentVolumeClaim shop/behind is gone", "Pod shop/behind-", "Pod shop/random-", "Pod shop/hooked-", "Pod shop/nulled-")
}

func TestAChartIsInstalledOverArgoCDsObjects(t *testing.T) {
	t.Parallel()
	l := lab.New(t, os.DirFS("testdata/releases"))
	l.Remove(prodConfig)
	l.Push("Add the Application", files{
		"charts/hooked/templates/web.yaml": deployment("web", "web:1"),
		"argocd/hooked.yaml": fmt.Sprintf(`apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: hooked, namespace: argocd}
spec:
  destination: {server: 'https://kubernetes.default.svc', namespace: default}
  source: {repoURL: '%s', path: charts/hooked}
  syncPolicy: {automated: {}}
`, l.Project.URL()),
	})
	l.Run("git", "pull")
	l.Apply("argocd-controller", l.Run("helm", "template", "hooked", "charts/hooked", "--no-hooks"))
	l.AwaitRollouts()
	before := l.Snapshot()
	migration := l.Report(0, "agent2flux", "migrate", "--from=argocd", "--env=prod")
	requireEqual(t, "the release", l.Report(0, migration.Command("status", "--from=argocd")...).Releases,
		[]lab.Release{{Namespace: "default", Name: "hooked", Compared: true}})
	bootstrap(l, migration, "prod")
	l.Merge("agent2flux/migrate-argocd")
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	requireRevision(t, l, "default", "hooked", 1)
	l.RequireUndisturbed(before, "after an install that runs no hook")
}

func TestAnAdoptedReleaseUndoesDriftAndOutlivesAFailedUpgrade(t *testing.T) {
	t.Parallel()
	repository := mirrorChart("charts/web", "web", "1.0.0")
	repository[prodConfig], repository["charts/web/templates/web.yaml"] = chartsConfig("web"), deployment("web", "web:1")
	l := lab.New(t, gitlabtest.Files(repository))
	install(l, "web", "--wait")
	before := l.Snapshot()
	cutOver(l, "--drift-correction")

	l.Run("kubectl", "patch", "configmap/web", "--namespace=shop", `--patch={"data":{"version":"edited"}}`)
	l.Settle()
	requireEqual(t, "the edited field", l.Field("shop", "configmap/web", ".data.version"), "1.0.0")

	l.Push("Add what the server refuses", files{
		"charts/web/templates/bad.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: bad}\nspec: {ports: [{port: 70000}]}\n",
	})
	l.Run("kubectl", "annotate", "--overwrite", "--namespace="+root, "gitrepository/"+root, "reconcile.fluxcd.io/requestedAt=now")
	l.Eventually(func() error {
		if reason := l.Field(root, "helmrelease/web", `.status.conditions[?(@.type=="Stalled")].reason`); reason != "RetriesExceeded" {
			return fmt.Errorf("the release has not given up: %s", l.Field(root, "helmrelease/web", ".status.conditions"))
		}
		return nil
	})
	requireContains(t, l.Run("helm", "status", "web", "--namespace=shop", "--show-desc"), "STATUS: deployed", "Rollback to")
	l.RequireUndisturbed(before, "after a failed upgrade")
}
