package e2e

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const jobsBranch = "agent2flux/migrate-ci"

func requireJob(t *testing.T, result lab.Result) {
	t.Helper()
	if result.Code != 0 {
		t.Fatalf("the job failed: %s", result)
	}
}

// migrateJobs reads the running values from the cluster, and goes through the runbook up to the merge.
func migrateJobs(t *testing.T, l *lab.Lab) (migration lab.Report, merge string) {
	t.Helper()
	l.AwaitRollouts()
	before := l.Snapshot()
	migration = l.Report(0, "agent2flux", "migrate", "--from=ci", "--context="+l.Context)
	bootstrap(l, migration, "prod")
	requireContains(t, l.Run("git", "-C", l.Project.Dir, "log", "-1", "--format=%B", "main"), "[skip ci]")
	l.Run("git", "pull")
	requireEqual(t, "what Flux would change", l.Status("agent2flux", "status").Changes(), nil)
	if strings.HasPrefix(l.LastMergeRequest().Title, "Draft:") {
		t.Fatalf("the merge request is a draft:\n%s", l.LastMergeRequest().Description)
	}
	merge = l.Merge(jobsBranch)
	l.Run("git", "pull")
	l.Settle()
	l.AwaitRollouts()
	l.RequireUndisturbed(before, "after the merge")
	return migration, merge
}

// revertJobs follows the runbook. then are further commands of the runbook.
func revertJobs(l *lab.Lab, migration lab.Report, merge string, then ...[]string) {
	l.AwaitRollouts()
	before := l.Snapshot()
	l.Run("git", "pull")
	reset := migration.Command("git", "checkout", mergeCommit)
	reset[slices.Index(reset, mergeCommit)] = merge
	l.Run(reset...)
	l.Run(migration.Command("git", "commit", "--allow-empty")...)
	revert(l, migration, merge)
	l.Settle("shop", "web", "worker")
	for _, command := range then {
		l.Run(command...)
	}
	l.AwaitRollouts()
	// Flux's own objects go with the revert.
	maps.DeleteFunc(before, func(name string, _ lab.Identity) bool { return strings.Contains(name, root+"/") })
	l.RequireUndisturbed(before, "after the revert")
}

func sedJobs() files {
	return files{
		".gitlab-ci.yml": `.deploy:
  environment: prod
web:
  extends: .deploy
  script:
    - sed -i "s/<TAG>/$CI_COMMIT_SHORT_SHA/" k8s/web/web.yaml
    - kubectl apply -n default -f k8s/web
    - kubectl rollout status -n default deployment/web
worker:
  extends: .deploy
  script:
    - kubectl apply -n default -f k8s/worker
    - kubectl rollout restart -n default deployment/worker
`,
		"k8s/web/web.yaml": deployment("web", "web:<TAG>"), "k8s/web/settings.yaml": configMap("settings"),
		"k8s/worker/worker.yaml": deployment("worker", "worker:latest"),
	}
}

func TestJobsWithSedAndKubectl(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(sedJobs()))
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v1"))
	requireJob(t, l.RunJob("worker"))
	migration, merge := migrateJobs(t, l)

	// A new tag replaces that Deployment's pods, and nothing else. The job ends only once it runs.
	before := l.Snapshot()
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=1234567"))
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstImage), "web:1234567")
	l.AwaitRollouts()
	requireOnlyPodsOf(t, "web", l.Disturbed(before))
	requireContains(t, l.Run("git", "-C", l.Project.Dir, "show", "--stat", "main"), "[skip ci]", "1 file changed, 1 insertion(+), 1 deletion(-)")

	// Two jobs push at once, and the image that stays at latest rolls out too.
	generation := l.Field("default", "deployment/worker", ".metadata.generation")
	var jobs sync.WaitGroup
	results := make([]lab.Result, 2)
	for i, job := range []func() lab.Result{l.PrepareJob("web", "CI_COMMIT_SHORT_SHA=v3"), l.PrepareJob("worker")} {
		jobs.Go(func() { results[i] = job() })
	}
	jobs.Wait()
	requireJob(t, results[0])
	requireJob(t, results[1])
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstImage), "web:v3")
	if l.Field("default", "deployment/worker", ".metadata.generation") == generation {
		t.Error("the worker was not rolled out")
	}

	l.Edit("apps/prod/web/web.yaml", "replicas: 1", "replicas: -1")
	failed := l.RunJob("web", "CI_COMMIT_SHORT_SHA=v4")
	if failed.Code == 0 || !strings.Contains(failed.String(), "spec.replicas") {
		t.Fatalf("Flux fails, and the job does not say so: %s", failed)
	}
	l.Edit("apps/prod/web/web.yaml", "replicas: -1", "replicas: 1")
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v4"))

	revertJobs(l, migration, merge)
	before = l.Snapshot()
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v4"))
	l.RequireUndisturbed(before, "after the old job has deployed what runs")
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v5"))
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstImage), "web:v5")
}

