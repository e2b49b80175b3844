package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func adopt(l *lab.Lab, flags ...string) {
	l.Run(append([]string{"agent2flux", "migrate"}, flags...)...)
	l.Merge(migrationBranch)
	l.Bootstrap("clusters/prod")
	l.Run("git", "pull")
	l.Settle()
}

func withContainerLine(name, more string) string {
	return strings.Replace(deployment(name, "web:1"), "image: web:1", "image: web:1\n          "+more, 1)
}

func TestCaptureTakesAwkwardEditsOrNamesThem(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/a/account.yaml": deployment("account", "web:1"), "k8s/a/login.yaml": deployment("login", "web:1"),
		"k8s/a/port.yaml":  withContainerLine("port", "ports: [{containerPort: 80}]"),
		"k8s/a/order.yaml": withContainerLine("order", "env: [{name: A, value: a}, {name: B, value: b}]"),
		"k8s/a/probe.yaml": withContainerLine("probe", "livenessProbe: {httpGet: {port: 80}}"), "k8s/a/page.yaml": configMap("page"),
		"k8s/a/policy.yaml": "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: in}, spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}}\n",
		"k8s/a/role.yaml":   "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: 'shop:reader'}}\n",
	}))
	l.Agent("prod").Sync()
	patch := func(name, operations string) {
		l.Run("kubectl", "patch", name, "--type=json", "--patch=["+strings.ReplaceAll(operations, "~", "/spec/template/spec/containers/0")+"]")
	}
	l.Run("kubectl", "create", "serviceaccount", "runner")
	l.Run("kubectl", "set", "serviceaccount", "deployment/account", "runner")
	l.Run("kubectl", "set", "env", "deployment/login", "DB_PASSWORD=live-s3cret")
	l.Run("kubectl", "annotate", "configmap/page", "example.com/internal=")
	l.Run("kubectl", "label", "clusterrole/shop:reader", "team=shop")
	patch("deployment/port", `{"op":"replace","path":"~/ports/0/containerPort","value":8080}`)
	patch("deployment/order", `{"op":"move","from":"~/env/1","path":"~/env/0"}`)
	patch("deployment/probe", `{"op":"replace","path":"~/livenessProbe","value":{"tcpSocket":{"port":80}}}`)
	patch("networkpolicy/in", `{"op":"add","path":"/spec/ingress/0/ports/-","value":{"port":443}}`)

	requireContains(t, l.Run("agent2flux", "capture", "--dry-run", "--select=ClusterRole/shop:reader"), "team: shop")
	captured := l.Report(0, "agent2flux", "capture")
	requireContains(t, fmt.Sprint(captured.Findings), "may be a credential", "the order of a list differs")
	added := l.Project.Git("diff", "--unified=0", "main", captured.Delivery.Branch)
	requireContains(t, added, "serviceAccountName: runner", `example.com/internal: ""`, "8080", "443", "tcpSocket")
	for _, unwanted := range []string{"live-s3cret", "protocol", "serviceAccount:"} {
		requireEqual(t, "whether it writes "+unwanted, strings.Contains(added, unwanted), false)
	}
	l.Merge(captured.Delivery.Branch)
	l.Run("git", "pull")
	status := l.Report(1, "agent2flux", "status")
	var restarts []string
	for _, group := range status.Restarts {
		restarts = append(restarts, fmt.Sprint(group.At, group.Workloads))
	}
	requireEqual(t, "what still restarts", restarts, []string{"adoption[Deployment default/order]"})
	requireEqual(t, "the next command", status.Next.Commands[0][1], "migrate")
}

func TestACapturedItemLeavesTheRestOfASharedListAlone(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, ".gitlab/agents/dev/config.yaml": ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"),
	}))
	l.Agent("prod").Sync()
	adopt(l)
	l.Run("kubectl", "patch", "deployment/web", `--patch={"spec":{"template":{"spec":{"containers":[{"name":"side","image":"side:1"}]}}}}`)
	follow(l, []string{"agent2flux", "capture", "--env=prod"})
	l.Edit("apps/base/shop/web.yaml", "web:1", "web:2")
	l.Settle()
	requireEqual(t, "the images", l.Field("default", "deployment/web", ".spec.template.spec.containers[*].image"), "side:1 web:2")
}

func TestCleanupSeesAllThatTheOldGlobsMatch(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: deploying("k8s/*/prod/*.yaml"), "k8s/a/prod/a.yaml": configMap("a"), "k8s/b/prod/b.yaml": configMap("b"),
		"k8s/b/dev/b.yaml": configMap("dev"),
	}))
	l.Agent("prod").Sync()
	adopt(l)
	l.Push("Add some", files{"k8s/c/prod/new.yaml": configMap("new"), "k8s/a/prod/half.yaml": configMap("half") + "---\nno: kind\n"})
	follow(l, []string{"agent2flux", "finalize"})
	var stranded []string
	for _, found := range l.Report(1, "agent2flux", "finalize", "--cleanup", "--dry-run").Findings {
		stranded = append(stranded, found.Code+" "+found.File)
	}
	requireEqual(t, "the findings", stranded, []string{"manifest-stranded k8s/a/prod/half.yaml", "manifest-stranded k8s/c/prod/new.yaml"})
}

