package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const kclOutput = "src/board/out/rendered.yaml"

// argoStyle is one way in which Argo CD applies and marks objects.
type argoStyle struct {
	name, applyFlag string
	// verb is the kubectl command that sets mark, in which APP stands for the Application.
	verb, mark string
}

// sync does what Argo CD does with rendered manifests. Each Application of the case is named after its namespace.
func (s argoStyle) sync(l *lab.Lab, app, manifests string) {
	l.Run("kubectl", "create", "namespace", app)
	mark := []string{"kubectl", s.verb, "--local", "--output=json", "--filename=" + l.File(manifests), strings.ReplaceAll(s.mark, "APP", app)}
	l.Run("kubectl", "apply", s.applyFlag, "--field-manager=argocd-controller", "--namespace="+app, "--filename="+l.File(l.Run(mark...)))
}

// argoLab has the case argocd, with loopback sources and a Deployment in the KCL output.
func argoLab(t *testing.T, style argoStyle) *lab.Lab {
	t.Helper()
	l := lab.New(t, gitlabtest.Files(files{"README.md": "Argo CD deploys this.\n"}))
	charts := serveMirrorCharts(t, l, "redis", "18.1.0", "19.0.0")
	repository := readFolder(t, "cases/argocd")
	repository[kclOutput] += "---\n" + deployment("board", "board:1")
	for name, text := range repository {
		repository[name] = strings.NewReplacer("https://gitlab.example.com/iac/kubernetes.git", l.Project.URL(), "https://charts.example.com", charts).Replace(text)
		if strings.Contains(repository[name], "example.com") {
			t.Fatalf("%s names a server that is not the lab's", name)
		}
	}
	l.Push("Add the Applications", repository)
	l.InstallCRDs(lab.Root() + "/e2e/testdata/application-crd.yaml")
	l.Run("kubectl", "create", "namespace", "argocd")
	l.Run("kubectl", "apply", "--filename=argocd")
	chart := l.Run("helm", "template", "cache", "redis", "--repo="+charts, "--version=18.1.0", "--namespace=cache", "--values="+l.File("replicas: 1"), "--set=replicas=3")
	style.sync(l, "cache", chart)
	style.sync(l, "web", repository["src/web/web.yaml"])
	style.sync(l, "board", repository[kclOutput])
	l.AwaitRollouts()
	return l
}

func TestArgoCDHandsOver(t *testing.T) {
	t.Parallel()
	for _, style := range []argoStyle{
		{"client-side with a label", "--server-side=false", "label", "app.kubernetes.io/instance=APP"},
		{"server-side with an annotation", "--server-side", "annotate", "argocd.argoproj.io/tracking-id=APP:apps/Deployment:APP/APP"},
	} {
		t.Run(style.name, func(t *testing.T) {
			t.Parallel()
			l := argoLab(t, style)
			old := mirrored(l, "cache", "cache")
			handOverFromArgo(t, l)
			requireEqual(t, "the rendered chart", mirrored(l, "cache", "cache"), old)
			requireFluxDeploys(t, l)
		})
	}
}

func handOverFromArgo(t *testing.T, l *lab.Lab) {
	t.Helper()
	before := l.Snapshot()
	requireEqual(t, "the pods", before.Count("Pod"), 2)
	migration := l.Report(0, "agent2flux", "migrate", "--from=argocd", "--env=prod")
	runArgoCommands(l, migration, "Before the merge")
	requireEqual(t, "the sync policies", l.Field("argocd", "applications", ".items[*].spec.syncPolicy"), `{"syncOptions":["ApplyOutOfSyncOnly=true"]} {} {}`)
	requireEqual(t, "the finalizers", l.Field("argocd", "applications", ".items[*].metadata.finalizers"), "")
	status := migration.Commands("agent2flux", "status")
	planned := l.Report(0, status[0]...)
	// What is missing is the chart's HelmRepository and HelmRelease.
	requireEqual(t, "the objects before the merge", planned.States(), map[string]int{"not-adopted": 3, "missing": 2})
	requireEqual(t, "the changes before the merge", planned.Changes(), nil)
	requireEqual(t, "the live fields before the merge", planned.LiveFields(), nil)

	bootstrap(l, migration, "prod")
	l.Merge("agent2flux/migrate-argocd")
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	// Nothing synced the chart automatically, so its HelmRelease starts out suspended.
	requireEqual(t, "the warnings while it is", l.Report(1, status[1]...).Codes("warning"), []string{"not-adopted"})
	l.Edit("apps/prod/cache/release.yaml", "  suspend: true", "  ")
	l.Run("git", "pull")
	l.Settle()
	requireRevision(t, l, "cache", "cache", 1)
	l.RequireUndisturbed(before, "after adoption")
	adopted := map[string]int{"adopted": 5}
	requireEqual(t, "the objects after the merge", l.Report(0, status[1]...).States(), adopted)

	runArgoCommands(l, migration, "After the merge")
	requireEqual(t, "the objects after finalize", finalizeProd(l, migration).States(), adopted)
	requireEqual(t, "what is gone after finalize", l.Disturbed(before),
		[]string{"Application argocd/board is gone", "Application argocd/cache is gone", "Application argocd/web is gone"})
	managers := strings.Fields(l.Field("web", "deployment/web", ".metadata.managedFields[*].manager"))
	slices.Sort(managers)
	requireEqual(t, "the field managers", managers, []string{"kube-controller-manager", "kustomize-controller"})
}

func requireFluxDeploys(t *testing.T, l *lab.Lab) {
	t.Helper()
	l.Edit(kclOutput, "board:1", "board:2")
	l.Run("kubectl", "set", "image", "deployment/web", "--namespace=web", "web=web:by-hand")
	l.Settle()
	l.AwaitRollouts()
	const images = ".items[*].spec.containers[*].image"
	requireEqual(t, "the pods of the KCL output", l.Field("board", "pods", images), "board:2")
	requireEqual(t, "the pods after a drift", l.Field("web", "pods", images), "web:1")
	requireAbsent(t, l, "never-applied")
}

// runArgoCommands runs those of one section of the runbook that are for Argo CD's own objects.
func runArgoCommands(l *lab.Lab, migration lab.Report, heading string) {
	for _, section := range migration.Runbook {
		for _, step := range section.Steps {
			for _, command := range step.Commands {
				if section.Heading == heading && len(command) > 2 && strings.HasSuffix(command[2], ".argoproj.io") {
					l.Run(command...)
				}
			}
		}
	}
}
