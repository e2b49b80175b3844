package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestAsAPluginOfFluxItPrintsThatName(t *testing.T) {
	t.Parallel()
	program, err := exec.LookPath("agent2flux")
	if err != nil {
		t.Fatal(err)
	}
	bare := regexp.MustCompile(`(?m)(?:^|[^x] |[^ \w])agent2flux (?:migrate|status|check|finalize|capture|refactor|scan|completion|\[command\]).*`)
	for _, args := range [][]string{
		{"--help"}, {"completion", "bash", "--help"}, {"migrate", "--help"}, {"refactor", "overlays", "--help"}, {"migrate", "--no-such-flag"},
		{"migrate", "--out", t.TempDir(), filepath.Join(testdata, "example")},
	} {
		cmd := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(program), "flux-agent2flux"), args...)
		cmd.Env = gitlabtest.GitEnv()
		output, _ := cmd.CombinedOutput() // One of them is a mistake.
		requireContains(t, string(output), "flux agent2flux ")
		if found := bare.FindAllString(string(output), -1); found != nil {
			t.Errorf("%q prints commands without flux: %q", args, found)
		}
	}
}
