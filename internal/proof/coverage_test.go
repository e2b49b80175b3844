package proof_test

import (
	"context"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestEverySelectedFileAndDocumentIsCounted(t *testing.T) {
	list := "apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: one}}, {metadata: {name: two}}]\n"
	verdict := Migrated(t, Files{
		ProdConfig:               Config("k8s/**"),
		"k8s/web/twice.yaml":     Documents(ConfigMap("a"), ConfigMap("a"), "# nothing\n"),
		"k8s/web/list.yaml":      list,
		"k8s/web/empty.yaml":     "",
		"k8s/web/inventory.yaml": ConfigMap("inventory", "  labels: {cli-utils.sigs.k8s.io/inventory-id: x}"),
		"k8s/web/values.yaml":    "a: b",
		"k8s/web/excluded.yaml":  ConfigMap("b"),
		"k8s/web/secret.yaml":    Object("v1", "Secret", "shop/a", "sops: {mac: x}"),
		"other/unselected.yaml":  ConfigMap("c"),
	}, migration.Options{Exclude: []string{"**/excluded.yaml"}, Allow: []finding.Code{finding.NotAManifest}, SOPSSecret: "age"}).Proof
	want := proof.Coverage{
		Files:     proof.Counts{Proven: 3, SetAside: 3, NotCovered: 1},
		Documents: proof.Counts{Proven: 3, SetAside: 3, NotCovered: 1},
	}
	if *verdict.Coverage != want || verdict.IsComplete() || !strings.HasSuffix(verdict.Summary(), "with 2 parts not covered") {
		t.Errorf("got %+v, complete: %t, and %q", *verdict.Coverage, verdict.IsComplete(), verdict.Summary())
	}
}

// The planner and the comparison both take the reader's word, so a reader that errs fails only this check.
func TestTheProofDoesNotTakeTheReadersWord(t *testing.T) {
	repo := Repository{ProdConfig: Config("k8s/**"), "k8s/web/a.yaml": ConfigMap("a"), "k8s/web/b.yaml": ConfigMap("b", "data: {k: v}")}
	for name, misread := range map[string]Repository{
		"a file is missed":   {ProdConfig: repo[ProdConfig], "k8s/web/a.yaml": repo["k8s/web/a.yaml"]},
		"a value is misread": {ProdConfig: repo[ProdConfig], "k8s/web/a.yaml": repo["k8s/web/a.yaml"], "k8s/web/b.yaml": ConfigMap("b", "data: {k: w}")},
	} {
		erring := func(ctx context.Context, request origin.Request) (origin.Discovery, error) {
			request.Repository = misread
			found, err := agent.Discover(ctx, request)
			found.Inputs[0].Tree = repo.Base().Tree
			return found, err
		}
		result, err := migration.Run(t.Context(), repo, erring, migration.Options{})
		if err != nil || !strings.Contains(Describe(result.Findings), "k8s/web/b.yaml:1: accounted: kubectl's decoder finds ConfigMap default/b") {
			t.Errorf("%s: got %v and\n%s", name, err, Describe(result.Findings))
		}
	}
}

func TestAKindsScopeIsItsOwnClusters(t *testing.T) {
	thing := Object("example.com/v1", "Thing", "t")
	RunScenarios(t, map[string]Scenario{
		"each defines it": {
			Repo: Files{
				DevConfig: Config("dev/**", "default_namespace: team"), "dev/a/all.yaml": Documents(CRD("example.com", "Thing", "Namespaced"), thing),
				"k8s/a/all.yaml": Documents(CRD("example.com", "Thing", "Cluster"), thing),
			},
			Contains: Files{"apps/dev/a/all.yaml": "  name: t\n  namespace: team\n"},
			Outline:  "a apps/prod/a: CustomResourceDefinition things.example.com, Thing t",
		},
		"others disagree": {
			Repo: Files{
				"k8s/a/t.yaml": thing, "one.yaml": CRD("example.com", "Thing", "Namespaced"), "two.yaml": CRD("example.com", "Thing", "Cluster"),
			},
			Findings: []string{"warning unknown-scope k8s/a/t.yaml:1"},
		},
	})
}

func TestWhatStoppedTheAgent(t *testing.T) {
	RunScenarios(t, map[string]Scenario{
		"an entry without an id is this project's": {
			Repo: Files{
				ProdConfig:     Config("k8s/a/**") + "    - {id: iac/kubernetes, paths: [{glob: 'k8s/b/**'}]}\n",
				"k8s/a/a.yaml": ConfigMap("a"), "k8s/b/b.yaml": ConfigMap("b"),
			},
			Findings: []string{"blocker duplicate-project " + ProdConfig + ":4"},
		},
		"a List in a List": {
			Repo: Files{
				"k8s/web/a.yaml": ConfigMap("a"),
				"k8s/web/b.yaml": "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}]}\n",
			},
			Findings: []string{"blocker not-a-manifest k8s/web/b.yaml:4: This is not a Kubernetes manifest: it is a List inside a List"},
		},
	})
}

func TestNoApplicationIsLostToAParseError(t *testing.T) {
	other := Application("other", "src/web", "")
	RunArgoScenarios(t, map[string]Scenario{
		"beside a broken document": {
			Repo:    Files{"argocd/all.yaml": Documents("a: [\n", Application("web", "src/web", "")), "src/web/a.yaml": ConfigMap("a")},
			Outline: "web apps/prod/web: ConfigMap web/a",
		},
		"broken itself": {Repo: Web("", Files{"argocd/other.yaml": other + "  a: [\n"}), Findings: []string{"blocker not-a-manifest argocd/other.yaml"}},
		"a chart's template": {
			Repo:     Web("", Files{"chart/Chart.yaml": "name: apps", "chart/templates/a.yaml": "{{ range .Values.apps }}\n" + other + "{{ end }}\n"}),
			Findings: []string{"blocker argo-unsupported chart/templates/a.yaml:1: This file makes Applications"},
		},
	})
}

func TestAFailedProofNamesTheUsersFile(t *testing.T) {
	RunScenarios(t, map[string]Scenario{
		"a number as an annotation's key": {
			Repo:     Files{"k8s/web/a.yaml": ConfigMap("a"), "k8s/web/b.yaml": ConfigMap("b", "  annotations: {'8080': web}")},
			Findings: []string{"blocker proof-failed k8s/web/b.yaml:1: builds"},
		},
		"text that starts with a tab gets no patch, which would fail on it": {
			Repo:     Files{DevConfig: Config("k8s/**", "default_namespace: dev"), "k8s/web/b.yaml": ConfigMap("b", `data: {rule: "\tmake\nall"}`)},
			Contains: Files{"apps/dev/web/b.yaml": "namespace: dev", "apps/prod/web/b.yaml": "namespace: default"},
		},
		"a root that changes an app": {
			Repo: RootWith("Kustomization", "/spec/patches",
				`[{target: {name: web}, patch: '- {op: add, path: /spec/images, value: [{name: site, newTag: "2"}]}'}]`,
				"k8s/web/b.yaml", Documents(ConfigMap("b"), Deployment("site", "{name: a, image: 'site:1'}"))),
			Findings: []string{"blocker proof-failed k8s/web/b.yaml:6: same-objects"},
		},
	})
}
