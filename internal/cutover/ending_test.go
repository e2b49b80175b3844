package cutover_test

import (
	"slices"
	"testing"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
)

func TestAnEnvironmentThatDoesNotBuildKeepsItsSafetyNets(t *testing.T) {
	t.Parallel()
	repo := Bootstrapped("clusters/prod", "main", "v2.9.4", Files{
		ProdConfig:                       Config("k8s/**"),
		".gitlab/agents/dev/config.yaml": Config("dev/**"),
		"dev/web/settings.yaml":          "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n",
	})
	withFlux := Bootstrapped("clusters/dev", "main", "v2.9.4", repo)
	for name, test := range map[string]struct {
		repo   Files
		broken string
	}{
		"its only app":              {withFlux, "clusters/dev/web.yaml"},
		"its only app, before Flux": {repo, "clusters/dev/web.yaml"},
		"another file":              {withFlux, "clusters/dev/extra.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			migrated := FilesOf(t, Migrated(t, test.repo, migration.Options{}).Tree)
			migrated[test.broken] = "kind: Kustomization\nmetadata:\n\tname: web\n"
			all, err := cutover.Load(t.Context(), Repository(migrated), nil)
			if err != nil {
				t.Fatal(err)
			}
			handedOver := cutover.HandOver{Apps: map[string][]fields.Transfer{"web": nil}}
			// With no inventory, nothing is asked of the client.
			ending, err := all.At("clusters/prod").Ending(t.Context(), &kubeclient.Client{}, handedOver, time.Now())
			if err != nil {
				t.Fatal(err)
			}
			if ending.MayLoseOrphan {
				t.Error("Orphan goes, while dev may still revert the merge")
			}
			if want := []string{"k8s/MIGRATED.yaml"}; !slices.Equal(ending.Spent, want) {
				t.Errorf("the guards %v go, want %v", ending.Spent, want)
			}
		})
	}
}
