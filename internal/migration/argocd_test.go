package migration_test

import (
	"maps"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
)

const ownURL = "repoURL: 'git@gitlab.example.com:iac/kubernetes.git'"

// application deploys a folder to the namespace of its own name. source has further keys in flow style, and spec further lines.
func application(name, dir, source string, spec ...string) string {
	if !strings.Contains(source, "repoURL") {
		source = ownURL + ", path: " + dir + ", " + source
	}
	if !strings.Contains(strings.Join(spec, ""), "syncPolicy") {
		spec = append(spec, "  syncPolicy: {automated: {prune: true, selfHeal: true}}")
	}
	return object("argoproj.io/v1alpha1", "Application", "argocd/"+name,
		append([]string{"spec:", "  project: default", "  destination: {name: prod, namespace: " + name + "}", "  source: {" + source + "}"}, spec...)...)
}

func inWave(wave, text string) string {
	return strings.Replace(text, "spec:", "  annotations: {argocd.argoproj.io/sync-wave: '"+wave+"'}\nspec:", 1)
}

// web is the Application web over src/web, which has one ConfigMap, with more files.
func web(source string, more files, spec ...string) files {
	repo := files{"argocd/web.yaml": application("web", "src/web", source, spec...), "src/web/a.yaml": configMap("a")}
	maps.Copy(repo, more)
	return repo
}

func runArgoScenarios(t *testing.T, scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		s.read = argocd.Listing{}.Discover
		scenarios[name] = s
	}
	runScenarios(t, scenarios)
}

