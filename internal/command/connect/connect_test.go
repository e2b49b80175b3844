package connect_test

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
	"gitlab.com/agent2flux/agent2flux/internal/command/connect"
	"gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

const (
	system   = "clusters/prod/flux-system/"
	status   = "clusters/prod/gitlab-commit-status.yaml"
	listing  = "clusters/prod/kustomization.yaml"
	config   = ".gitlab/agents/prod/config.yaml"
	pipeline = ".gitlab-ci.yml"
)

type onGitLab struct {
	workspace.Repository
	url string
}

func (r onGitLab) Project() workspace.Project {
	return workspace.Project{Path: "iac/fleet", GitLabURL: cmp.Or(r.url, "https://gitlab.example.com"), DefaultBranch: "main"}
}

func fluxOf(version string) string {
	return "# Flux Version: v" + version + "\n" + migrationtest.Namespace("flux-system")
}

func bootstrapped(more Files) Files {
	files := Files{
		system + "gotk-sync.yaml": "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: flux-system, namespace: flux-system}\n" +
			"spec: {interval: 1m, url: 'https://gitlab.example.com/iac/fleet.git', ref: {branch: main}}\n" + Flux("flux-system", "clusters/prod"),
		system + "gotk-components.yaml": fluxOf("2.9.0"), "clusters/prod/web.yaml": Flux("web", "web"), "web/a.yaml": ConfigMap("a", ""),
	}
	maps.Copy(files, more)
	return files
}

// said joins all that a run has to say.
func said(p *outcome.Proposal, err error) string {
	if err != nil {
		return err.Error()
	}
	texts := []string{p.Caution}
	for _, f := range p.Findings {
		texts = append(texts, fmt.Sprintln(f.Code, f.Message))
	}
	for _, step := range p.Next {
		texts = append(texts, step.Text.Format)
	}
	return strings.Join(texts, "")
}

