package scan_test

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/command/scan"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const (
	config = ".gitlab/agents/prod/config.yaml"
	legacy = "gitops:\n  manifest_projects:\n  - paths: [{glob: '/prod/*.yaml'}]\n"
)

func optionsFor(env map[string]string) scan.Options {
	return scan.Options{Getenv: func(name string) string { return env[name] }, Progress: func(int, int) {}}
}

func scanOf(t *testing.T, server *gitlabtest.Server) *outcome.Scan {
	t.Helper()
	options := optionsFor(map[string]string{"GITLAB_TOKEN": gitlabtest.ReadToken, "CI_SERVER_URL": server.URL})
	options.CAFile = server.CAFile
	var done, total int
	options.Progress = func(_, of int) { done, total = done+1, of }
	result, err := scan.Run(t.Context(), "top/group", options)
	if err != nil {
		t.Fatal(err)
	}
	if done != result.Projects || total != result.Projects {
		t.Errorf("progress ended at %d of %d, for %d projects", done, total, result.Projects)
	}
	return result
}

func TestOnlyWhatWasReadIsClean(t *testing.T) {
	t.Parallel()
	inject := func(request string, status int, body string) gitlabtest.Fault {
		return gitlabtest.Fault{Request: request, Status: status, Body: body}
	}
	oneAgent, manyAgents := map[string]string{config: legacy}, map[string]string{}
	for i := range 60 {
		manyAgents[fmt.Sprintf(".gitlab/agents/a%d/config.yaml", i)] = legacy
	}
	for name, test := range map[string]struct {
		files   map[string]string
		refusal int
		fault   gitlabtest.Fault
		agents  int
		// unknown is part of the reason, or empty where all is read.
		unknown string
	}{
		"no agents":           {files: map[string]string{"README.md": ""}},
		"an empty repository": {},
		"an empty config":     {files: map[string]string{config: ""}},
		"only CI access":      {files: map[string]string{config: "ci_access: {projects: [{id: a/b}]}\n"}},
		"an empty section":    {files: map[string]string{config: "gitops: {}\n"}, agents: 1},
		"two pages of files":  {files: manyAgents, agents: 60},
		"broken YAML":         {files: map[string]string{config: "gitops: [\n"}, unknown: "not valid YAML"},
		"an unknown key":      {files: map[string]string{config: legacy + "    prun: true\n"}, agents: 1, unknown: "prun"},
		"a misspelt section":  {files: map[string]string{config: "gitop: {}\n"}, unknown: "gitop"},
		"a lost setting":      {files: map[string]string{config: legacy + "    prune_propagation_policy: orphan\n"}, agents: 1},
		"config.yml":          {files: map[string]string{".gitlab/agents/prod/config.yml": legacy}, unknown: "config.yml"},
		"forbidden":           {files: oneAgent, refusal: 403, unknown: "read_api"},
		"hidden by 404":       {files: oneAgent, refusal: 404, unknown: "Reporter"},
		"hidden by []":        {files: oneAgent, fault: inject("repository/tree", 200, "[]"), unknown: "Reporter"},
		"a lost second page":  {files: manyAgents, fault: inject("repository/tree ?page=2&", 404, ""), unknown: "Not Found"},
		"a lost file":         {files: oneAgent, fault: inject("blobs", 404, ""), unknown: "cannot read the file"},
		"an echoed token":     {files: oneAgent, fault: inject("blobs", 400, `{"message": "bad `+gitlabtest.ReadToken+`"}`), unknown: "bad ***"},
	} {
		for _, old := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", old GitLab ", old), func(t *testing.T) {
				t.Parallel()
				server := gitlabtest.New(t, gitlabtest.Options{MissingTreeIsEmpty: old, LinkPagingOnly: old})
				server.AddAPIProject("top/group/app", test.files).Configure(gitlabtest.Settings{RepositoryRefusal: test.refusal})
				server.Inject(test.fault)
				result := scanOf(t, server)
				if len(result.Agents) != test.agents || len(result.Unknown) != min(len(test.unknown), 1) {
					t.Fatalf("got %+v", result)
				}
				if test.unknown != "" && !strings.Contains(result.Unknown[0].Reason, test.unknown) {
					t.Errorf("%q is missing from %q", test.unknown, result.Unknown[0].Reason)
				}
			})
		}
	}
}

