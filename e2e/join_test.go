package e2e

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestARootAtTheClustersFolderIsJoined(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig:          ownManifests,
		"k8s/shop/web.yaml": deployment("web", "web:1") + "---\n" + configMap("settings"),
		// With a list of its own, the root sees no new file unless it is added there.
		"clusters/prod/kustomization.yaml": "resources:\n  - flux-system\n  - own.yaml\n",
		"clusters/prod/own.yaml":           "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: by-flux\n",
	}))
	agent := l.Agent("prod")
	agent.Sync()
	l.Bootstrap("clusters/prod")
	l.Settle()
	l.AwaitRollouts()
	l.Run("git", "pull")
	before := l.Snapshot()
	merge := func() (lab.Report, string) {
		migration := l.Report(0, "agent2flux", "migrate")
		commit := l.Merge(migrationBranch)
		l.Run(migration.Command("git", "pull")...)
		l.Settle()
		requireEqual(t, "the owner", l.Field("default", "deployment/web", `.metadata.labels.kustomize\.toolkit\.fluxcd\.io/name`), "shop")
		l.RequireUndisturbed(before, "after the merge")
		return migration, commit
	}

	migration, commit := merge()
	revert(l, migration, commit)
	requireEqual(t, "the Kustomizations after the revert", len(l.Settle()), 1)
	requireEqual(t, "the sync after the revert", agent.Sync(), lab.Outcome{Applied: 2})
	l.RequireUndisturbed(before, "after the revert")

	migration, _ = merge()
	requireEqual(t, "the objects after finalize", finalizeProd(l, migration).States(), map[string]int{"adopted": 2})
	requireEqual(t, "the controller's flags", l.Overrides(), nil)
	l.RequireUndisturbed(before, "after finalize")
}
