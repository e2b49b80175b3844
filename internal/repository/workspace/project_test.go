package workspace

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
)

func TestTheProjectIsFoundWithoutTheNetwork(t *testing.T) {
	t.Parallel()
	const web, ssh = "https://git.example.com", "git@ssh.example.com:iac/k8s.git"
	ci := map[string]string{"CI_SERVER_URL": web, "CI_PROJECT_PATH": "iac/k8s", "CI_PROJECT_ID": "7"}
	for name, test := range map[string]struct {
		origin    string
		options   Options
		env       map[string]string
		want      Project
		isGuessed bool
	}{
		"from origin":     {origin: web + "/iac/k8s.git", want: Project{Path: "iac/k8s", GitLabURL: web}, isGuessed: true},
		"from an SSH one": {origin: ssh, want: Project{Path: "iac/k8s", GitLabURL: "https://ssh.example.com"}, isGuessed: true},
		"GITLAB_HOST":     {origin: ssh, env: map[string]string{"GITLAB_HOST": "git.example.com"}, want: Project{Path: "iac/k8s", GitLabURL: web}},
		"under a URL path": {
			origin: web + "/gitlab/iac/k8s.git", options: Options{GitLabURL: web + "/gitlab/api/v4/"}, want: Project{Path: "iac/k8s", GitLabURL: web + "/gitlab"},
		},
		"a job's own project": {origin: "https://runner.example.com/iac/k8s.git", env: ci, want: Project{Path: "iac/k8s", ID: 7, GitLabURL: web}},
		"another in a job":    {origin: web + "/team/shop.git", env: ci, want: Project{Path: "team/shop", GitLabURL: web}},
	} {
		origin, err := git.ParseAddress(test.origin)
		if err != nil {
			t.Fatal(err)
		}
		test.options.Getenv = func(name string) string { return test.env[name] }
		w := &Workspace{opts: test.options, origin: origin}
		w.identify()
		if isGuessed := w.guessedRoots != nil; w.project != test.want || isGuessed != test.isGuessed {
			t.Errorf("%s: got %+v, guessed: %t", name, w.project, isGuessed)
		}
	}
}
