package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func secret(name, data string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: " + name + "}, stringData: {" + data + "}}\n"
}

// resourceVersions changes with any write to an object in the namespace default.
func resourceVersions(l *lab.Lab) string {
	return l.Field("default", "deployments,configmaps,secrets", ".items[*].metadata.resourceVersion")
}

// handMovedApp is a Kustomization that someone wrote for what an agent once applied, before any migration.
const handMovedApp = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: legacy, namespace: flux-system}
spec: {interval: 5m, prune: true, path: ./legacy, targetNamespace: default, sourceRef: {kind: GitRepository, name: flux-system}}
`

func TestFinalizeErasesNothingAndThenFluxOwnsWhatGitHas(t *testing.T) {
	t.Parallel()
	const containers = "livenessProbe: {httpGet: {port: 80}}\n        - name: side\n          image: side:1"
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": withContainerLine("web", containers),
		"k8s/shop/login.yaml": secret("login", "user: shop"), "k8s/shop/page.yaml": configMap("page") + "  early: gone\n  late: gone\n",
		"k8s/shop/banner.yaml": configMap("banner"), "legacy/old.yaml": deployment("old", "old:1"),
		"clusters/prod/legacy.yaml": handMovedApp, ".gitlab-ci.yml": "mark:\n  script: kubectl annotate cm/banner build=$CI_JOB_ID\n",
	}))
	l.Apply("agentk", strings.Replace(deployment("old", "old:1"), "image: old:1", "image: old:1\n          args: [--kept]", 1))
	l.Agent("prod").Sync()
	l.Run("kubectl", "set", "env", "deployment/web", "DB_PASS=only-live")
	l.Run("kubectl", "rollout", "restart", "deployment/web")
	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"token":"only-live"}}`)
	l.Run("kubectl", "annotate", "configmap/page", "owner=shop")
	adopt(l, "--allow=job-deploys")
	l.Edit("apps/prod/shop/page.yaml", "  early: gone\n", "")
	settleTwice(l)
	before, oldManagers := l.Snapshot(), managers(l, "default", "deployment/old")

	finalize, versions := []string{"agent2flux", "finalize"}, resourceVersions(l)
	l.Run(append(finalize, "--dry-run", "--yes")...)
	out := filepath.Join(t.TempDir(), "out")
	l.Run(append(finalize, "--out", out, "--yes")...)
	requireContains(t, readText(t, out+"/clusters/prod/shop.yaml")+readText(t, out+"/k8s/MIGRATED.yaml"), "ssa: Merge")
	unagreed := l.Report(1, finalize...)
	requireEqual(t, "the blockers without --yes", unagreed.Codes("blocker"), []string{"not-confirmed"})
	requireEqual(t, "the cluster before the agreement", resourceVersions(l), versions)

	l.Report(0, unagreed.LastCommand()...)
	requireContains(t, l.LastMergeRequest().Description, "data.token", "data.early", `"DB_PASS"`, "metadata.annotations.owner")
	requireEqual(t, "the managers", managers(l, "default", "deployment/web"), []string{"kube-controller-manager", "kustomize-controller"})
	requireEqual(t, "the agent's inventory", l.Field("default", "configmap/inventory-1-101", ".data"), "")
	requireEqual(t, "the agent's annotation", l.Field("default", "secret/login", `.metadata.annotations.config\.k8s\.io/owning-inventory`), "")

	versions = resourceVersions(l)
	repeated := l.Report(0, finalize...)
	requireEqual(t, "the cluster after a repeat", resourceVersions(l), versions)
	requireContains(t, fmt.Sprint(repeated.HandOver.Kept), "data.token", "data.early", `"web"].env`, "metadata.annotations.owner")
	l.Run("kubectl", "label", "configmap/page", "since=then")
	since := l.Report(1, "agent2flux", "status")
	requireEqual(t, "the warnings about a later edit", since.Codes("warning"), []string{"live-field"})
	follow(l, since.LastCommand())

	liveValues := func() []string {
		return []string{
			l.Field("default", "deployment/web", firstContainer+".env[0].value"), l.Field("default", "secret/login", ".data.token"),
			l.Field("default", "configmap/page", "['.metadata.annotations.owner', '.metadata.labels.since', '.data.early']"),
			l.Field("default", "deployment/old", firstContainer+".args"),
		}
	}
	want := []string{"only-live", encoded("only-live"), "shop then gone", `["--kept"]`}
	l.RequireUndisturbed(before, "after finalize")
	requireEqual(t, "the live values", liveValues(), want)
	requireEqual(t, "the managers of the app that was moved by hand", managers(l, "default", "deployment/old"), oldManagers)
	requireEqual(t, "the traces", l.Try("git", "grep", "agent2flux").Stdout, "")

	l.Run("kubectl", "patch", "secret/login", `--patch={"stringData":{"token":"rotated"}}`)
	l.Run("kubectl", "annotate", "configmap/banner", "build=7")
	l.Edit("apps/prod/shop/page.yaml", "  late: gone\n", "")
	l.Edit("apps/prod/shop/web.yaml", containers, "livenessProbe: {tcpSocket: {port: 80}}")
	settleTwice(l)
	want[1] = encoded("rotated")
	requireEqual(t, "the live values after edits", liveValues(), want)
	requireEqual(t, "what a job wrote", l.Field("default", "configmap/banner", ".metadata.annotations.build"), "7")
	requireEqual(t, "a field that is deleted in Git", l.Field("default", "configmap/page", ".data.late"), "")
	requireEqual(t, "the containers, their variables and the probe",
		l.Field("default", "deployment/web", ".spec.template.spec.containers[*]['.name', '.livenessProbe.httpGet', '.livenessProbe.tcpSocket']"),
		`web DB_PASS {"port":80}`)
}