func TestReadsNamesEachProjectOnce(t *testing.T) {
	t.Parallel()
	server := gitlabtest.New(t, gitlabtest.Options{TLS: true, URLPath: "/gitlab"})
	manifests := server.AddAPIProject("top/group/manifests", nil)
	server.AddAPIProject("top/group/app", map[string]string{config: fmt.Sprintf(`gitops:
  manifest_projects: [{}, {id: %d}, {id: Top/Group/Manifests}, {id: 9999}]
  charts:
  - release_name: web
    source: {project: {id: other/charts, path: web}}
    values: [{file: {project_id: other/values, file: prod.yaml}}]
`, manifests.ID)})
	want := []string{"9999", "other/charts", "other/values", "top/group/app", "top/group/manifests"}
	if result := scanOf(t, server); len(result.Agents) != 1 || !slices.Equal(result.Agents[0].Reads, want) {
		t.Errorf("got %+v, want one agent that reads %v", result, want)
	}
}

func TestALastingRateLimitEndsTheRequests(t *testing.T) {
	t.Parallel()
	const projects = 50
	server := gitlabtest.New(t, gitlabtest.Options{})
	for i := range projects {
		server.AddAPIProject(fmt.Sprint("top/group/app", i), map[string]string{config: legacy})
	}
	server.Inject(gitlabtest.Fault{Request: "repository", Status: 429, Header: http.Header{"Retry-After": {"3600"}}})
	result := scanOf(t, server)
	if requests := len(server.Requests("repository")); len(result.Unknown) != projects || requests > 4 {
		t.Errorf("%d unknown after %d requests", len(result.Unknown), requests)
	}
	for _, unknown := range result.Unknown {
		if !strings.Contains(unknown.Reason, "limiting requests") {
			t.Fatalf("the reason is %q", unknown.Reason)
		}
	}
}

func TestFailuresNameTheFix(t *testing.T) {
	t.Parallel()
	server := gitlabtest.New(t, gitlabtest.Options{})
	for _, test := range []struct{ group, address, token, fix string }{
		{"top", "", gitlabtest.ReadToken, "name it with --gitlab-url"},
		{"top", strings.TrimPrefix(server.URL, "http://"), gitlabtest.ReadToken, "must be GitLab's web address"},
		{"top", server.URL, "", "set GITLAB_TOKEN"},
		{"top", server.URL, "an-expired-token", "scope read_api"},
		{"top", server.URL, gitlabtest.JobToken, "CI_JOB_TOKEN will not do"},
		{"top", server.URL, "glcbt-1", "a CI job's token"},
		{"missing", server.URL, gitlabtest.ReadToken, "check the group's path"},
		{server.URL + "/top", server.URL, gitlabtest.ReadToken, "GROUP must be a path"},
	} {
		options := optionsFor(map[string]string{"GITLAB_TOKEN": test.token})
		options.GitLabURL = test.address
		if _, err := scan.Run(t.Context(), test.group, options); err == nil || !strings.Contains(err.Error(), test.fix) {
			t.Errorf("got %v, want %q", err, test.fix)
		}
	}
}

func TestAnOddListIsNoAllClear(t *testing.T) {
	t.Parallel()
	for _, request := range []string{"groups", "repository/tree"} {
		for _, body := range []string{"null", "{}", "[null]", "[{}]"} {
			server := gitlabtest.New(t, gitlabtest.Options{})
			server.AddAPIProject("top/app", map[string]string{config: legacy})
			server.Inject(gitlabtest.Fault{Request: request, Status: http.StatusOK, Body: body})
			options := optionsFor(map[string]string{"GITLAB_TOKEN": gitlabtest.OAuthToken, "GITLAB_HOST": server.URL})
			result, err := scan.Run(t.Context(), "top", options)
			if len(server.Requests(request)) == 0 || err == nil && len(result.Unknown) != 1 {
				t.Errorf("%s for %s: got %+v, %v", body, request, result, err)
			}
		}
	}
}

func TestProjectsThatJobsDeployAreListed(t *testing.T) {
	t.Parallel()
	server := gitlabtest.New(t, gitlabtest.Options{})
	server.AddAPIProject("top/group/docs", map[string]string{".gitlab-ci.yml": "test: {script: [kubectl version]}\n"})
	server.AddAPIProject("top/group/shop", map[string]string{
		".gitlab-ci.yml": "include: ci/deploy.yml\n", "ci/deploy.yml": "ship: {script: [./hack/ship.sh]}\n",
		"hack/ship.sh": "kubectl config use-context top/infra:prod\nkubectl apply -f k8s\n",
	})
	want := []outcome.DeployJobs{{Project: "top/group/shop", Jobs: []string{"ship"}, Contexts: []string{"top/infra:prod"}}}
	if result := scanOf(t, server); !reflect.DeepEqual(result.Pipelines, want) || len(result.Unknown) > 0 {
		t.Errorf("got %+v", result)
	}
	server.Inject(gitlabtest.Fault{Request: "repository/files", Status: 403})
	if result := scanOf(t, server); len(result.Unknown) == 0 || result.Unknown[0].File != ".gitlab-ci.yml" {
		t.Errorf("got %+v", result)
	}
}
