package lint_test

import (
	"slices"
	"strings"
	"testing"

	. "gitlab.com/agent2flux/agent2flux/internal/command/check/checktest"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestWhatAnEmptyClusterCouldNotGet(t *testing.T) {
	const root = "clusters/prod/apps.yaml"
	fromVars := "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"
	for want, tree := range map[string]Files{
		"ConfigMap team/a needs Namespace team, which b applies only after a": {
			root: Flux("a", "a") + Flux("b", "b", "dependsOn: [{name: a}]"), "a/a.yaml": strings.Replace(ConfigMap("a", ""), "flux-system", "team", 1),
			"b/b.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: team}\n",
		},
		"which it cannot apply without them": {root: Flux("a", "a", fromVars), "a/a.yaml": ConfigMap("vars", "a: b")},
		"blocker build-failed " + root + ":5: a has the variable my-var": {
			root: Flux("a", "a", fromVars) + ConfigMap("vars", "my-var: b"), "a/a.yaml": ConfigMap("a", ""),
		},
	} {
		result := Checked(t, RepositoryOf(t, tree))
		result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Severity == finding.Info })
		RequireFindings(t, result, []string{want})
	}
}
