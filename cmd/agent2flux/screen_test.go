package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func TestTheExamplesSummaryFitsAScreen(t *testing.T) {
	t.Parallel()
	_, project := exampleProject(t, gitlabtest.Options{})
	cmd := exec.CommandContext(t.Context(), "agent2flux", "migrate", "--dry-run", "--summary")
	cmd.Dir, cmd.Env = project.Clone(), append(gitlabtest.GitEnv(), "COLUMNS=80")
	output, err := cmd.Output()
	lines := slices.Collect(strings.Lines(string(output)))
	isTooWide := func(line string) bool { return utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 80 }
	if err != nil || len(lines) > 50 || slices.ContainsFunc(lines, isTooWide) {
		t.Errorf("%d lines: %v\n%s", len(lines), err, output)
	}
}

func TestTheExamplesDescriptionIsShortOutsideItsFolds(t *testing.T) {
	t.Parallel()
	_, project := exampleProject(t, gitlabtest.Options{})
	mustRun(t, project.Clone(), gitlabtest.Token, 0, "migrate")
	description := project.MergeRequests()[0].Description
	opening, _, _ := strings.Cut(description, "\n\n## ")
	unfolded := regexp.MustCompile(`(?s)</summary>.*?</details>`).ReplaceAllString(description, "")
	if strings.Count(opening, "\n") >= 10 || len(strings.Fields(unfolded)) > 400 || strings.Contains(unfolded, "clusters/prod") {
		t.Errorf("%d words:\n%s", len(strings.Fields(unfolded)), unfolded)
	}
	requireContains(t, opening, "Moves 56 objects in 10 apps of `development`, `prod`", "This is a draft")
	requireContains(t, description, "```mermaid", "--path=clusters/prod")
}
