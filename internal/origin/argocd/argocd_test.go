package argocd_test

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
)

func inWave(wave, text string) string {
	return strings.Replace(text, "spec:", "  annotations: {argocd.argoproj.io/sync-wave: '"+wave+"'}\nspec:", 1)
}

func TestArgoSources(t *testing.T) {
	tree := Files{"src/web/b.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}`, "src/web/deep/c.yaml": ConfigMap("other/c"),
		"src/web/values.yaml": "a: b", "src/web/off.yaml": "# +argocd:skip-file-rendering\n" + ConfigMap("off")}
	kustomized := Files{"src/web/kustomization.yaml": "resources: [a.yaml, d.yaml]\n", "src/web/d.yaml": Deployment("d", "{name: d, image: 'web:1'}")}
	chart := Files{"src/web/Chart.yaml": "name: web", "src/web/prod.yaml": "a: file\nb: file\n"}
	const release = "apps/prod/web/release.yaml"
	RunArgoScenarios(t, map[string]Scenario{
		"a directory": {Repo: Web("", tree), Outline: "web apps/prod/web: ConfigMap web/a, ConfigMap web/b"},
		"recurse":     {Repo: Web("directory: {recurse: true}", tree), Outline: "web apps/prod/web: ConfigMap other/c, ConfigMap web/a, ConfigMap web/b"},
		"a * crosses folders": {
			Repo: Web("directory: {recurse: true, include: '*.yaml', exclude: '{a,x}.yaml'}", tree), Outline: "web apps/prod/web: ConfigMap other/c",
		},
		"the folder overrides the spec": {
			Repo:    Web("", Files{"src/web/.argocd-source-web.yaml": "directory: {exclude: a.yaml}", "src/web/b.yaml": ConfigMap("b")}),
			Outline: "web apps/prod/web: ConfigMap web/b",
		},
		"a kustomization": {
			Repo: Web("", kustomized), Outline: "web apps/prod/web: ConfigMap web/a, Deployment web/d",
			Contains: Files{"apps/prod/web/kustomization.yaml": "  - ../../../src/web\n"},
		},
		"its overrides": {
			Repo:     Web("kustomize: {namePrefix: x-, commonLabels: {team: a}, images: ['web=mirror/web:2'], replicas: [{name: d, count: '5'}]}", kustomized),
			Outline:  "web apps/prod/web: ConfigMap web/x-a, Deployment web/x-d",
			Contains: Files{"apps/prod/web/overrides/kustomization.yaml": "  - name: web\n    newName: mirror/web\n    newTag: \"2\"\nlabels:\n  - includeSelectors: true\n"},
		},
		"a generator, and RBAC without namespaces": {
			Repo: Web("", Files{
				"src/web/kustomization.yaml": "resources: [a.yaml]\nconfigMapGenerator: [{name: c, literals: [a=b]}]\n",
				"src/web/a.yaml": Documents(Deployment("d", "{name: d, image: d, envFrom: [{configMapRef: {name: c}}]}"), Object("v1", "ServiceAccount", "d"),
					Object("rbac.authorization.k8s.io/v1", "RoleBinding", "d", "roleRef: {kind: Role, name: d}", "subjects: [{kind: ServiceAccount, name: d}]")),
			}),
			Outline: "web apps/prod/web: ConfigMap web/c-4h2mbtbbt6, Deployment web/d, RoleBinding web/d, ServiceAccount web/d",
		},
		"a fault in a build is named at its file": {
			Repo:     Web("", Files{"src/web/kustomization.yaml": "namePrefix: x-\nresources: [a.yaml]\n", "src/web/a.yaml": ConfigMap("a", "data:", "  port: 80")}),
			Findings: []string{"blocker apply-rejected src/web/a.yaml:6: In ConfigMap web/x-a"},
		},
		"its namespace overrides": {Repo: Web("kustomize: {namespace: forced}", kustomized), Outline: "web apps/prod/web: ConfigMap forced/a, Deployment forced/d"},
		"a chart in Git": {
			Repo: Web("helm: {releaseName: site, valueFiles: [prod.yaml], values: 'c: lost', valuesObject: {b: object, d: object}, parameters: [{name: d, value: "+
				"'1'}, {name: e, value: '2', forceString: true}]}", chart),
			Findings: []string{"chart-version-changes", "chart.metadata.version is required"},
			Contains: Files{release: "  values:\n    b: object\n    d: 1\n    e: \"2\"\n", "apps/prod/web/kustomization.yaml": "=../../../src/web/prod.yaml"},
		},
		"a chart in a registry": {
			Repo:     Web("repoURL: registry.example.com/charts, chart: web, targetRevision: 1.0.0", nil, "  ignoreDifferences: [{kind: Service, jsonPointers: [/spec/ports]}]"),
			Findings: []string{"warning ignored-field-reset"},
			Contains: Files{release: "    mode: enabled\n    ignore:\n      - target:\n          kind: Service\n          group: \"^$\"\n        paths:\n          - /spec/ports\n"},
		},
		"a KCL sidecar": {
			Repo:     Web("plugin: {name: kcl-v1.0}", Files{"src/web/kcl.mod": "", ".gitlab-ci.yml": "test: {script: make}"}),
			Outline:  "web apps/prod/web: ConfigMap web/a",
			Contains: Files{".gitlab/ci/kcl-render.yml": `"kcl run -o a.yaml"`, ".gitlab-ci.yml": "test: {script: make}"},
		},
		"KCL without its output": {
			Repo:     Web("", Files{"src/web/a.yaml": "", "src/web/kcl.yaml": "kcl_cli_configs: {files: [main.k]}"}),
			Findings: []string{"fix: in src/web, run: kcl run -Y kcl.yaml -o rendered.yaml"},
		},
		"a revision that does not exist": {Repo: Web("targetRevision: '1.*'", nil), Findings: []string{"blocker source-unreadable"}},
		"a source that would see the new files": {
			Repo:     Files{"web.yaml": Application("web", ".", "directory: {recurse: true}"), "a.yaml": ConfigMap("a")},
			Findings: []string{"origin-unaffected: Argo CD would see changes to Kustomization flux-system/web"},
		},
	})
}

