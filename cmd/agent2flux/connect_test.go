package main

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	connectBranch = "agent2flux/connect-prod"
	userAccess    = "user_access: {access_as: {agent: {}}, projects: [{id: iac/fleet}]}\n"
)

// fluxProject has two apps, and an agent with this config.
func fluxProject(t *testing.T, config string) (*gitlabtest.Server, *gitlabtest.Project) {
	t.Helper()
	server := gitlabtest.New(t, gitlabtest.Options{})
	project := server.AddProject("iac/fleet", gitlabtest.Files(checktest.Files{
		"clusters/prod/apps.yaml": checktest.Flux("web", "web") + checktest.Flux("db", "db"), ".gitlab/agents/kas/config.yaml": config,
		"web/a.yaml": strings.Replace(checktest.ConfigMap("web", ""), "flux-system", "shop", 1), "db/a.yaml": checktest.ConfigMap("db", ""),
	}))
	project.Configure(gitlabtest.Settings{Agent: "kas"})
	return server, project
}

func TestConnectOpensOneMergeRequestAndMakesEnvironmentsAfterIt(t *testing.T) {
	t.Parallel()
	server, project := fluxProject(t, "ci_access: {groups: [{id: iac}]} # ours\n")
	project.AddEnvironment(gitlabtest.Environment{Name: "prod/web", URL: "https://shop.example.com"})
	connect := func(more ...string) string {
		t.Helper()
		args := append([]string{"connect", "--flux-version=2.9", "--image=registry.example.com/a2f:1", "--dashboard"}, more...)
		output, code := runIn(t, project.Clone(), gitlabtest.Token, args...)
		if code != 0 {
			t.Fatalf("exit code %d:\n%s", code, output)
		}
		return output
	}
	writes := func() int {
		return len(server.Requests("POST environments")) + len(server.Requests("PUT environments"))
	}

	requireContains(t, connect(), "► This lends the agent's rights", "Merge request created")
	requireContains(t, connect(), "Merge request unchanged")
	requests := project.MergeRequests()
	if len(requests) != 1 || !strings.HasPrefix(strings.TrimSpace(requests[0].Description), "This lends the agent's rights") || writes() > 0 {
		t.Fatalf("%d writes of environments, and the merge requests %+v", writes(), requests)
	}
	requireContains(t, requests[0].Description, "--from-literal=token=STATUS_TOKEN", "scope api and the Developer role")
	requireContains(t, project.Git("show", connectBranch+":clusters/prod/gitlab-commit-status.yaml"), server.URL+"/101")

	project.Git("update-ref", "refs/heads/main", connectBranch)
	requireContains(t, connect("--dry-run"), "set up prod/web and prod/db")
	requireContains(t, connect("--no-push"), "The access is merged")
	if writes() > 0 {
		t.Fatal("a run that pushes nothing wrote to GitLab")
	}
	requireContains(t, connect(), "Set up 2 environments")
	const resource = "kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/"
	want := []gitlabtest.Environment{
		{Name: "prod/web", URL: "https://shop.example.com", Agent: 1, Namespace: "shop", Resource: resource + "web"},
		{Name: "prod/db", Agent: 1, Namespace: "flux-system", Resource: resource + "db"},
	}
	if got := project.Environments(); !reflect.DeepEqual(got, want) {
		t.Errorf("the environments are %+v", got)
	}
	requireContains(t, connect(), "Nothing to do")
	if writes() != 2 || len(project.MergeRequests()) != 1 {
		t.Errorf("a later run changed something: %d writes", writes())
	}
}

func TestEachRefusalOfAnEnvironmentHasAFix(t *testing.T) {
	t.Parallel()
	refusal := func(request string, status int, message string) gitlabtest.Fault {
		return gitlabtest.Fault{Request: request, Status: status, Body: `{"message": ` + message + `}`}
	}
	registered := gitlabtest.Settings{Agent: "kas"}
	for want, test := range map[string]struct {
		settings gitlabtest.Settings
		fault    gitlabtest.Fault
	}{
		`no agent "kas" is registered in iac/fleet`: {gitlabtest.Settings{Agent: "other"}, gitlabtest.Fault{}},
		"with environments turned on":               {gitlabtest.Settings{Agent: "kas", EnvironmentsOff: true}, gitlabtest.Fault{}},
		"as one before 17.5 does":                   {gitlabtest.Settings{Agent: "kas", Before175: true}, gitlabtest.Fault{}},
		"Developer role or higher":                  {registered, refusal("cluster_agents", http.StatusForbidden, `"403 Forbidden"`)},
		"this one not protected":                    {registered, refusal("POST environments", http.StatusForbidden, `"403 Forbidden"`)},
		"just have been deleted":                    {registered, refusal("POST environments", http.StatusNotFound, `"404 Not found"`)},
		"this environment; check that the agent is still registered": {
			registered, refusal("POST environments", http.StatusBadRequest,
				`"400 Bad request - cluster agent doesn't exist or cannot be associated with this environment"`),
		},
		"has already been taken": {
			registered, gitlabtest.Fault{Request: "POST environments", Status: http.StatusBadGateway, After: true, Times: 1},
		},
		"check --gitlab-url": {registered, gitlabtest.Fault{Request: "GET environments", Status: http.StatusOK, Body: "<html>"}},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			server, project := fluxProject(t, userAccess)
			project.Configure(test.settings)
			if test.fault.Status != 0 {
				server.Inject(test.fault)
			}
			output, code := runIn(t, project.Clone(), gitlabtest.Token, "connect", "--flux-version=2.9", "--dashboard")
			if requireContains(t, output, want); code != 2 || len(project.MergeRequests()) > 0 {
				t.Errorf("exit code %d, and the merge requests %v", code, project.MergeRequests())
			}
		})
	}
}
