package agent_test

import (
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/migration/migrationtest"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
)

func TestAdviceLeadsIntoNoBlocker(t *testing.T) {
	withGlobs := func(globs ...string) Files {
		config := "gitops:\n  manifest_projects:\n    - paths: [{glob: " + strings.Join(globs, "}, {glob: ") + "}]\n"
		return Files{ProdConfig: config, "k8s/web/a.yaml": ConfigMap("a")}
	}
	RunScenarios(t, map[string]Scenario{
		"a spare glob": {Repo: withGlobs("k8s/web/*.yaml", "k8s/web/*.yml"), Findings: []string{"info glob-matches-nothing"}},
		"one that would also select a file twice": {
			Repo:     With(withGlobs("k8s/web/a.yaml", "k8s/web/*.yml"), "k8s/web/b.yaml", ConfigMap("b")),
			Findings: []string{"fix: name k8s/web/b.yaml in a glob that selects nothing else", "manifest-not-selected"},
		},
		"one that would select no manifest": {
			Repo:     With(withGlobs("k8s/web/*.yaml", "k8s/db/*.yml"), "k8s/db/values.yaml", "a: b\n"),
			Findings: []string{"fix: correct the glob, or remove it"},
		},
		"no-break spaces": {
			Repo:     With(withGlobs(), ProdConfig, strings.ReplaceAll(Config("k8s/**"), "  ", "\u00a0\u00a0")),
			Findings: []string{"blocker config-invalid " + ProdConfig + ":2: This line is indented with no-break spaces"},
		},
		"one before a comment": {Repo: With(withGlobs(), ProdConfig, Config("k8s/**")+"#\u00a0note\n"), Outline: "web apps/prod/web: ConfigMap default/a"},
	})
}

func TestOnlyAKeyThatKeepsNothingBackIsAcceptedUnasked(t *testing.T) {
	for config, want := range map[string]string{
		Config("k8s/**") + "  pipelines: true\n": "--allow=config-unknown-key",
		Config("k8s/**") + "  enabled: false\n":  "",
		Config("k8s/**") + "  prune: true\n":     "",
		Config("k8s/**", "exclude: k8s/web"):     "",
	} {
		if got := Offered(t, Files{ProdConfig: config, "k8s/web/a.yaml": ConfigMap("a")}, agent.Discover); got != want {
			t.Errorf("for\n%sgot %q", config, got)
		}
	}
}
