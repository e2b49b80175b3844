package migration_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
)

// withSources is the Application web with these items for spec.sources.
func withSources(sources string, more ...string) files {
	return with(web("", nil, "  sources: ["+sources+"]"), more...)
}

func TestArgoChoosesItsTool(t *testing.T) {
	kustomized := files{"src/web/kustomization.yaml": "resources: [a.yaml]\nnamePrefix: x-\n", "src/web/Chart.yaml": "name: web"}
	scenarios := map[string]scenario{
		"two tools": {repo: web("helm: {releaseName: x}, directory: {recurse: true}", nil), findings: []string{"both Helm and Directory"}},
	}
	for _, empty := range []string{"", "directory: {}", "directory: {recurse: false, jsonnet: {}}", "helm: {valueFiles: []}", "kustomize: {}"} {
		scenarios["with "+empty] = scenario{repo: web(empty, kustomized), outline: "web apps/prod/web: ConfigMap web/x-a"}
	}
	runArgoScenarios(t, scenarios)
}

func TestArgoSourcesOfEveryKind(t *testing.T) {
	const (
		chart, lender = "{repoURL: 'https://charts.example.org', chart: web, targetRevision: 1.0.0, helm: {valueFiles: [$v/conf/v.yaml]}}", "{" + ownURL + ", ref: v}"
		elsewhere     = "repoURL: 'git@git.example.org:a/b.git', path: deploy"
		release, app  = "apps/prod/web/release.yaml", "clusters/prod/web.yaml"
		unread        = "warning argo-source-unread"
		helmCharts    = "resources: [a.yaml]\nhelmCharts: [{name: q, repo: 'oci://r.example.org/c', version: 1.0.0, releaseName: q, namespace: web, valuesInline: {a: b}}]\n"
	)
	kustomized := func(text string) files { return web("", files{"src/web/kustomization.yaml": text}) }
	annotated := func(annotation string) files {
		return web("", files{"src/web/a.yaml": configMap("a", "  annotations: {"+annotation+"}")})
	}
	runArgoScenarios(t, map[string]scenario{
		"a chart, and values from Git": {
			repo: withSources(chart+", "+lender, "conf/v.yaml", "a: b"), contains: files{"apps/prod/web/kustomization.yaml": "=../../../conf/v.yaml"},
			outline: "web apps/prod/web: ConfigMap flux-system/web-values-files, HelmRelease flux-system/web, HelmRepository flux-system/web",
		},
		"values from another server": {
			repo: withSources(chart + ", {repoURL: 'https://git.example.org/a/b', ref: v}"), findings: []string{"on another server and never fetched"},
		},
		"of two folders, the later counts": {
			repo:     withSources("{"+ownURL+", path: src/web}, {"+ownURL+", path: more}", "more/a.yaml", configMap("a", "data: {a: later}")),
			findings: []string{"warning duplicate-object"}, outline: justWeb, contains: files{"apps/prod/web/kustomization.yaml": "../../../more/a.yaml"},
		},
		"an empty list of sources": {repo: withSources(""), outline: justWeb},
		"an OCI chart": {
			repo:     web("repoURL: 'oci://r.example.org/charts/gate', path: ., targetRevision: 1.3.0", nil),
			contains: files{release: "  url: oci://r.example.org/charts\n"},
		},
		"an OCI artifact of manifests": {repo: web("repoURL: 'oci://r.example.org/a/b', path: deploy", nil), findings: []string{"not a chart"}},
		"another server": {
			repo: web(elsewhere+", targetRevision: v1.2.0", nil), findings: []string{unread}, notCovered: []string{"web reads the repository"},
			contains: files{app: "  url: https://git.example.org/a/b.git\n  ref:\n    tag: v1.2.0\n---"},
		},
		"its namespace only fills gaps": {repo: web(elsewhere, nil), findings: []string{unread}, contains: files{app: "    - target:\n        namespace: default\n"}},
		"its images": {
			repo: web(elsewhere+", kustomize: {images: ['a:2']}", nil), findings: []string{unread}, contains: files{app: "  images:\n    - name: a\n"},
		},
		"its one file": {
			repo: web(elsewhere+", directory: {include: crds.yaml}", nil), findings: []string{unread}, contains: files{app: "!/deploy/crds.yaml\n"},
		},
		"its chart": {
			repo: web(elsewhere+", helm: {releaseName: r}", nil), findings: []string{unread}, contains: files{release: "      chart: ./deploy\n"},
		},
		"a range there": {repo: web(elsewhere+", targetRevision: '1.*'", nil), findings: []string{"a range or a short hash"}},
		"a remote base": {
			repo: kustomized("resources: [a.yaml, 'github.com/a/b//c?ref=v1']"), findings: []string{unread}, notCovered: []string{"a base on another server"},
			contains: files{"apps/prod/web/overrides/kustomization.yaml": "  - ../../../../src/web\n"},
		},
		"a remote base, and a missing file": {repo: kustomized("resources: ['github.com/a/b//c', gone.yaml]"), findings: []string{"blocker build-failed"}},
		"a label with kustomize's version": {
			repo: kustomized("{resources: [a.yaml], buildMetadata: [managedByLabel]}"), findings: []string{"with the version of Argo CD's kustomize"},
		},
		"kustomize's notes": {repo: kustomized("{resources: [a.yaml], namespace: web, buildMetadata: [transformerAnnotations]}"), outline: justWeb},
		"an empty file":     {repo: kustomized("# later\n"), findings: []string{"it is empty, which kustomize refuses"}},
		"only a kind":       {repo: kustomized("kind: Kustomization"), findings: []string{"it is empty, which kustomize refuses"}},
		"no bases":          {repo: kustomized("bases: []"), findings: []string{"it is empty, which kustomize refuses"}},
		"a component": {
			repo: kustomized("{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [a.yaml]}"), findings: []string{"has a Component for its source"},
		},
		"helmCharts": {
			repo: kustomized(helmCharts), contains: files{"apps/prod/web-2/release.yaml": "    crds: Skip\n"},
			outline: justWeb + "\nweb-2 apps/prod/web-2: HelmRelease flux-system/web, HelmRepository flux-system/web",
		},
		"helmCharts that kustomize changes": {repo: kustomized(helmCharts + "namePrefix: x-"), findings: []string{"namePrefix may change what a chart renders"}},
		"helmCharts for another namespace": {
			repo: kustomized(strings.Replace(helmCharts, "namespace: web", "namespace: q", 1)), findings: []string{"rendered for the namespace q, and applied in web"},
		},
		"a hook with generateName": {
			repo:     web("", files{"src/web/job.yaml": "apiVersion: batch/v1\nkind: Job\nmetadata:\n  generateName: once-\n  annotations: {argocd.argoproj.io/hook: PreSync}\n"}),
			findings: []string{"blocker argo-unsupported src/web/job.yaml:1: Job once- of web is a hook"},
		},
		"Force": {
			repo:     annotated("argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"),
			contains: files{"apps/prod/web/kustomization.yaml": "kustomize.toolkit.fluxcd.io~1force\"\n        value: enabled"},
		},
		"Replace": {repo: annotated("argocd.argoproj.io/sync-options: Replace=true"), findings: []string{"kustomize.toolkit.fluxcd.io/force: enabled"}},
		"Kusion's format": {
			repo: web("plugin: {name: kusion}", files{
				"src/web/kcl.yaml": "a: b", "src/web/a.yaml": "id: v1:ConfigMap:a\ntype: Kubernetes\nattributes: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n",
			}),
			findings: []string{"src/web/a.yaml:1: This output of web is in Kusion's own format"},
		},
	})
}

