package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const migrationBranch = "agent2flux/migrate"

// runIn runs the binary in a checkout, and fails the test if that changes the checkout or shows the token.
func runIn(t *testing.T, checkout, token string, args ...string) (output string, exitCode int) {
	t.Helper()
	state := func() string {
		return gitlabtest.Git(t, checkout, "status", "--porcelain=v2", "--branch", "--ignored") + gitlabtest.Git(t, checkout, "ls-files", "--stage")
	}
	before := state()
	cmd := exec.CommandContext(t.Context(), "agent2flux", args...)
	cmd.Dir, cmd.Env = checkout, append(gitlabtest.GitEnv(), "HOME="+t.TempDir(), "GITLAB_TOKEN="+token)
	raw, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	if after := state(); after != before {
		t.Errorf("the checkout changed from\n%s\nto\n%s", before, after)
	}
	if token != "" && strings.Contains(string(raw), token) {
		t.Errorf("the output shows the token:\n%s", raw)
	}
	return string(raw), cmd.ProcessState.ExitCode()
}

func requireContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func exampleProject(t *testing.T, options gitlabtest.Options) (*gitlabtest.Server, *gitlabtest.Project) {
	t.Helper()
	server := gitlabtest.New(t, options)
	return server, server.AddProject("iac/kubernetes", os.DirFS(filepath.Join(testdata, "example")))
}

func TestOneCommandOpensOneMergeRequest(t *testing.T) {
	t.Parallel()
	server, project := exampleProject(t, gitlabtest.Options{Users: []string{"reviewer"}})
	checkout := project.Clone()
	for _, outcome := range []string{"created", "unchanged"} {
		output, code := runIn(t, checkout, gitlabtest.Token, "migrate", "--draft", "--label", "flux", "--reviewer", "reviewer")
		if code != 0 {
			t.Fatalf("exit code %d:\n%s", code, output)
		}
		requireContains(t, output, "Merge request "+outcome)
	}
	project.Git("fsck", "--strict")
	requests := project.MergeRequests()
	if len(requests) != 1 || requests[0].SourceBranch != migrationBranch || requests[0].TargetBranch != "main" {
		t.Fatalf("merge requests: %+v", requests)
	}
	requireContains(t, requests[0].Title, "Draft: Move from")
	requireContains(t, strings.Join(append(requests[0].Labels, requests[0].Reviewers...), " "), "flux reviewer")
	description := regexp.MustCompile(`\\\n +`).ReplaceAllString(requests[0].Description, "")
	requireContains(t, description, "same 56 objects", "| `www` |", "```mermaid", "duplicate-object", "git revert",
		"flux bootstrap gitlab --hostname="+server.URL+" --owner=iac --repository=kubernetes --branch=main --path=clusters/prod --deploy-token-auth")
	requireContains(t, project.Git("ls-tree", "-r", "--name-only", migrationBranch), "clusters/development/awx.yaml")
}

func TestWhatWouldStopTheBootstrapIsSaidBeforeTheMerge(t *testing.T) {
	t.Parallel()
	for obstacle, settings := range map[string]gitlabtest.Settings{
		"":                             {AuthorEmailRegex: `@example\.com$`},
		"is no Maintainer":             {Developer: true},
		"may not push to main":         {Protected: true},
		"refuses unsigned commits":     {SignedCommitsOnly: true},
		"refuses the author's address": {AuthorEmailRegex: `@corp\.example$`},
	} {
		server, project := exampleProject(t, gitlabtest.Options{TLS: true})
		checkout := project.Clone()
		project.Configure(settings)
		output, code := runIn(t, checkout, gitlabtest.Token, "migrate", "--ca-file", server.CAFile, "-o", "json")
		if code != 0 || strings.Contains(output, "bootstrap-refused") != (obstacle != "") {
			t.Errorf("with %+v, exit code %d:\n%s", settings, code, output)
		}
		requireContains(t, output, obstacle, `"--ca-file=`+server.CAFile)
	}
}

