package deliver_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

func answers(request string, status int, body string) func(*fixture) {
	return func(f *fixture) {
		f.server.Inject(gitlabtest.Fault{Request: request, Status: status, Body: body, Header: http.Header{"Retry-After": {"0"}}})
	}
}

func withToken(token string) func(*fixture) {
	return func(f *fixture) { f.env["GITLAB_TOKEN"] = token }
}

func TestOpenFindsWhatWouldStopTheMergeRequest(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*fixture)
		says    []string
	}{
		"no token":        {withToken(""), []string{"GITLAB_TOKEN is not set", "--no-push"}},
		"401":             {withToken("expired-token"), []string{": 401 Unauthorized;", "expired", "scope api"}},
		"read-only token": {withToken(gitlabtest.ReadToken), []string{"read_api", "scope api"}},
		"reporter":        {withToken(gitlabtest.ReporterToken), []string{"not allowed to push", "Developer"}},
		"403":             {answers("GET projects", 403, `{"error":"insufficient_scope"}`), []string{"403", "insufficient_scope", "scope api"}},
		"404":             {func(f *fixture) { f.opts.Project = "no/such" }, []string{"no/such", "404", "--project"}},
		"lasting 429":     {answers("GET projects", 429, "Retry later"), []string{"429", "wait"}},
		"429 for an hour": {func(f *fixture) {
			f.server.Inject(gitlabtest.Fault{Request: "GET projects", Status: 429, Header: http.Header{"Retry-After": {"3600"}}})
		}, []string{"429", "wait"}},
		"lasting 503":       {answers("api", 503, ""), []string{"503", "again later"}},
		"503 from Git":      {answers("info/refs", 503, ""), []string{"503", "again later"}},
		"an echoed token":   {answers("GET projects", 400, `{"message":"bad `+gitlabtest.Token+`"}`), []string{"bad [masked]"}},
		"archived":          {func(f *fixture) { f.project.Configure(gitlabtest.Settings{Archived: true}) }, []string{"unarchive"}},
		"no merge requests": {func(f *fixture) { f.project.Configure(gitlabtest.Settings{MergeRequestsOff: true}) }, []string{"turn them on"}},
		"unknown reviewer":  {func(f *fixture) { f.opts.Reviewers = []string{"nobody"} }, []string{`"nobody"`, "--reviewer"}},
		"no identity":       {func(f *fixture) { delete(f.env, "GIT_AUTHOR_EMAIL") }, []string{"--author", "user.email"}},
		"no origin":         {func(f *fixture) { f.git("remote", "remove", "origin") }, []string{"--project", "--gitlab-url"}},
		"behind":            {func(f *fixture) { f.project.Commit("main", "Newer", nil) }, []string{"not the tip of main", "--base origin/main"}},
		"ahead":             {func(f *fixture) { gitlabtest.Commit(f.T, f.checkout, "Unpushed", nil) }, []string{"not the tip of main"}},
		"unknown target":    {func(f *fixture) { f.git("switch", "--create", "local") }, []string{"no branch local", "--target-branch"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			test.arrange(f)
			f.fails(test.says...)
			if _, err := deliver.Open(t.Context(), f.repo, f.opts); err == nil {
				t.Error("Open let it pass")
			}
		})
	}
}

func TestPassingTroubleIsRiddenOut(t *testing.T) {
	for name, fault := range map[string]gitlabtest.Fault{
		"429":                     {Request: "GET projects", Times: 2, Status: 429, Header: http.Header{"Retry-After": {"0"}}},
		"500":                     {Request: "POST merge_requests", Times: 1, Status: 500},
		"409 after a lost answer": {Request: "POST merge_requests", Times: 1, Status: 502, After: true},
		"no word on scopes":       {Request: "personal_access_tokens", Status: 404},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			f.server.Inject(fault)
			outcome := "created"
			if fault.After {
				outcome = "updated"
			}
			f.merges(outcome)
		})
	}
}

func TestAConflictWithNoMergeRequestShowsGitLabsWords(t *testing.T) {
	f := setUp(t)
	answers("POST merge_requests", 409, `{"message":["Another open merge request already exists"]}`)(f)
	_, err := f.run()
	says(t, err, "409", "Another open merge request", "run the command again")
}