// inCluster reads a list of these objects, as kubectl prints it.
func inCluster(t *testing.T, objects ...string) origin.Discover {
	t.Helper()
	var list strings.Builder
	list.WriteString("apiVersion: v1\nkind: List\nitems:\n")
	for _, text := range objects {
		list.WriteString("- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n")
	}
	name := filepath.Join(t.TempDir(), "applications.yaml")
	if err := os.WriteFile(name, []byte(list.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	listing, err := argocd.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return listing.Discover
}

func withMetadata(text, line string) string {
	return strings.Replace(text, "spec:", "  "+line+"\nspec:", 1)
}

func TestTheClusterSaysWhatRuns(t *testing.T) {
	status := func(resources ...string) string {
		return "status: {resources: [" + strings.Join(resources, ", ") + "]}"
	}
	const (
		a, synced = "{kind: ConfigMap, namespace: web, name: a}", "  syncPolicy: {automated: {prune: true, selfHeal: true}}"
		child     = "{group: argoproj.io, kind: Application, namespace: argocd, name: web}"
		chart     = "repoURL: 'https://charts.example.org', chart: web, targetRevision: 1.0.0, helm: {parameters: [{name: db.password, value: hunter2}]}"
	)
	live := func(source string, resources ...string) string {
		return application("web", "src/web", source, synced, status(resources...))
	}
	ofSet := withMetadata(live("", a), "ownerReferences: [{kind: ApplicationSet, name: all}]")
	set := applicationSet("all", "{clusters: {}}", "{}")
	plugin := configMap("argocd/argocd-cm", "data:", "  configManagementPlugins: '[{name: kusion, generate: {command: [sh, -c], args: [kcl -Y kcl.yaml s.yaml]}}]'")
	runScenarios(t, map[string]scenario{
		"one that is not in Git": {repo: twoApps(), read: inCluster(t, live("", a)), outline: justWeb, fates: "web:migrated", notCovered: []string{}},
		"one that is only in Git": {
			repo: underRoot(), read: inCluster(t, live("", a)), outline: justWeb, findings: []string{"since the cluster does not have it"},
			fates: "web:migrated db:set-aside root:set-aside",
		},
		"any generator":           {repo: twoApps(), read: inCluster(t, ofSet, set), outline: justWeb, fates: "all:migrated web:migrated"},
		"a set that is not there": {repo: twoApps(), read: inCluster(t, ofSet), findings: []string{"which is not in the list"}},
		"a parent that cannot be rendered": {
			repo: twoApps(), read: inCluster(t, live("", a), application("root", "x", "plugin: {name: x}", synced, status(child))),
			outline: justWeb, fates: "root:migrated web:migrated",
		},
		"an object that Git lacks": {
			repo: twoApps(), read: inCluster(t, live("", a, "{kind: Secret, namespace: web, name: b}")), fates: "web:blocked",
			findings: []string{"same-as-listed: Argo CD deploys Secret web/b with web, which Flux would not apply"},
		},
		"an object that Argo CD lacks": {
			repo: twoApps("src/web/b.yaml", configMap("b")), read: inCluster(t, live("", a)), findings: []string{"same-as-listed: Flux would apply ConfigMap web/b"},
		},
		"an object in another namespace": {
			repo: twoApps(), read: inCluster(t, live("", "{kind: ConfigMap, namespace: other, name: a}")), findings: []string{"same-as-listed"},
		},
		"a hook, and what awaits pruning": {
			repo: twoApps(), read: inCluster(t, live("", a, "{kind: Pod, name: h, hook: true}", "{kind: Secret, name: old, requiresPruning: true}")),
			outline: justWeb, findings: []string{"warning argo-not-pruned"},
		},
		"no list of objects": {repo: twoApps(), read: inCluster(t, application("web", "src/web", "")), notCovered: []string{"lists no objects for web"}},
		"a plugin that claims a folder": {
			repo: twoApps(), read: inCluster(t, application("web", "src/web", "", synced, "status: {sourceType: Plugin}")), findings: []string{"rendered by a plugin"},
		},
		"KCL, with its command": {
			repo: twoApps("src/web/kcl.yaml", "a: b"), read: inCluster(t, live("plugin: {name: kusion}", a), plugin), outline: justWeb,
			contains: files{".gitlab/ci/kcl-render.yml": "kcl -Y kcl.yaml s.yaml -o a.yaml"},
		},
		"one that the runbook has stopped": {
			repo: twoApps(), contains: files{"clusters/prod/web.yaml": "deletes nothing\n  wait"},
			read: inCluster(t, withMetadata(application("web", "src/web", "", "  syncPolicy: {}"), `annotations: {agent2flux/automated: '{"prune":true}'}`)),
		},
		"a password from the command line": {repo: twoApps(), read: inCluster(t, live(chart)), findings: []string{"blocker argo-secret-value"}},
		"a key under a name that tells nothing": {
			repo: twoApps(), read: inCluster(t, live(strings.Replace(chart, "db.password, value: hunter2", "stripe, value: x9f86d081", 1))),
			findings: []string{"blocker argo-secret-value"},
		},
		"a harmless value": {
			repo: twoApps(), read: inCluster(t, live(strings.Replace(chart, "db.password, value: hunter2", "image.tag, value: x9f86d081", 1))),
			fates: "web:migrated",
		},
		"a patch that adds a variable": {
			repo: twoApps("src/web/kustomization.yaml", "resources: [a.yaml]"),
			read: inCluster(t, live("kustomize: {patches: [{target: {kind: Deployment}, patch: "+
				"'- {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: DB_PASS, value: swordfish}}'}]}")),
			findings: []string{"blocker argo-secret-value"},
		},
		"a password in a URL": {
			repo: twoApps(), read: inCluster(t, live(strings.Replace(chart, "db.password, value: hunter2", "url, value: 'db://u:hunter2@db'", 1))),
			findings: []string{"blocker argo-secret-value"},
		},
		"a patch for a Secret": {
			repo:     twoApps("src/web/kustomization.yaml", "resources: [a.yaml]"),
			read:     inCluster(t, live("kustomize: {patches: [{target: {kind: Secret}, patch: '{kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}'}]}", a)),
			findings: []string{"blocker argo-secret-value"},
		},
		"one that is in Git already": {repo: web(chart, nil), read: inCluster(t, live(chart)), fates: "web:migrated"},
	})
}

func TestTheRunbookStopsWhatIsAboveFirst(t *testing.T) {
	repo := twoApps("root.yaml", application("root", "argocd", ""), "argocd/db.yaml", application("db", "src/db", ""),
		"argocd/set.yaml", applicationSet("all", "{list: {elements: [{a: web}]}}", generated("{{a}}", "src/web")))
	result, err := migration.Run(t.Context(), repository(repo), argocd.Listing{}.Discover, exclude("root", "db"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, section := range result.Report.Runbook {
		for _, step := range section.Steps {
			for _, command := range step.Commands {
				if command[0] == "kubectl" && command[1] != "get" {
					got = append(got, command[1]+" "+command[3])
				}
			}
		}
	}
	want := []string{"patch root", "delete all", "patch web", "patch web", "delete web", "patch web", "patch root"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFluxFillsOnlyTheGapsOfARemoteBase(t *testing.T) {
	repo := web("", files{"src/web/kustomization.yaml": "resources: ['https://example.org/all.yaml']"})
	result, err := migration.Run(t.Context(), repository(repo), argocd.Listing{}.Discover, migration.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fetched := with(filesOf(t, result.Tree), "src/web/kustomization.yaml", "resources: [all.yaml]",
		"src/web/all.yaml", documents(configMap("a"), configMap("own/b"), namespace("c")))
	objects, _, err := build.Run(filetree.FromStrings(fetched), kustomizev1.KustomizationSpec{Path: "apps/prod/web"})
	var got []string
	for _, built := range objects {
		got = append(got, built.ID().String())
	}
	if want := []string{"ConfigMap web/a", "ConfigMap own/b", "Namespace c"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestArgoOverridesAndSettings(t *testing.T) {
	const release = "apps/prod/web/release.yaml"
	kustomized := func(text string) files {
		return files{"src/web/kustomization.yaml": "resources: [a.yaml]\n" + text, "src/web/a.yaml": deployment("d", "{name: d, image: 'web:1'}")}
	}
	chart := func(more ...string) files {
		return with(web("", files{"src/web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}", "src/web/templates/a.yaml": configMap("a")}), more...)
	}
	settings := func(line string) files {
		return web("", files{"cm.yaml": configMap("argocd/argocd-cm", "data:", "  "+line)})
	}
	runArgoScenarios(t, map[string]scenario{
		"an image that the kustomization renames": {
			repo:     web("kustomize: {images: ['web=mirror/web:3']}", kustomized("images: [{name: web, newName: mirror/web, newTag: '2'}]")),
			contains: files{"apps/prod/web/overrides/kustomization.yaml": "  - name: mirror/web\n"},
		},
		"a prefix that replaces another": {repo: web("kustomize: {namePrefix: b-}", kustomized("namePrefix: a-")), findings: []string{"a layer above that cannot"}},
		"a variable":                     {repo: web("kustomize: {images: ['web:$ARGOCD_APP_REVISION']}", kustomized("")), findings: []string{"fills in variables", "blocker placeholder"}},
		"a field in small letters": {
			repo: chart("src/web/.argocd-source.yaml", "helm: {fileparameters: [{name: a, path: a.txt}]}"), findings: []string{"argo-unsupported"},
		},
		"a field with a capital": {repo: chart("src/web/.argocd-source.yaml", "helm: {Values: 'a: b'}"), findings: []string{"write Values as values"}},
		"a null, which removes no field": {
			repo:     with(web("kustomize: {images: ['web:5']}", kustomized("")), "src/web/.argocd-source.yaml", "kustomize: {images: null}"),
			contains: files{"apps/prod/web/overrides/kustomization.yaml": "newTag: \"5\""},
		},
		"the image updater's spelling": {
			repo:     chart("src/web/.argocd-source-argocd_web.yaml", "helm: {parameters: [{name: tag, value: '123', forcestring: true}]}"),
			contains: files{release: "tag: \"123\""},
		},
		"a chart's protected object": {
			repo:     chart("src/web/templates/a.yaml", configMap("a", "  annotations: {argocd.argoproj.io/sync-options: Prune=false}")),
			findings: []string{"warning setting-dropped src/web/templates/a.yaml:1: Argo CD never deletes"},
		},
		"an excluded kind": {repo: settings(`resource.exclusions: '[{apiGroups: ["*"], kinds: [ConfigMap]}]'`), findings: []string{"keeps Argo CD from applying"}},
		"a field that is ignored everywhere": {
			repo:     settings("resource.customizations.ignoreDifferences.ConfigMap: 'jsonPointers: [/data/a]'"),
			contains: files{"clusters/prod/web.yaml": "        kind: ConfigMap\n      paths:\n        - /data/a\n"},
		},
	})
}