func TestArgoPolicies(t *testing.T) {
	const kustomization = "clusters/prod/web.yaml"
	policy := func(text string) Files { return Web("", nil, "  syncPolicy: "+text) }
	RunArgoScenarios(t, map[string]Scenario{
		"manual": {Repo: policy("{}"), Contains: Files{kustomization: "  suspend: true"}},
		"Prune=false": {
			Repo: policy("{automated: {prune: true}, syncOptions: [Prune=false, Replace=true]}"), Contains: Files{kustomization: NeverPrunesOfArgo},
			Findings: []string{"sync option Replace=true"},
		},
		"a protected object": {
			Repo:     Web("", Files{"src/web/a.yaml": ConfigMap("a", "  annotations: {argocd.argoproj.io/sync-options: 'Prune=false'}")}),
			Contains: Files{"apps/prod/web/kustomization.yaml": "kustomize.toolkit.fluxcd.io~1prune"},
		},
		"CreateNamespace": {
			Repo: policy("{automated: {}, syncOptions: [CreateNamespace=true]}"), Outline: "web apps/prod/web: ConfigMap web/a, Namespace web",
			Contains: Files{"apps/prod/web/namespace.yaml": "prune: disabled"},
		},
		"ignoreDifferences": {
			Repo:     Web("", nil, "  ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}]"),
			Contains: Files{kustomization: "  ignore:\n    - target:\n        kind: Deployment\n        group: apps\n      paths:\n        - /spec/replicas\n"},
		},
		"the same on an older Flux": {
			Repo: Web("", nil, "  ignoreDifferences: [{jsonPointers: [/a]}]"), Options: migration.Options{FluxVersion: FluxVersion(t, "2.7")},
			Findings: []string{"blocker flux-too-old"},
		},
		"an app of apps with waves": {
			Repo: Files{
				"root.yaml": Application("root", "argocd", ""), "argocd/kustomization.yaml": "resources: [db.yaml, web.yaml]\nnameSuffix: -live\n",
				"argocd/db.yaml": inWave("-1", Application("db", "src/db", "")), "argocd/web.yaml": Application("web", "src/web", ""),
				"src/db/a.yaml": ConfigMap("a"), "src/web/a.yaml": ConfigMap("a"),
			},
			Outline: "db-live apps/prod/db-live: ConfigMap db/a\nweb-live apps/prod/web-live <db-live: ConfigMap web/a",
		},
		"an app of apps that renders itself": {
			Repo: Web("", Files{"argocd/root.yaml": Application("root", "argocd", "")}), Outline: "web apps/prod/web: ConfigMap web/a",
		},
	})
}

