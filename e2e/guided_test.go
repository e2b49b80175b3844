package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const firstContainer = ".spec.template.spec.containers[0]"

func withArguments(name string) string {
	return strings.Replace(deployment(name, "web:1"), "image: web:1", "image: web:1\n          args: [--port=80]", 1)
}

// driftedLab has twelve workloads in three apps, all of them restarted once, and three more edits by hand.
func driftedLab(t *testing.T) *lab.Lab {
	t.Helper()
	repository := files{prodConfig: deploying("k8s/**"), "k8s/app0/settings.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}`}
	for i := range 12 {
		repository[fmt.Sprintf("k8s/app%d/web%d.yaml", i%3, i)] = withArguments(fmt.Sprint("web", i))
	}
	l := lab.New(t, gitlabtest.Files(repository))
	l.Agent("prod").Sync()
	l.Run("kubectl", "rollout", "restart", "deployments")
	l.Run("kubectl", "patch", "deployment/web0", "--type=json", `--patch=[{"op":"add","path":"/spec/template/spec/containers/0/args/-","value":"--verbose"}]`)
	l.Run("kubectl", "annotate", "configmap/settings", "owner=shop")
	l.Run("kubectl", "scale", "deployment/web1", "--replicas=3")
	l.AwaitRollouts()
	return l
}

func TestFollowingStatusLeadsFromTheAgentToNoTrace(t *testing.T) {
	t.Parallel()
	l := driftedLab(t)
	before := l.Snapshot()
	status := l.Report(1, "agent2flux", "status", "--env=prod")
	requireEqual(t, "the restarts", fmt.Sprint(status.Restarts), "[{adoption [spec.template.spec.containers[0].args] [Deployment default/web0]} "+
		"{adoption [spec.replicas] [Deployment default/web1]}]")
	requireContains(t, fmt.Sprint(status.Findings), `drops ["--verbose"], set by kubectl-patch`, "live: 3, Git: 1", `"shop"`, "k8s/app0/web0.yaml")
	requireEqual(t, "the way", followStatus(l, "prod"), []string{
		"not-merged: agent2flux migrate", "adopted: agent2flux finalize",
		"cleaned-up: kubectl delete", "cleaned-up",
	})
	l.AwaitRollouts()
	requireEqual(t, "what is gone", l.Disturbed(before), []string{inventory + " is gone"})
	requireEqual(t, "the edits by hand", []string{
		l.Field("default", "deployment/web0", firstContainer+".args"), l.Field("default", "configmap/settings", ".metadata.annotations.owner"),
		l.Field("default", "deployment/web1", ".spec.replicas"),
	}, []string{`["--port=80","--verbose"]`, "shop", "3"})
	requireEqual(t, "the restarts", len(strings.Fields(l.Field("default", "deployments", ".items[*]"+restartedAt))), 12)
	requireEqual(t, "the traces", l.Try("git", "grep", "-i", "-e", "agent2flux", "-e", "restartedAt").Stdout, "")
	requireEqual(t, "the old folder", l.Run("git", "ls-files", "k8s"), "")
	requireEqual(t, "the controller's flags", l.Overrides(), nil)
	l.Run("agent2flux", "check")

	follow(l, []string{"agent2flux", "finalize", "--cleanup"})
	l.Remove("clusters/prod/app2.yaml")
	l.Settle()
	l.Eventually(func() error {
		if names := strings.Fields(l.Field("default", "deployments", ".items[*].metadata.name")); len(names) != 8 || slices.Contains(names, "web2") {
			return fmt.Errorf("deleting an app leaves %q", names)
		}
		return nil
	})
}

// TestCaptureAfterTheMerge has two environments that share their files, of which one cluster runs.
func TestCaptureAfterTheMerge(t *testing.T) {
	t.Parallel()
	const probe = `{"spec":{"template":{"spec":{"containers":[{"name":"web","livenessProbe":{"httpGet":{"port":80}},` +
		`"env":[{"name":"POD","valueFrom":{"fieldRef":{"fieldPath":"metadata.name"}}}]}]}}}}`
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, ".gitlab/agents/dev/config.yaml": ownManifests,
		"k8s/shop/web.yaml":   deployment("web", "web:1"),
		"k8s/shop/login.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {user: shop}}\n",
		"k8s/site/page.yaml":  configMap("page"),
	}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "patch", "deployment/web", "--patch="+probe)
	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"token":"patched-s3cret"}}`)
	l.Run("kubectl", "label", "configmap/page", "team=site")
	l.Run("kubectl", "patch", "deployment/web", "--field-manager=autoscaler", `--patch={"spec":{"replicas":2}}`)
	l.AwaitRollouts()
	r := newRecorder(t, l)
	capture := []string{"capture", "--env=prod", "--dry-run"}
	r.stage("shared-before-merge", capture, []string{"status", "--env=prod"})
	l.Run("kubectl", "patch", "deployment/web", "--field-manager=agentk", `--patch={"spec":{"replicas":1}}`)
	l.AwaitRollouts()
	before := l.Snapshot()

	requireContains(t, l.Run("agent2flux", "migrate", "--dry-run", "--context", "prod="+lab.AdminContext), "livenessProbe", "No cluster was asked for dev")
	l.Run("agent2flux", "migrate")
	l.Merge(migrationBranch)
	l.Bootstrap("clusters/prod")
	l.Run("git", "pull")
	l.Settle()
	r.stage("shared-adopted", capture, []string{"finalize", "--env=prod", "--dry-run"})

	follow(l, []string{"agent2flux", "capture", "--env=prod", "--select=Deployment/default/web"})
	l.Settle()
	follow(l, []string{"agent2flux", "finalize", "--env=prod", "--app=shop", "--accept-loss=Secret/default/login:data.token"})
	l.RequireUndisturbed(before, "after one app is finalized")
	requireEqual(t, "the accepted loss", l.Field("default", "secret/login", ".data.token"), "")
	requireEqual(t, "the other app's label", l.Field("default", "configmap/page", ".metadata.labels.team"), "site")
	requireEqual(t, "the phase", l.Status("agent2flux", "status", "--env=prod").Phase, "adopted")
}

func TestAHandEditOfASharedFileIsKeptInTheMigration(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, ".gitlab/agents/dev/config.yaml": ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"),
	}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "set", "image", "deployment/web", "web=web:hotfix")
	l.AwaitRollouts()
	before := l.Snapshot()

	status := l.Report(1, "agent2flux", "status", "--env=prod")
	l.Run(status.LastCommand()...)
	l.Merge(migrationBranch)
	l.Bootstrap("clusters/prod")
	l.Settle()
	l.RequireUndisturbed(before, "after adoption")
	requireEqual(t, "the image", l.Field("default", "deployment/web", firstContainer+".image"), "web:hotfix")
}

func TestStatusExplainsAJamAStrayAndARevert(t *testing.T) {
	t.Parallel()
	probed := strings.Replace(deployment("web", "web:1"), "image: web:1", "image: web:1\n          livenessProbe: {httpGet: {port: 80}}", 1)
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/web.yaml": probed, "k8s/site/page.yaml": configMap("page")}))
	r := newRecorder(t, l)
	status := []string{"agent2flux", "status", "--env=prod"}
	agent := l.Agent("prod")
	migration := l.Report(0, "agent2flux", "migrate")
	l.Push("Add one after the plan", files{"k8s/shop/late.yaml": configMap("late")})
	agent.Sync()
	merge := l.Merge(migrationBranch)
	l.Run("git", "pull")
	requireEqual(t, "what comes after the merge", l.Report(1, status...).Next.Commands[0][:3], []string{"flux", "bootstrap", "gitlab"})
	l.Bootstrap("clusters/prod")
	l.Run("git", "pull")
	requireEqual(t, "the phase after waiting", l.Status(append(status, "--wait=2m")...).Phase, "adopted")

	l.Edit("apps/prod/shop/web.yaml", "httpGet", "tcpSocket")
	l.Push("Add a faulty one", files{"apps/prod/site/page.yaml": readText(t, l.Checkout+"/apps/prod/site/page.yaml") +
		"---\n{apiVersion: v1, kind: Service, metadata: {name: 1st, namespace: default}, spec: {ports: [{port: 80}]}}\n"})
	l.Settle("shop", "site")
	r.stage("jammed", status[1:2])
	l.Run(l.Report(1, status...).Next.Commands[0]...)
	l.Edit("apps/prod/site/page.yaml", "1st", "first")
	l.Settle()

	l.Run("git", "revert", "HEAD", "HEAD~", "HEAD~2")
	l.Run("git", "push")
	revert(l, migration, merge)
	l.Settle()
	r.stage("reverted", status[1:2])
	for _, command := range l.Report(1, status...).Steps[0].Commands {
		l.Run(command...)
	}
	requireEqual(t, "whether Flux co-owns it", strings.Contains(l.Field("default", "deployment/web", ".metadata.managedFields[*].manager"), "kustomize"), false)
}
