package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
)

// checkRunbookWasRun needs the commands of the whole suite, so TestMain calls it last.
func checkRunbookWasRun(ran [][]string) error {
	steps, err := os.ReadFile(filepath.Join(lab.Root(), "docs", "cutover.md"))
	details, otherErr := os.ReadFile(filepath.Join(lab.Root(), "docs", "reference", "cutover.md"))
	return errors.Join(err, otherErr, checkCommandsRan(string(steps)+string(details), ran))
}

func checkCommandsRan(page string, ran [][]string) error {
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(blocks) == 0 {
		return errors.New("cutover.md has no commands")
	}
	var failures []error
	for _, block := range blocks {
		for line := range strings.Lines(block[1]) {
			documented, err := shlex.Split(line)
			if !slices.ContainsFunc(ran, func(command []string) bool { return isRunOf(documented, command) }) {
				err = fmt.Errorf("no test runs this command of a cutover.md: %s", strings.TrimSpace(line))
			}
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// isRunOf lets a test fill in placeholders, name the context, and ask for JSON.
func isRunOf(documented, command []string) bool {
	if last := len(command) - 2; last > 0 && slices.Equal(command[last:], []string{"-o", "json"}) {
		command = command[:last]
	}
	command = slices.DeleteFunc(slices.Clone(command), func(word string) bool { return strings.HasPrefix(word, "--context=") })
	return slices.EqualFunc(documented, command, func(written, given string) bool {
		flag, _, _ := strings.Cut(written, "=")
		return written == given || written == mergeCommit || strings.HasSuffix(written, "example.com") && strings.HasPrefix(given, flag+"=")
	})
}

func TestRunbookCheckNamesWhatNoTestRan(t *testing.T) {
	t.Parallel()
	page := "```sh\ngit revert MERGE_COMMIT\nagent2flux status --env=prod\nagent2flux finalize --env=prod\n```\n"
	err := checkCommandsRan(page, [][]string{
		{"git", "revert", "0a1b2c"}, {"agent2flux", "status", "--env=prod", "-o", "json"}, {"agent2flux", "finalize", "--env=prod", "--dry-run"},
	})
	requireEqual(t, "the complaint", fmt.Sprint(err), "no test runs this command of a cutover.md: agent2flux finalize --env=prod")
}