func TestArgoBlockersCanBeSetAside(t *testing.T) {
	other := func(source string, spec ...string) Files {
		return Files{"argocd/other.yaml": Application("other", "src/other", source, spec...), "src/other/a.yaml": ConfigMap("a")}
	}
	with := func(base, more Files) Files { maps.Copy(base, more); return base }
	scenarios := map[string]Scenario{}
	for name, more := range map[string]Files{
		"a hook":        with(other(""), Files{"src/other/a.yaml": ConfigMap("a", "  annotations: {argocd.argoproj.io/hook: PreSync}")}),
		"jsonnet":       with(other(""), Files{"src/other/main.jsonnet": "{}"}),
		"a plugin":      other("plugin: {name: avp}"),
		"jq":            other("", "  ignoreDifferences: [{jqPathExpressions: [.a]}]"),
		"a set":         {"argocd/other.yaml": Object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/other")},
		"a sync window": {"argocd/other.yaml": Object("argoproj.io/v1alpha1", "AppProject", "argocd/default", "spec: {syncWindows: [{kind: deny}]}")},
		"a KCL script": with(other("plugin: {name: kcl}"), Files{"argocd/cm.yaml": ConfigMap("argocd/argocd-cm",
			"data:", "  configManagementPlugins: '[{name: kcl, generate: {command: [sh, -c], args: [kcl run; curl x]}}]'")}),
	} {
		scenarios[name] = Scenario{Repo: Web("", more), Findings: []string{"blocker argo-unsupported"}}
		scenarios[name+", set aside"] = Scenario{
			Repo: Web("", more), Options: migration.Options{Exclude: []string{"argocd/other.yaml"}}, Outline: "web apps/prod/web: ConfigMap web/a",
		}
	}
	scenarios["by its name"] = Scenario{
		Repo: Web("", other("plugin: {name: avp}")), Options: migration.Options{Exclude: []string{"other"}}, Outline: "web apps/prod/web: ConfigMap web/a",
	}
	RunArgoScenarios(t, scenarios)
}

func TestAnAgentsApplicationsStayObjects(t *testing.T) {
	RunScenarios(t, map[string]Scenario{"with a hint": {
		Repo: Files{"k8s/argo/web.yaml": Application("web", "src/web", "")}, Findings: []string{"--from argocd"}, Outline: "argo apps/prod/argo: Application argocd/web",
	}})
}

func TestWhatArgoNeverDeletesUnaskedIsNotPruned(t *testing.T) {
	scenarios := map[string]Scenario{}
	for _, option := range []string{"Prune=false", "Prune=confirm", "Delete=false", "Delete=confirm"} {
		scenarios[option+" on an Application"] = Scenario{
			Repo:     Web("", nil, "  syncPolicy: {automated: {prune: true}, syncOptions: ["+option+"]}"),
			Contains: Files{"clusters/prod/web.yaml": NeverPrunesOfArgo},
		}
		annotation := "  annotations: {argocd.argoproj.io/sync-options: 'ServerSideApply=true, " + option + "'}"
		scenarios[option+" on an object"] = Scenario{
			Repo:     Web("", Files{"src/web/a.yaml": ConfigMap("a", annotation)}),
			Contains: Files{"apps/prod/web/kustomization.yaml": "kustomize.toolkit.fluxcd.io~1prune"},
		}
	}
	RunArgoScenarios(t, scenarios)
}
