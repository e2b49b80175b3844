package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	prodAgent        = "agent01"
	developmentAgent = "agent01-dev"
	// exampleObjects is how many objects each of the example's environments has.
	exampleObjects  = 28
	migrationBranch = "agent2flux/migrate"
	// mergeCommit is the runbook's placeholder.
	mergeCommit = "MERGE_COMMIT"
	root        = "flux-system"
)

type files = map[string]string

// readFolder reads a folder under the main module's testdata.
func readFolder(t *testing.T, dir string) files {
	t.Helper()
	folder, read := os.DirFS(filepath.Join(lab.Root(), "testdata", dir)), files{}
	must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		read[name] = string(data)
		return err
	}))
	return read
}

// exampleLab has the example, with more files laid over it, and a cluster that serves its kinds.
func exampleLab(t *testing.T, more files) *lab.Lab {
	t.Helper()
	repository := readFolder(t, "example")
	maps.Copy(repository, more)
	l := lab.New(t, gitlabtest.Files(repository))
	l.InstallCRDs(filepath.Join(lab.Root(), "e2e", "testdata", "cluster-crds.yaml"))
	return l
}

// cutOver migrates, bootstraps prod and merges as the runbook says, and waits for Flux.
func cutOver(l *lab.Lab, flags ...string) (migration lab.Report, merge string) {
	migration = l.Report(0, append([]string{"agent2flux", "migrate"}, flags...)...)
	bootstrap(l, migration, "prod")
	merge = l.Merge(migrationBranch)
	l.Run(migration.Command("git", "pull")...)
	l.Settle()
	return migration, merge
}

// bootstrap runs the runbook's flux bootstrap for an environment.
func bootstrap(l *lab.Lab, migration lab.Report, env string) {
	l.Run(migration.Command("flux", "bootstrap", "--path=clusters/"+env)...)
}

// settleTwice is for a commit that drops ssa: Merge. Flux honours the annotation on the live object, so it erases fields one reconcile later.
func settleTwice(l *lab.Lab) {
	l.Settle()
	l.Settle()
	l.AwaitRollouts()
}

// revert takes a merge back as the runbook says.
func revert(l *lab.Lab, migration lab.Report, merge string) {
	l.Run(migration.Command("git", "pull")...)
	command := migration.Command("git", "revert", mergeCommit)
	command[slices.Index(command, mergeCommit)] = merge
	l.Run(command...)
	l.Run("git", "push")
}

// agreed answers finalize's question beforehand.
func agreed(finalize []string) []string { return append(slices.Clone(finalize), "--yes") }

// managers lists those of a live object, sorted.
func managers(l *lab.Lab, namespace, object string) []string {
	names := strings.Fields(l.Field(namespace, object, ".metadata.managedFields[*].manager"))
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// finalizeProd merges the second merge request as the runbook says, and returns what status says after it.
func finalizeProd(l *lab.Lab, migration lab.Report) lab.Report {
	finalization := l.Report(0, agreed(migration.Command("finalize", "--env=prod"))...)
	l.Merge("agent2flux/finalize-prod")
	l.Run(finalization.Command("git", "pull")...)
	settleTwice(l)
	return l.Report(0, finalization.Command("status")...)
}

func requireEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func requireContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