func TestGitLabTroubleEndsInSuccessOrAFix(t *testing.T) {
	t.Parallel()
	type setup func(*gitlabtest.Server, *gitlabtest.Project)
	inject := func(fault gitlabtest.Fault) setup {
		return func(server *gitlabtest.Server, _ *gitlabtest.Project) { server.Inject(fault) }
	}
	noWait := http.Header{"Retry-After": {"0"}}
	for name, test := range map[string]struct {
		options gitlabtest.Options
		token   string
		setup   setup
		args    []string
		// fix is empty where the run succeeds.
		fix string
	}{
		"401":           {token: "an-expired-token", fix: "GITLAB_TOKEN"},
		"403":           {token: gitlabtest.ReporterToken, fix: "Developer"},
		"404":           {args: []string{"--project", "iac/missing"}, fix: "--project"},
		"409":           {setup: inject(gitlabtest.Fault{Request: "POST merge_requests", Times: 1, After: true, Status: 409})},
		"429":           {setup: inject(gitlabtest.Fault{Request: "POST merge_requests", Times: 1, Status: 429, Header: noWait})},
		"a passing 502": {setup: inject(gitlabtest.Fault{Request: "GET api/v4/projects", Times: 1, Status: 502, Header: noWait})},
		"a lasting 503": {setup: inject(gitlabtest.Fault{Request: "POST merge_requests", Status: 503, Header: noWait}), fix: "again"},
		"a refused push": {
			setup: func(_ *gitlabtest.Server, p *gitlabtest.Project) { p.RefusePushes("Commit message must name a ticket") },
			fix:   "Commit message must name a ticket",
		},
		"a moved project": {setup: func(_ *gitlabtest.Server, p *gitlabtest.Project) { p.Move("platform/kubernetes") }},
		"a URL path":      {options: gitlabtest.Options{URLPath: "/gitlab"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, project := exampleProject(t, test.options)
			checkout := project.Clone()
			if test.setup != nil {
				test.setup(server, project)
			}
			if test.token == "" {
				test.token = gitlabtest.Token
			}
			output, code := runIn(t, checkout, test.token, append([]string{"migrate"}, test.args...)...)
			wantCode, wantRequests := 0, 1
			if test.fix != "" {
				wantCode, wantRequests = 2, 0
			}
			if code != wantCode || len(project.MergeRequests()) != wantRequests {
				t.Fatalf("exit code %d and %d merge requests, want %d and %d:\n%s", code, len(project.MergeRequests()), wantCode, wantRequests, output)
			}
			requireContains(t, output, test.fix)
		})
	}
}

func TestARunThatDiedAfterThePushResumes(t *testing.T) {
	t.Parallel()
	server, project := exampleProject(t, gitlabtest.Options{})
	checkout := project.Clone()
	lift := server.Inject(gitlabtest.Fault{Request: "POST merge_requests", Status: 403})
	if output, code := runIn(t, checkout, gitlabtest.Token, "migrate"); code != 2 {
		t.Fatalf("exit code %d:\n%s", code, output)
	}
	pushed := project.Git("rev-parse", migrationBranch)
	lift()
	output, code := runIn(t, checkout, gitlabtest.Token, "migrate")
	if code != 0 || len(project.MergeRequests()) != 1 || project.Git("rev-parse", migrationBranch) != pushed {
		t.Fatalf("exit code %d, merge requests %+v:\n%s", code, project.MergeRequests(), output)
	}
}

func TestAReviewersCommitOnTheServerIsCarriedOver(t *testing.T) {
	t.Parallel()
	_, project := exampleProject(t, gitlabtest.Options{})
	checkout := project.Clone("--single-branch")
	runIn(t, checkout, gitlabtest.Token, "migrate")
	project.Commit(migrationBranch, "Explain the layout", map[string]string{"LAYOUT.md": "Flux reads clusters/.\n"})
	project.Commit("main", "Move on", map[string]string{"later.txt": "later\n"})
	gitlabtest.Git(t, checkout, "pull", "--quiet", project.Dir, "main")
	for _, outcome := range []string{"updated", "unchanged"} {
		output, _ := runIn(t, checkout, gitlabtest.Token, "migrate")
		requireContains(t, output, "Merge request "+outcome)
	}
	requireContains(t, project.Git("ls-tree", "--name-only", migrationBranch), "LAYOUT.md", "later.txt", "clusters")
	requireContains(t, project.MergeRequests()[0].Description, "carries 1 commit over", "Explain the layout")
	project.Git("fsck", "--strict")
	gitlabtest.Git(t, checkout, "fsck", "--strict")
}
