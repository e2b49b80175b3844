package runbook

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAShellReadsEachWordBack(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"", "plain", "a b", "it's", "$(id)", "`id`", "a\nb\n", "\x1b[31m", "Closes #1", strings.Repeat("--long ", 20)} {
		command := Command{"printf", "%s|", "--first", word}
		for _, script := range []string{command.OneLine(), strings.Join(command.ShellLines(30), "\n  ")} {
			out, err := exec.CommandContext(t.Context(), "sh", "-c", script).Output()
			if err != nil || string(out) != "--first|"+word+"|" {
				t.Errorf("%s printed %q: %v", script, out, err)
			}
		}
	}
}
