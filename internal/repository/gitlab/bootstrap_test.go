package gitlab_test

import (
	"reflect"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestPushRulesChooseTheBootstrapsAuthor(t *testing.T) {
	t.Parallel()
	const fromGit = "me@corp.example"
	user := gitlab.Bootstrap{AuthorName: "Bot", AuthorEmail: gitlabtest.UserEmail}
	signing := user
	signing.SignsOff = true
	for settings, want := range map[gitlabtest.Settings]gitlab.Bootstrap{
		{}:                                    {AuthorEmail: fromGit},
		{AuthorEmailRegex: `@corp\.example$`}: {AuthorEmail: fromGit},
		{AuthorEmailRegex: `@example\.com$`}:  user,
		{OwnCommitsOnly: true}:                user,
		{OwnNameOnly: true}:                   user,
		{SignOffNeeded: true}:                 signing,
	} {
		server := gitlabtest.New(t, gitlabtest.Options{})
		hosted := server.AddAPIProject("iac/kubernetes", nil)
		hosted.Configure(settings)
		got := signIn(t, server).Bootstrap(t.Context(), gitlab.Project{ID: hosted.ID}, "main", fromGit)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("with %+v: got %+v", settings, got)
		}
	}
}
