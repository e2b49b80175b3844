package e2e

import (
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestBootstrapBeforeTheMergeWithAPrivateCA(t *testing.T) {
	t.Parallel()
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/shop/web.yaml": deployment("web", "web:1")}))
	l.UsePrivateCA()
	agent := l.Agent("prod")
	agent.Sync()
	before, head := l.Snapshot(), l.Project.Git("rev-parse", gitlabtest.DefaultBranch)
	const author = "platform@example.com"
	trust := "--ca-file=" + l.GitLab.CAFile
	migration := l.Report(0, "agent2flux", "migrate", trust)
	untrusting := slices.DeleteFunc(migration.Command("flux", "bootstrap"), func(word string) bool { return word == trust })

	// A bootstrap that fails costs nothing.
	requireContains(t, l.Expect(1, untrusting...).Stderr, "certificate signed by unknown authority")
	requireEqual(t, "the branch after a failed bootstrap", l.Project.Git("rev-parse", gitlabtest.DefaultBranch), head)

	l.Run(append(untrusting, trust, "--author-email="+author, "--version="+lab.FluxVersion)...)
	requireEqual(t, "the authors", strings.Fields(l.Project.Git("log", "--format=%ae", head+".."+gitlabtest.DefaultBranch)), []string{author, author})
	requireEqual(t, "the deploy tokens that it made", len(l.GitLab.Requests("POST deploy_tokens")), 1)
	requireEqual(t, "the Kustomizations before the merge", len(l.Settle()), 1)
	agent.Reload()
	requireEqual(t, "the agent's work before the merge", agent.Sync(), lab.Outcome{Applied: 1})
	l.RequireUndisturbed(before, "after the bootstrap")

	l.Merge(migrationBranch)
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	requireEqual(t, "the objects", l.Report(0, migration.Command("status", "--env=prod")...).States(), map[string]int{"adopted": 1})
	l.RequireUndisturbed(before, "after the merge")
}