func TestArgoSources(t *testing.T) {
	tree := files{"src/web/b.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}`, "src/web/deep/c.yaml": configMap("other/c"),
		"src/web/values.yaml": "a: b", "src/web/off.yaml": "# +argocd:skip-file-rendering\n" + configMap("off")}
	kustomized := files{"src/web/kustomization.yaml": "resources: [a.yaml, d.yaml]\n", "src/web/d.yaml": deployment("d", "{name: d, image: 'web:1'}")}
	chart := files{"src/web/Chart.yaml": "name: web", "src/web/prod.yaml": "a: file\nb: file\n"}
	const release = "apps/prod/web/release.yaml"
	runArgoScenarios(t, map[string]scenario{
		"a directory": {repo: web("", tree), outline: "web apps/prod/web: ConfigMap web/a, ConfigMap web/b"},
		"recurse":     {repo: web("directory: {recurse: true}", tree), outline: "web apps/prod/web: ConfigMap other/c, ConfigMap web/a, ConfigMap web/b"},
		"a * crosses folders": {
			repo: web("directory: {recurse: true, include: '*.yaml', exclude: '{a,x}.yaml'}", tree), outline: "web apps/prod/web: ConfigMap other/c",
		},
		"the folder overrides the spec": {
			repo:    web("", files{"src/web/.argocd-source-web.yaml": "directory: {exclude: a.yaml}", "src/web/b.yaml": configMap("b")}),
			outline: "web apps/prod/web: ConfigMap web/b",
		},
		"a kustomization": {
			repo: web("", kustomized), outline: "web apps/prod/web: ConfigMap web/a, Deployment web/d",
			contains: files{"apps/prod/web/kustomization.yaml": "  - ../../../src/web\n"},
		},
		"its overrides": {
			repo:     web("kustomize: {namePrefix: x-, commonLabels: {team: a}, images: ['web=mirror/web:2'], replicas: [{name: d, count: '5'}]}", kustomized),
			outline:  "web apps/prod/web: ConfigMap web/x-a, Deployment web/x-d",
			contains: files{"apps/prod/web/overrides/kustomization.yaml": "  - name: web\n    newName: mirror/web\n    newTag: \"2\"\nlabels:\n  - includeSelectors: true\n"},
		},
		"a generator, and RBAC without namespaces": {
			repo: web("", files{
				"src/web/kustomization.yaml": "resources: [a.yaml]\nconfigMapGenerator: [{name: c, literals: [a=b]}]\n",
				"src/web/a.yaml": documents(deployment("d", "{name: d, image: d, envFrom: [{configMapRef: {name: c}}]}"), object("v1", "ServiceAccount", "d"),
					object("rbac.authorization.k8s.io/v1", "RoleBinding", "d", "roleRef: {kind: Role, name: d}", "subjects: [{kind: ServiceAccount, name: d}]")),
			}),
			outline: "web apps/prod/web: ConfigMap web/c-4h2mbtbbt6, Deployment web/d, RoleBinding web/d, ServiceAccount web/d",
		},
		"a fault in a build is named at its file": {
			repo:     web("", files{"src/web/kustomization.yaml": "namePrefix: x-\nresources: [a.yaml]\n", "src/web/a.yaml": configMap("a", "data:", "  port: 80")}),
			findings: []string{"blocker apply-rejected src/web/a.yaml:6: In ConfigMap web/x-a"},
		},
		"its namespace overrides": {repo: web("kustomize: {namespace: forced}", kustomized), outline: "web apps/prod/web: ConfigMap forced/a, Deployment forced/d"},
		"a chart in Git": {
			repo: web("helm: {releaseName: site, valueFiles: [prod.yaml], values: 'c: lost', valuesObject: {b: object, d: object}, parameters: [{name: d, value: "+
				"'1'}, {name: e, value: '2', forceString: true}]}", chart),
			findings: []string{"chart-version-changes", "chart.metadata.version is required"},
			contains: files{release: "  values:\n    b: object\n    d: 1\n    e: \"2\"\n", "apps/prod/web/kustomization.yaml": "=../../../src/web/prod.yaml"},
		},
		"a chart in a registry": {
			repo:     web("repoURL: registry.example.com/charts, chart: web, targetRevision: 1.0.0", nil, "  ignoreDifferences: [{kind: Service, jsonPointers: [/spec/ports]}]"),
			findings: []string{"warning ignored-field-reset"},
			contains: files{release: "    mode: enabled\n    ignore:\n      - target:\n          kind: Service\n        paths:\n          - /spec/ports\n"},
		},
		"a KCL sidecar": {
			repo:     web("plugin: {name: kcl-v1.0}", files{"src/web/kcl.mod": "", ".gitlab-ci.yml": "test: {script: make}"}),
			outline:  "web apps/prod/web: ConfigMap web/a",
			contains: files{".gitlab/ci/kcl-render.yml": `"kcl run -o a.yaml"`, ".gitlab-ci.yml": "test: {script: make}"},
		},
		"KCL without its output": {
			repo:     web("", files{"src/web/a.yaml": "", "src/web/kcl.yaml": "kcl_cli_configs: {files: [main.k]}"}),
			findings: []string{"fix: in src/web, run: kcl run -Y kcl.yaml -o rendered.yaml"},
		},
		"a revision that does not exist": {repo: web("targetRevision: '1.*'", nil), findings: []string{"blocker source-unreadable"}},
		"a source that would see the new files": {
			repo:     files{"web.yaml": application("web", ".", "directory: {recurse: true}"), "a.yaml": configMap("a")},
			findings: []string{"origin-unaffected: Argo CD would see changes to Kustomization flux-system/web"},
		},
	})
}

func TestArgoPolicies(t *testing.T) {
	const kustomization = "clusters/prod/web.yaml"
	policy := func(text string) files { return web("", nil, "  syncPolicy: "+text) }
	runArgoScenarios(t, map[string]scenario{
		"manual": {repo: policy("{}"), contains: files{kustomization: "  suspend: true"}},
		"Prune=false": {
			repo: policy("{automated: {prune: true}, syncOptions: [Prune=false, Replace=true]}"), contains: files{kustomization: neverPrunesOfArgo},
			findings: []string{"sync option Replace=true"},
		},
		"a protected object": {
			repo:     web("", files{"src/web/a.yaml": configMap("a", "  annotations: {argocd.argoproj.io/sync-options: 'Prune=false'}")}),
			contains: files{"apps/prod/web/kustomization.yaml": "kustomize.toolkit.fluxcd.io~1prune"},
		},
		"CreateNamespace": {
			repo: policy("{automated: {}, syncOptions: [CreateNamespace=true]}"), outline: "web apps/prod/web: ConfigMap web/a, Namespace web",
			contains: files{"apps/prod/web/namespace.yaml": "prune: disabled"},
		},
		"ignoreDifferences": {
			repo:     web("", nil, "  ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}]"),
			contains: files{kustomization: "  ignore:\n    - target:\n        kind: Deployment\n        group: apps\n      paths:\n        - /spec/replicas\n"},
		},
		"the same on an older Flux": {
			repo: web("", nil, "  ignoreDifferences: [{jsonPointers: [/a]}]"), options: migration.Options{FluxVersion: fluxVersion(t, "2.7")},
			findings: []string{"blocker flux-too-old"},
		},
		"an app of apps with waves": {
			repo: files{
				"root.yaml": application("root", "argocd", ""), "argocd/kustomization.yaml": "resources: [db.yaml, web.yaml]\nnameSuffix: -live\n",
				"argocd/db.yaml": inWave("-1", application("db", "src/db", "")), "argocd/web.yaml": application("web", "src/web", ""),
				"src/db/a.yaml": configMap("a"), "src/web/a.yaml": configMap("a"),
			},
			outline: "db-live apps/prod/db-live: ConfigMap db/a\nweb-live apps/prod/web-live <db-live: ConfigMap web/a",
		},
		"an app of apps that renders itself": {
			repo: web("", files{"argocd/root.yaml": application("root", "argocd", "")}), outline: "web apps/prod/web: ConfigMap web/a",
		},
	})
}

