package e2e

import (
	"os"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

// TestRecordings takes one cluster through a cutover, and holds testdata/recordings against it at five moments.
// What the commands must say at each is asserted in internal/cli/cluster_test.go.
func TestRecordings(t *testing.T) {
	t.Parallel()
	l := lab.New(t, os.DirFS("testdata/recorded"))
	r := newRecorder(t, l)
	status, finalize := []string{"status"}, []string{"finalize", "--dry-run"}

	l.Agent("prod").Sync()
	// The agent is frozen from here on, and both the cluster and Git move on.
	driftInTheCluster(l)
	l.Remove("k8s/shop/retired.yaml")
	l.Edit("k8s/shop/settings.yaml", "  obsolete: remove-me\n", "")
	l.Edit("k8s/billing/rates.yaml", "tax: low", "tax: high")
	l.Edit("k8s/billing/licence.yaml", "first-s3cret", "second-s3cret")
	l.Push("Add more", files{"k8s/shop/banner.yaml": configMap("banner"), "k8s/billing/invoices.yaml": configMap("invoices")})
	r.stage("before-merge", status)

	// billing fails on its immutable ConfigMap. With two such objects, Flux would name either.
	l.Edit("k8s/billing/licence.yaml", "second-s3cret", "first-s3cret")
	l.Run("agent2flux", "migrate")
	l.Merge(migrationBranch)
	l.Bootstrap("clusters/prod")
	l.Run("git", "pull")
	l.Settle("billing")
	l.AwaitRollouts()
	r.stage("stalled", status, finalize)

	l.Edit("apps/prod/billing/rates.yaml", "tax: high", "tax: low")
	l.Settle()
	r.stage("adopted", status, finalize)

	// The restart's annotation is committed, and all else that Git lacks is removed.
	stamp := l.Field("default", "deployment/web", restartedAt)
	l.Edit("apps/prod/shop/web.yaml", "    metadata:\n",
		"    metadata:\n      annotations:\n        kubectl.kubernetes.io/restartedAt: \""+stamp+"\"\n")
	l.Run("kubectl", "set", "env", "deployment/web", "DEBUG-")
	l.Run("kubectl", "patch", "secret/login", `--patch={"data":{"token":null}}`)
	l.Run("kubectl", "patch", "configmap/settings", `--patch={"data":{"obsolete":null}}`)
	l.Run("kubectl", "delete", "configmap/retired")
	l.Settle()
	l.AwaitRollouts()
	r.stage("tidied", status, finalize)

	// Flux is stopped, so that Git is ahead of it with variables and with mistakes.
	l.Run("kubectl", "create", "secret", "generic", "vars", "--namespace="+root, "--from-literal=TAG=1.0.0", "--from-literal=KEY=variable-s3cret")
	for _, name := range []string{root, "shop", "billing"} {
		l.Run("kubectl", "patch", "kustomization/"+name, "--namespace="+root, "--type=merge", `--patch={"spec":{"suspend":true}}`)
	}
	l.Edit("clusters/prod/shop.yaml", "spec:\n", "spec:\n  postBuild: {substituteFrom: [{kind: Secret, name: vars}]}\n")
	l.Edit("clusters/prod/billing.yaml", "spec:\n", "spec:\n  postBuild: {substituteFrom: [{kind: ConfigMap, name: absent}]}\n")
	l.Edit("apps/prod/shop/web.yaml", "web:1.0.0", "web:${TAG}")
	l.Edit("apps/prod/shop/web.yaml", "  selector:\n", "  replcas: 2\n  minReadySeconds: ${WAIT:=5}\n  selector:\n")
	l.Edit("apps/prod/shop/settings.yaml", "metadata:\n", "metadata:\n  labels: {tier: '${KEY}'}\n")
	l.Edit("apps/prod/billing/rates.yaml", "tax: low", "tax: ${TAX}")
	r.stage("variables", status)
}

func driftInTheCluster(l *lab.Lab) {
	// Flux puts these back.
	l.Run("kubectl", "set", "image", "deployment/web", "web=registry.example.com/web:hotfix")
	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"password":"rotated-s3cret"}}`)
	l.Run("kubectl", "create", "configmap", "banner", "--from-literal=key=someone")

	// Git lacks these.
	l.Run("kubectl", "set", "env", "deployment/web", "DEBUG=on")
	l.Run("kubectl", "rollout", "restart", "deployment/web")
	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"token":"patched-s3cret"}}`)

	// These are not worth naming: a default that kubectl owns, a field set through a subresource, and two that another controller owns or shares.
	l.Run("kubectl", "patch", "deployment/web", `--patch={"spec":{"revisionHistoryLimit":3,"replicas":3}}`)
	l.Run("kubectl", "patch", "deployment/web", `--patch={"spec":{"revisionHistoryLimit":10}}`)
	// The server notes who scaled only if replicas had an owner before.
	l.Run("kubectl", "scale", "deployment/web", "--replicas=2")
	l.Run("kubectl", "label", "configmap/settings", "team=shop")
	l.Apply("labeller",
		"{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: settings, labels: {team: shop, tier: web}}}")
	l.AwaitRollouts()
}
