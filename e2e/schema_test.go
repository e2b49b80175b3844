package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// No controller runs and every request is a dry run, so nothing fetches the cases' URLs.
// It is not parallel, since it builds with kustomize, which has global state.
func TestTheAPIServerAcceptsEveryHelmObject(t *testing.T) {
	k3sCharts, err := os.ReadFile("testdata/k3s-charts.yaml")
	must(t, err)
	l := lab.New(t, gitlabtest.Files(files{"README.md": "Unused.\n"}))
	l.InstallFluxCRDs()
	l.Run("kubectl", "create", "namespace", root)
	create := func(object string) []string {
		return []string{"kubectl", "create", "--dry-run=server", "--validate=strict", "--filename=" + l.File(object)}
	}
	migrate, refactor := []string{"migrate"}, []string{"refactor", "helm"}
	options := []string{"--drift-correction", "--values-layers"}
	everySetting := files{prodConfig: ownManifests, "k8s/charts/all.yaml": string(k3sCharts)}
	accepted := 0
	for _, c := range []struct {
		name       string
		repository files
		commands   [][]string
		objects    int
	}{
		{"the agent's chart", readFolder(t, "cases/agent-charts"), [][]string{migrate}, 1},
		{"the agent's chart with options", readFolder(t, "cases/agent-charts"), [][]string{slices.Concat(migrate, options)}, 1},
		{"the example", readFolder(t, "example"), [][]string{migrate, refactor}, 8},
		{"every k3s setting", everySetting, [][]string{migrate, refactor}, 4},
		{"every k3s setting with options", everySetting, [][]string{migrate, slices.Concat(refactor, options)}, 4},
		{"Argo CD's chart", readFolder(t, "cases/argocd"), [][]string{{"migrate", "--from=argocd"}}, 2},
	} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, gitlabtest.Files(c.repository)))
		for _, command := range c.commands {
			out := filepath.Join(t.TempDir(), "out")
			l.Run(slices.Concat([]string{"agent2flux"}, command, []string{dir, "--out", out})...)
			dir = out
		}
		objects := helmObjectsIn(t, dir)
		requireEqual(t, "the Helm objects of "+c.name, len(objects), c.objects)
		for _, object := range objects {
			l.Run(create(object)...)
			accepted++
			// The control: the server does look at this kind's fields.
			requireContains(t, l.Expect(1, create(strings.Replace(object, `"spec":{`, `"spec":{"invented":1,`, 1))...).Stderr, `unknown field "spec.invented"`)
		}
	}
	t.Logf("the API server accepts %d HelmReleases and HelmRepositories", accepted)
}

// helmObjectsIn returns the HelmReleases and HelmRepositories of all clusters, as JSON.
func helmObjectsIn(t *testing.T, dir string) []string {
	t.Helper()
	tree, err := filetree.Of(os.DirFS(dir))
	must(t, err)
	flux, err := fluxrepo.Load(tree, nil)
	must(t, err)
	var found []string
	for _, cluster := range flux.Clusters {
		for _, object := range cluster.Build().Objects() {
			if kind := object.ID().Kind; kind == "HelmRelease" || kind == "HelmRepository" {
				text, err := json.Marshal(object.Fields)
				must(t, err)
				found = append(found, string(text))
			}
		}
	}
	return found
}
