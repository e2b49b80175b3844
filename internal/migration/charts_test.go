package migration_test

import (
	"maps"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const chartDefinition = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"

func charts(items string, more files) files {
	repo := files{
		prodConfig: "gitops:\n  charts:\n" + items, "chart/Chart.yaml": chartDefinition,
		"chart/templates/a.yaml": configMap("{{ .Release.Name }}", "data: {a: '{{ .Values.a }}'}"),
	}
	maps.Copy(repo, more)
	return repo
}

func shop(keys string) string {
	return "    - {release_name: shop, source: {project: {id: iac/kubernetes, path: chart}}" + keys + "}\n"
}

func TestAgentCharts(t *testing.T) {
	runScenarios(t, map[string]scenario{
		"the agent's defaults": {
			repo: charts(shop(""), nil), findings: []string{"info drift-not-corrected"}, notCovered: []string{},
			contains: files{"apps/prod/shop/release.yaml": "  targetNamespace: default\n  storageNamespace: default\n  maxHistory: 1\n"},
		},
		"it waits for its Namespace, and a chart's folder is no manifest": {
			repo:     charts(shop(", namespace: shop")+"  manifest_projects: [{}]\n", files{"k8s/ns.yaml": namespace("shop")}),
			findings: []string{"warning chart-in-glob", "warning charts-removed"}, contains: files{"chart/Chart.yaml": "shop"},
			outline: "k8s apps/prod/k8s: Namespace shop\nshop apps/prod/shop <k8s: HelmRelease flux-system/shop",
		},
		"one name in two namespaces": {
			repo:    charts(shop(", namespace: a")+shop(", namespace: b"), nil),
			outline: "shop apps/prod/shop: HelmRelease flux-system/shop\nshop-2 apps/prod/shop-2: HelmRelease flux-system/shop-2",
		},
		"one release twice": {repo: charts(shop("")+shop(""), nil), findings: []string{"blocker conflicting-objects"}},
		"values from a URL": {
			repo:     charts(shop(", values: [{url: {url: 'https://example.com/v.yaml'}}]"), nil),
			findings: []string{"fix: download the file, commit it, and write in place of this item: - file: {file: values/shop.yaml}"},
		},
		"a missing values file": {repo: charts(shop(", values: [{file: {file: gone.yaml}}]"), nil), findings: []string{"blocker path-missing"}},
		"a missing chart":       {repo: files{prodConfig: "gitops:\n  charts:\n" + shop("")}, findings: []string{"there is no chart/Chart.yaml"}},
		"a file that Flux would drop from the chart": {
			repo:     charts(shop(""), files{"chart/logo.png": "x", "chart/templates/b.yaml": configMap("b", `data: {a: '{{ .Files.Get "logo.png" }}'}`)}),
			findings: []string{"blocker source-ignored chart/logo.png"},
		},
		"no project": {
			repo: charts("    - {release_name: shop, source: {project: {path: chart}}}\n", nil), findings: []string{"a chart that names no project"},
		},
		"no history": {repo: charts(shop(", max_history: 0"), nil), findings: []string{"blocker chart-rejected"}},
		"values in a dot folder": {
			repo:     charts(shop(", values: [{file: {file: .env/a.yaml}}, {file: {file: .b.yaml}}]"), files{".env/a.yaml": "a: 1", ".b.yaml": "a: 2"}),
			findings: []string{"never found .env/a.yaml"},
		},
		"a dependency that is not vendored": {
			repo: charts(shop(""), files{
				"chart/Chart.yaml": chartDefinition + "dependencies: [{name: db, version: 1.0.0, repository: 'file://../db'}]",
				"db/Chart.yaml":    "{apiVersion: v2, name: db, version: 1.0.0}",
			}),
			findings: []string{"charts/ folder lacks db"},
		},
	})
}

func TestWhatAdoptionDoesToAChart(t *testing.T) {
	const (
		release = "apps/prod/shop/release.yaml"
		follows = "      reconcileStrategy: Revision"
		stays   = "only once the version in its Chart.yaml changes"
		random  = "{{ randAlphaNum 1 | b64enc }}"
		version = "warning chart-version-changes"
	)
	template := func(text string, more ...string) files {
		return charts(shop(""), with(files{"chart/templates/b.yaml": text}, more...))
	}
	secret := func(password string, more ...string) string {
		return object("v1", "Secret", "login", append(more, "stringData:", "  password: "+password)...)
	}
	pod := func(note string) string { return deployment("web", "{name: a, image: a, args: ['"+note+"']}") }
	hook := func(events string) string { return "  annotations: {helm.sh/hook: '" + events + "'}" }
	runScenarios(t, map[string]scenario{
		"it never uses its version": {repo: template(pod("a")), contains: files{release: follows}, notCovered: []string{}},
		"it cuts the suffix off":    {repo: template(pod(`{{ .Chart.Version | splitList "+" | first }}`)), contains: files{release: follows}},
		"it uses its version": {
			repo: template(pod("{{ .Chart.Version }}")), findings: []string{"each would change Deployment default/web"},
			contains: files{release: stays}, notCovered: []string{},
		},
		"it fails with a suffix": {
			repo: template(`{{ if contains "+" .Chart.Version }}{{ fail "no" }}{{ end }}`), findings: []string{version}, contains: files{release: stays},
		},
		"a random password": {
			repo: template(secret(random)),
			findings: []string{version, "blocker chart-unstable chart/templates/b.yaml:1: Adoption renders default/shop again, which changes data.password of Secret",
				`(lookup "v1" "Secret" "default" "login")`},
		},
		"a random password, accepted": {
			repo: template(secret(random)), options: allow(finding.ChartUnstable), findings: []string{version, "warning chart-unstable"},
			contains: files{release: stays}, notCovered: []string{"does not render Secret default/login the same", "--allow chart-unstable"},
		},
		"a password that lookup keeps": {
			repo:     template(secret(`{{ dig "data" "password" (randAlphaNum 8 | b64enc) (lookup "v1" "Secret" "default" "login") | b64dec | quote }}`)),
			contains: files{release: follows}, notCovered: []string{},
		},
		"a password that the values pin": {
			repo: template(secret("{{ .Values.a | default (randAlphaNum 8) }}"), "chart/values.yaml", "a: pinned"), notCovered: []string{},
		},
		"a certificate":      {repo: template(secret(`{{ (genCA "a" 1).Cert | quote }}`)), findings: []string{version, "blocker chart-unstable"}},
		"the year in a pod":  {repo: template(pod(`{{ now | date "2006" }}`)), findings: []string{version, "blocker chart-unstable"}},
		"the revision":       {repo: template(pod("{{ .Release.Revision }}")), findings: []string{version, "blocker chart-unstable"}},
		"the order of a map": {repo: template(pod(`{{ keys (dict "a" 1 "b" 2) }}`)), findings: []string{version, "blocker chart-unstable"}},
		"a date of nothing":  {repo: template(pod(`{{ date "2006" .Release.Time }}`)), findings: []string{version, "blocker chart-unstable"}},
		"a password for some clusters": {
			repo: template(`{{ if .Capabilities.APIVersions.Has "apps/v1/Deployment" }}` + "\n" + secret(random) + "{{ end }}"), findings: []string{version, "blocker chart-unstable"},
		},
		"a null default that Helm 4 drops": {
			repo: template(pod("{{ toJson .Values.c }}"), "chart/values.yaml", "c: {a: null, b: 1}"), findings: []string{version, "blocker chart-unstable"},
		},
		"a null default that changes nothing": {
			repo: template(deployment("web", "{name: a, image: a, resources: {{ toJson .Values.c }} }"), "chart/values.yaml", "c: {limits: null}"), notCovered: []string{},
		},
		"a repeated key":                    {repo: template(configMap("b", "  labels: {a: b}", "  labels: {c: d}")), findings: []string{"blocker chart-misread chart/templates/b.yaml:1"}},
		"large numbers in a short sequence": {repo: template(pod("{{ seq 2000000 2000002 }}")), notCovered: []string{}},
		"a sorted map":                      {repo: template(pod(`{{ keys (dict "a" 1 "b" 2) | sortAlpha }}`)), notCovered: []string{}},
		"a random annotation":               {repo: template(configMap("b", "  annotations: {a: '{{ uuidv4 }}'}")), findings: []string{version, "warning chart-unstable"}},
		"a random password in a subchart": {
			repo:     template("", "chart/charts/db/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}", "chart/charts/db/templates/s.yaml", secret(random)),
			findings: []string{version, "blocker chart-unstable chart/charts/db/templates/s.yaml:1"},
		},
		"a template that .helmignore hides": {repo: template(secret(random), "chart/.helmignore", "b.yaml\n"), notCovered: []string{}},
		"an upgrade hook": {
			repo:     template(documents(configMap("up", hook("pre-install, post-upgrade")), configMap("once", hook("pre-install,test")))),
			findings: []string{"warning chart-hook chart/templates/b.yaml:1: Adopting default/shop runs its hook ConfigMap default/up."},
		},
		"a random hook":         {repo: template(secret(random, hook("pre-upgrade"))), findings: []string{version, "chart-hook", "blocker chart-unstable"}},
		"a random install hook": {repo: template(secret(random, hook("pre-install"))), notCovered: []string{}},
		"a template that fails": {
			repo:     template("\n{{ fail .Values.password }}", "chart/values.yaml", "password: s3cret"),
			findings: []string{version, "chart-not-rendered chart/templates/b.yaml:2: The chart of default/shop does not render offline: a template fails."},
			contains: files{release: stays}, notCovered: []string{"Adoption may run hooks, renew random values and restart pods"},
		},
	})
	requireCaught(t, template(pod("{{ .Chart.Version }}")), migration.Options{}, map[string]corruption{
		"Revision is added": {release, "      sourceRef:", follows + "\n      sourceRef:",
			"same-releases: in prod, Flux's render of default/shop changes spec.template.spec.containers[0].args[0] of Deployment default/web"},
		"a post-renderer": {release, "", "  postRenderers: [{kustomize: {images: [{name: a, newTag: b}]}}]\n", "it has postRenderers"},
	})
}

func TestWhatAdoptionDoesToArgoCDsChart(t *testing.T) {
	const release = "apps/prod/web/release.yaml"
	app := func(template, helm string, spec ...string) files {
		return files{
			"chart/Chart.yaml": chartDefinition, "chart/templates/a.yaml": template,
			"web.yaml": object("argoproj.io/v1alpha1", "Application", "argocd/web", append([]string{
				"spec:", "  destination: {name: prod, namespace: web}",
				"  source: {repoURL: 'https://gitlab.example.com/iac/kubernetes.git', path: chart, helm: {" + helm + "}}",
			}, spec...)...),
		}
	}
	const automated, healing = "  syncPolicy: {automated: {}}", "  syncPolicy: {automated: {selfHeal: true}}"
	ignoring := func(kind, pointer string) string {
		return "  ignoreDifferences: [{kind: " + kind + ", jsonPointers: [" + pointer + "]}]"
	}
	web, random := deployment("web", "{name: a, image: a}"), object("v1", "Secret", "login", "data: {password: '{{ randAlphaNum 8 | b64enc }}'}")
	hook := configMap("setup", "  annotations: {helm.sh/hook: pre-install}")
	scenarios := map[string]scenario{
		"no hook runs": {repo: app(hook, "", automated), contains: files{release: "disableHooks: true"}, notCovered: []string{}},
		"an ignored field is reset": {
			repo:     app(web, "", automated, ignoring("Deployment", "/spec/replicas")),
			findings: []string{"blocker ignored-field-reset chart/templates/a.yaml:1: Argo CD ignores /spec/replicas of Deployment web/web"},
		},
		"an ignored field that it leaves out": {repo: app(web, "", automated, ignoring("Deployment", "/spec/paused")), notCovered: []string{}},
		"a password that Argo CD renews too":  {repo: app(random, "", healing), findings: []string{"chart-version-changes", "warning chart-unstable"}},
		"a password that Argo CD ignores": {
			repo:     app(random, "", healing, ignoring("Secret", "/data/password")),
			findings: []string{"chart-version-changes", "blocker chart-unstable", "ignored-field-reset"},
		},
		"a large number from a parameter": {
			repo:     app(configMap("a", "data: {a: '{{ .Values.a }}'}"), "parameters: [{name: a, value: '1000000'}]", automated),
			findings: []string{"Flux's render of web/web changes data.a of ConfigMap web/a"},
		},
		"a hook of Argo CD's": {
			repo: app(configMap("a", "  annotations: {argocd.argoproj.io/hook: PreSync}"), "", automated), findings: []string{"blocker argo-unsupported chart/templates/a.yaml:1"},
		},
		"an object only for an install": {
			repo: app("{{ if .Release.IsInstall }}\n"+configMap("a")+"{{ end }}", "", automated), findings: []string{"chart-version-changes", "first upgrade of it drops ConfigMap web/a"},
		},
		"another Kubernetes": {
			repo:     app(deployment("web", "{name: a, image: 'a:{{ .Capabilities.KubeVersion.Minor }}'}"), "kubeVersion: '1.22.0'", automated),
			findings: []string{"chart-version-changes", "blocker chart-unstable"},
		},
		"Flux 2.3": {repo: app(web, "", automated), options: migration.Options{FluxVersion: fluxVersion(t, "2.3")}, findings: []string{"which Flux can do from 2.4"}},
	}
	for name, s := range scenarios {
		s.read = argocd.Listing{}.Discover
		scenarios[name] = s
	}
	runScenarios(t, scenarios)
}

func TestTheProofCatchesAnotherRelease(t *testing.T) {
	const release = "apps/prod/shop/release.yaml"
	requireCaught(t, testdata(t, "cases/agent-charts"), migration.Options{}, map[string]corruption{
		"its name":              {release, "releaseName: shop", "releaseName: store", "the release shop/shop would have 0 HelmReleases"},
		"its history":           {release, "  storageNamespace: shop\n", "", "would have 0 HelmReleases"},
		"its namespace":         {release, "targetNamespace: shop", "targetNamespace: store", "same-releases: in prod, the release shop/shop differs in namespace"},
		"its chart":             {"charts/shop/templates/cm.yaml", "look", "feel", "differs in source"},
		"its values":            {release, "  values:\n    size: large\n", "", "differs in values[0].size"},
		"its values file's key": {release, "valuesKey: values-2.yaml", "valuesKey: values.yaml", "cannot be read"},
	})
}
