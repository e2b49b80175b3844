package gitlab_test

import (
	"net/http"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestADraftMarkIsLiftedOnlyByWhoeverSetIt(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		first, second gitlab.Readiness
		isDraft       bool
	}{
		"ours is lifted":       {gitlab.DraftByDefault, gitlab.ReadyByDefault, false},
		"the user's stays":     {gitlab.Draft, gitlab.ReadyByDefault, true},
		"the user lifts it":    {gitlab.Draft, gitlab.Ready, false},
		"a later run sets one": {gitlab.ReadyByDefault, gitlab.DraftByDefault, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := gitlabtest.New(t, gitlabtest.Options{})
			hosted := server.AddProject("iac/kubernetes", gitlabtest.Files(map[string]string{"a": "a"}))
			hosted.Git("branch", "flux")
			client := signIn(t, server)
			for _, readiness := range []gitlab.Readiness{test.first, test.second} {
				want := gitlab.MergeRequest{Source: "flux", Target: "main", Title: "Migrate", Description: "Text", Readiness: readiness}
				if _, err := client.EnsureMergeRequest(t.Context(), gitlab.Project{ID: hosted.ID}, want); err != nil {
					t.Fatal(err)
				}
			}
			if open := hosted.MergeRequests(); len(open) != 1 || strings.HasPrefix(open[0].Title, gitlab.DraftPrefix) != test.isDraft {
				t.Errorf("the merge requests are %+v", open)
			}
		})
	}
}

func signIn(t *testing.T, server *gitlabtest.Server) *gitlab.Client {
	t.Helper()
	getenv := func(name string) string { return map[string]string{"GITLAB_TOKEN": gitlabtest.Token}[name] }
	client, err := gitlab.SignIn(t.Context(), server.URL, "api", getenv, &http.Client{})
	if err != nil {
		t.Fatal(err)
	}
	return client
}
