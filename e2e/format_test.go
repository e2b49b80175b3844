package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// storedTree reads one of the trees that a format's script holds.
func storedTree(t *testing.T, format, name string) files {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(lab.Root(), "testdata", "scripts", format+".txtar"))
	must(t, err)
	tree := files{}
	for _, file := range archive.Files {
		// The lab brings its own Flux.
		if inTree, isInTree := strings.CutPrefix(file.Name, name+"/"); isInTree && !strings.Contains(inTree, "gotk-") {
			tree[inTree] = string(file.Data)
		}
	}
	return tree
}

func TestTreesOfTheSecondFormatAreLedToTheEnd(t *testing.T) {
	t.Parallel()
	for _, phase := range []string{"migrated", "finalized"} {
		t.Run(phase, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, gitlabtest.Files(storedTree(t, "format-2", "legacy")))
			l.Agent("prod").Sync()
			before := l.Snapshot()
			delete(before, inventory)
			l.Run("git", "rm", "-r", "k8s")
			l.Push("Migrate", storedTree(t, "format-2", "migrated"))
			l.Bootstrap("clusters/prod")
			l.Settle()
			if phase == "finalized" {
				l.Push("Finalize", storedTree(t, "format-2", phase))
				settleTwice(l)
				requireEqual(t, "the controller's flags", l.Overrides(), []string{"--override-manager=agentk"})
			}
			l.Run("git", "pull")

			// That format's guard does not say which inventory_policy the agent had.
			way := followStatus(l, "prod")
			requireEqual(t, "the step before the wait", way[len(way)-1], "finalized: agent2flux status")
			letTheAgentsIntervalsPass(l)
			requireEqual(t, "the way after it", followStatus(l, "prod"),
				[]string{"finalized: kubectl delete", "finalized: agent2flux finalize", "cleaned-up"})
			requireEqual(t, "the traces", l.Try("git", "grep", "-e", "agent2flux", "-e", "override-manager").Stdout, "")
			requireEqual(t, "the controller's flags", l.Overrides(), nil)
			requireEqual(t, "the managers", managers(l, "default", "configmap/settings"), []string{"kustomize-controller"})
			l.RequireUndisturbed(before, "at the end")
		})
	}
}

func TestATreeOfTheFirstFormatIsLedToTheEnd(t *testing.T) {
	t.Parallel()
	tree := storedTree(t, "format-1", "tree")
	l := lab.New(t, gitlabtest.Files(files{prodConfig: ownManifests, "k8s/web/web.yaml": tree["apps/prod/web/web.yaml"]}))
	l.Agent("prod").Sync()
	l.Bootstrap("k8s")
	l.Settle()
	before := l.Snapshot()
	delete(before, inventory)
	l.Run("git", "pull")
	l.Run("git", "rm", "k8s/web/web.yaml")
	l.Push("Migrate", tree)
	settleTwice(l)

	followStatus(l, "prod")
	letTheAgentsIntervalsPass(l)
	way := followStatus(l, "prod")
	requireEqual(t, "the end of the way", way[len(way)-1], "cleaned-up")
	requireEqual(t, "the traces", l.Try("git", "grep", "agent2flux").Stdout, "")
	requireEqual(t, "whether the app prunes", l.Field(root, "kustomization/web", ".spec.prune"), "true")
	l.RequireUndisturbed(before, "at the end")
}
