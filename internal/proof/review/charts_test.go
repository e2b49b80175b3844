package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
)

func TestAReviewRendersAChartInGit(t *testing.T) {
	const (
		definition, pods, volume = "chart/Chart.yaml", "chart/templates/pods.yaml", "chart/templates/claim.yaml"
		raised                   = "{apiVersion: v2, name: web, version: 2.0.0}\n"
		server                   = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n" +
			"spec: {template: {spec: {containers: [{name: web, image: 'web:{{ .Values.tag }}', args: ['{{ randAlpha 9 }}']}]}}}\n"
		claim = "{{ if .Values.keeps }}\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\n{{ end }}\n"
	)
	release := func(chart, more string) Files {
		return Files{"web/release.yaml": "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: release, namespace: flux-system}\n" +
			"spec: {interval: 5m, chart: {spec: {sourceRef: {kind: GitRepository, name: flux-system}, " + chart + "}}, " + more + "}\n"}
	}
	edited, renamed := strings.Replace(server, "web:", "hunter:", 1), strings.Replace(raised, "web", "shop", 1)
	selecting := func(app string) string {
		return strings.Replace(server, "spec: {", "spec: {selector: {matchLabels: {app: "+app+"}}, ", 1)
	}
	with := func(files Files, name, text string) Files {
		files[name] = text
		return files
	}
	withDatabase := func(version, ofDatabase string) string {
		return "{apiVersion: v2, name: web, version: " + version + ", dependencies: [{name: db, condition: use.db, version: " + ofDatabase + ".0.0, repository: 'https://charts.example.com'}]}\n"
	}
	for name, test := range map[string]struct {
		before, after  Files
		rows, findings []string
	}{
		"nothing":                       {},
		"an edit without a new version": {after: Files{pods: edited}, findings: []string{"warning chart-version-changes web/release.yaml:4"}},
		"an edit with one":              {after: Files{pods: edited, definition: raised}, rows: []string{"change web restarts"}},
		"an edit where Flux follows commits": {
			before: release("chart: chart, reconcileStrategy: Revision", ""), after: Files{pods: edited}, rows: []string{"change web restarts"},
		},
		"a volume's template goes": {after: Files{volume: "", definition: raised}, rows: []string{"delete data"}, findings: []string{"blocker would-prune"}},
		"the same beside a subchart from elsewhere": {
			before: Files{definition: withDatabase("1.0.0", "8")}, after: Files{volume: "", definition: withDatabase("2.0.0", "8")},
			rows: []string{"delete data"}, findings: []string{"blocker would-prune"},
		},
		"a value turns that subchart off": {
			before: Files{definition: withDatabase("1.0.0", "8")}, after: release("chart: chart", "values: {use: {db: false}}"),
			rows: []string{"change release"}, findings: []string{"warning not-checked web/release.yaml:1: The change reaches db"},
		},
		"only that subchart's version rises": {
			before: Files{definition: withDatabase("1.0.0", "8")}, after: Files{definition: withDatabase("1.0.0", "9")}, findings: []string{"warning chart-version-changes"},
		},
		"a value drops the volume": {
			after: release("chart: chart", "values: {keeps: false}"), rows: []string{"change release", "delete data"}, findings: []string{"blocker would-prune"},
		},
		"a volume that Helm keeps": {
			before: Files{volume: strings.Replace(claim, "name: data", "name: data, annotations: {helm.sh/resource-policy: keep}", 1)},
			after:  Files{volume: "", definition: raised}, rows: []string{"abandon data"},
		},
		"a template that fails": {after: Files{pods: "{{ fail }}", definition: raised}, findings: []string{"blocker apply-rejected " + pods + ":1"}},
		"one that needs a Secret, and loses its volume": {
			before: with(release("chart: chart", "valuesFrom: [{kind: Secret, name: login}]"), pods, `{{ required "" .Values.password }}`),
			after:  Files{volume: "", definition: raised}, findings: []string{"blocker would-prune", "It may need the Secret login"},
		},
		"a volume's template goes, and the version stays": {after: Files{volume: ""}, findings: []string{"blocker would-prune", "warning chart-version-changes"}},
		"the release goes": {
			before: Files{"web/a.yaml": ConfigMap("a", "")}, after: Files{"web/release.yaml": ""},
			rows: []string{"delete release", "delete data", "delete web"}, findings: []string{"blocker would-prune", "warning would-prune"},
		},
		"an optional values file goes": {
			before: with(release("chart: chart, reconcileStrategy: Revision, ignoreMissingValuesFiles: true, valuesFiles: [prod.yaml]", ""), "prod.yaml", "{tag: 1, keeps: true}"),
			after:  Files{"prod.yaml": ""}, rows: []string{"change web restarts", "delete data"}, findings: []string{"blocker would-prune"},
		},
		"a post-renderer drops the volume": {
			after: release("chart: chart", `postRenderers: [{kustomize: {patches: [{patch: "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\n$patch: delete", target: {name: data}}]}}]`),
			rows:  []string{"change release", "delete data"}, findings: []string{"blocker would-prune"},
		},
		"a single value from a ConfigMap drops it": {
			after: with(release("chart: chart", "valuesFrom: [{kind: ConfigMap, name: a, valuesKey: k, targetPath: keeps}]"), "web/a.yaml", ConfigMap("a", "k: 'false'")),
			rows:  []string{"create a", "change release", "delete data"}, findings: []string{"blocker would-prune"},
		},
		"the lock of a subchart moves": {
			before: Files{definition: withDatabase("1.0.0", "8")}, findings: []string{"The change reaches db"},
			after: Files{definition: withDatabase("2.0.0", "8"), "chart/Chart.lock": "dependencies: [{name: db, version: 8.1.0}]"},
		},
		"a README": {after: Files{"chart/README.md": "News.\n"}},
		"a field that cannot change": {
			before: Files{pods: selecting("a")}, after: Files{pods: selecting("b"), definition: raised},
			rows: []string{"change web"}, findings: []string{"blocker apply-rejected"},
		},
		"a folder that is missing": {
			after: release("chart: typo", ""), rows: []string{"change release"}, findings: []string{"its folder typo is missing", "blocker path-missing"},
		},
		"another folder": {
			before: Files{"other/Chart.yaml": raised}, after: release("chart: other", ""),
			rows: []string{"change release", "delete data", "delete web"}, findings: []string{"blocker would-prune"},
		},
		"another name": {after: Files{definition: renamed}, findings: []string{"set upgrade.chartNameChangeStrategy"}},
		"another name in place": {
			before: release("chart: chart", "upgrade: {chartNameChangeStrategy: InPlaceUpdate}"), after: Files{definition: renamed},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := release("chart: chart", "")
			tree["clusters/prod/apps.yaml"], tree["chart/values.yaml"] = Flux("web", "web"), "{tag: 1, keeps: true}\n"
			tree[definition], tree[pods], tree[volume] = strings.Replace(raised, "2.0", "1.0", 1), server, claim
			result := Reviewed(t, tree, test.before, test.after).Result
			var rows []string
			for _, row := range result.Reviews[0].Objects {
				rows = append(rows, fmt.Sprint(row.Action, " ", row.Name, map[bool]string{true: " restarts"}[row.Restarts]))
			}
			if !slices.Equal(rows, test.rows) || strings.Contains(fmt.Sprint(result.Reviews), "hunter") {
				t.Errorf("got %q, want %q, and no rendered value in %v", rows, test.rows, result.Reviews)
			}
			RequireFindings(t, result, test.findings)
		})
	}
}

func TestTheSameChartFromARegistryIsNoReinstall(t *testing.T) {
	const release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: db, namespace: flux-system}\nspec: {interval: 5m, %s}\n"
	const source = "---\napiVersion: source.toolkit.fluxcd.io/v1\nkind: %s\nmetadata: {name: charts, namespace: flux-system}\nspec: {interval: 5m, url: '%s'}\n"
	before := fmt.Sprintf(release+source, "chart: {spec: {chart: db, sourceRef: {kind: HelmRepository, name: charts}}}", "HelmRepository", "https://charts.example.com")
	for chart, want := range map[string][]string{"db": nil, "other": {"warning would-prune"}} {
		after := fmt.Sprintf(release+source, "chartRef: {kind: OCIRepository, name: charts}", "OCIRepository", "oci://registry.example.com/"+chart)
		tree := Files{"clusters/prod/apps.yaml": Flux("db", "db"), "db/all.yaml": before}
		RequireFindings(t, Reviewed(t, tree, nil, Files{"db/all.yaml": after}).Result, want)
	}
}