func TestArgoBlockersCanBeSetAside(t *testing.T) {
	other := func(source string, spec ...string) files {
		return files{"argocd/other.yaml": application("other", "src/other", source, spec...), "src/other/a.yaml": configMap("a")}
	}
	with := func(base, more files) files { maps.Copy(base, more); return base }
	scenarios := map[string]scenario{}
	for name, more := range map[string]files{
		"a hook":        with(other(""), files{"src/other/a.yaml": configMap("a", "  annotations: {argocd.argoproj.io/hook: PreSync}")}),
		"jsonnet":       with(other(""), files{"src/other/main.jsonnet": "{}"}),
		"a plugin":      other("plugin: {name: avp}"),
		"jq":            other("", "  ignoreDifferences: [{jqPathExpressions: [.a]}]"),
		"a set":         {"argocd/other.yaml": object("argoproj.io/v1alpha1", "ApplicationSet", "argocd/other")},
		"a sync window": {"argocd/other.yaml": object("argoproj.io/v1alpha1", "AppProject", "argocd/default", "spec: {syncWindows: [{kind: deny}]}")},
		"a KCL script": with(other("plugin: {name: kcl}"), files{"argocd/cm.yaml": configMap("argocd/argocd-cm",
			"data:", "  configManagementPlugins: '[{name: kcl, generate: {command: [sh, -c], args: [kcl run; curl x]}}]'")}),
	} {
		scenarios[name] = scenario{repo: web("", more), findings: []string{"blocker argo-unsupported"}}
		scenarios[name+", set aside"] = scenario{
			repo: web("", more), options: migration.Options{Exclude: []string{"argocd/other.yaml"}}, outline: "web apps/prod/web: ConfigMap web/a",
		}
	}
	scenarios["by its name"] = scenario{
		repo: web("", other("plugin: {name: avp}")), options: migration.Options{Exclude: []string{"other"}}, outline: "web apps/prod/web: ConfigMap web/a",
	}
	runArgoScenarios(t, scenarios)
}

func TestAnAgentsApplicationsStayObjects(t *testing.T) {
	runScenarios(t, map[string]scenario{"with a hint": {
		repo: files{"k8s/argo/web.yaml": application("web", "src/web", "")}, findings: []string{"--from argocd"}, outline: "argo apps/prod/argo: Application argocd/web",
	}})
}

func TestWhatArgoNeverDeletesUnaskedIsNotPruned(t *testing.T) {
	scenarios := map[string]scenario{}
	for _, option := range []string{"Prune=false", "Prune=confirm", "Delete=false", "Delete=confirm"} {
		scenarios[option+" on an Application"] = scenario{
			repo:     web("", nil, "  syncPolicy: {automated: {prune: true}, syncOptions: ["+option+"]}"),
			contains: files{"clusters/prod/web.yaml": neverPrunesOfArgo},
		}
		annotation := "  annotations: {argocd.argoproj.io/sync-options: 'ServerSideApply=true, " + option + "'}"
		scenarios[option+" on an object"] = scenario{
			repo:     web("", files{"src/web/a.yaml": configMap("a", annotation)}),
			contains: files{"apps/prod/web/kustomization.yaml": "kustomize.toolkit.fluxcd.io~1prune"},
		}
	}
	runArgoScenarios(t, scenarios)
}
