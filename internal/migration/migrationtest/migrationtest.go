// Package migrationtest runs migrations of repositories in memory, for the tests of the packages that take part.
package migrationtest

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// Files are the texts of a repository, by path.
type Files = map[string]string

// Repository is the project iac/kubernetes, on its default branch.
type Repository Files

// Base implements workspace.Repository.
func (r Repository) Base() workspace.Snapshot {
	return workspace.Snapshot{Tree: filetree.FromStrings(r), Branch: "main"}
}

// Project implements workspace.Repository.
func (Repository) Project() workspace.Project {
	return workspace.Project{Path: "iac/kubernetes", ID: 7, GitLabURL: "https://gitlab.example.com", DefaultBranch: "main"}
}

// At knows no other revision.
func (Repository) At(context.Context, string) (workspace.Snapshot, error) {
	return workspace.Snapshot{}, workspace.ErrNoRevision
}

// Read knows no other project.
func (Repository) Read(context.Context, string, string) (workspace.Remote, error) {
	return workspace.Remote{}, workspace.ErrNoRevision
}

// HasSource implements workspace.Repository.
func (Repository) HasSource(string) bool { return false }

// Failer is what testing.T and rapid.T share.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// FilesOf returns the texts of a tree.
func FilesOf(t Failer, tree *filetree.Tree) Files {
	t.Helper()
	all := Files{}
	for _, name := range tree.Paths() {
		data, err := tree.ReadFile(name)
		if err != nil {
			t.Fatalf("%v", err)
		}
		all[name] = string(data)
	}
	return all
}

// Testdata lays folders of the project's testdata over each other.
func Testdata(t *testing.T, folders ...string) Files {
	t.Helper()
	all := Files{}
	_, thisFile, _, _ := runtime.Caller(0)
	for _, folder := range folders {
		tree, err := filetree.Of(os.DirFS(filepath.Join(filepath.Dir(thisFile), "../../../testdata", folder)))
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(all, FilesOf(t, tree))
	}
	return all
}

// Run migrates from the agents.
func Run(t Failer, repo Files, options migration.Options) *migration.Result {
	t.Helper()
	result, err := migration.Run(t.Context(), Repository(repo), agent.Discover, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

// Migrated is Run for a migration that must succeed.
func Migrated(t Failer, repo Files, options migration.Options) *migration.Result {
	t.Helper()
	result := Run(t, repo, options)
	if result.Failed() || result.Tree == nil {
		t.Fatalf("the migration failed:\n%s", Describe(result.Findings))
	}
	return result
}

// ProveAgainst repeats the proof of a migrated tree.
func ProveAgainst(t *testing.T, migrated, old Files, options migration.Options) (proof.Verdict, finding.List) {
	t.Helper()
	survey, err := migration.NewSurvey(t.Context(), Repository(migrated), agent.Discover)
	if err != nil {
		t.Fatal(err)
	}
	verdict, findings, err := survey.ProveAgainst(t.Context(), Repository(old).Base(), options)
	if err != nil {
		t.Fatal(err)
	}
	return verdict, findings
}

// Describe writes a line for each finding.
func Describe(findings finding.List) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "%s %s %s: %s fix: %s\n", f.Severity, f.Code, f.Position, f.Message, f.Fix)
	}
	return out.String()
}

// The configs of two agents.
const (
	ProdConfig = ".gitlab/agents/prod/config.yaml"
	DevConfig  = ".gitlab/agents/dev/config.yaml"
)

// ChosenFolders are the usual ones, given by flags.
func ChosenFolders() migration.Options {
	return migration.Options{Layout: layout.Options{}.WithDefaults()}
}

// Every app starts with prune: false. These parts of its Kustomization tell whether finalize turns that on.
const (
	Prunes            = "agent2flux/prune-at-finalize: \"true\""
	NeverPrunes       = "agent2flux/adopted-from: agentk\nspec:"
	NeverPrunesOfArgo = "agent2flux/adopted-from: argocd-controller\nspec:"
)

// Allow returns the options of --allow.
func Allow(codes ...finding.Code) migration.Options { return migration.Options{Allow: codes} }

// FluxVersion returns what --flux-version gives.
func FluxVersion(t *testing.T, text string) *fluxapi.Version {
	t.Helper()
	version, err := fluxapi.ParseVersion(text)
	if err != nil {
		t.Fatal(err)
	}
	return &version
}

// With adds files, each as its path and its text.
func With(repo Files, more ...string) Files {
	for i := 0; i < len(more); i += 2 {
		repo[more[i]] = more[i+1]
	}
	return repo
}

// Offered returns the flags of the commands that end a blocked run.
func Offered(t *testing.T, repo Files, discover origin.Discover) string {
	t.Helper()
	result, err := migration.Run(t.Context(), Repository(repo), discover, migration.Options{})
	if err != nil || !result.Failed() {
		t.Fatalf("the run is not blocked: %v", err)
	}
	var flags []string
	for _, way := range result.WaysOn(t.Context()) {
		flags = append(flags, way.Flags()...)
	}
	return strings.Join(flags, " ")
}
