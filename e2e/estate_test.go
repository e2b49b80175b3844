package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const autoscaler = `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: api
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  maxReplicas: 5
`

// estateLab has three environments under two agents, and a second project. The cluster is that of the first two.
func estateLab(t *testing.T) *lab.Lab {
	t.Helper()
	entry := func(project, namespace, dir string) string {
		return fmt.Sprintf("    - id: %s\n      default_namespace: %s\n      paths:\n        - glob: %s/**/*.yaml\n", project, namespace, dir)
	}
	const start = "gitops:\n  manifest_projects:\n"
	repository := files{
		".gitlab/agents/nonprod/config.yaml": start + entry(lab.ProjectPath, "dev", "k8s/{dev,staging}") + entry("team/payments", "staging", "deploy"),
		prodConfig:                           start + entry(lab.ProjectPath, "prod", "k8s/prod"),
	}
	for _, env := range []string{"dev", "staging", "prod"} {
		for name, text := range (files{
			"namespace.yaml":       "{apiVersion: v1, kind: Namespace, metadata: {name: " + env + "}}\n",
			"shop/web.yaml":        deployment("web", "web:1"),
			"shop/settings.yaml":   configMap("settings"),
			"shop/login.yaml":      "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\nstringData:\n  user: shop\n  password: committed\n",
			"api/api.yaml":         deployment("api", "api:1") + "---\n" + autoscaler,
			"ingress/create.yaml":  strings.Replace(job("create", "certgen:1", "ttlSecondsAfterFinished: 0, "), "default", env, 1),
			"ingress/ingress.yaml": deployment("ingress", "ingress:1"),
		}) {
			repository["k8s/"+env+"/"+name] = strings.ReplaceAll(text, "\nmetadata:\n", "\nmetadata:\n  namespace: "+env+"\n")
		}
	}
	l := lab.New(t, gitlabtest.Files(repository))
	l.AddProject("team/payments", gitlabtest.Files(files{"deploy/payments.yaml": deployment("payments", "payments:1")}))
	l.Agent("nonprod").Sync()
	l.Run("kubectl", "delete", "jobs", "--all", "--all-namespaces", "--cascade=foreground")
	l.Run("kubectl", "patch", "deployment/api", "--namespace=dev", "--subresource=scale",
		"--field-manager=kube-controller-manager", `--patch={"spec":{"replicas":2}}`)
	return l
}

// handEdit is a kubectl command, and the value that it leaves in a field.
type handEdit struct{ namespace, object, command, field, value string }

func estateEdits() []handEdit {
	return []handEdit{
		{"dev", "deployment/web", "scale --replicas=3", ".spec.replicas", "3"},
		{"dev", "deployment/ingress", "set env LOG_LEVEL=debug", firstContainer + ".env[0].value", "debug"},
		{"dev", "configmap/settings", "label team=shop", ".metadata.labels.team", "shop"},
		{"dev", "secret/login", `patch --patch={"stringData":{"password":"rotated-s3cret"}}`, ".data.password", encoded("rotated-s3cret")},
		{"staging", "deployment/web", "set image web=web:hotfix", firstImage, "web:hotfix"},
		{"staging", "deployment/api", "set resources --limits=memory=512Mi", firstContainer + ".resources.limits.memory", "512Mi"},
		{"staging", "configmap/settings", `patch --patch={"data":{"key":"false"}}`, ".data.key", "false"},
		{"staging", "deployment/payments", "set image *=payments:hotfix", firstImage, "payments:hotfix"},
	}
}

func (e handEdit) make(l *lab.Lab) {
	words := strings.Fields(e.command)
	last := len(words) - 1
	l.Run(slices.Concat([]string{"kubectl"}, words[:last], []string{e.object, words[last], "--namespace=" + e.namespace})...)
}

// hurriedUser pastes the last command of each output, and presses Merge when the last step says so.
// After a command of another program, which names no next one, it asks status.
type hurriedUser struct {
	*lab.Lab
	t *testing.T
	// way has the first words of each command, and output all that agent2flux has printed.
	way    []string
	output string
}

var lastStep = regexp.MustCompile(`(?s).*\n(?:Next|  Or): (.*)`)

func (u *hurriedUser) run(command []string) (next []string) {
	u.way = append(u.way, strings.Join(command[:2], " "))
	if command[0] != "agent2flux" {
		u.Run(command...)
		return []string{"agent2flux", "status", "--env=nonprod", "--wait=2m"}
	}
	result := u.Try(command...)
	u.output += result.Stderr + result.Stdout
	step := lastStep.FindStringSubmatch(result.Stdout)
	if step == nil {
		u.t.Fatalf("%q ends with no next step:\n%s", command, result)
	}
	lines := strings.Split(strings.TrimSpace(step[1]), "\n")
	pasted := strings.NewReplacer("DEPLOY_USER", "git", "DEPLOY_TOKEN", gitlabtest.ReadToken).Replace(lines[len(lines)-1])
	next, err := shlex.Split(pasted)
	must(u.t, err)
	if strings.Contains(strings.Join(strings.Fields(step[1]), " "), "and merge the merge request") {
		if next[0] == "flux" {
			next = u.run(next)
		}
		u.merge()
	}
	return next
}

