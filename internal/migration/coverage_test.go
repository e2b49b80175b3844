package migration_test

import (
	"context"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestEverySelectedFileAndDocumentIsCounted(t *testing.T) {
	list := "apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: one}}, {metadata: {name: two}}]\n"
	proof := migrated(t, files{
		prodConfig:               config("k8s/**"),
		"k8s/web/twice.yaml":     documents(configMap("a"), configMap("a"), "# nothing\n"),
		"k8s/web/list.yaml":      list,
		"k8s/web/empty.yaml":     "",
		"k8s/web/inventory.yaml": configMap("inventory", "  labels: {cli-utils.sigs.k8s.io/inventory-id: x}"),
		"k8s/web/values.yaml":    "a: b",
		"k8s/web/excluded.yaml":  configMap("b"),
		"k8s/web/secret.yaml":    object("v1", "Secret", "shop/a", "sops: {mac: x}"),
		"other/unselected.yaml":  configMap("c"),
	}, migration.Options{Exclude: []string{"**/excluded.yaml"}, Allow: []finding.Code{finding.NotAManifest}, SOPSSecret: "age"}).Report.Proof
	want := report.Coverage{
		Files:     report.Counts{Proven: 3, SetAside: 3, NotCovered: 1},
		Documents: report.Counts{Proven: 3, SetAside: 3, NotCovered: 1},
	}
	if *proof.Coverage != want || proof.Complete || !strings.HasSuffix(proof.Summary, "with 2 parts not covered") {
		t.Errorf("got %+v, complete: %t, and %q", *proof.Coverage, proof.Complete, proof.Summary)
	}
}

// The planner and the comparison both take the reader's word, so a reader that errs fails only this check.
func TestTheProofDoesNotTakeTheReadersWord(t *testing.T) {
	repo := repository{prodConfig: config("k8s/**"), "k8s/web/a.yaml": configMap("a"), "k8s/web/b.yaml": configMap("b", "data: {k: v}")}
	for name, misread := range map[string]repository{
		"a file is missed":   {prodConfig: repo[prodConfig], "k8s/web/a.yaml": repo["k8s/web/a.yaml"]},
		"a value is misread": {prodConfig: repo[prodConfig], "k8s/web/a.yaml": repo["k8s/web/a.yaml"], "k8s/web/b.yaml": configMap("b", "data: {k: w}")},
	} {
		erring := func(ctx context.Context, request origin.Request) (origin.Discovery, error) {
			request.Repository = misread
			found, err := agent.Discover(ctx, request)
			found.Inputs[0].Tree = repo.Base().Tree
			return found, err
		}
		result, err := migration.Run(t.Context(), repo, erring, migration.Options{})
		if err != nil || !strings.Contains(describe(result.Report.Findings), "k8s/web/b.yaml:1: accounted: kubectl's decoder finds ConfigMap default/b") {
			t.Errorf("%s: got %v and\n%s", name, err, describe(result.Report.Findings))
		}
	}
}

func TestAKindsScopeIsItsOwnClusters(t *testing.T) {
	thing := object("example.com/v1", "Thing", "t")
	runScenarios(t, map[string]scenario{
		"each defines it": {
			repo: files{
				devConfig: config("dev/**", "default_namespace: team"), "dev/a/all.yaml": documents(crd("example.com", "Thing", "Namespaced"), thing),
				"k8s/a/all.yaml": documents(crd("example.com", "Thing", "Cluster"), thing),
			},
			contains: files{"apps/dev/a/all.yaml": "  name: t\n  namespace: team\n"},
			outline:  "a apps/prod/a: CustomResourceDefinition things.example.com, Thing t",
		},
		"others disagree": {
			repo: files{
				"k8s/a/t.yaml": thing, "one.yaml": crd("example.com", "Thing", "Namespaced"), "two.yaml": crd("example.com", "Thing", "Cluster"),
			},
			findings: []string{"warning unknown-scope k8s/a/t.yaml:1"},
		},
	})
}

func TestWhatStoppedTheAgent(t *testing.T) {
	runScenarios(t, map[string]scenario{
		"an entry without an id is this project's": {
			repo: files{
				prodConfig:     config("k8s/a/**") + "    - {id: iac/kubernetes, paths: [{glob: 'k8s/b/**'}]}\n",
				"k8s/a/a.yaml": configMap("a"), "k8s/b/b.yaml": configMap("b"),
			},
			findings: []string{"blocker duplicate-project " + prodConfig + ":4"},
		},
		"a List in a List": {
			repo: files{
				"k8s/web/a.yaml": configMap("a"),
				"k8s/web/b.yaml": "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}]}\n",
			},
			findings: []string{"blocker not-a-manifest k8s/web/b.yaml:4: This is not a Kubernetes manifest: it is a List inside a List"},
		},
	})
}

func TestNoApplicationIsLostToAParseError(t *testing.T) {
	other := application("other", "src/web", "")
	runArgoScenarios(t, map[string]scenario{
		"beside a broken document": {
			repo:    files{"argocd/all.yaml": documents("a: [\n", application("web", "src/web", "")), "src/web/a.yaml": configMap("a")},
			outline: "web apps/prod/web: ConfigMap web/a",
		},
		"broken itself": {repo: web("", files{"argocd/other.yaml": other + "  a: [\n"}), findings: []string{"blocker not-a-manifest argocd/other.yaml"}},
		"a chart's template": {
			repo:     web("", files{"chart/Chart.yaml": "name: apps", "chart/templates/a.yaml": "{{ range .Values.apps }}\n" + other + "{{ end }}\n"}),
			findings: []string{"blocker argo-unsupported chart/templates/a.yaml:1: This file makes Applications"},
		},
	})
}

func TestAFailedProofNamesTheUsersFile(t *testing.T) {
	runScenarios(t, map[string]scenario{
		"a number as an annotation's key": {
			repo:     files{"k8s/web/a.yaml": configMap("a"), "k8s/web/b.yaml": configMap("b", "  annotations: {'8080': web}")},
			findings: []string{"blocker proof-failed k8s/web/b.yaml:1: builds"},
		},
		"text that starts with a tab gets no patch, which would fail on it": {
			repo:     files{devConfig: config("k8s/**", "default_namespace: dev"), "k8s/web/b.yaml": configMap("b", `data: {rule: "\tmake\nall"}`)},
			contains: files{"apps/dev/web/b.yaml": "namespace: dev", "apps/prod/web/b.yaml": "namespace: default"},
		},
		"a root that changes an app": {
			repo: rootWith("Kustomization", "/spec/patches",
				`[{target: {name: web}, patch: '- {op: add, path: /spec/images, value: [{name: site, newTag: "2"}]}'}]`,
				"k8s/web/b.yaml", documents(configMap("b"), deployment("site", "{name: a, image: 'site:1'}"))),
			findings: []string{"blocker proof-failed k8s/web/b.yaml:6: same-objects"},
		},
	})
}
