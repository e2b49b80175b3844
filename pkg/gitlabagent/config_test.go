package gitlabagent_test

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

const (
	configPath = ".gitlab/agents/prod/config.yaml"
	projects   = "gitops:\n  manifest_projects:\n"
	// entry ends on line 3, and chart on line 4.
	entry = projects + "  - id: iac/k8s\n"
	chart = "gitops:\n  charts:\n  - release_name: shop\n    source: {project: {}}\n"
)

func parse(config string) gitlabagent.Agent {
	return gitlabagent.ParseConfig(configPath, []byte(config))
}

func line(number int) finding.Position { return finding.Position{File: configPath, Line: number} }

// requireOne compares the only finding, written as "code:line message fix: fix", with want, in which … stands for any text.
func requireOne(t *testing.T, findings finding.List, want string) {
	t.Helper()
	if len(findings) != 1 {
		t.Fatalf("findings are %+v, want only %s", findings, want)
	}
	got := fmt.Sprintf("%s:%d %s fix: %s", findings[0].Code, findings[0].Line, findings[0].Message, findings[0].Fix)
	if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$").MatchString(got) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhichInventoryPoliciesAdopt(t *testing.T) {
	for policy, want := range map[string]bool{"must_match": false, "adopt_if_no_inventory": true, "adopt_all": true} {
		if got := parse(projects + "  - inventory_policy: " + policy + "\n").Entries[0].Adopts; got != want {
			t.Errorf("%s: got %t, want %t", policy, got, want)
		}
	}
}

func TestEntryDefaults(t *testing.T) {
	want := gitlabagent.Agent{Name: "prod", ConfigPath: configPath, Entries: []gitlabagent.Entry{{
		Position: line(3), DefaultNamespace: "default", Prune: true,
		Globs: []gitlabagent.Glob{{Pattern: "**/*.{yaml,yml,json}", Position: line(3)}},
	}}}
	for _, item := range []string{
		"{}", "paths:", "paths: []", "{id: '', ref: null, default_namespace: '', prune: null, reconcile_timeout: null}",
		"{dry_run_strategy: none, prune_propagation_policy: background}",
	} {
		if got := parse(projects + "  - " + item + "\n"); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", item, got, want)
		}
	}
}

func TestEntrySettings(t *testing.T) {
	config := entry + "    ref: {tag: v1}\n    default_namespace: shop\n    prune: no\n    reconcile_timeout: 90.5s\n" +
		"    paths:\n    - glob: '/é/*.yaml'\n    - glob: b.json\nci_access: {whatever: 1}\nnewer_key: 1\n"
	want := gitlabagent.Agent{Name: "prod", ConfigPath: configPath, Entries: []gitlabagent.Entry{{
		Position: line(3), Location: gitlabagent.Location{Project: "iac/k8s", Ref: gitlabagent.Ref{Tag: "v1"}},
		DefaultNamespace: "shop", ReconcileTimeout: new(90500 * time.Millisecond),
		Globs: []gitlabagent.Glob{{Pattern: "/é/*.yaml", Position: line(9)}, {Pattern: "b.json", Position: line(10)}},
	}}}
	for _, variant := range []string{config, "\uFEFF" + config, strings.ReplaceAll(config, "\n", "\r\n"), strings.TrimSpace(config)} {
		if got := parse(variant); !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %+v\nwant %+v", variant, got, want)
		}
	}
}

func TestConfigsThatDeployNothing(t *testing.T) {
	for _, config := range []string{"", "# nothing\n", "---\n", "gitops:\n", "gitops: {}", projects, "ci_access: {}\n"} {
		if agent := parse(config); agent.Deploys() || len(agent.Findings) > 0 {
			t.Errorf("%q gives %+v", config, agent)
		}
	}
}

