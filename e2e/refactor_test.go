package e2e

import (
	"testing"
)

func TestRefactorsChangeNoObject(t *testing.T) {
	t.Parallel()
	for env, agent := range map[string]string{"prod": prodAgent, "development": developmentAgent} {
		t.Run(env, func(t *testing.T) {
			t.Parallel()
			l := exampleLab(t, nil)
			l.Agent(agent).Sync()
			byAgent := l.Snapshot()
			migration := l.Report(0, "agent2flux", "migrate")
			bootstrap(l, migration, env)
			l.Merge(migrationBranch)
			l.Run(migration.Command("git", "pull")...)
			l.Settle()
			l.AwaitRollouts()
			byFlux := l.Snapshot()

			for _, refactor := range []struct{ name, writes string }{{"versions", "newTag: "}, {"overlays", "- ../../base/www"}} {
				l.Run("agent2flux", "refactor", refactor.name)
				l.Merge("agent2flux/refactor-" + refactor.name)
				l.Run("git", "pull")
				requireContains(t, l.Run("git", "show", "HEAD:apps/"+env+"/www/kustomization.yaml"), refactor.writes)
				l.Settle()
				l.RequireUndisturbed(byFlux, "after refactor "+refactor.name)
				requireEqual(t, "the objects", l.Report(0, migration.Command("status", "--env="+env)...).States(), map[string]int{"adopted": exampleObjects})
			}
			l.RequireUndisturbed(byAgent, "since the agent")
		})
	}
}