func TestARefusedPushShowsTheServersWords(t *testing.T) {
	f := setUp(t)
	lift := f.project.RefusePushes("Commit message does not follow the pattern 'OPS-1'")
	f.fails("does not follow the pattern 'OPS-1'", "pre-receive hook declined", "--message")
	lift()
	f.merges("created")
}

func TestAMovedProject(t *testing.T) {
	f := setUp(t)
	f.project.Move("new/home")
	equal(t, "project", f.open().Project(), workspace.Project{
		Path: "new/home", ID: f.project.ID, GitLabURL: f.server.URL, DefaultBranch: "main", FormerPath: "platform/manifests",
	})
	f.merges("created")
}

func TestGitLabUnderAURLPath(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{URLPath: "/tools/gitlab"})
	equal(t, "project", f.open().Project(), workspace.Project{Path: projectPath, ID: f.project.ID, GitLabURL: f.server.URL, DefaultBranch: "main"})
	f.merges("created")
	f.opts.GitLabURL = f.server.URL + "/"
	f.merges("unchanged")
	f.opts.GitLabURL, f.repo = "", f.project.URL()
	f.merges("unchanged")
}

func TestAPrivateCA(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{TLS: true})
	f.fails("certificate", "--ca-file")
	f.opts.CAFile = filepath.Join(f.checkout, "config.yaml")
	f.fails("holds no certificate")
	f.opts.CAFile = f.server.CAFile
	f.merges("created")
}

func TestAProxyFromTheEnvironment(t *testing.T) {
	f := setUp(t)
	// The server answers for any host, so it is its own proxy, and the name is never looked up.
	f.env["http_proxy"] = f.server.URL
	f.git("remote", "set-url", "origin", "http://gitlab.invalid/"+projectPath+".git")
	f.merges("created")
}

// stranger is some server other than the user's GitLab. It fails the test if it gets credentials.
func stranger(t *testing.T) (url string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.Header.Get("PRIVATE-TOKEN")+r.Header.Get("Authorization") != "" {
			t.Errorf("credentials were sent to %s", r.URL)
		}
		w.WriteHeader(http.StatusUnauthorized)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func TestTheTokenFollowsNoRedirectToAnotherServer(t *testing.T) {
	for _, request := range []string{"GET projects", "info/refs"} {
		t.Run(request, func(t *testing.T) {
			f := setUp(t)
			elsewhere, requests := stranger(t)
			f.server.Inject(gitlabtest.Fault{Request: request, Status: http.StatusFound, Header: http.Header{"Location": {elsewhere + "/a.git/info/refs"}}})
			f.fails("redirected", "--gitlab-url")
			equal(t, "requests elsewhere", requests.Load(), 0)
		})
	}
}

func TestTheTokenGoesOnlyToGitLab(t *testing.T) {
	f := setUp(t)
	elsewhere, _ := stranger(t)
	f.git("remote", "set-url", "origin", elsewhere+"/a/b.git")
	f.fails("found no GitLab", "--gitlab-url")

	f.repo, f.opts.DryRun = elsewhere+"/a/b.git", true
	f.fails("cannot clone")
	f.opts.GitLabURL = f.server.URL
	f.fails("cannot clone")
}

func TestCredentialsInAURLWorkAndNeverShow(t *testing.T) {
	f := setUp(t)
	delete(f.env, "GITLAB_TOKEN")
	f.opts.DryRun = true
	f.repo = strings.Replace(f.project.URL(), "://", "://deploy:"+gitlabtest.Token+"@", 1)
	equal(t, "project", f.open().Project(), workspace.Project{Path: projectPath, GitLabURL: f.server.URL, DefaultBranch: "main"})
	answers("info/refs", 403, "no entry for "+gitlabtest.Token)(f)
	f.fails("cannot clone "+f.project.URL(), "[masked]")
	f.repo = "https://deploy:" + gitlabtest.Token + "@bad host/a.git"
	f.fails("not a Git URL")
}

func TestInterruptingAPushLeavesNoLocalBranch(t *testing.T) {
	f := setUp(t)
	w := f.open()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	f.server.Inject(gitlabtest.Fault{Request: "POST receive-pack", Do: interrupt, Status: http.StatusBadGateway})
	if _, err := w.Deliver(ctx, f.propose(w.Base())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	equal(t, "local branch", f.git("branch", "--list", branch), "")
}
