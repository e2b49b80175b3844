package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// mirrorChart renders all of its values as JSON, which shows their types too.
func mirrorChart(dir, name, version string) files {
	return files{
		dir + "/Chart.yaml":  "apiVersion: v2\nname: " + name + "\nversion: " + version + "\n",
		dir + "/values.yaml": "own: chart\ndropped: chart\nnested: {own: chart}\n",
		dir + "/templates/values.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
data:
  version: {{ .Chart.Version | splitList "+" | first }}
  values: |
    {{ toJson .Values }}
`,
	}
}

// serveMirrorCharts returns the URL of a Helm repository with these versions of a chart.
func serveMirrorCharts(t *testing.T, l *lab.Lab, name string, versions ...string) string {
	t.Helper()
	var dirs []string
	for _, version := range versions {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, gitlabtest.Files(mirrorChart(name, name, version))))
		dirs = append(dirs, filepath.Join(dir, name))
	}
	return l.ServeCharts(dirs...)
}

// mirrored returns the data of a release's ConfigMap, as JSON.
func mirrored(l *lab.Lab, namespace, name string) string {
	return l.Field(namespace, "configmap/"+name, ".data")
}

func requireRevision(t *testing.T, l *lab.Lab, namespace, name string, revision int) {
	t.Helper()
	requireContains(t, l.Run("helm", "get", "metadata", name, "--namespace="+namespace), fmt.Sprintf("REVISION: %d\n", revision), "STATUS: deployed")
}

func TestAnAgentChartRendersAsBefore(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(readFolder(t, "cases/agent-charts")))
	status := []string{"agent2flux", "status", "--env=prod"}
	missing := l.Report(1, status...)
	requireEqual(t, "the releases", missing.Releases, []lab.Release{{Namespace: "shop", Name: "shop"}})
	requireEqual(t, "the warnings", missing.Codes("warning"), []string{"release-missing"})
	l.Run("helm", "install", "shop", "charts/shop", "--namespace=shop", "--create-namespace",
		"--values="+l.File("{colour: red, size: small}"), "--values=values/prod.yaml", "--values="+l.File("{size: large}"))
	requireEqual(t, "the releases after helm install", l.Report(0, status...).Releases,
		[]lab.Release{{Namespace: "shop", Name: "shop", Exists: true, Compared: true}})
	before := l.Snapshot()

	migration, _ := cutOver(l)
	requireRevision(t, l, "shop", "shop", 2)
	requireContains(t, mirrored(l, "shop", "shop"), "blue-large-round")
	requireEqual(t, "the releases after adoption", l.Report(0, status...).Releases,
		[]lab.Release{{Namespace: "shop", Name: "shop", Exists: true, Adopted: true}})
	requireEqual(t, "the phase after finalize", finalizeProd(l, migration).Phase, "cleaned-up")
	requireEqual(t, "the traces", l.Try("git", "grep", "agent2flux").Stdout, "")
	l.RequireUndisturbed(before, "after finalize")

	l.Edit("values/prod.yaml", "blue", "green")
	l.Edit("charts/shop/templates/cm.yaml", "look", "feel")
	l.Settle()
	requireEqual(t, "the chart after two edits", mirrored(l, "shop", "shop"), `{"feel":"green-large-round"}`)
}

func TestAChartOfAnotherProjectRendersAsBefore(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: `gitops:
  charts:
    - release_name: cart
      namespace: shop
      source:
        project:
          id: team/charts
          path: charts/mirror
          ref:
            tag: v1
      values:
        - file:
            file: envs/prod.yaml
        - inline: {last: inline, nested: {inline: 1}}
`}))
	repository := mirrorChart("charts/mirror", "mirror", "1.0.0")
	repository["envs/prod.yaml"] = "last: file\nfile: '1.10'\nnested: {file: true}\n"
	charts := l.AddProject("team/charts", gitlabtest.Files(repository))
	charts.Git("tag", "v1")
	tagged := charts.Clone()
	charts.Commit(gitlabtest.DefaultBranch, "Move on", mirrorChart("charts/mirror", "mirror", "2.0.0"))
	l.Run("helm", "install", "cart", tagged+"/charts/mirror", "--namespace=shop", "--create-namespace",
		"--values="+tagged+"/envs/prod.yaml", "--values="+l.File("{last: inline, nested: {inline: 1}}"))
	old := l.Field("shop", "configmap/cart", ".data.values")
	requireContains(t, old, `"file":"1.10","last":"inline","nested":{"file":true,"inline":1,"own":"chart"}`)

	migration := l.Report(0, "agent2flux", "migrate", "--values-layers")
	bootstrap(l, migration, "prod")
	giveDeployToken(l, migration)
	l.Merge(migrationBranch)
	l.Settle()
	requireRevision(t, l, "shop", "cart", 2)
	requireEqual(t, "the chart's version", l.Field("shop", "configmap/cart", ".data.version"), "1.0.0")
	requireEqual(t, "the values", l.Field("shop", "configmap/cart", ".data.values"), old)

	l.Run("kubectl", "create", "secret", "generic", "cart-values-override", "--namespace="+root, "--from-literal=values.yaml=last: secret")
	l.Settle()
	requireEqual(t, "the values with the override", l.Field("shop", "configmap/cart", ".data.values"),
		strings.Replace(old, `"last":"inline"`, `"last":"secret"`, 1))
}

const k3sChart = `apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata:
  name: blog
  namespace: kube-system
spec:
  repo: REPOSITORY
  chart: mirror
  version: 1.0.0
  targetNamespace: blog
  valuesContent: |-
    content: kept
    second: content
    third: content
    dropped: null
    nested: {content: "1.10", list: [a, b]}
  values:
    second: values
    third: values
    nested: {list: [c]}
  set:
    third: set
    own: "null"
    nested.count: 3
    nested.enabled: "true"
    nested.digits: "007"
    nested.quotedCount: "4"
    nested.dotted\.key: a,b
`

func TestAK3sChartRendersAsBeforeAndHandsOver(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/blog/web.yaml": deployment("web", "web:1")}))
	l.InstallCRDs(filepath.Join(lab.Root(), "e2e", "testdata", "cluster-crds.yaml"))
	url := serveMirrorCharts(t, l, "mirror", "1.0.0", "2.0.0")
	l.Push("Add the chart", files{"k8s/blog/chart.yaml": strings.Replace(k3sChart, "REPOSITORY", url, 1)})
	l.Agent("prod").Sync()
	// What k3s' install job gives to Helm.
	asK3s := []string{"blog", "mirror", "--repo=" + url, "--version=1.0.0", "--namespace=blog",
		"--values=" + l.File(`{content: kept, second: content, third: content, dropped: null, nested: {content: "1.10", list: [a, b]}}`),
		"--values=" + l.File("{second: values, third: values, nested: {list: [c]}}"),
		"--set-string=third=set", "--set=nested.count=3", "--set=nested.enabled=true", "--set-string=nested.digits=007",
		"--set-string=nested.quotedCount=4", `--set-string=nested.dotted\.key=a\,b`}
	l.Run(append([]string{"helm", "install", "--create-namespace", "--set=own=null"}, asK3s...)...)
	old := mirrored(l, "blog", "blog")
	requireContains(t, l.Field("blog", "configmap/blog", ".data.values"), `"second":"values","third":"set"`, `"count":3`, `"list":["c"]`)
	cutOver(l)
	before := l.Snapshot()

	handover := l.Report(0, "agent2flux", "refactor", "helm", "--branch=hand-over")
	l.Run("git", "fetch")
	l.Run("git", "switch", "hand-over")
	planned := l.Report(0, handover.Command("status")...)
	requireEqual(t, "the release, rendered from its Secret", planned.Releases, []lab.Release{{Namespace: "blog", Name: "blog", Exists: true, Compared: true}})
	requireEqual(t, "the changes", planned.Changes(), nil)
	remove := []string{"agent2flux", "refactor", "helm", "--context=" + lab.AdminContext}
	requireEqual(t, "a removal before the merge", l.Report(0, append(remove, "--dry-run")...).Codes("warning"), []string{"helm-chart-kept"})
	l.Run("git", "switch", gitlabtest.DefaultBranch)
	merge := l.Merge("hand-over")
	l.Settle()
	requireRevision(t, l, "blog", "blog", 2)
	requireEqual(t, "the rendered chart", mirrored(l, "blog", "blog"), old)

	l.Run("git", "pull")
	l.Run("git", "revert", "--mainline=1", merge)
	l.Run("git", "push")
	l.Settle()
	requireEqual(t, "the source after the revert", l.Field("kube-system", "helmrepository/blog", ".spec.url"), url)
	letGo(l, handover)
	l.RequireUndisturbed(before, "after the revert")
	l.Run("git", "revert", "HEAD")
	l.Run("git", "push")
	l.Settle()

	removal := l.Report(0, append(remove, "--branch=remove")...)
	requireEqual(t, "the warnings of the removal", removal.Codes("warning"), nil)
	requireContains(t, l.Run(removal.Command("kubectl", "get")...), "helmcharts.helm.cattle.io/unmanaged")
	l.Merge("remove")
	l.Settle()
	l.RequireUndisturbed(before, "after the second merge")
	l.Run(removal.Command("kubectl", "delete")...)
	requireEqual(t, "what the runbook removes", l.Disturbed(before), []string{"HelmChart kube-system/blog is gone"})
	requireEqual(t, "the protection", l.Field("kube-system", "helmrepository/blog", `.metadata.annotations.kustomize\.toolkit\.fluxcd\.io/prune`), "")
}

// letGo runs the runbook's commands for the HelmReleases that outlive a revert.
func letGo(l *lab.Lab, report lab.Report) {
	for _, command := range report.Commands("kubectl", "helmrelease") {
		l.Run(command...)
	}
}