func TestProjectIDs(t *testing.T) {
	for written, want := range map[string]string{"IaC/Sub.Group/K8s": "IaC/Sub.Group/K8s", `"1234"`: "1234"} {
		if agent := parse(projects + "  - id: " + written); agent.Entries[0].Project != want || len(agent.Findings) > 0 {
			t.Errorf("%s gives %+v", written, agent)
		}
	}
	for written, want := range map[string]string{
		"iac/k8s/": "iac/k8s", "/iac/k8s": "iac/k8s", "iac/k8s:prod": "iac/k8s", "git@example.com:iac/k8s.git": "iac/k8s",
		"https://oauth2:hunter2@example.com/iac/k8s.git": "iac/k8s",
		"<your-project>": "", "path/to/project": "", "$CI_PROJECT_PATH": "", "k8s": "",
	} {
		agent := parse(projects + "  - id: " + written)
		if got := agent.Entries[0].Project; got != want {
			t.Errorf("%s is taken for %q, want %q", written, got, want)
		}
		requireOne(t, agent.Findings, fmt.Sprintf("project-id-invalid:3 %q is not the path or id…It is taken to mean %s. fix: …",
			strings.Replace(written, "oauth2:hunter2@", "", 1), cmp.Or(want, "this repository")))
	}
}

