package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

func TestGuardStopsAnAgentOnItsOldConfig(t *testing.T) {
	t.Parallel()
	l := exampleLab(t, nil)
	agent := l.Agent(prodAgent)
	requireEqual(t, "the first sync", agent.Sync(), lab.Outcome{Applied: exampleObjects})
	before := l.Snapshot()

	l.Run("agent2flux", "migrate")
	l.Merge(migrationBranch)
	outcome, err := agent.TrySync()
	requireContains(t, fmt.Sprint(err), "manifests/prod/MIGRATED.yaml")
	requireEqual(t, "the sync of the migrated commit", outcome, lab.Outcome{})
	l.RequireUndisturbed(before, "with the guard")

	// The control: the same commit without the guards.
	l.Run("git", "pull")
	l.Run("git", "rm", "-r", "manifests/prod")
	l.Push("Remove the guards", nil)
	requireEqual(t, "the sync without the guard", agent.Sync(), lab.Outcome{Pruned: exampleObjects})
	requireContains(t, strings.Join(l.Disturbed(before), "\n"), "PersistentVolumeClaim awx/awx-projects is gone", "Deployment www/www is gone", "Pod www/www-")
}
