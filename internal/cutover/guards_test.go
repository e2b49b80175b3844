package cutover_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

type (
	files   = map[string]string
	options = deliver.Options
)

const migrationBranch = "agent2flux/migrate"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func agentConfig(folders ...string) string {
	lines := []string{"gitops:\n  manifest_projects:\n    - id: iac/kubernetes\n      default_namespace: shop\n      paths:\n"}
	for _, folder := range folders {
		lines = append(lines, "        - glob: /manifests/"+folder+"/**/*.{yaml,json}\n")
	}
	return strings.Join(lines, "")
}

// configMap writes a manifest in the format that the file's name asks for. The namespace may be empty.
func configMap(file, namespace, name, version string) string {
	metadata := map[string]any{"name": name, "labels": map[string]string{"app.kubernetes.io/part-of": "shop"}}
	if namespace != "" {
		metadata["namespace"] = namespace
	}
	data := map[string]string{"host": "db.example.com", "image": version + "-image", "log": "info", "port": "http"}
	object := map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
	text, _ := yaml.Marshal(object) // Maps of strings always encode.
	if path.Ext(file) == ".json" {
		text, _ = json.MarshalIndent(object, "", "  ")
	}
	return string(text)
}

// open has a token only if the options name a GitLab. Without one it pushes nothing.
func open(t *testing.T, dir string, o options) *deliver.Target {
	t.Helper()
	o.Project, o.Author, o.NoPush = "iac/kubernetes", "Tess Tester <tess@example.com>", o.GitLabURL == "" && !o.DryRun
	o.Getenv = func(name string) string {
		if name == "GITLAB_TOKEN" && o.GitLabURL != "" {
			return gitlabtest.Token
		}
		return ""
	}
	target, err := deliver.Open(t.Context(), dir, o)
	must(t, err)
	return target
}

// migratedCheckout commits files on main as the tag start, and their migration on a branch.
func migratedCheckout(t *testing.T, repo files) string {
	t.Helper()
	dir := t.TempDir()
	gitlabtest.Git(t, dir, "init", "--quiet", "--template=", "--initial-branch=main")
	gitlabtest.Git(t, dir, "tag", "start", gitlabtest.Commit(t, dir, "Start", repo))
	target := open(t, dir, options{})
	defer target.Close()
	result, err := migration.Run(t.Context(), target, agent.Discover, migration.Options{})
	must(t, err)
	if result.Failed() {
		t.Fatalf("the migration failed: %v", result.Findings)
	}
	proposal := deliver.Proposal{On: target.Base(), Branch: migrationBranch, Title: "Migrate", Changes: result.Changes}
	_, err = target.Deliver(t.Context(), proposal)
	must(t, err)
	return dir
}

func everything(string) bool { return true }

// spentGuards gives the findings as text.
func spentGuards(t *testing.T, dir string, o options, isDone func(string) bool) (spent []string, kept string) {
	t.Helper()
	target := open(t, dir, o)
	defer target.Close()
	spent, findings, err := cutover.SpentGuards(t.Context(), target, isDone)
	must(t, err)
	for _, f := range findings {
		kept += fmt.Sprintf("%s: %s\n", f.File, f.Message)
	}
	return spent, kept
}

const (
	prodGuard, stagingGuard = "manifests/prod/MIGRATED.yaml", "manifests/staging/MIGRATED.yaml"
	prodWeb, stagingWeb     = "manifests/prod/web/web.yaml", "manifests/staging/web/web.yaml"
)

func web(version string) string { return configMap(".yaml", "shop", "web", version) }

// squashedCheckout has two environments with one like file, and the migration's branch is left over.
func squashedCheckout(t *testing.T) string {
	dir := migratedCheckout(t, files{
		".gitlab/agents/prod/config.yaml": agentConfig("prod"), prodWeb: web("v1"),
		".gitlab/agents/staging/config.yaml": agentConfig("staging"), stagingWeb: web("v1"),
	})
	gitlabtest.Git(t, dir, "merge", "--squash", migrationBranch)
	gitlabtest.Commit(t, dir, "Squash", nil)
	return dir
}

func expect(t *testing.T, spent []string, kept string, wantSpent []string, wantKept string) {
	t.Helper()
	if !slices.Equal(spent, wantSpent) || !strings.Contains(kept, wantKept) || wantKept == "" && kept != "" {
		t.Errorf("got %q and\n%s\nwant %q and\n%s", spent, kept, wantSpent, wantKept)
	}
}