func TestFinalizeErasesOnlyWhatWasNamed(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/keys.yaml": secret("keys", "user: shop"), "k8s/shop/fixed.yaml": secret("fixed", "user: shop"),
		"k8s/shop/web.yaml": withContainerLine("web", "env: [{name: IN_GIT}]"),
	}))
	l.Agent("prod").Sync()
	adopt(l)
	l.Run("kubectl", "patch", "secret/keys", `--patch={"stringData":{"tls":"a","tls.key":"b"}}`)
	l.Run("kubectl", "patch", "secret/fixed", `--patch={"stringData":{"x":"a"},"immutable":true}`)
	l.Run("kubectl", "set", "env", "deployment/web", "DEBUG=1", "KEPT=1")
	l.AwaitRollouts()
	finalize := []string{"agent2flux", "finalize", "--yes"}
	l.Run("kubectl", "patch", "secret/keys", `--patch={"stringData":{"user":"rotated"}}`)
	newRecorder(t, l).stage("losses", []string{"finalize", "--dry-run", "--accept-loss=Secret/fixed"})
	requireEqual(t, "the blockers", l.Report(1, append(finalize, "--accept-loss=Secret/fixed")...).Codes("blocker"),
		[]string{"field-would-be-erased", "loss-refused"})
	l.Settle()

	// The variables have no owner by the time that one is given up.
	l.Run(finalize...)
	erasing := follow(l, append(finalize, "--accept-loss=Secret/keys:data.tls", "--accept-loss=Deployment/web:*DEBUG*"))
	requireEqual(t, "what is erased", erasing.HandOver.Erased, []string{
		"Secret default/keys: data.tls",
		`Deployment default/web: spec.template.spec.containers[name="web"].env[name="DEBUG"], which restarts its pods`,
	})
	requireEqual(t, "the keys", l.Field("default", "secret/keys", ".data"), `{"tls.key":"Yg==","user":"c2hvcA=="}`)
	requireEqual(t, "the variables", l.Field("default", "deployment/web", firstContainer+".env[*].name"), "IN_GIT KEPT")
}

func TestAnAgentThatStillRunsPrunesNothing(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"must_match", "adopt_if_no_inventory", "adopt_all"} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, gitlabtest.Files(files{
				prodConfig: ownManifests + "      inventory_policy: " + policy + "\n", "k8s/shop/web.yaml": deployment("web", "web:1"),
				"k8s/shop/volume.yaml": claim("shop"), "k8s/shop/old.yaml": claim("old"),
			}))
			agent := l.Agent("prod")
			agent.Sync()
			before := l.Snapshot()
			delete(before, inventory)
			adopt(l)
			l.Edit("apps/prod/shop/kustomization.yaml", "  - old.yaml\n", "")
			l.Remove("apps/prod/shop/old.yaml")
			l.Settle()

			// The agent acts after each step, and never sees its new config.
			for range 3 {
				if next := l.Status("agent2flux", "status").LastCommand(); next != nil && next[1] != "status" {
					follow(l, next)
				}
				requireEqual(t, "what the agent prunes", agent.KeepRunning().Pruned, 0)
				l.RequireUndisturbed(before, "with the agent running")
			}
			hasGuard := l.Project.Git("ls-tree", gitlabtest.DefaultBranch, "k8s") != ""
			requireEqual(t, "whether the guard stays", hasGuard, policy != "must_match")
			if !hasGuard {
				return
			}
			l.Run("agent2flux", "finalize", "--cleanup", "--yes", "--dry-run")
			agent.Reload()
			requireEqual(t, "the way once it has stopped", followStatus(l, "prod"),
				[]string{"finalized: agent2flux finalize", "finalized: agent2flux status"})
			letTheAgentsIntervalsPass(l)
			requireEqual(t, "the way after that", followStatus(l, "prod"),
				[]string{"finalized: kubectl delete", "finalized: agent2flux finalize", "cleaned-up"})
			requireEqual(t, "the traces", l.Try("git", "grep", "agent2flux").Stdout, "")
			l.RequireUndisturbed(before, "at the end")
		})
	}
}

