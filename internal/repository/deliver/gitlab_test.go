package deliver_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestAnOAuthTokenOpensTheMergeRequest(t *testing.T) {
	f := setUp(t)
	f.env["GITLAB_TOKEN"] = gitlabtest.OAuthToken
	f.merges("created")
}

func TestAJobTokenIsRefused(t *testing.T) {
	f := setUp(t)
	f.env["GITLAB_TOKEN"] = gitlabtest.JobToken
	f.fails("401", "CI_JOB_TOKEN will not do")
	f.env["CI_JOB_TOKEN"] = gitlabtest.JobToken
	f.fails("a CI job's token")
}

func TestTheCommitterRuleIsMet(t *testing.T) {
	f := setUp(t)
	f.project.Configure(gitlabtest.Settings{OwnCommitsOnly: true})
	f.merges("created")
	equal(t, "author and committer", f.project.Git("log", "-1", "--format=%ae %ce", branch), "ada@example.com "+gitlabtest.UserEmail)
	f.merges("unchanged")
}

func TestADroppedReviewerIsNamed(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{Users: []string{"one", "two"}, OneReviewer: true})
	f.opts.Reviewers = []string{"one", "two"}
	for _, outcome := range []string{"created", "unchanged"} {
		w := f.open()
		delivery, err := w.Deliver(t.Context(), f.propose(w.Base()))
		must(t, err)
		equal(t, "outcome", delivery.Outcome, outcome)
		equal(t, "findings", len(w.Findings()), 1)
		equal(t, "message", w.Findings()[0].Message, "GitLab did not make two a reviewer.")
	}
}

func TestTheRunnersCAIsTrusted(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{TLS: true})
	f.fails("--ca-file")
	f.env["CI_SERVER_TLS_CA_FILE"] = f.server.CAFile
	f.merges("created")
}

func TestGitLabHost(t *testing.T) {
	f := setUpWith(t, gitlabtest.Options{URLPath: "/gitlab"})
	f.env["GITLAB_HOST"] = "elsewhere.invalid"
	f.merges("created")
	f.git("remote", "set-url", "origin", "git@ssh.gitlab.invalid:"+projectPath+".git")
	f.env["GITLAB_HOST"] = f.server.URL + "/"
	f.merges("unchanged")

	f.opts.DryRun, f.env["GITLAB_HOST"] = true, "gitlab.invalid"
	equal(t, "without a scheme", f.open().Project().GitLabURL, "https://gitlab.invalid")
	f.git("remote", "set-url", "origin", "https://gitlab.invalid/sub/"+projectPath+".git")
	f.env["GITLAB_HOST"] = "gitlab.invalid/sub"
	equal(t, "under a URL path", f.open().Project().Path, projectPath)
}

func TestAnOddAnswerIsAnError(t *testing.T) {
	for _, request := range []string{"GET /projects/platform", "GET /users?", "GET merge_requests", "POST merge_requests", "PUT merge_requests"} {
		for _, body := range []string{"null", "{}", "[null]", "[{}]", "", "<html>", `{"iid":1,"web_url":"x","reviewers":[null]}`} {
			t.Run(request+" "+body, func(t *testing.T) {
				f := setUpWith(t, gitlabtest.Options{Users: []string{"one"}})
				f.opts.Reviewers = []string{"one"}
				if strings.HasPrefix(request, "PUT") {
					f.project.PutMergeRequest(gitlabtest.MergeRequest{SourceBranch: branch, TargetBranch: "main", Title: "Old"})
				}
				f.server.Inject(gitlabtest.Fault{Request: request, Status: http.StatusOK, Body: body})
				_, err := f.run()
				says(t, err, "cannot ", f.server.URL)
				if body != "" {
					says(t, err, "not what GitLab's API promises")
				}
			})
		}
	}
}

func TestThePrintedCommandsKeepAddedCommits(t *testing.T) {
	f := setUp(t)
	f.merges("created")
	f.project.Commit(branch, "Add mine", map[string]string{"mine.txt": "mine\n"})
	f.project.Commit("main", "Move on", map[string]string{"new.txt": "new\n"})
	f.git("pull", f.project.Dir, "main")
	_, err := f.run()
	says(t, err, "left alone")
	if strings.Contains(err.Error(), "delete") {
		t.Error("it advises deleting")
	}

	advice := regexp.MustCompile(`--branch (\S+), and then: (.*?) \(`).FindStringSubmatch(err.Error())
	f.opts.Branch = advice[1]
	f.succeeds("created")
	f.git("remote", "set-url", "origin", f.project.Dir) // Git itself has no token here.
	for command := range strings.SplitSeq(advice[2], " && ") {
		f.git(strings.Fields(command)[1:]...)
	}
	equal(t, "commits", f.git("log", "--format=%s"), "Add mine\nMigrate to Flux\nMove on\nStart")
}
