package migrate_test

import (
	"maps"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
)

func TestAgentCharts(t *testing.T) {
	charts := func(items string, more files) files {
		repo := files{prodConfig: "gitops:\n  charts:\n" + items, "chart/Chart.yaml": "name: shop\n", "chart/templates/a.yaml": "{{ .Values.a }}"}
		maps.Copy(repo, more)
		return repo
	}
	shop := func(keys string) string {
		return "    - {release_name: shop, source: {project: {path: chart}}" + keys + "}\n"
	}
	const follows = "chart-version-changes"
	runScenarios(t, map[string]scenario{
		"the agent's defaults": {
			repo: charts(shop(""), nil), findings: []string{follows},
			contains: files{"apps/prod/shop/release.yaml": "  targetNamespace: default\n  storageNamespace: default\n  maxHistory: 1\n"},
		},
		"it waits for its Namespace, and a chart's folder is no manifest": {
			repo:     charts(shop(", namespace: shop")+"  manifest_projects: [{}]\n", files{"k8s/ns.yaml": namespace("shop")}),
			findings: []string{follows, "warning chart-in-glob", "warning charts-removed"}, contains: files{"chart/Chart.yaml": "shop"},
			outline: "k8s apps/prod/k8s: Namespace shop\nshop apps/prod/shop <k8s: HelmRelease flux-system/shop",
		},
		"one name in two namespaces": {
			repo: charts(shop(", namespace: a")+shop(", namespace: b"), nil), findings: []string{follows},
			outline: "shop apps/prod/shop: HelmRelease flux-system/shop\nshop-2 apps/prod/shop-2: HelmRelease flux-system/shop-2",
		},
		"one release twice": {repo: charts(shop("")+shop(""), nil), findings: []string{follows, "blocker conflicting-objects"}},
		"values from a URL": {
			repo:     charts(shop(", values: [{url: {url: 'https://example.com/v.yaml'}}]"), nil),
			findings: []string{follows, "fix: download the file, commit it, and write in place of this item: - file: {file: values/shop.yaml}"},
		},
		"a missing values file": {repo: charts(shop(", values: [{file: {file: gone.yaml}}]"), nil), findings: []string{follows, "blocker path-missing"}},
		"a missing chart":       {repo: files{prodConfig: "gitops:\n  charts:\n" + shop("")}, findings: []string{"there is no chart/Chart.yaml"}},
		"a file that Flux would drop from the chart": {
			repo:     charts(shop(""), files{"chart/logo.png": "x", "chart/templates/b.yaml": `{{ .Files.Get "logo.png" }}`}),
			findings: []string{follows, "blocker source-ignored chart/logo.png"},
		},
	})
}

func TestTheProofCatchesAnotherRelease(t *testing.T) {
	const release = "apps/prod/shop/release.yaml"
	requireCaught(t, testdata(t, "cases/agent-charts"), migrate.Options{}, map[string]corruption{
		"its name":              {release, "releaseName: shop", "releaseName: store", "the release shop/shop would have 0 HelmReleases"},
		"its history":           {release, "  storageNamespace: shop\n", "", "would have 0 HelmReleases"},
		"its namespace":         {release, "targetNamespace: shop", "targetNamespace: store", "same-releases: in prod, the release shop/shop differs in namespace"},
		"its chart":             {"charts/shop/templates/cm.yaml", "look", "feel", "differs in source"},
		"its values":            {release, "  values:\n    size: large\n", "", "differs in values[0].size"},
		"its values file's key": {release, "valuesKey: values-2.yaml", "valuesKey: values.yaml", "cannot be read"},
	})
}
