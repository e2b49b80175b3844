package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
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

func TestMigratingAgainAfterARevertLosesNothingThatRuns(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{
		prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1"), "k8s/blog/blog.yaml": deployment("blog", "blog:1"),
	}))
	l.Agent("prod").Sync()
	l.Run("kubectl", "scale", "deployment/web", "--replicas=3")
	l.Run("kubectl", "set", "image", "deployment/web", "*=web:hotfix")
	migration, merge := cutOver(l, "--context=admin")
	l.Edit("apps/prod/blog/blog.yaml", "blog:1", "blog:2")
	l.Settle()
	l.AwaitRollouts()
	before := l.Snapshot()
	l.Run("git", "revert", "HEAD")
	revert(l, migration, merge)
	l.Settle()

	// The hand edits come back. The image that Flux deployed is in no commit now, so that is for the user to decide.
	l.Try("agent2flux", "migrate", "--context=admin")
	request := l.LastMergeRequest()
	requireContains(t, request.Title, "Draft: ")
	requireContains(t, request.Description, "Merging restarts 1 workload", "blog:2", "the reverted migration")

	l.Edit("k8s/blog/blog.yaml", "blog:1", "blog:2")
	l.Run("agent2flux", "migrate", "--context=admin")
	l.MergeUnlessDraft(migrationBranch)
	l.Settle()
	l.AwaitRollouts()
	requireEqual(t, "the replicas", l.Field("default", "deployment/web", ".spec.replicas"), "3")
	maps.DeleteFunc(before, func(name string, _ lab.Identity) bool { return strings.Contains(name, root+"/") })
	l.RequireUndisturbed(before, "after the second migration")
}