func TestCaptureKeepsAnObjectValid(t *testing.T) {
	t.Parallel()
	inSpec := func(name, more string) string {
		return strings.Replace(deployment(name, "web:1"), "replicas: 1", more, 1)
	}
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/renamed.yaml": deployment("renamed", "web:1"),
		"k8s/shop/strategy.yaml": inSpec("strategy", "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 2}}"),
		"k8s/shop/untyped.yaml":  inSpec("untyped", "strategy: {rollingUpdate: {maxSurge: 2}}"),
		"k8s/shop/limit.yaml":    withContainerLine("limit", "resources: {limits: {cpu: 1}, requests: {cpu: 1}}"),
		"k8s/shop/port.yaml":     withContainerLine("port", "ports: [{name: web, containerPort: 80}]"),
	}))
	l.Agent("prod").Sync()
	for name, operation := range map[string]string{
		"strategy": `"/spec/strategy","value":{"type":"Recreate"}`,
		"untyped":  `"/spec/strategy","value":{"type":"Recreate"}`,
		"limit":    `"~/resources","value":{"requests":{"cpu":"2"}}`,
		"port":     `"~/ports/0/containerPort","value":81`,
		"renamed":  `"~/name","value":"new"`,
	} {
		operation = strings.ReplaceAll(operation, "~", "/spec/template/spec/containers/0")
		l.Run("kubectl", "patch", "deployment/"+name, "--type=json", `--patch=[{"op":"replace","path":`+operation+"}]")
	}
	requireEqual(t, "the doubts of a migration", l.Report(0, "agent2flux", "migrate", "--dry-run", "--context="+l.Context).Doubts, nil)
	follow(l, []string{"agent2flux", "capture"})
	requireEqual(t, "the findings afterwards", len(l.Report(0, "agent2flux", "status").Findings), 0)
}

func TestCaptureTakesNoHalfOfAnEditUnnoticed(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/login.yaml": withContainerLine("login", "env: [{name: DB_PASSWORD, value: s3cret}]"),
		"k8s/shop/user.yaml": withContainerLine("user", "securityContext: {runAsNonRoot: true}"), "k8s/shop/more.yaml": deployment("more", "web:1"),
	}))
	l.Agent("prod").Sync()
	const container = `--patch=[{"op":"replace","path":"/spec/template/spec/containers/0/`
	l.Run("kubectl", "patch", "deployment/login", "--type=json", container+`name","value":"new"}]`)
	l.Run("kubectl", "set", "env", "deployment/login", "DB_PASSWORD=rotated")
	l.Run("kubectl", "patch", "deployment/user", "--type=json", container+`securityContext","value":{"runAsUser":0}}]`)
	l.Run("kubectl", "patch", "deployment/more", `--patch={"spec":{"template":{"spec":{"volumes":[{"name":"v","secret":{"secretName":"v"}}],`+
		`"containers":[{"name":"more","volumeMounts":[{"name":"v","mountPath":"/v"}],"readinessProbe":{"httpGet":{"port":80}}}]}}}}`)

	requireContains(t, l.Run("agent2flux", "capture", "--dry-run", "--select=Deployment/more:*volumeMounts*"), "mountPath: /v", "secretName: v")
	captured := l.Report(0, "agent2flux", "capture")
	requireEqual(t, "the files", l.Project.Git("diff", "--name-only", "main", captured.Delivery.Branch), "k8s/shop/more.yaml\nk8s/shop/user.yaml")
	requireContains(t, fmt.Sprint(captured.Findings), "not-captured warning The cluster's Deployment default/user lacks")
}

func TestCaptureLeavesACopyOfASecretsValue(t *testing.T) {
	t.Parallel()
	const inGit, onlyLive = "k9f8a7b6c", "z1y2x3w4v"
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": withContainerLine("web", "args: [db-01-eu]"),
		"k8s/shop/login.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: " + inGit + ", host: db-01-eu}}\n",
	}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"b":"`+onlyLive+`"},"metadata":{"annotations":{"old":"`+inGit+`"}}}`)
	l.Run("kubectl", "set", "env", "deployment/web", "A="+inGit, "B=--key="+onlyLive, "HOST=db-01-eu")

	shown := l.Run("agent2flux", "status") +
		l.Run("agent2flux", "capture", "--dry-run") + l.Run("agent2flux", "capture", "--dry-run", "--select=*")
	requireContains(t, shown, "value: db-01-eu", "quotes a Secret")
	requireEqual(t, "whether a value is in "+shown, strings.Contains(shown, inGit) || strings.Contains(shown, onlyLive), false)
}

func TestAHandEditAfterFinalizeLeadsToCaptureWithTheBase(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/page.yaml": configMap("page")}))
	l.Agent("prod").Sync()
	adopt(l)
	follow(l, []string{"agent2flux", "finalize"})
	l.Run("kubectl", "label", "configmap/page", "team=shop")
	next := l.Report(1, "agent2flux", "status", "--base=main").Next.Commands[0]
	requireEqual(t, "the next command", next, []string{"agent2flux", "capture", "--env=prod", "--base=main", "--context=" + l.Context})
}
