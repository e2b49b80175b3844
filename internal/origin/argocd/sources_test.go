package argocd_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"golang.org/x/text/encoding/unicode"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
)

// withSources is the Application web with these items for spec.sources.
func withSources(sources string, more ...string) Files {
	return With(Web("", nil, "  sources: ["+sources+"]"), more...)
}

func TestArgoChoosesItsTool(t *testing.T) {
	kustomized := Files{"src/web/kustomization.yaml": "resources: [a.yaml]\nnamePrefix: x-\n", "src/web/Chart.yaml": "name: web"}
	scenarios := map[string]Scenario{
		"two tools": {Repo: Web("helm: {releaseName: x}, directory: {recurse: true}", nil), Findings: []string{"both Helm and Directory"}},
	}
	for _, empty := range []string{"", "directory: {}", "directory: {recurse: false, jsonnet: {}}", "helm: {valueFiles: []}", "kustomize: {}"} {
		scenarios["with "+empty] = Scenario{Repo: Web(empty, kustomized), Outline: "web apps/prod/web: ConfigMap web/x-a"}
	}
	RunArgoScenarios(t, scenarios)
}

func TestArgoSourcesOfEveryKind(t *testing.T) {
	const (
		chart, lender = "{repoURL: 'https://charts.example.org', chart: web, targetRevision: 1.0.0, helm: {valueFiles: [$v/conf/v.yaml]}}", "{" + OwnURL + ", ref: v}"
		elsewhere     = "repoURL: 'git@git.example.org:a/b.git', path: deploy"
		release, app  = "apps/prod/web/release.yaml", "clusters/prod/web.yaml"
		unread        = "warning argo-source-unread"
		helmCharts    = "resources: [a.yaml]\nhelmCharts: [{name: q, repo: 'oci://r.example.org/c', version: 1.0.0, releaseName: q, namespace: web, valuesInline: {a: b}}]\n"
	)
	kustomized := func(text string) Files { return Web("", Files{"src/web/kustomization.yaml": text}) }
	annotated := func(annotation string) Files {
		return Web("", Files{"src/web/a.yaml": ConfigMap("a", "  annotations: {"+annotation+"}")})
	}
	RunArgoScenarios(t, map[string]Scenario{
		"a chart, and values from Git": {
			Repo: withSources(chart+", "+lender, "conf/v.yaml", "a: b"), Contains: Files{"apps/prod/web/kustomization.yaml": "=../../../conf/v.yaml"},
			Outline: "web apps/prod/web: ConfigMap flux-system/web-values-files, HelmRelease flux-system/web, HelmRepository flux-system/web",
		},
		"values from another server": {
			Repo: withSources(chart + ", {repoURL: 'https://git.example.org/a/b', ref: v}"), Findings: []string{"on another server and never fetched"},
		},
		"of two folders, the later counts": {
			Repo:     withSources("{"+OwnURL+", path: src/web}, {"+OwnURL+", path: more}", "more/a.yaml", ConfigMap("a", "data: {a: later}")),
			Findings: []string{"warning duplicate-object"}, Outline: justWeb, Contains: Files{"apps/prod/web/kustomization.yaml": "../../../more/a.yaml"},
		},
		"an empty list of sources": {Repo: withSources(""), Outline: justWeb},
		"an OCI chart": {
			Repo:     Web("repoURL: 'oci://r.example.org/charts/gate', path: ., targetRevision: 1.3.0", nil),
			Contains: Files{release: "  url: oci://r.example.org/charts\n"},
		},
		"an OCI artifact of manifests": {Repo: Web("repoURL: 'oci://r.example.org/a/b', path: deploy", nil), Findings: []string{"not a chart"}},
		"another server": {
			Repo: Web(elsewhere+", targetRevision: v1.2.0", nil), Findings: []string{unread}, NotCovered: []string{"web reads the repository"},
			Contains: Files{app: "  url: https://git.example.org/a/b.git\n  ref:\n    tag: v1.2.0\n---"},
		},
		"its namespace only fills gaps": {Repo: Web(elsewhere, nil), Findings: []string{unread}, Contains: Files{app: "    - target:\n        namespace: default\n"}},
		"its images": {
			Repo: Web(elsewhere+", kustomize: {images: ['a:2']}", nil), Findings: []string{unread}, Contains: Files{app: "  images:\n    - name: a\n"},
		},
		"its one file": {
			Repo: Web(elsewhere+", directory: {include: crds.yaml}", nil), Findings: []string{unread}, Contains: Files{app: "!/deploy/crds.yaml\n"},
		},
		"its chart": {
			Repo: Web(elsewhere+", helm: {releaseName: r}", nil), Findings: []string{unread}, Contains: Files{release: "      chart: ./deploy\n"},
		},
		"a range there": {Repo: Web(elsewhere+", targetRevision: '1.*'", nil), Findings: []string{"a range or a short hash"}},
		"a remote base": {
			Repo: kustomized("resources: [a.yaml, 'github.com/a/b//c?ref=v1']"), Findings: []string{unread}, NotCovered: []string{"a base on another server"},
			Contains: Files{"apps/prod/web/overrides/kustomization.yaml": "  - ../../../../src/web\n"},
		},
		"a remote base, and a missing file": {Repo: kustomized("resources: ['github.com/a/b//c', gone.yaml]"), Findings: []string{"blocker build-failed"}},
		"a label with kustomize's version": {
			Repo: kustomized("{resources: [a.yaml], buildMetadata: [managedByLabel]}"), Findings: []string{"with the version of Argo CD's kustomize"},
		},
		"kustomize's notes": {Repo: kustomized("{resources: [a.yaml], namespace: web, buildMetadata: [transformerAnnotations]}"), Outline: justWeb},
		"an empty file":     {Repo: kustomized("# later\n"), Findings: []string{"it is empty, which kustomize refuses"}},
		"only a kind":       {Repo: kustomized("kind: Kustomization"), Findings: []string{"it is empty, which kustomize refuses"}},
		"no bases":          {Repo: kustomized("bases: []"), Findings: []string{"it is empty, which kustomize refuses"}},
		"a component": {
			Repo: kustomized("{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [a.yaml]}"), Findings: []string{"has a Component for its source"},
		},
		"helmCharts": {
			Repo: kustomized(helmCharts), Contains: Files{"apps/prod/web-2/release.yaml": "    crds: Skip\n"},
			Outline: justWeb + "\nweb-2 apps/prod/web-2: HelmRelease flux-system/web, HelmRepository flux-system/web",
		},
		"helmCharts that kustomize changes": {Repo: kustomized(helmCharts + "namePrefix: x-"), Findings: []string{"namePrefix may change what a chart renders"}},
		"helmCharts for another namespace": {
			Repo: kustomized(strings.Replace(helmCharts, "namespace: web", "namespace: q", 1)), Findings: []string{"rendered for the namespace q, and applied in web"},
		},
		"a hook with generateName": {
			Repo:     Web("", Files{"src/web/job.yaml": "apiVersion: batch/v1\nkind: Job\nmetadata:\n  generateName: once-\n  annotations: {argocd.argoproj.io/hook: PreSync}\n"}),
			Findings: []string{"blocker argo-unsupported src/web/job.yaml:1: Job once- of web is a hook"},
		},
		"Force": {
			Repo:     annotated("argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"),
			Contains: Files{"apps/prod/web/kustomization.yaml": "kustomize.toolkit.fluxcd.io~1force\"\n        value: enabled"},
		},
		"Replace": {Repo: annotated("argocd.argoproj.io/sync-options: Replace=true"), Findings: []string{"kustomize.toolkit.fluxcd.io/force: enabled"}},
		"Kusion's format": {
			Repo: Web("plugin: {name: kusion}", Files{
				"src/web/kcl.yaml": "a: b", "src/web/a.yaml": "id: v1:ConfigMap:a\ntype: Kubernetes\nattributes: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n",
			}),
			Findings: []string{"src/web/a.yaml:1: This output of web is in Kusion's own format"},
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
	// As Windows PowerShell's > writes it. The scripts have a list in UTF-8.
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(list.String(), "\n", "\r\n"))
	if err := cmp.Or(err, os.WriteFile(name, []byte(text), 0o600)); err != nil {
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
		return Application("web", "src/web", source, synced, status(resources...))
	}
	ofSet := withMetadata(live("", a), "ownerReferences: [{kind: ApplicationSet, name: all}]")
	set := applicationSet("all", "{clusters: {}}", "{}")
	plugin := ConfigMap("argocd/argocd-cm", "data:", "  configManagementPlugins: '[{name: kusion, generate: {command: [sh, -c], args: [kcl -Y kcl.yaml s.yaml]}}]'")
	RunScenarios(t, map[string]Scenario{
		"one that is not in Git": {Repo: twoApps(), Read: inCluster(t, live("", a)), Outline: justWeb, Fates: "web:migrated", NotCovered: []string{}},
		"one that is only in Git": {
			Repo: underRoot(), Read: inCluster(t, live("", a)), Outline: justWeb, Findings: []string{"since the cluster does not have it"},
			Fates: "web:migrated db:set-aside root:set-aside",
		},
		"any generator":           {Repo: twoApps(), Read: inCluster(t, ofSet, set), Outline: justWeb, Fates: "all:migrated web:migrated"},
		"a set that is not there": {Repo: twoApps(), Read: inCluster(t, ofSet), Findings: []string{"which is not in the list"}},
		"a parent that cannot be rendered": {
			Repo: twoApps(), Read: inCluster(t, live("", a), Application("root", "x", "plugin: {name: x}", synced, status(child))),
			Outline: justWeb, Fates: "root:migrated web:migrated",
		},
		"an object that Git lacks": {
			Repo: twoApps(), Read: inCluster(t, live("", a, "{kind: Secret, namespace: web, name: b}")), Fates: "web:blocked",
			Findings: []string{"same-as-listed: Argo CD deploys Secret web/b with web, which Flux would not apply"},
		},
		"an object that Argo CD lacks": {
			Repo: twoApps("src/web/b.yaml", ConfigMap("b")), Read: inCluster(t, live("", a)), Findings: []string{"same-as-listed: Flux would apply ConfigMap web/b"},
		},
		"an object in another namespace": {
			Repo: twoApps(), Read: inCluster(t, live("", "{kind: ConfigMap, namespace: other, name: a}")), Findings: []string{"same-as-listed"},
		},
		"a hook, and what awaits pruning": {
			Repo: twoApps(), Read: inCluster(t, live("", a, "{kind: Pod, name: h, hook: true}", "{kind: Secret, name: old, requiresPruning: true}")),
			Outline: justWeb, Findings: []string{"warning argo-not-pruned"},
		},
		"no list of objects": {Repo: twoApps(), Read: inCluster(t, Application("web", "src/web", "")), NotCovered: []string{"lists no objects for web"}},
		"a plugin that claims a folder": {
			Repo: twoApps(), Read: inCluster(t, Application("web", "src/web", "", synced, "status: {sourceType: Plugin}")), Findings: []string{"rendered by a plugin"},
		},
		"KCL, with its command": {
			Repo: twoApps("src/web/kcl.yaml", "a: b"), Read: inCluster(t, live("plugin: {name: kusion}", a), plugin), Outline: justWeb,
			Contains: Files{".gitlab/ci/kcl-render.yml": "kcl -Y kcl.yaml s.yaml -o a.yaml"},
		},
		"one that the runbook has stopped": {
			Repo: twoApps(), Contains: Files{"clusters/prod/web.yaml": "deletes nothing\n  wait"},
			Read: inCluster(t, withMetadata(Application("web", "src/web", "", "  syncPolicy: {}"), `annotations: {agent2flux/automated: '{"prune":true}'}`)),
		},
		"a password from the command line": {Repo: twoApps(), Read: inCluster(t, live(chart)), Findings: []string{"blocker argo-secret-value"}},
		"a key under a name that tells nothing": {
			Repo: twoApps(), Read: inCluster(t, live(strings.Replace(chart, "db.password, value: hunter2", "stripe, value: x9f86d081", 1))),
			Findings: []string{"blocker argo-secret-value"},
		},
		"a harmless value": {
			Repo: twoApps(), Read: inCluster(t, live(strings.Replace(chart, "db.password, value: hunter2", "image.tag, value: x9f86d081", 1))),
			Fates: "web:migrated",
		},
		"a patch that adds a variable": {
			Repo: twoApps("src/web/kustomization.yaml", "resources: [a.yaml]"),
			Read: inCluster(t, live("kustomize: {patches: [{target: {kind: Deployment}, patch: "+
				"'- {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: DB_PASS, value: swordfish}}'}]}")),
			Findings: []string{"blocker argo-secret-value"},
		},
		"a password in a URL": {
			Repo: twoApps(), Read: inCluster(t, live(strings.Replace(chart, "db.password, value: hunter2", "url, value: 'db://u:hunter2@db'", 1))),
			Findings: []string{"blocker argo-secret-value"},
		},
		"a patch for a Secret": {
			Repo:     twoApps("src/web/kustomization.yaml", "resources: [a.yaml]"),
			Read:     inCluster(t, live("kustomize: {patches: [{target: {kind: Secret}, patch: '{kind: Secret, metadata: {name: s}, stringData: {a: hunter2}}'}]}", a)),
			Findings: []string{"blocker argo-secret-value"},
		},
		"one that is in Git already": {Repo: Web(chart, nil), Read: inCluster(t, live(chart)), Fates: "web:migrated"},
	})
}

func TestTheRunbookStopsWhatIsAboveFirst(t *testing.T) {
	repo := twoApps("root.yaml", Application("root", "argocd", ""), "argocd/db.yaml", Application("db", "src/db", ""),
		"argocd/set.yaml", applicationSet("all", "{list: {elements: [{a: web}]}}", generated("{{a}}", "src/web")))
	result, err := migration.Run(t.Context(), Repository(repo), argocd.Listing{}.Discover, exclude("root", "db"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, section := range result.Runbook.Sections() {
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
	repo := Web("", Files{"src/web/kustomization.yaml": "resources: ['https://example.org/all.yaml']"})
	result, err := migration.Run(t.Context(), Repository(repo), argocd.Listing{}.Discover, migration.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fetched := With(FilesOf(t, result.Tree), "src/web/kustomization.yaml", "resources: [all.yaml]",
		"src/web/all.yaml", Documents(ConfigMap("a"), ConfigMap("own/b"), Namespace("c")))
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
	kustomized := func(text string) Files {
		return Files{"src/web/kustomization.yaml": "resources: [a.yaml]\n" + text, "src/web/a.yaml": Deployment("d", "{name: d, image: 'web:1'}")}
	}
	chart := func(more ...string) Files {
		return With(Web("", Files{"src/web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}", "src/web/templates/a.yaml": ConfigMap("a")}), more...)
	}
	settings := func(line string) Files {
		return Web("", Files{"cm.yaml": ConfigMap("argocd/argocd-cm", "data:", "  "+line)})
	}
	RunArgoScenarios(t, map[string]Scenario{
		"an image that the kustomization renames": {
			Repo:     Web("kustomize: {images: ['web=mirror/web:3']}", kustomized("images: [{name: web, newName: mirror/web, newTag: '2'}]")),
			Contains: Files{"apps/prod/web/overrides/kustomization.yaml": "  - name: mirror/web\n"},
		},
		"a prefix that replaces another": {Repo: Web("kustomize: {namePrefix: b-}", kustomized("namePrefix: a-")), Findings: []string{"a layer above that cannot"}},
		"a variable":                     {Repo: Web("kustomize: {images: ['web:$ARGOCD_APP_REVISION']}", kustomized("")), Findings: []string{"fills in variables", "blocker placeholder"}},
		"a field in small letters": {
			Repo: chart("src/web/.argocd-source.yaml", "helm: {fileparameters: [{name: a, path: a.txt}]}"), Findings: []string{"argo-unsupported"},
		},
		"a field with a capital": {Repo: chart("src/web/.argocd-source.yaml", "helm: {Values: 'a: b'}"), Findings: []string{"write Values as values"}},
		"a null, which removes no field": {
			Repo:     With(Web("kustomize: {images: ['web:5']}", kustomized("")), "src/web/.argocd-source.yaml", "kustomize: {images: null}"),
			Contains: Files{"apps/prod/web/overrides/kustomization.yaml": "newTag: \"5\""},
		},
		"the image updater's spelling": {
			Repo:     chart("src/web/.argocd-source-argocd_web.yaml", "helm: {parameters: [{name: tag, value: '123', forcestring: true}]}"),
			Contains: Files{release: "tag: \"123\""},
		},
		"a chart's protected object": {
			Repo:     chart("src/web/templates/a.yaml", ConfigMap("a", "  annotations: {argocd.argoproj.io/sync-options: Prune=false}")),
			Findings: []string{"warning setting-dropped src/web/templates/a.yaml:1: Argo CD never deletes"},
		},
		"an excluded kind": {Repo: settings(`resource.exclusions: '[{apiGroups: ["*"], kinds: [ConfigMap]}]'`), Findings: []string{"keeps Argo CD from applying"}},
		"a kind that Argo CD 3 excludes": {
			Repo: Web("", Files{"src/web/a.yaml": Object("v1", "Endpoints", "db")}), Findings: []string{"which Argo CD 3 does not apply"},
		},
		"a field that is ignored everywhere": {
			Repo:     settings("resource.customizations.ignoreDifferences.ConfigMap: 'jsonPointers: [/data/a]'"),
			Contains: Files{"clusters/prod/web.yaml": "        kind: ConfigMap\n        group: \"^$\"\n      paths:\n        - /data/a\n"},
		},
	})
}