func TestChart(t *testing.T) {
	got := parse(chart + `  - release_name: blog
    namespace: web
    max_history: "3"
    source:
      project: {id: iac/charts, path: /charts/blog/, ref: {branch: next}}
    values:
    - inline: {replicas: 2}
    - file: {file: values.yaml}
    - file: {file: prod.yaml, project_id: '7', ref: {commit: abc}}
    - url: {url: "https://example.com/v.yaml", poll_period: 60s, max_file_size: 9}
`)
	source := gitlabagent.Location{Project: "iac/charts", Ref: gitlabagent.Ref{Branch: "next"}}
	want := []gitlabagent.Chart{
		{Position: line(3), Path: ".", ReleaseName: "shop", Namespace: "default", MaxHistory: 1},
		{Position: line(5), Location: source, Path: "charts/blog", ReleaseName: "blog", Namespace: "web", MaxHistory: 3, Values: []gitlabagent.Values{
			{Position: line(11), Inline: map[string]any{"replicas": int64(2)}},
			{Position: line(12), Location: source, File: "values.yaml"},
			{Position: line(13), Location: gitlabagent.Location{Project: "7", Ref: gitlabagent.Ref{Commit: "abc"}}, File: "prod.yaml"},
			{Position: line(14), URL: "https://example.com/v.yaml"},
		}},
	}
	if !reflect.DeepEqual(got.Charts, want) || len(got.Findings) > 0 || !got.Deploys() {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func faultyConfigs() []struct{ config, want string } {
	return []struct{ config, want string }{
		{"gitops:\n  manifest_project: []\n",
			"config-unknown-key:2 …Did you mean manifest_projects? The agent rejects such a config whole…fix: rename it to manifest_projects"},
		{"gitops:\n  manifestProjects: []\n", "config-unknown-key:2 …Did you mean manifest_projects?…"},
		{"GitOps: {}\n", "config-unknown-key:1 …Did you mean gitops?…"},
		{"gitops:\nmanifest_projects: []\n", "config-unknown-key:2 …It belongs under gitops.…"},
		{entry + "  paths: []\n", "config-unknown-key:4 …It belongs in an item of gitops.manifest_projects.…"},
		{entry + "  ci_access: {}\n", "config-unknown-key:4 …It belongs at the top level.…"},
		{entry + "    branch: main\n", "config-unknown-key:4 …fix: move it under ref, and mind the indentation"},
		{entry + "    glob: a\n", "config-unknown-key:4 …It belongs in an item of paths.…"},
		{entry + "    namespace: a\n", "config-unknown-key:4 …Did you mean default_namespace?…"},
		{entry + "    sync_policy: auto\n", "config-unknown-key:4 The agent knows no key sync_policy here.…fix: remove it. The keys here are id, ref, …"},
		{entry + "    ref: {brnch: main}\n", "config-unknown-key:4 …Did you mean branch?…"},
		{chart + "    path: charts/shop\n", "config-unknown-key:5 …It belongs under source.project.…"},

		{"- gitops\n", "config-invalid:1 The config must be a mapping.…"},
		{"gitops: true\n", "config-invalid:1 gitops must be a mapping.…"},
		{projects + "    id: iac/k8s\n", `config-invalid:2 manifest_projects must be a list, with "- " before each item.…fix: write it like this: - id: group/project`},
		{projects + "  - iac/k8s\n", "config-invalid:3 An item of manifest_projects must be a mapping.…"},
		{projects + "  -\n", "config-invalid:3 An item of manifest_projects must be filled in.…"},
		{projects + "  - id: [a]\n", "config-invalid:3 id must be a string.…"},
		{entry + "    paths:\n    - a.yaml\n", "config-invalid:5 An item of paths must be a mapping.…fix: write it like this: - glob: '/manifests/**/*.yaml'"},
		{entry + "    paths:\n    - glob:\n", "config-invalid:5 glob must be set.…"},
		{entry + "    ref: main\n", "config-invalid:4 ref must be a mapping.…fix: write it like this: ref: {branch: main}"},
		{entry + "    ref: {}\n", "config-invalid:4 ref must be exactly one of branch, tag and commit.…"},
		{entry + "    ref: {branch: a, tag: b}\n", "config-invalid:4 ref must be exactly one of branch, tag and commit.…"},
		{entry + "    ref:\n      tag: 1.0\n", `config-invalid:5 tag must be a string.…fix: write it like this: tag: "..."`},
		{entry + "    prune: 'false'\n", "config-invalid:4 prune must be true or false, without quotes.…"},
		{entry + "    reconcile_timeout: 5m\n", "config-invalid:4 …fix: write it like this: reconcile_timeout: 300s"},
		{entry + "    reconcile_timeout: 90\n", "config-invalid:4 …fix: write it like this: reconcile_timeout: 90s"},
		{entry + "    dry_run_strategy: all\n", "config-invalid:4 dry_run_strategy must be one of none, client, server.…"},
		{entry + "    default_namespace: My_Shop\n", `config-invalid:4 "My_Shop" cannot be the name of a Namespace…`},
		{"gitops:\n  charts:\n  - source: {project: {}}\n", "config-invalid:3 release_name must be set.…"},
		{"gitops:\n  charts:\n  - release_name: a\n", "config-invalid:3 project must be set.…"},
		{chart + "    max_history: -1\n", "config-invalid:5 max_history must be a whole number.…"},
		{chart + "    values:\n    - {}\n", "config-invalid:6 An item of values must be exactly one of inline, file and url.…"},
		{chart + "    values:\n    - inline: text\n", "config-invalid:6 inline must be a mapping.…"},
		{chart + "    values:\n    - file: {file: ../x}\n", "config-invalid:6 file must be a path inside the project.…"},

		{entry + "    paths:\n    - glob: **/*.yaml\n", `config-invalid:5 The config is not valid YAML: a value that starts with "*" or "&" needs quotes…`},
		{entry + "\tprune: true\n", "config-invalid:4 The config is not valid YAML: …tab…"},
		{"ci_access: {}\n---\n" + entry, `config-invalid:2 The agent stops reading at this "---"…`},
		{"\xff\xfeg\x00", "config-invalid:1 The config cannot be edited: it is saved as UTF-16, and must be UTF-8. fix: save it as UTF-8"},
		{"gitops: &a [*a]\n", "past-limits:1 This config is refused because its aliases expand to more than 8 MiB.…"},

		{entry + "  - id: iac/k8s\n", "duplicate-project:4 This project is also the entry on line 3.…"},
		{projects + "  - id: '7'\n  - id: \"7\"\n", "duplicate-project:4 …"},
		{projects + "  - id: 7\n", "project-id-unquoted:3 An id must be a string, so this number needs quotes.…"},
		{entry + "    resource_exclusions:\n    - kinds: ['*']\n", "resource-filter:4 Only version 13 of the agent knew resource_exclusions…"},
		{entry + "    resource_inclusions: []\n", "resource-filter:4 …resource_inclusions…"},
		{entry + "    dry_run_strategy: server\n", "dry-run-suspended:4 …"},
		{entry + "    prune_timeout: 60s\n", "setting-dropped:4 …prune_timeout has no counterpart.…"},
		{entry + "    prune_propagation_policy: foreground\n", "setting-dropped:4 Flux always prunes in the background…"},
		{entry + "    prune_propagation_policy: orphan\n", "orphan-policy-lost:4 …"},
		{entry + "    inventory_policy: must_match\n", "setting-dropped:4 …inventory_policy has no counterpart.…"},
	}
}

func TestConfigFindings(t *testing.T) {
	for _, c := range faultyConfigs() {
		t.Run(c.want, func(t *testing.T) { requireOne(t, parse(c.config).Findings, c.want) })
	}
}

func TestDryRunStrategies(t *testing.T) {
	for strategy, want := range map[string]bool{"none": false, "client": true, "server": true} {
		if got := parse(entry + "    dry_run_strategy: " + strategy).Entries[0].DryRun; got != want {
			t.Errorf("%s: DryRun is %t", strategy, got)
		}
	}
}