func TestAGuardWaitsForItsClusters(t *testing.T) {
	dir := squashedCheckout(t)
	isDone := func(cluster string) bool { return cluster == "clusters/prod" }
	spent, kept := spentGuards(t, dir, options{}, isDone)
	expect(t, spent, kept, []string{prodGuard, prodWeb}, "")

	must(t, os.RemoveAll(filepath.Join(dir, ".git")))
	spent, kept = spentGuards(t, dir, options{DryRun: true}, isDone)
	expect(t, spent, kept, []string{prodGuard, prodWeb}, "")
}

func TestAGuardWaitsForBranches(t *testing.T) {
	all := []string{prodGuard, prodWeb, stagingGuard, stagingWeb}
	for name, c := range map[string]struct {
		// Each step is a Git command, or a path to edit and commit. They start on the branch old, at the tag start.
		steps       []string
		stays, kept string
	}{
		"an edit":    {[]string{stagingWeb}, stagingWeb, stagingWeb + ": This guard stays, since the unmerged branch old changes"},
		"a deletion": {[]string{"git rm " + prodWeb, "git commit -m Delete"}, prodWeb, "branch old changes " + prodWeb},
		"a new manifest": {
			[]string{"manifests/prod/db/new.yaml"}, prodGuard, prodGuard + ": This guard stays, since the unmerged branch old changes manifests/prod/db/new.yaml.",
		},
		"a remote branch": {
			[]string{prodWeb, "git update-ref refs/remotes/origin/theirs HEAD", "git reset --hard start"}, prodWeb, "branch origin/theirs",
		},
		"other files":        {steps: []string{"manifests/prod/notes.md", "ci/job.yaml"}},
		"a newer branch":     {steps: []string{"git reset --hard main", "apps/prod/web/web.yaml"}},
		"main was merged in": {steps: []string{"README.md", "git merge main"}},
		"a merged branch":    {steps: []string{prodWeb, "git checkout main", "git merge --strategy=ours old"}},
		"an unrelated one":   {steps: []string{"git checkout --orphan pages", prodWeb}},
		"a squashed branch": {steps: []string{
			prodWeb, "git checkout -B new start", "git merge --squash old", "git commit -m Bump",
			"git checkout main -- .", "git commit -m Migrate", "git branch --force main new",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := squashedCheckout(t)
			gitlabtest.Git(t, dir, "checkout", "-b", "old", "start")
			for _, step := range c.steps {
				if command, isGit := strings.CutPrefix(step, "git "); isGit {
					gitlabtest.Git(t, dir, strings.Fields(command)...)
				} else {
					gitlabtest.Commit(t, dir, "Edit", files{step: web("v2")})
				}
			}
			gitlabtest.Git(t, dir, "checkout", "main")
			spent, kept := spentGuards(t, dir, options{}, everything)
			expect(t, spent, kept, slices.DeleteFunc(slices.Clone(all), func(guard string) bool { return guard == c.stays }), c.kept)
		})
	}
}

func TestGuardsStayWhereTheCloneMayLackABranch(t *testing.T) {
	dir := squashedCheckout(t)
	server := gitlabtest.New(t, gitlabtest.Options{})
	project := server.AddProject("iac/kubernetes", gitlabtest.Files(files{"README.md": ""}))
	gitlabtest.Git(t, dir, "push", "--force", project.Dir, "main")
	connected := options{}
	connected.GitLabURL = server.URL

	shallow, whole := project.Clone("--depth=1"), project.Clone()
	spent, kept := spentGuards(t, shallow, options{}, everything)
	expect(t, spent, kept, nil, "this clone may lack a branch")
	spent, kept = spentGuards(t, shallow, connected, everything)
	expect(t, spent, kept, []string{prodGuard, prodWeb, stagingGuard, stagingWeb}, "")

	gitlabtest.Git(t, dir, "checkout", "-b", "late", "start")
	gitlabtest.Commit(t, dir, "Edit", files{prodWeb: web("v2")})
	gitlabtest.Git(t, dir, "push", project.Dir, "late")
	for _, clone := range []string{whole, project.Clone("--depth=1", "--no-single-branch")} {
		spent, kept = spentGuards(t, clone, connected, everything)
		expect(t, spent, kept, nil, "cannot show whether the branch origin/late edits an old path")
	}
}
