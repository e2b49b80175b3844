package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestConnectGivesEachCommitAStatusAndReviewsIt(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		"clusters/prod/apps.yaml": pruningApp("db", "") + pruningApp("web", ", dependsOn: [{name: db}]"),
		"web/page.yaml":           plainObject("ConfigMap", "page", "", "data: {a: b}"),
		"db/stays.yaml":           plainObject("ConfigMap", "stays", "", ""),
		"db/data.yaml": plainObject("PersistentVolumeClaim", "data", "",
			"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"),
	}))
	l.UsePrivateCA()
	l.SendEvents()
	l.Bootstrap("clusters/prod")
	l.Run("kubectl", "patch", "secret/flux-system", "--namespace="+root, fmt.Sprintf(`--patch={"stringData":{"ca.crt":%q}}`, readText(t, l.GitLab.CAFile)))
	l.Settle()
	l.Run("git", "pull")
	before := l.Snapshot()

	connect := l.Report(0, "agent2flux", "connect", "--env=prod", "--image=registry.example.com/agent2flux:1", "--ca-file="+l.GitLab.CAFile)
	createSecret := connect.Command("kubectl", "create", "secret")
	createSecret[slices.Index(createSecret, "--from-literal=token=STATUS_TOKEN")] = "--from-literal=token=" + gitlabtest.Token
	l.Run(createSecret...)
	l.Merge(connect.Delivery.Branch)
	l.Settle()
	requireEqual(t, "what was disturbed", l.Disturbed(before), []string(nil))

	head := func() string { return strings.TrimSpace(l.Run("git", "rev-parse", "HEAD")) }
	requireStates := func(name string, want ...string) {
		t.Helper()
		l.Eventually(func() error {
			var states []string
			for _, status := range l.Project.Statuses(head()) {
				if status.Name == name {
					states = append(states, status.State)
				}
			}
			if states = slices.Compact(states); !slices.Equal(states, want) {
				return fmt.Errorf("%s has the states %q", name, states)
			}
			return nil
		})
	}
	l.Edit("web/page.yaml", "a: b", "a: c")
	l.Settle()
	requireStates("prod/web", "success")
	l.Edit("web/page.yaml", "a: c", "a: [not, a, text]")
	l.Settle("web")
	requireStates("prod/web", "failed")
	requireStates("prod/db", "success")

	pipeline := l.Project.Git("show", "main:.gitlab-ci.yml")
	if _, err := preview(t, files{".gitlab-ci.yml": pipeline}); err != nil {
		t.Errorf("the pipeline does not fit GitLab's schema: %v", err)
	}
	// gitlab-ci-local runs a job in a shell only if it has no image.
	l.Edit(".gitlab-ci.yml", "  image: registry.example.com/agent2flux:1\n", "")
	review := func(base string) lab.Result {
		return l.RunJob("flux-review", "CI_PIPELINE_SOURCE=merge_request_event", "CI_MERGE_REQUEST_DIFF_BASE_SHA="+base)
	}
	base := head()
	l.Edit("web/page.yaml", "a: [not, a, text]", "a: d")
	requireEqual(t, "the job's exit code for a harmless change", review(base).Code, 0)
	l.Remove("db/data.yaml")
	if result := review(base); result.Code == 0 || !strings.Contains(result.String(), "would-prune") {
		t.Errorf("the job lets a volume be pruned: %s", result)
	}
}

func TestTheReviewJobForBranchPipelinesFitsGitLabsSchema(t *testing.T) {
	t.Parallel()
	repository := files{
		"clusters/prod/a.yaml": plainObject("ConfigMap", "a", "", ""),
		".gitlab-ci.yml":       "stages: [build]\ndefault: {before_script: [login]}\nimage: alpine\nmake: {stage: build, script: make}\n",
	}
	in, out := t.TempDir(), t.TempDir()
	if err := os.CopyFS(in, gitlabtest.Files(repository)); err != nil {
		t.Fatal(err)
	}
	goOutput(t, in, "agent2flux", "connect", "--image=a2f:1", "--flux-version=2.9", "--project=team/shop", "--gitlab-url=https://gitlab.invalid", "--out="+out)
	jobs, err := preview(t, files{".gitlab-ci.yml": readText(t, filepath.Join(out, ".gitlab-ci.yml"))})
	if job := jobs["flux-review"]; err != nil || len(job.Before) > 0 || len(job.Script) != 1 {
		t.Errorf("the job is %+v: %v", job, err)
	}
}

func TestStatusSaysWhetherPushesReachFluxAndEndsWithConnect(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/web/a.yaml": plainObject("ConfigMap", "a", "", "")}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "create", "namespace", "gitlab-agent")
	l.Run("kubectl", "create", "deployment", "prod-gitlab-agent-v2", "--namespace=gitlab-agent", "--image=agentk", "--replicas=0")
	l.Run("kubectl", "label", "deployment/prod-gitlab-agent-v2", "--namespace=gitlab-agent", "app.kubernetes.io/name=gitlab-agent")
	generation := func() string {
		return l.Field("gitlab-agent", "deployment/prod-gitlab-agent-v2", ".metadata.generation")
	}
	migration, _ := cutOver(l)

	restart := migration.Command("kubectl", "rollout", "restart")
	restart[slices.Index(restart, "--namespace=AGENT_NAMESPACE")] = "--namespace=gitlab-agent"
	l.Run(restart...)
	requireEqual(t, "the agent's generation after the runbook's command", generation(), "2")

	status := l.Status("agent2flux", "status", "--env=prod")
	requireEqual(t, "the pushes without a Receiver", fmt.Sprint(status.Pushes), "[{GitRepository flux-system/flux-system false}]")
	time.Sleep(time.Second) // kubectl refuses two restarts within one.
	l.Run(status.Steps[0].Commands[0]...)
	requireEqual(t, "the agent's generation after the command of status", generation(), "3")

	l.Apply("agentk", "{apiVersion: notification.toolkit.fluxcd.io/v1, kind: Receiver, metadata: {name: gitlab-flux-system, namespace: flux-system}, "+
		"spec: {type: generic, secretRef: {name: gitlab-receiver-flux-system}, resources: [{kind: GitRepository, name: flux-system}]}}")
	status = l.Status("agent2flux", "status", "--env=prod")
	requireEqual(t, "the pushes and steps with one", fmt.Sprint(status.Pushes, status.Steps), "[{GitRepository flux-system/flux-system true}] []")

	followStatus(l, "prod")
	offer := l.Status("agent2flux", "status", "--env=prod").Steps
	requireEqual(t, "the last offer", fmt.Sprint(offer), "[{[[agent2flux connect --env=prod]]}]")
	l.Merge(l.Report(0, offer[0].Commands[0]...).Delivery.Branch)
	l.Run("git", "pull")
	l.Settle()
	requireEqual(t, "the offers after that", len(l.Status("agent2flux", "status", "--env=prod").Steps), 0)
}
