package main

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const projectRoot = "../.."

func readme(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(projectRoot, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheReadmesPreviewGivesTheOutputThatItShows(t *testing.T) {
	t.Parallel()
	parts := regexp.MustCompile("(?s)```sh\n(go run [^#]*)#.*?```text\n(.*?)```").FindStringSubmatch(readme(t))
	if parts == nil {
		t.Fatal("the README has no go run command with its output")
	}
	cmd := exec.CommandContext(t.Context(), "go", strings.Fields(parts[1])[1:]...)
	cmd.Dir = projectRoot
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	requireContains(t, string(output), strings.Split(parts[2], "  ...\n")...)
}

func pagesIn(t *testing.T, pattern string) map[string]string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(projectRoot), pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no pages match %s: %v", pattern, err)
	}
	pages := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(projectRoot, name))
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

func TestTheManualIsShortAndEveryPageIsListed(t *testing.T) {
	t.Parallel()
	count, reference := len(strings.Fields(readme(t))), pagesIn(t, "docs/reference/*.md")
	for name, text := range pagesIn(t, "docs/*.md") {
		count += len(strings.Fields(text))
		if !strings.Contains(readme(t), "("+name+") |") {
			t.Errorf("the README's table lacks %s", name)
		}
	}
	if count > 10_000 {
		t.Errorf("the manual has %d words; move some to docs/reference", count)
	}
	const index = "docs/reference/README.md"
	for name := range reference {
		if name != index && !strings.Contains(reference[index], "("+path.Base(name)+") |") {
			t.Errorf("%s lacks %s", index, name)
		}
	}
}

func TestEveryLinkResolves(t *testing.T) {
	t.Parallel()
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/reference/*.md"} {
		maps.Copy(pages, pagesIn(t, pattern))
	}
	link, heading, punctuation := regexp.MustCompile(`\]\(([^):]+)\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for name, text := range pages {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target, anchor, _ := strings.Cut(match[1], "#")
			target = path.Join(path.Dir(name), cmp.Or(target, path.Base(name)))
			hasAnchor := slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(found []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == anchor
			})
			if _, err := os.Stat(filepath.Join(projectRoot, target)); err != nil || anchor != "" && !hasAnchor {
				t.Errorf("%s links to %s, which is not there", name, match[1])
			}
		}
	}
}
