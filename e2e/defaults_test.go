package e2e

import (
	"os"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// Client-side kubectl apply owns every default of what it creates. Erasing those loses nothing, since they come back.
func TestDefaultsOfAnEarlierKubectlApplyAreNoLiveFields(t *testing.T) {
	t.Parallel()
	manifests, err := os.ReadFile("testdata/kubectl-applied.yaml")
	must(t, err)
	l := lab.New(t, gitlabtest.Files(files{
		".gitlab/agents/prod/config.yaml": "gitops:\n  manifest_projects:\n    - id: " + lab.ProjectPath +
			"\n      inventory_policy: adopt_all\n      paths:\n        - glob: k8s/**/*.yaml\n",
		"k8s/shop/all.yaml": string(manifests),
	}))
	l.Run("kubectl", "apply", "--filename=k8s/shop/all.yaml")
	// Given this annotation, cli-utils would take kubectl's fields over. That of older agents did not.
	l.Run("kubectl", "annotate", "--filename=k8s/shop/all.yaml", "kubectl.kubernetes.io/last-applied-configuration-")
	l.Agent("prod").Sync()
	l.Run("kubectl", "wait", "job/seed", "--namespace=shop", "--for=condition=Complete", "--timeout=2m")
	requireContains(t, l.Field("shop", "deployment/web", `.metadata.managedFields[?(@.manager=="kubectl-client-side-apply")]`), "f:revisionHistoryLimit")
	before := l.Snapshot()
	status := []string{"agent2flux", "status", "--env=prod"}
	l.Run(status...)

	// Among those defaults, a value that differs still shows.
	l.Run("kubectl", "patch", "deployment/web", "--namespace=shop", `--patch={"spec":{"revisionHistoryLimit":3}}`)
	requireEqual(t, "the live fields", l.Report(0, status...).LiveFields(), []string{"Deployment shop/web spec.revisionHistoryLimit by kubectl-patch"})
	l.Run("kubectl", "patch", "deployment/web", "--namespace=shop", `--patch={"spec":{"revisionHistoryLimit":10}}`)

	migration, _ := cutOver(l)
	l.RequireUndisturbed(before, "after adoption")
	const ports = ".spec['clusterIP','ports']"
	allocated := l.Field("shop", "service/web", ports)
	l.Run(agreed(migration.Command("finalize"))...)
	l.Merge("agent2flux/finalize-prod")
	settleTwice(l)
	l.RequireUndisturbed(before, "after finalize")
	requireEqual(t, "the Service's address and ports", l.Field("shop", "service/web", ports), allocated)
}
