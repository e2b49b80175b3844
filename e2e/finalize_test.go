package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestFinalizeWaitsForAdoptionAndForACluster(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, nil)
	l.Agent(prodAgent).Sync()
	before := l.Snapshot()
	migration := l.Report(0, "agent2flux", "migrate", "--flux-version=2.4", "--agent="+prodAgent)
	l.Merge(migration.Delivery.Branch)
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
	l.Run(agreed(finalize)...)
	l.Merge("agent2flux/finalize-prod")
	settleTwice(l)
	l.RequireUndisturbed(before, "after finalize")

	// Pruning starts here.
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
	requireEqual(t, "the phase", l.Report(0, "agent2flux", "status", "--wait=2m").Phase, "cleaned-up")
	requireEqual(t, "the probe", l.Field("default", "deployment/web", firstContainer+".readinessProbe"), "")
}
