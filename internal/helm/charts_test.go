package helm_test

import (
	"maps"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func charts(items string, more Files) Files {
	repo := Files{
		ProdConfig: "gitops:\n  charts:\n" + items, "chart/Chart.yaml": ChartDefinition,
		"chart/templates/a.yaml": ConfigMap("{{ .Release.Name }}", "data: {a: '{{ .Values.a }}'}"),
	}
	maps.Copy(repo, more)
	return repo
}

func shop(keys string) string {
	return "    - {release_name: shop, source: {project: {id: iac/kubernetes, path: chart}}" + keys + "}\n"
}

func TestAgentCharts(t *testing.T) {
	RunScenarios(t, map[string]Scenario{
		"the agent's defaults": {
			Repo: charts(shop(""), nil), Findings: []string{"info drift-not-corrected"}, NotCovered: []string{},
			Contains: Files{"apps/prod/shop/release.yaml": "  targetNamespace: default\n  storageNamespace: default\n  maxHistory: 1\n"},
		},
		"it waits for its Namespace, and a chart's folder is no manifest": {
			Repo:     charts(shop(", namespace: shop")+"  manifest_projects: [{}]\n", Files{"k8s/ns.yaml": Namespace("shop")}),
			Findings: []string{"warning chart-in-glob", "warning charts-removed"}, Contains: Files{"chart/Chart.yaml": "shop"},
			Outline: "k8s apps/prod/k8s: Namespace shop\nshop apps/prod/shop <k8s: HelmRelease flux-system/shop",
		},
		"one name in two namespaces": {
			Repo:    charts(shop(", namespace: a")+shop(", namespace: b"), nil),
			Outline: "shop apps/prod/shop: HelmRelease flux-system/shop\nshop-2 apps/prod/shop-2: HelmRelease flux-system/shop-2",
		},
		"one release twice": {Repo: charts(shop("")+shop(""), nil), Findings: []string{"blocker conflicting-objects"}},
		"values from a URL": {
			Repo:     charts(shop(", values: [{url: {url: 'https://example.com/v.yaml'}}]"), nil),
			Findings: []string{"fix: download the file, commit it, and write in place of this item: - file: {file: values/shop.yaml}"},
		},
		"a missing values file": {Repo: charts(shop(", values: [{file: {file: gone.yaml}}]"), nil), Findings: []string{"blocker path-missing"}},
		"a missing chart":       {Repo: Files{ProdConfig: "gitops:\n  charts:\n" + shop("")}, Findings: []string{"there is no chart/Chart.yaml"}},
		"a file that Flux would drop from the chart": {
			Repo:     charts(shop(""), Files{"chart/logo.png": "x", "chart/templates/b.yaml": ConfigMap("b", `data: {a: '{{ .Files.Get "logo.png" }}'}`)}),
			Findings: []string{"blocker source-ignored chart/logo.png"},
		},
		"no project": {
			Repo: charts("    - {release_name: shop, source: {project: {path: chart}}}\n", nil), Findings: []string{"a chart that names no project"},
		},
		"no history": {Repo: charts(shop(", max_history: 0"), nil), Findings: []string{"blocker chart-rejected"}},
		"values in a dot folder": {
			Repo:     charts(shop(", values: [{file: {file: .env/a.yaml}}, {file: {file: .b.yaml}}]"), Files{".env/a.yaml": "a: 1", ".b.yaml": "a: 2"}),
			Findings: []string{"never found .env/a.yaml"},
		},
		"a dependency that is not vendored": {
			Repo: charts(shop(""), Files{
				"chart/Chart.yaml": ChartDefinition + "dependencies: [{name: db, version: 1.0.0, repository: 'file://../db'}]",
				"db/Chart.yaml":    "{apiVersion: v2, name: db, version: 1.0.0}",
			}),
			Findings: []string{"charts/ folder lacks db"},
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
	template := func(text string, more ...string) Files {
		return charts(shop(""), With(Files{"chart/templates/b.yaml": text}, more...))
	}
	secret := func(password string, more ...string) string {
		return Object("v1", "Secret", "login", append(more, "stringData:", "  password: "+password)...)
	}
	pod := func(note string) string { return Deployment("web", "{name: a, image: a, args: ['"+note+"']}") }
	hook := func(events string) string { return "  annotations: {helm.sh/hook: '" + events + "'}" }
	RunScenarios(t, map[string]Scenario{
		"it never uses its version": {Repo: template(pod("a")), Contains: Files{release: follows}, NotCovered: []string{}},
		"it cuts the suffix off":    {Repo: template(pod(`{{ .Chart.Version | splitList "+" | first }}`)), Contains: Files{release: follows}},
		"it uses its version": {
			Repo: template(pod("{{ .Chart.Version }}")), Findings: []string{"each would change Deployment default/web"},
			Contains: Files{release: stays}, NotCovered: []string{},
		},
		"it fails with a suffix": {
			Repo: template(`{{ if contains "+" .Chart.Version }}{{ fail "no" }}{{ end }}`), Findings: []string{version}, Contains: Files{release: stays},
		},
		"a random password": {
			Repo: template(secret(random)),
			Findings: []string{version, "blocker chart-unstable chart/templates/b.yaml:1: Adoption renders default/shop again, which changes data.password of Secret",
				`(lookup "v1" "Secret" "default" "login")`},
		},
		"a random password, accepted": {
			Repo: template(secret(random)), Options: Allow(finding.ChartUnstable), Findings: []string{version, "warning chart-unstable"},
			Contains: Files{release: stays}, NotCovered: []string{"does not render Secret default/login the same", "--allow chart-unstable"},
		},
		"a password that lookup keeps": {
			Repo:     template(secret(`{{ dig "data" "password" (randAlphaNum 8 | b64enc) (lookup "v1" "Secret" "default" "login") | b64dec | quote }}`)),
			Contains: Files{release: follows}, NotCovered: []string{},
		},
		"a password that the values pin": {
			Repo: template(secret("{{ .Values.a | default (randAlphaNum 8) }}"), "chart/values.yaml", "a: pinned"), NotCovered: []string{},
		},
		"a certificate":      {Repo: template(secret(`{{ (genCA "a" 1).Cert | quote }}`)), Findings: []string{version, "blocker chart-unstable"}},
		"the year in a pod":  {Repo: template(pod(`{{ now | date "2006" }}`)), Findings: []string{version, "blocker chart-unstable"}},
		"the revision":       {Repo: template(pod("{{ .Release.Revision }}")), Findings: []string{version, "blocker chart-unstable"}},
		"the order of a map": {Repo: template(pod(`{{ keys (dict "a" 1 "b" 2) }}`)), Findings: []string{version, "blocker chart-unstable"}},
		"a date of nothing":  {Repo: template(pod(`{{ date "2006" .Release.Time }}`)), Findings: []string{version, "blocker chart-unstable"}},
		"a password for some clusters": {
			Repo: template(`{{ if .Capabilities.APIVersions.Has "apps/v1/Deployment" }}` + "\n" + secret(random) + "{{ end }}"), Findings: []string{version, "blocker chart-unstable"},
		},
		"a null default that Helm 4 drops": {
			Repo: template(pod("{{ toJson .Values.c }}"), "chart/values.yaml", "c: {a: null, b: 1}"), Findings: []string{version, "blocker chart-unstable"},
		},
		"a null default that changes nothing": {
			Repo: template(Deployment("web", "{name: a, image: a, resources: {{ toJson .Values.c }} }"), "chart/values.yaml", "c: {limits: null}"), NotCovered: []string{},
		},
		"a repeated key":                    {Repo: template(ConfigMap("b", "  labels: {a: b}", "  labels: {c: d}")), Findings: []string{"blocker chart-misread chart/templates/b.yaml:1"}},
		"large numbers in a short sequence": {Repo: template(pod("{{ seq 2000000 2000002 }}")), NotCovered: []string{}},
		"a sorted map":                      {Repo: template(pod(`{{ keys (dict "a" 1 "b" 2) | sortAlpha }}`)), NotCovered: []string{}},
		"a random annotation":               {Repo: template(ConfigMap("b", "  annotations: {a: '{{ uuidv4 }}'}")), Findings: []string{version, "warning chart-unstable"}},
		"a random password in a subchart": {
			Repo:     template("", "chart/charts/db/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}", "chart/charts/db/templates/s.yaml", secret(random)),
			Findings: []string{version, "blocker chart-unstable chart/charts/db/templates/s.yaml:1"},
		},
		"a template that .helmignore hides": {Repo: template(secret(random), "chart/.helmignore", "b.yaml\n"), NotCovered: []string{}},
		"an upgrade hook": {
			Repo:     template(Documents(ConfigMap("up", hook("pre-install, post-upgrade")), ConfigMap("once", hook("pre-install,test")))),
			Findings: []string{"warning chart-hook chart/templates/b.yaml:1: Adopting default/shop runs its hook ConfigMap default/up."},
		},
		"a random hook":         {Repo: template(secret(random, hook("pre-upgrade"))), Findings: []string{version, "chart-hook", "blocker chart-unstable"}},
		"a random install hook": {Repo: template(secret(random, hook("pre-install"))), NotCovered: []string{}},
		"a template that fails": {
			Repo:     template("\n{{ fail .Values.password }}", "chart/values.yaml", "password: s3cret"),
			Findings: []string{version, "chart-not-rendered chart/templates/b.yaml:2: The chart of default/shop does not render offline: a template fails."},
			Contains: Files{release: stays}, NotCovered: []string{"Adoption may run hooks, renew random values and restart pods"},
		},
	})
	RequireCaught(t, template(pod("{{ .Chart.Version }}")), migration.Options{}, map[string]Corruption{
		"Revision is added": {File: release, Old: "      sourceRef:", With: follows + "\n      sourceRef:", Want: "same-releases: in prod, Flux's render of default/shop changes spec.template.spec.containers[0].args[0] of Deployment default/web"},
		"a post-renderer":   {File: release, With: "  postRenderers: [{kustomize: {images: [{name: a, newTag: b}]}}]\n", Want: "it has postRenderers"},
	})
}

func TestWhatAdoptionDoesToArgoCDsChart(t *testing.T) {
	const release = "apps/prod/web/release.yaml"
	app := func(template, helm string, spec ...string) Files {
		return Files{
			"chart/Chart.yaml": ChartDefinition, "chart/templates/a.yaml": template,
			"web.yaml": Object("argoproj.io/v1alpha1", "Application", "argocd/web", append([]string{
				"spec:", "  destination: {name: prod, namespace: web}",
				"  source: {repoURL: 'https://gitlab.example.com/iac/kubernetes.git', path: chart, helm: {" + helm + "}}",
			}, spec...)...),
		}
	}
	const automated, healing = "  syncPolicy: {automated: {}}", "  syncPolicy: {automated: {selfHeal: true}}"
	ignoring := func(kind, pointer string) string {
		return "  ignoreDifferences: [{group: '*', kind: " + kind + ", jsonPointers: [" + pointer + "]}]"
	}
	web, random := Deployment("web", "{name: a, image: a}"), Object("v1", "Secret", "login", "data: {password: '{{ randAlphaNum 8 | b64enc }}'}")
	hook := ConfigMap("setup", "  annotations: {helm.sh/hook: pre-install}")
	scenarios := map[string]Scenario{
		"no hook runs": {
			Repo: app(hook, "", automated), Contains: Files{release: "disableHooks: true"}, NotCovered: []string{},
			Findings: []string{"runs the install hook ConfigMap web/setup of web/web at every sync"},
		},
		"CRDs go on being upgraded": {Repo: app(web, "", automated), Contains: Files{release: "  upgrade:\n    crds: CreateReplace\n"}},
		"CRDs that were skipped":    {Repo: app(web, "skipCrds: true", automated), Contains: Files{release: "  upgrade:\n    crds: Skip\n"}},
		"a schema that was off":     {Repo: app(web, "skipSchemaValidation: true", automated), Contains: Files{release: "disableSchemaValidation: true"}},
		"a schema that refers elsewhere": {
			Repo:     With(app(web, "", automated), "chart/values.schema.json", `{"properties": {"a": {"$ref": "https://schemas.example.invalid/a.json"}}}`),
			Contains: Files{release: "disableSchemaValidation: true"},
		},
		"values in two documents": {
			Repo:     With(app(web, "valueFiles: [prod.yaml]", automated), "chart/prod.yaml", "size: small\n---\nsize: large\n"),
			Findings: []string{"In chart/prod.yaml, a later document changes the first"},
		},
		"a rule without a group is for the core group": {
			Repo: app(web, "", automated, "  ignoreDifferences: [{kind: Deployment, jsonPointers: [/spec/replicas]}]"), NotCovered: []string{},
		},
		"a kind is a glob": {Repo: app(web, "", automated, ignoring("Deploy*", "/spec/replicas")), Findings: []string{"blocker ignored-field-reset"}},
		"an ignored field is reset": {
			Repo:     app(web, "", automated, ignoring("Deployment", "/spec/replicas")),
			Findings: []string{"blocker ignored-field-reset chart/templates/a.yaml:1: Argo CD ignores /spec/replicas of Deployment web/web"},
		},
		"an ignored field that it leaves out": {Repo: app(web, "", automated, ignoring("Deployment", "/spec/paused")), NotCovered: []string{}},
		"a password that Argo CD renews too":  {Repo: app(random, "", healing), Findings: []string{"chart-version-changes", "warning chart-unstable"}},
		"a password that Argo CD ignores": {
			Repo:     app(random, "", healing, ignoring("Secret", "/data/password")),
			Findings: []string{"chart-version-changes", "blocker chart-unstable", "ignored-field-reset"},
		},
		"a large number from a parameter": {
			Repo:     app(ConfigMap("a", "data: {a: '{{ .Values.a }}'}"), "parameters: [{name: a, value: '1000000'}]", automated),
			Findings: []string{"Flux's render of web/web changes data.a of ConfigMap web/a"},
		},
		"a hook of Argo CD's": {
			Repo: app(ConfigMap("a", "  annotations: {argocd.argoproj.io/hook: PreSync}"), "", automated), Findings: []string{"blocker argo-unsupported chart/templates/a.yaml:1"},
		},
		"an object only for an install": {
			Repo: app("{{ if .Release.IsInstall }}\n"+ConfigMap("a")+"{{ end }}", "", automated), Findings: []string{"chart-version-changes", "first upgrade of it drops ConfigMap web/a"},
		},
		"another Kubernetes": {
			Repo:     app(Deployment("web", "{name: a, image: 'a:{{ .Capabilities.KubeVersion.Minor }}'}"), "kubeVersion: '1.22.0'", automated),
			Findings: []string{"chart-version-changes", "blocker chart-unstable"},
		},
		"Flux 2.3": {Repo: app(web, "", automated), Options: migration.Options{FluxVersion: FluxVersion(t, "2.3")}, Findings: []string{"which Flux can do from 2.4"}},
	}
	for name, s := range scenarios {
		s.Read = argocd.Listing{}.Discover
		scenarios[name] = s
	}
	RunScenarios(t, scenarios)
}

func TestTheProofCatchesAnotherRelease(t *testing.T) {
	const release = "apps/prod/shop/release.yaml"
	RequireCaught(t, Testdata(t, "cases/agent-charts"), migration.Options{}, map[string]Corruption{
		"its name":              {File: release, Old: "releaseName: shop", With: "releaseName: store", Want: "the release shop/shop would have 0 HelmReleases"},
		"its history":           {File: release, Old: "  storageNamespace: shop\n", Want: "would have 0 HelmReleases"},
		"its namespace":         {File: release, Old: "targetNamespace: shop", With: "targetNamespace: store", Want: "same-releases: in prod, the release shop/shop differs in namespace"},
		"its chart":             {File: "charts/shop/templates/cm.yaml", Old: "look", With: "feel", Want: "differs in source"},
		"its values":            {File: release, Old: "  values:\n    size: large\n", Want: "differs in values[0].size"},
		"its values file's key": {File: release, Old: "valuesKey: values-2.yaml", With: "valuesKey: values.yaml", Want: "cannot be read"},
	})
}
