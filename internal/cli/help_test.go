package cli_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/cli"
	"gitlab.com/agent2flux/agent2flux/internal/command/explain"
)

func noVariables(string) string { return "" }

func requireNarrow(t *testing.T, text string) {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) > 80 {
			t.Errorf("this line passes 80 columns: %s", line)
		}
	}
}

func TestEveryHelpIsWholeAndFitsEightyColumns(t *testing.T) {
	t.Parallel()
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		path := strings.Fields(cmd.CommandPath())[1:]
		help := runCLI(t.Context(), noVariables, append(path, "--help")).stdout
		requireNarrow(t, help)
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(help, " --"+flag.Name+" ") {
				t.Errorf("the help of %s lacks --%s", path, flag.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			if !strings.Contains(help, "\n  "+sub.Name()+" ") {
				t.Errorf("the help of %s lacks %s", path, sub.Name())
			}
			visit(sub)
		}
	}
	visit(cli.NewRoot(cli.System{}))
	if _, flags, _ := strings.Cut(runCLI(t.Context(), noVariables, []string{"help", "migrate"}).stdout, "Everyday flags:\n"); !strings.HasPrefix(strings.TrimSpace(flags), "--dry-run") {
		t.Errorf("the flags of migrate start with:\n%.200s", flags)
	}
}

func TestEveryCodeIsExplainedWithAnExample(t *testing.T) {
	t.Parallel()
	for _, code := range explain.Codes() {
		result := runCLI(t.Context(), noVariables, []string{"explain", code})
		if result.code != 0 || !strings.Contains(result.stdout, "\nExample\n  ") || !strings.Contains(result.stdout, "\nFix\n  ") {
			t.Errorf("%s: %s", code, result)
		}
	}
	requireNarrow(t, runCLI(t.Context(), noVariables, []string{"explain"}).stdout)
}

func TestAWrongTopicOrCodeNamesTheNearest(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"help migrat": `"migrate"`, "migrat": `"migrate"`, "help refactor overlay": `"overlays"`, "refactor overlay": `"overlays"`,
		"explain two-owner": `"two-owners"`, "help two-owners": "agent2flux explain two-owners", "help nothing-like-it": "--help",
	} {
		if result := runCLI(t.Context(), noVariables, strings.Fields(command)); result.code != 2 || !strings.Contains(result.stderr, want) {
			t.Errorf("%s: %s", command, result)
		}
	}
}