func (u *hurriedUser) merge() {
	u.way = append(u.way, "merge")
	u.MergeUnlessDraft(u.LastMergeRequest().SourceBranch)
	u.Run("git", "pull")
	u.Run("flux", "reconcile", "source", "git", root) // In place of waiting for its interval.
}

func TestAnEstateTakesTwoMergeRequests(t *testing.T) {
	t.Parallel()
	l := estateLab(t)
	for _, edit := range estateEdits() {
		edit.make(l)
	}
	l.AwaitRollouts()
	before, prod := l.Snapshot(), l.Run("git", "ls-files", "--stage", "k8s/prod", prodConfig)

	u := &hurriedUser{Lab: l, t: t}
	const mostCommands = 14
	next := []string{"agent2flux", "migrate", "--dry-run", "--summary", "--context=" + lab.AdminContext}
	for !slices.Contains(u.way, "kubectl delete") && len(u.way) < mostCommands {
		next = u.run(next)
	}
	t.Logf("%d lines:\n%s", strings.Count(u.output, "\n"), u.output)
	requireEqual(t, "the way", u.way, []string{
		"agent2flux migrate", "agent2flux migrate", "flux bootstrap", "merge", "agent2flux status", "kubectl create", "agent2flux status",
		"agent2flux finalize", "agent2flux finalize", "merge", "agent2flux status", "kubectl delete",
	})
	if lines := strings.Count(u.output, "\n"); lines >= 300 {
		t.Errorf("agent2flux printed %d lines", lines)
	}
	requireEqual(t, "the merge requests", len(l.Project.MergeRequests()), 2)

	settleTwice(l)
	// Flux runs a Job again that has deleted itself, as the agent did.
	disturbed := slices.DeleteFunc(l.Disturbed(before), func(line string) bool {
		return strings.Contains(line, "/create-") || strings.Contains(line, "/inventory-")
	})
	requireEqual(t, "what is disturbed", disturbed, nil)
	for _, edit := range estateEdits() {
		requireEqual(t, edit.command, l.Field(edit.namespace, edit.object, edit.field), edit.value)
	}
	requireEqual(t, "the autoscaler's replicas", l.Field("dev", "deployment/api", ".spec.replicas"), "2")
	requireEqual(t, "the traces", l.Try("git", "grep", "-i", "agent2flux").Stdout, "")
	requireEqual(t, "the inventories", l.Run("kubectl", "get", "configmaps", "--all-namespaces", "--output=name",
		"--selector=cli-utils.sigs.k8s.io/inventory-id"), "")
	requireEqual(t, "production", l.Run("git", "ls-files", "--stage", "k8s/prod", prodConfig), prod)
	everything := u.output + l.Run("git", "log", "--patch") + fmt.Sprint(l.Project.MergeRequests())
	requireEqual(t, "whether the password leaks", strings.Contains(everything, "rotated-s3cret") ||
		strings.Contains(everything, encoded("rotated-s3cret")), false)
}

func TestLiveValuesStayOnTheBranchAndAreProvenThere(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1")}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "scale", "deployment/web", "--replicas=3")
	l.AwaitRollouts()
	ask := []string{"agent2flux", "migrate", "--context=" + lab.AdminContext}
	onBranch := func() string { return l.Project.Git("show", migrationBranch+":apps/prod/shop/web.yaml") }
	next := func() []string { return l.Status("agent2flux", "status").LastCommand()[:2] }

	requireEqual(t, "what status advises first", next(), ask[:2])
	l.Run(ask...)
	requireContains(t, l.LastMergeRequest().Description, "keeps 1 live value", "Deployment default/web: spec.replicas (3, set by")
	requireEqual(t, "what status advises then", next(), []string{"flux", "bootstrap"})
	requireContains(t, l.Run(ask...), "Merge request unchanged")
	requireContains(t, l.Run("agent2flux", "check", "--base="+migrationBranch, "--against=main"), "It keeps values that the cluster has")

	l.Push("Add a manifest", files{"k8s/shop/settings.yaml": configMap("settings")})
	requireEqual(t, "what status advises for a branch that is behind", next(), ask[:2])
	l.Run("agent2flux", "migrate")
	requireContains(t, onBranch(), "replicas: 3")

	l.Run("kubectl", "scale", "deployment/web", "--replicas=2")
	l.AwaitRollouts()
	l.Run(ask...)
	requireContains(t, onBranch(), "replicas: 2")
	l.Run(append(ask, "--accept-loss=Deployment/web")...)
	requireContains(t, onBranch(), "replicas: 1")
}
