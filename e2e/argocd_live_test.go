package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	liveSet = `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: sites, namespace: argocd},
  spec: {generators: [{scmProvider: {gitlab: {group: sites}}}]}}`
	// liveApplication takes its name, its owners, the repository's URL and its plugin.
	liveApplication = `{apiVersion: argoproj.io/v1alpha1, kind: Application,
  metadata: {name: %[1]s, namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io], ownerReferences: [%[2]s]},
  spec: {destination: {server: 'https://kubernetes.default.svc', namespace: %[1]s}, source: {repoURL: '%[3]s', path: src/%[1]s, %[4]s},
    syncPolicy: {automated: {prune: true, selfHeal: true}}},
  status: {resources: [{group: apps, kind: Deployment, namespace: %[1]s, name: %[1]s}]}}`
	liveSettings = `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, namespace: argocd, labels: {app.kubernetes.io/name: argocd-cm}},
  data: {configManagementPlugins: '[{name: kusion, generate: {command: [sh, -c], args: [kcl -Y kcl.yaml prod.yaml]}}]'}}`
)

// liveArgoLab has no Application in Git. Two belong to an ApplicationSet, and board is a KCL app.
func liveArgoLab(t *testing.T) *lab.Lab {
	t.Helper()
	repository := files{"src/board/kcl.yaml": "kcl_cli_configs: {files: [main.k]}\n"}
	names := []string{"blog", "shop", "board"}
	for _, name := range names {
		repository["src/"+name+"/all.yaml"] = deployment(name, name+":1")
	}
	l := lab.New(t, gitlabtest.Files(repository))
	l.InstallCRDs(lab.Root() + "/e2e/testdata/application-crd.yaml")
	l.Run("kubectl", "create", "namespace", "argocd")
	// The garbage collector takes a while to notice new kinds, and until then cannot orphan them.
	l.Apply("kubectl", fmt.Sprintf(strings.Replace(liveApplication, "finalizers: [resources-finalizer.argocd.argoproj.io], ", "", 1),
		"stray", "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: gone, uid: gone}", "", ""))
	l.Run("kubectl", "wait", "--for=delete", "application/stray", "--namespace=argocd", "--timeout=2m")
	l.Apply("kubectl", liveSet)
	l.Apply("kubectl", liveSettings)
	owner := "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: sites, controller: true, uid: " +
		l.Field("argocd", "applicationset/sites", ".metadata.uid") + "}"
	style := argoStyle{applyFlag: "--server-side", verb: "label", mark: "app.kubernetes.io/instance=APP"}
	for _, name := range names {
		text := fmt.Sprintf(liveApplication, name, owner, l.Project.URL(), "")
		if name == "board" {
			text = fmt.Sprintf(liveApplication, name, "", l.Project.URL(), "plugin: {name: kusion}")
		}
		l.Apply("kubectl", text)
		style.sync(l, name, repository["src/"+name+"/all.yaml"])
	}
	l.AwaitRollouts()
	return l
}

func TestApplicationsThatAreOnlyInTheCluster(t *testing.T) {
	t.Parallel()
	l := liveArgoLab(t)
	const settings = ".items[*]['.spec.syncPolicy', '.metadata.finalizers', '.metadata.annotations']"
	before, oldSettings := l.Snapshot(), l.Field("argocd", "applications", settings)
	requireEqual(t, "the pods", before.Count("Pod"), 3)
	requireContains(t, l.Run("agent2flux", "migrate", "--from=argocd", "--dry-run"), "there is no Argo CD Application")
	context := strings.TrimSpace(l.Run("kubectl", "config", "current-context"))
	fromCluster := l.Run("agent2flux", "migrate", "--from=argocd", "--context="+context, "--env=prod", "--dry-run", "--output=patch")
	requireContains(t, fromCluster, "kcl -Y kcl.yaml prod.yaml -o all.yaml")

	list := l.File(l.Run("kubectl", "get", "applications,applicationsets", "--all-namespaces", "-o", "yaml") + "---\n" +
		l.Run("kubectl", "get", "configmap/argocd-cm", "--namespace=argocd", "-o", "yaml"))
	migrate := []string{"agent2flux", "migrate", "--applications=" + list, "--env=prod"}
	requireEqual(t, "the patch from the file", l.Run(append(migrate, "--dry-run", "--output=patch")...), fromCluster)
	migration := l.Report(0, migrate...)
	runArgoCommands(l, migration, "Before the merge")
	requireEqual(t, "the patch after the stop",
		l.Run("agent2flux", "migrate", "--from=argocd", "--context="+context, "--env=prod", "--dry-run", "--output=patch"), fromCluster)
	status := migration.Commands("agent2flux", "status")
	requireEqual(t, "the objects before the merge", l.Report(0, status[0]...).States(), map[string]int{"not-adopted": 3})

	bootstrap(l, migration, "prod")
	merge := l.Merge("agent2flux/migrate-argocd")
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	setIsGone := []string{"ApplicationSet argocd/sites is gone"}
	requireEqual(t, "what adoption disturbed", l.Disturbed(before), setIsGone)
	requireEqual(t, "the objects after the merge", l.Report(0, status[1]...).States(), map[string]int{"adopted": 3})

	// With its settings back while Flux still runs, an Application is as if it had never been stopped.
	runArgoCommands(l, migration, "To roll back")
	requireEqual(t, "the Applications' settings", l.Field("argocd", "applications", settings), oldSettings)
	newRecorder(t, l).stage("argocd-active", []string{"status"}, []string{"finalize", "--dry-run"})

	revert(l, migration, merge)
	requireEqual(t, "the Kustomizations after the revert", len(l.Settle()), 1)
	requireEqual(t, "what the revert disturbed", l.Disturbed(before), setIsGone)
}
