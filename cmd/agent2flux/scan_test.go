package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestScanFindsEveryLegacyAgentInALargeGroup(t *testing.T) {
	t.Parallel()
	server, example := exampleProject(t, gitlabtest.Options{})
	example.Configure(gitlabtest.Settings{SharedWith: "platform"})
	checkout := example.Clone()
	legacy := map[string]string{".gitlab/agents/prod/config.yaml": "gitops: {manifest_projects: [{id: iac/kubernetes}]}\n"}
	var want []string
	for i := range 249 {
		path := fmt.Sprintf("platform/%sapp%d", []string{"", "team/", "team/deep/"}[i%3], i)
		files := map[string]string{"README.md": ""}
		if i%8 == 0 {
			files, want = legacy, append(want, path)
		} else if i%5 == 0 {
			files[".gitlab/agents/ci/config.yaml"] = "ci_access: {}\n"
		}
		server.AddAPIProject(path, files)
	}
	slices.Sort(want)
	forbidden := server.AddAPIProject("platform/secret", legacy)
	forbidden.Configure(gitlabtest.Settings{RepositoryRefusal: http.StatusForbidden})
	for _, request := range []string{"groups page=2", "blobs"} {
		server.Inject(gitlabtest.Fault{Request: request, Times: 1, Status: 429, Header: http.Header{"Retry-After": {"0"}}})
	}

	output, code := runIn(t, checkout, gitlabtest.ReadToken, "scan", "platform", "--gitlab-url", server.URL, "-o", "json")
	var result outcome.Scan
	if err := json.Unmarshal([]byte(output), &result); err != nil || code != 1 || strings.Contains(output, "null") {
		t.Fatalf("exit code %d, %v:\n%s", code, err, output)
	}
	requireContains(t, output, `"version": 1`, `"charts": []`)
	var got []string
	for _, agent := range result.Agents {
		got = append(got, agent.Project)
	}
	if result.Projects != 250 || !slices.Equal(got, want) || len(result.Unknown) != 1 || result.Unknown[0].Project != "platform/secret" {
		t.Errorf("in %d projects, found %v and %+v, want %v", result.Projects, got, result.Unknown, want)
	}

	forbidden.Configure(gitlabtest.Settings{})
	for group, test := range map[string]struct {
		code int
		text string
	}{
		"platform": {0, "Found 33 agents with a gitops section in 250 projects"},
		"iac":      {0, "iac/kubernetes  agent01"},
		"missing":  {2, "check the group's path"},
	} {
		output, code := runIn(t, checkout, gitlabtest.ReadToken, "scan", group, "--gitlab-url", server.URL)
		if code != test.code {
			t.Errorf("scan %s: exit code %d:\n%s", group, code, output)
		}
		requireContains(t, output, test.text)
	}
}
