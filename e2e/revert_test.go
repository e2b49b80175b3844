package e2e

import (
	"maps"
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

func TestRevertLosesNothingAndTheAgentResumes(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		flags []string
		// net is the prune and deletionPolicy of a Kustomization.
		net string
	}{
		"Orphan":          {net: "false Orphan"},
		"before Flux 2.5": {flags: []string{"--flux-version=2.4"}, net: "false"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := exampleLab(t, nil)
			agent := l.Agent(prodAgent)
			agent.Sync()
			before := l.Snapshot()

			migration, merge := cutOver(l, test.flags...)
			agent.Reload()
			requireEqual(t, "the agent's work after the merge", agent.Sync(), lab.Outcome{})
			requireEqual(t, "the safety net", l.Field(root, "kustomization/www", ".spec['prune','deletionPolicy']"), test.net)
			requireEqual(t, "the objects", l.Report(0, migration.Command("status", "--env=prod")...).States(), map[string]int{"adopted": exampleObjects})

			revert(l, migration, merge)
			requireEqual(t, "the Kustomizations", slices.Collect(maps.Keys(l.Settle())), []string{root})
			l.RequireUndisturbed(before, "after the revert")

			agent.Reload()
			l.Edit("manifests/prod/www/vhost-cm.yaml", "remove-me", "from-the-agent")
			requireEqual(t, "the agent's work after the revert", agent.Sync(), lab.Outcome{Applied: exampleObjects})
			requireEqual(t, "the edited field", l.Field("www", "configmap/vhost", ".data.obsolete"), "from-the-agent")
			l.RequireUndisturbed(before, "after the agent has resumed")
		})
	}
}
