package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/gitlab/gitlabtest"
)

func TestFinalizeBlocksOnHandEditsAndThenOwnsEveryField(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, withSecret())
	agent := l.Agent(prodAgent)
	agent.Sync()
	handEdits := editByHand(l)
	// The agent is frozen from here on, as by GitLab 17.
	l.Remove("manifests/prod/www/cnp_egress.yaml")
	l.Run("kubectl", "patch", "awx/awx", "--namespace=awx", "--type=merge", `--patch={"spec":{"hostname":"drifted.example.com"}}`)
	before := l.Snapshot()

	planned := l.Report(1, "agent2flux", "status", "--env=prod")
	requireEqual(t, "the live fields", planned.LiveFields(), handEdits)
	requireEqual(t, "the changes", planned.Changes(), []string{"AWX awx/awx spec.hostname"})
	requireEqual(t, "the leftovers", len(planned.Leftovers), 1)
	requireEqual(t, "the leftover", planned.Leftovers[0].Name, "www-egress")
	requireEqual(t, "the warnings", planned.Codes("warning"), []string{"leftover-object", "live-field", "would-change"})

	migration, _ := cutOver(l)
	requireEqual(t, "the drifted field", l.Field("awx", "awx/awx", ".spec.hostname"), "awx.example.com")
	finalize := migration.Command("finalize", "--env=prod")

	// Why finalize exists: while the agent co-owns a field, deleting it in Git does nothing.
	l.Edit("apps/prod/www/vhost-cm.yaml", "  obsolete: remove-me\n", "")
	l.Settle()
	requireEqual(t, "a field that Git lost", l.Field("www", "configmap/vhost", ".data.obsolete"), "remove-me")
	doomed := append([]string{"ConfigMap www/vhost data.obsolete by agentk"}, handEdits...)
	requireEqual(t, "the live fields", l.Report(1, migration.Command("status", "--env=prod")...).LiveFields(), doomed)
	requireEqual(t, "the blockers", l.Report(1, finalize...).Codes("blocker"), []string{"field-would-be-erased"})
	requireEqual(t, "the merge requests", len(l.Project.MergeRequests()), 1)

	// One edit is committed, and the loss of the other two fields is accepted.
	stamp := l.Field("www", "deployment/www", restartedAt)
	l.Edit("apps/prod/www/deployment.yaml", "    metadata:\n", "    metadata:\n      annotations:\n        kubectl.kubernetes.io/restartedAt: \""+stamp+"\"\n")
	l.Settle()
	finalization := l.Report(0, append(finalize, "--allow", "field-would-be-erased")...)
	l.Merge("agent2flux/finalize-prod")
	l.Run(finalization.Command("git", "pull")...)
	settleTwice(l)
	l.RequireUndisturbed(before, "after finalize")
	requireEqual(t, "the field that Git lost", l.Field("www", "configmap/vhost", ".data.obsolete"), "")
	requireEqual(t, "the patched key", l.Field("www", "secret/login", ".data.token"), "")
	requireEqual(t, "the committed key", l.Field("www", "secret/login", ".data.password"), encoded(committedPassword))
	requireEqual(t, "the warnings after finalize", l.Report(1, finalization.Command("status")...).Codes("warning"), []string{"leftover-object"})

	const issuer = `.metadata.annotations.cert-manager\.io/cluster-issuer`
	requireEqual(t, "a field that the agent once set", l.Field("www", "ingress/www", issuer), "letsencrypt-production")
	l.Edit("apps/prod/www/ingress.yaml", "  annotations:\n    cert-manager.io/cluster-issuer: letsencrypt-production\n", "")
	l.Settle()
	requireEqual(t, "that field, deleted in Git", l.Field("www", "ingress/www", issuer), "")
}

func TestFinalizeWaitsForAdoptionAndForACluster(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, nil)
	l.Agent(prodAgent).Sync()
	before := l.Snapshot()
	migration := l.Report(0, "agent2flux", "migrate", "--flux-version=2.4")
	l.Merge(migrationBranch)
	l.Edit("clusters/prod/wp.yaml", "  dependsOn:\n", "  dependsOn:\n    - name: absent\n")
	// Here Flux comes after the merge.
	bootstrap(l, migration, "prod")
	l.Edit("clusters/prod/flux-system/gotk-components.yaml", "# Flux Version: v"+lab.FluxCLIVersion, "# Flux Version: v2.4.0")
	l.Run("git", "pull")
	l.Settle("wp")

	status := l.Report(1, migration.Command("status", "--env=prod")...)
	requireEqual(t, "the objects", status.States(), map[string]int{"adopted": exampleObjects - 3, "not-adopted": 3})
	finalize := migration.Command("finalize", "--env=prod")
	requireContains(t, strings.Join(l.Report(1, finalize...).Codes("blocker"), " "), "adoption-incomplete")

	l.Edit("clusters/prod/wp.yaml", "    - name: absent\n", "")
	l.Settle()
	asGuest := slices.Concat(finalize, []string{"--context", lab.GuestContext})
	requireEqual(t, "the blockers without rights", l.Report(1, asGuest...).Codes("blocker"), []string{"cluster-not-checked"})
	l.Run(append(asGuest, "--allow", "cluster-not-checked")...)
	l.Merge("agent2flux/finalize-prod")
	settleTwice(l)
	l.RequireUndisturbed(before, "after finalize")

	// Before Flux 2.5, pruning starts here.
	l.Edit("apps/prod/www/kustomization.yaml", "  - cnp_egress.yaml\n", "")
	l.Settle()
	requireEqual(t, "what was pruned", l.Disturbed(before), []string{"CiliumNetworkPolicy www/www-egress is gone"})
}

func TestFinalizeErasesAHandAddedProbeAsAWhole(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1")}))
	l.Agent("prod").Sync()
	adopt(l)
	l.Run("kubectl", "patch", "deployment/web",
		`--patch={"spec":{"template":{"spec":{"containers":[{"name":"web","readinessProbe":{"httpGet":{"port":80}}}]}}}}`)
	l.AwaitRollouts()
	follow(l, []string{"agent2flux", "finalize", "--accept-loss=Deployment/web:*readinessProbe"})
	requireEqual(t, "the phase", l.Report(0, "agent2flux", "status", "--wait=2m").Phase, "finalized")
	requireEqual(t, "the probe", l.Field("default", "deployment/web", firstContainer+".readinessProbe"), "")
}