func requireOnlyPodsOf(t *testing.T, workload string, disturbed []string) {
	t.Helper()
	if len(disturbed) == 0 || slices.ContainsFunc(disturbed, func(name string) bool { return !strings.Contains(name, "default/"+workload+"-") }) {
		t.Fatalf("only the pods of %s should be replaced: %v", workload, disturbed)
	}
}

func TestJobsGoOnAfterFinalize(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(sedJobs()))
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v1"))
	requireJob(t, l.RunJob("worker"))
	migration, _ := migrateJobs(t, l)
	before := l.Snapshot()
	requireEqual(t, "the phase", finalizeProd(l, migration).Phase, "cleaned-up")
	l.RequireUndisturbed(before, "after finalize")
	l.Expect(1, "git", "grep", "--ignore-case", "agent2flux")
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v2"))
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstImage), "web:v2")
}

func TestAJobWithHelm(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		".gitlab-ci.yml": `shop:
  environment: prod
  script:
    - helm upgrade --install shop chart -n default -f prod.yaml --set image.tag=$CI_COMMIT_SHORT_SHA
`,
		"prod.yaml":                   "replicas: 1\n",
		"chart/Chart.yaml":            "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
		"chart/templates/web.yaml":    strings.Replace(deployment("web", "web:{{ .Values.image.tag }}"), "replicas: 1", "replicas: {{ .Values.replicas }}", 1),
		"chart/templates/worker.yaml": deployment("worker", "worker:1"),
	}))
	requireJob(t, l.RunJob("shop", "CI_COMMIT_SHORT_SHA=v1"))
	migration, merge := migrateJobs(t, l)

	before := l.Snapshot()
	requireJob(t, l.RunJob("shop", "CI_COMMIT_SHORT_SHA=1234567"))
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstImage), "web:1234567")
	l.AwaitRollouts()
	requireOnlyPodsOf(t, "web", l.Disturbed(before))

	l.Edit("chart/templates/worker.yaml", "replicas: 1", "replicas: -1")
	failed := l.RunJob("shop", "CI_COMMIT_SHORT_SHA=v3")
	if failed.Code == 0 || !strings.Contains(failed.String(), "flux-deploy: ") {
		t.Fatalf("Flux fails, and the job does not say so: %s", failed)
	}
	l.Edit("chart/templates/worker.yaml", "replicas: -1", "replicas: 1")
	requireJob(t, l.RunJob("shop", "CI_COMMIT_SHORT_SHA=v3"))

	revertJobs(l, migration, merge, migration.Commands("kubectl", "helmrelease")...)
	requireJob(t, l.RunJob("shop", "CI_COMMIT_SHORT_SHA=v4"))
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstImage), "web:v4")
}

func TestStatusSeesADeployThatTheBranchLacks(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(sedJobs()))
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v1"))
	requireJob(t, l.RunJob("worker"))
	l.Run("agent2flux", "migrate", "--from=ci", "--context="+l.Context)
	requireJob(t, l.RunJob("web", "CI_COMMIT_SHORT_SHA=v2"))
	stale := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the warnings", stale.Codes("warning"), []string{"would-change"})
	l.Run(stale.LastCommand()...)
	l.Run("agent2flux", "status")
	requireContains(t, l.Run("git", "show", jobsBranch+":apps/prod/web/kustomization.yaml"), "newTag: v2")
}
