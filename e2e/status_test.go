package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestStatusBeforeTheMerge(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, withSecret())
	agent := l.Agent(prodAgent)
	agent.Sync()
	status := []string{"agent2flux", "status", "--env=prod", "--kubeconfig", l.Kubeconfig}

	inStep := l.Report(0, status...)
	requireEqual(t, "planned", inStep.Planned, true)
	requireEqual(t, "the objects", inStep.States(), map[string]int{"not-adopted": exampleObjects + 1})

	// The agent skips an object that someone else made, and never sees the last commit.
	const settings = "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: www, name: settings}, data: {owner: git}}\n"
	l.Run("kubectl", "create", "configmap", "settings", "--namespace=www", "--from-literal=owner=someone")
	l.Push("Add settings", files{"manifests/prod/www/settings.yaml": settings})
	requireEqual(t, "the sync", agent.Sync(), lab.Outcome{Applied: exampleObjects + 1, Skipped: 1})
	l.Push("Add more", files{"manifests/prod/www/more.yaml": strings.ReplaceAll(settings, "settings", "more")})
	const rotated = "rotated-s3cret"
	l.Run("kubectl", "patch", "secret/login", "--namespace=www", `--patch={"stringData":{"password":"`+rotated+`","token":"`+patchedToken+`"}}`)
	before := l.Snapshot()

	behind := l.Report(1, status...)
	requireEqual(t, "the objects", behind.States(), map[string]int{"not-adopted": exampleObjects + 1, "foreign": 1, "missing": 1})
	requireEqual(t, "the changes", behind.Changes(), []string{"ConfigMap www/settings data.owner", "Secret www/login data.password"})
	for _, format := range []string{"text", "json"} {
		shown := l.Expect(1, slices.Concat(status, []string{"-o", format})...).String()
		requireContains(t, shown, "data.password", "data.token", "foreign-object", "would-create")
		for _, value := range []string{committedPassword, rotated, patchedToken} {
			if strings.Contains(shown, value) || strings.Contains(shown, encoded(value)) {
				t.Errorf("the %s output shows %s:\n%s", format, value, shown)
			}
		}
	}
	requireEqual(t, "the UIDs and resource versions after status", l.Snapshot(), before)
	t.Logf("status leaves the resource versions of %s as they were", before)

	requireDocumentedRightsSuffice(t, l, slices.Concat(status, []string{"--context", lab.GuestContext}))
}

// What migrate foresees from the files does not keep status from asking the server.
func TestStatusAsksTheServerAboutAnInvalidObject(t *testing.T) {
	t.Parallel()
	selectsOthers := strings.Replace(deployment("web", "web:1"), "app: web", "app: other", 1)
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/web.yaml": selectsOthers}))
	requireContains(t, l.Expect(1, "agent2flux", "migrate", "--dry-run").Stdout, "apply-rejected")
	shown := l.Expect(1, "agent2flux", "status", "--kubeconfig", l.Kubeconfig).Stdout
	requireContains(t, shown, "dry-run-failed", "The cluster rejects Deployment default/web")
	if strings.Contains(shown, "would-create") {
		t.Errorf("Flux cannot create it:\n%s", shown)
	}
}

func TestStatusTellsWhatANewObjectWaitsForFromWhatStopsIt(t *testing.T) {
	t.Parallel()
	const objects = `
{apiVersion: v1, kind: Namespace, metadata: {name: fresh}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: fresh, name: waits}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: fresh, name: invalid}, data: {"a b": c}}
---
{apiVersion: v1, kind: Service, metadata: {namespace: default, name: low}, spec: {type: NodePort, selector: {a: b}, ports: [{port: 80, nodePort: 80}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: flux-system, name: waits}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1}
---
{apiVersion: v1, kind: Pod, metadata: {namespace: default, name: waits}, spec: {priorityClassName: high, containers: [{name: c, image: i}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: nowhere, name: stopped}}
---
{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {namespace: default, name: stopped}, spec: {selfSigned: {}}}
---
{apiVersion: v1, kind: Pod, metadata: {namespace: strict, name: stopped}, spec: {containers: [{name: c, image: i}]}}
`
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/all.yaml": objects}))
	l.Apply("kubectl", "{apiVersion: v1, kind: Namespace, metadata: {name: strict, labels: {pod-security.kubernetes.io/enforce: restricted}}}")
	for _, namespace := range []string{"default", "strict"} {
		l.Apply("kubectl", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: "+namespace+"}}")
	}
	shown := l.Expect(1, "agent2flux", "status", "--kubeconfig", l.Kubeconfig, "-o", "json").Stdout
	requireContains(t, shown,
		"fresh/waits is not in the cluster, so Flux creates it. The server could not try it first.", `so Flux creates it."`,
		"In ConfigMap fresh/invalid, data.a b", "Service default/low asks for the node port 80", "ConfigMap flux-system/waits is not in", "Pod default/waits is not in",
		"rejects ConfigMap nowhere/stopped", "rejects Issuer default/stopped", "rejects Pod strict/stopped", "violates PodSecurity")
}

func requireDocumentedRightsSuffice(t *testing.T, l *lab.Lab, status []string) {
	t.Helper()
	grant := func(verb, resource string) {
		l.Run("kubectl", "create", "clusterrole", "may-"+verb, "--verb="+verb, "--resource="+resource)
		l.Run("kubectl", "create", "clusterrolebinding", "may-"+verb, "--clusterrole=may-"+verb, "--user="+lab.GuestContext)
	}
	requireContains(t, l.Expect(2, status...).Stderr, "you may not get ")
	grant("get", "*.*")
	requireContains(t, l.Expect(2, status...).Stderr, "you may not patch ", "even as a dry run")
	grant("patch", "*.*")
	requireContains(t, l.Expect(2, status...).Stderr, "you may not list ConfigMaps")
	grant("list", "configmaps")
	requireEqual(t, "the objects that the guest sees", len(l.Report(1, status...).Objects), exampleObjects+3)
}
