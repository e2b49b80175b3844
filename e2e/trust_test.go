package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const systemResources = "resources: [gotk-components.yaml, gotk-sync.yaml]\npatches:\n"

func jsonPatch(kind, pointer, value string) string {
	return fmt.Sprintf("- target: {kind: %s}\n  patch: |\n    - {op: add, path: %s, value: %s}\n", kind, pointer, value)
}

// adoptUnder has the agent sync, bootstraps Flux at dir, and then migrates. Nothing may be replaced from the bootstrap on.
func adoptUnder(t *testing.T, l *lab.Lab, dir string, objects int) {
	t.Helper()
	l.Agent("prod").Sync()
	l.Bootstrap(dir)
	l.Settle()
	l.AwaitRollouts()
	l.Run("git", "pull")
	before := l.Snapshot()
	l.Report(0, "agent2flux", "migrate")
	l.Merge(migrationBranch)
	l.Run("git", "pull")
	settleTwice(l)
	requireEqual(t, "the objects", l.Report(0, "agent2flux", "status").States(), map[string]int{"adopted": objects})
	l.RequireUndisturbed(before, "after the merge")
}

func TestARootUnderLockdownAdoptsEverything(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1") + "---\n" + configMap("settings"),
		"clusters/prod/flux-system/kustomization.yaml": systemResources +
			jsonPatch("Deployment", "/spec/template/spec/containers/0/args/-", "--default-service-account=default") +
			jsonPatch("Kustomization", "/spec/serviceAccountName", "kustomize-controller"),
	}))
	l.Run("kubectl", "create", "namespace", root)
	l.Run("kubectl", "create", "serviceaccount", "kustomize-controller", "--namespace="+root)
	l.Run("kubectl", "create", "clusterrolebinding", "flux", "--clusterrole=cluster-admin", "--serviceaccount="+root+":kustomize-controller")
	adoptUnder(t, l, "clusters/prod", 2)

	// The control: without the account, the app has no rights.
	l.Edit("clusters/prod/shop.yaml", "serviceAccountName:", "#")
	l.Settle("shop")
	requireContains(t, l.Field(root, "kustomization/shop", `.status.conditions[?(@.type=="Ready")].message`), "flux-system:default")
}

// withEnv is a Deployment in the namespace default whose pods restart if a value changes.
func withEnv(name, text string) string {
	return strings.Replace(deployment(name, "web:1"), "spec:", "  namespace: default\nspec:", 1) + "          env: [{name: TEXT, value: '" + text + "'}]\n"
}

const firstEnv = ".spec.template.spec.containers[0].env[0].value"

func TestARootsVariablesAreStillFilledIn(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: deploying("k8s/{shop,site}/*.yaml"), "k8s/shop/web.yaml": withEnv("web", "${DOMAIN} ${ZONE}"),
		"k8s/flux-system/kustomization.yaml": systemResources +
			jsonPatch("Kustomization", "/spec/postBuild", "{substitute: {DOMAIN: example.com}, substituteFrom: [{kind: ConfigMap, name: vars}]}"),
	}))
	l.Run("kubectl", "create", "namespace", root)
	l.Run("kubectl", "create", "configmap", "vars", "--namespace="+root, "--from-literal=ZONE=west")
	adoptUnder(t, l, "k8s", 1)
	requireEqual(t, "the value", l.Field("default", "deployment/web", firstEnv), "example.com west")
}

func TestAPostBuildForTheRootsChildrenLeavesScriptsAlone(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": withEnv("web", "echo ${HOME}"),
		"clusters/prod/flux-system/kustomization.yaml": systemResources + jsonPatch("Kustomization", "/spec/patches",
			`[{target: {kind: Kustomization, name: shop}, patch: '- {op: add, path: /spec/postBuild, value: {substitute: {HOME: eaten}}}'}]`),
	}))
	adoptUnder(t, l, "clusters/prod", 1)
	requireEqual(t, "the app's variable", l.Field(root, "kustomization/shop", ".spec.postBuild.substitute.HOME"), "eaten")
	requireEqual(t, "the value", l.Field("default", "deployment/web", firstEnv), "echo ${HOME}")
}