func TestConnect(t *testing.T) {
	review, dashboard := connect.Options{Image: "example.com/a2f:1"}, connect.Options{Dashboard: true}
	const job = "build:\n  stage: build\n  script: make\n"
	for name, test := range map[string]struct {
		files   Files
		options connect.Options
		url     string
		// has maps each changed file to a part of its text. says is a part of the error, caution or findings.
		has  Files
		says string
	}{
		"statuses are named after the environment": {has: Files{status: `commitStatusExpr: "'prod/' + event.involvedObject.name"`}},
		"Flux 2.9 has only the beta":               {has: Files{status: "fluxcd.io/v1beta3\nkind: Alert"}},
		"Flux 2.10 has v1":                         {files: Files{system + "gotk-components.yaml": fluxOf("2.10.0")}, has: Files{status: "fluxcd.io/v1\nkind: Alert"}},
		"Flux 2.5 cannot name them": {
			files: Files{system + "gotk-components.yaml": fluxOf("2.5.1")}, has: Files{status: "iac/fleet\n  secretRef"}, says: "cannot name a status",
		},
		"Flux 2.0":        {files: Files{system + "gotk-components.yaml": fluxOf("2.0.1")}, says: "takes Flux 2.3"},
		"an unknown Flux": {files: Files{system + "gotk-components.yaml": ConfigMap("b", "")}, says: "pass --flux-version"},
		"no notification-controller": {
			files: Files{system + "crd.yaml": migrationtest.CRD("kustomize.toolkit.fluxcd.io", "Kustomization", "Namespaced")}, says: "no notification-controller",
		},
		"a URL path":   {url: "https://example.com/gitlab", says: "under a URL path"},
		"a private CA": {options: connect.Options{CAFile: "ca.pem"}, has: Files{status: "certSecretRef"}},
		"a root with a list": {
			files: Files{listing: "resources:\n  - flux-system\n  - web.yaml\n", system + "kustomization.yaml": "resources: [gotk-components.yaml, gotk-sync.yaml]\n"},
			has:   Files{status: "kind: Provider", listing: "  - web.yaml\n  - gitlab-commit-status.yaml\n"},
		},
		"a root that would change the new objects": {
			files: Files{listing: "resources: [flux-system/gotk-sync.yaml]\npatches: [{target: {kind: Alert}, patch: '[{\"op\": \"add\", \"path\": \"/spec/suspend\", \"value\": true}]'}]\n"},
			says:  "would not apply Alert flux-system/gitlab-commit-status as it is written",
		},
		"a file that Flux ignores": {files: Files{".sourceignore": "gitlab-*\n"}, says: "proof-failed"},
		"a Provider of one's own": {
			files: Files{"clusters/prod/own.yaml": "apiVersion: notification.toolkit.fluxcd.io/v1beta3\nkind: Provider\nmetadata: {name: own, namespace: flux-system}\n" +
				"spec: {type: gitlab, address: 'https://gitlab.example.com/iac/fleet'}\n"},
		},

		"the first pipeline": {options: review, has: Files{status: "", pipeline: "== \"merge_request_event\""}},
		"branch pipelines stay the only ones": {
			options: review, files: Files{pipeline: "stages: [.pre, build]\n" + job},
			has: Files{status: "", pipeline: job + "\n# Shows"},
		},
		"a stage that exists": {options: review, files: Files{pipeline: "stages: [.pre, build]\n" + job}, has: Files{status: "", pipeline: "flux-review:\n  stage: build\n"}},
		"a branch's review":   {options: review, files: Files{pipeline: "a: {script: b}"}, has: Files{status: "", pipeline: "check --against=origin/main"}},
		"merge request pipelines": {
			options: review, files: Files{pipeline: "workflow:\r\n  rules: [{if: $CI_MERGE_REQUEST_IID}]\r\na: {script: b}\r\n"},
			has: Files{status: "", pipeline: "DIFF_BASE_SHA\"\r\n"},
		},
		"stages that may be elsewhere": {
			options: review, files: Files{pipeline: "include: {project: iac/templates, file: all.yml}\n"}, has: Files{status: "", pipeline: ".pre"},
		},
		"another job of that name": {options: review, files: Files{pipeline: "flux-review: {script: b}\n"}, has: Files{status: ""}, says: "stays as it is"},
		"a pipeline in flow style": {options: review, files: Files{pipeline: "{a: {script: b}}\n"}, says: "cannot be added at the end"},

		"no dashboard by default": {files: Files{config: "ci_access: {}\n"}, has: Files{status: ""}},
		"the dashboard": {
			options: dashboard, files: Files{config: "# ours\r\nci_access: {}"}, says: "lends the agent's rights",
			has: Files{status: "", config: "# ours\r\nci_access: {}\r\n\r\nuser_access:\r\n  access_as:\r\n    agent: {}\r\n  projects:\r\n    - id: iac/fleet\r\n"},
		},
		"a config that the migration emptied": {options: dashboard, files: Files{config: ""}, says: "lends", has: Files{status: "", config: "user_access"}},
		"users who act as themselves": {
			options: dashboard, files: Files{config: "user_access:\n  access_as: {user: {}}\n  projects:\n  - id: a/b # theirs\n"},
			says: "into the cluster of the agent prod", has: Files{status: "", config: "{user: {}}\n  projects:\n  - id: a/b # theirs\n  - id: iac/fleet\n"},
		},
		"a group that has access": {
			options: dashboard, files: Files{config: "user_access: {access_as: {agent: {}}, groups: [{id: IAC}]}\n"}, has: Files{status: ""}, says: "The access is merged",
		},
		"two agents": {
			options: dashboard, files: Files{".gitlab/agents/a/config.yaml": "", ".gitlab/agents/b/config.yaml": ""}, says: "name it with --agent",
		},
		"a path for an agent": {options: connect.Options{Dashboard: true, Agent: "../x"}, says: "not the name of an agent"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := bootstrapped(test.files)
			p, err := connect.Run(t.Context(), onGitLab{RepositoryOf(t, files), test.url}, test.options)
			if text := said(p, err); !strings.Contains(text, test.says) || test.says == "" && text != "" {
				t.Fatalf("it says %q, want %q", text, test.says)
			}
			if err != nil {
				return
			}
			for _, change := range p.Changes {
				files[change.Path] = string(change.New)
				if part, isWanted := test.has[change.Path]; !isWanted || !strings.Contains(files[change.Path], part) {
					t.Errorf("%s should not change, or lacks %q:\n%s", change.Path, part, change.New)
				}
			}
			again, err := connect.Run(t.Context(), onGitLab{RepositoryOf(t, files), test.url}, test.options)
			if len(p.Changes) != len(test.has) || err != nil || len(again.Changes) > 0 {
				t.Errorf("%d changes, and a second run gives %v", len(p.Changes), said(again, err))
			}
		})
	}
}