// A release of Helm 3's is upgraded client-side, and one that Flux installs is applied on the server.
func TestAChartsObjectsAreHandedOverInBothOfHelmsModes(t *testing.T) {
	t.Parallel()
	const application = `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop, namespace: argocd}, spec: {
  destination: {server: 'https://kubernetes.default.svc', namespace: shop}, source: {repoURL: '%s', path: charts/shop},
  syncPolicy: {automated: {}}}}
`
	for _, deployer := range []string{"agentk", "argocd-controller", "argocd-application-controller"} {
		t.Run(deployer, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, gitlabtest.Files(files{
				"charts/shop/Chart.yaml":          "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
				"charts/shop/templates/web.yaml":  withContainerLine("web", "args: [--old]"),
				"charts/shop/templates/page.yaml": configMap("page") + "  dropped: later\n",
			}))
			migrate := []string{"agent2flux", "migrate"}
			if deployer == "agentk" {
				l.Push("Deploy it", files{prodConfig: chartsConfig("shop")})
				l.Run("helm", "install", "shop", "charts/shop", "--namespace=shop", "--create-namespace")
				// Inside the agent, Helm's library writes under the agent's name.
				l.Run("kubectl", "patch", "deployment/web", "configmap/page", "--namespace=shop", "--type=json",
					`--patch=[{"op": "replace", "path": "/metadata/managedFields/0/manager", "value": "agentk"}]`)
			} else {
				l.Push("Deploy it", files{"argocd/shop.yaml": fmt.Sprintf(application, l.Project.URL())})
				l.Run("kubectl", "create", "namespace", "shop")
				l.Run("kubectl", "apply", "--server-side", "--namespace=shop", "--field-manager="+deployer,
					"--filename="+l.File(l.Run("helm", "template", "shop", "charts/shop")))
				migrate = append(migrate, "--from=argocd", "--env=prod")
			}
			l.Run("kubectl", "set", "env", "deployment/web", "--namespace=shop", "DEBUG=1")
			l.AwaitRollouts()
			before := l.Snapshot()
			migration := l.Report(0, migrate...)
			bootstrap(l, migration, "prod")
			l.Merge(migration.Delivery.Branch)
			l.Run("git", "pull")
			l.Settle()
			requireContains(t, fmt.Sprint(managers(l, "shop", "configmap/page")), deployer)

			finalize := migration.Command("finalize")
			refused := l.Report(1, append(agreed(finalize), "--accept-loss=Deployment/web")...)
			requireEqual(t, "the blockers", refused.Codes("blocker"), []string{"loss-refused"})
			requireContains(t, fmt.Sprint(follow(l, finalize).HandOver.Kept), "DEBUG")
			l.RequireUndisturbed(before, "after finalize")
			requireEqual(t, "whether the old deployer has a share", slices.Contains(managers(l, "shop", "deployment/web"), deployer), false)

			l.Edit("charts/shop/templates/page.yaml", "  dropped: later\n", "")
			l.Edit("charts/shop/Chart.yaml", "1.0.0", "1.0.1")
			l.Settle()
			l.RequireUndisturbed(before, "after an upgrade")
			requireEqual(t, "a field that the chart has dropped", l.Field("shop", "configmap/page", ".data"), `{"key":"value"}`)
			l.Edit("charts/shop/templates/web.yaml", "args: [--old]", "")
			l.Edit("charts/shop/Chart.yaml", "1.0.1", "1.0.2")
			l.Settle()
			requireEqual(t, "the container", l.Field("shop", "deployment/web", firstContainer+"['.args', '.env']"),
				`[{"name":"DEBUG","value":"1"}]`)
		})
	}
}
