package report

import (
	"fmt"
	"html"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

var (
	htmlCode      = regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	htmlTag       = regexp.MustCompile(`<[^>]*>`)
	htmlShell     = regexp.MustCompile(`(?s)<code class="language-shell">(.*?)</code>`)
	mermaidSource = regexp.MustCompile("(?s)```mermaid\n(.*?)```")
	mermaidLine   = regexp.MustCompile(`^  n\d+(\["([A-Za-z0-9./-]|#\d+;)+"\])?( --> n\d+(\["([A-Za-z0-9./-]|#\d+;)+"\])?)?\n$`)
	closingPhrase = regexp.MustCompile(`(?i)(closes|fixes|resolves):? +(issue +)?[\w/]*[#-]\d`)
	slashLine     = regexp.MustCompile(`(?m)^/`)
)

func renderMarkdown(t *testing.T, markdown string) string {
	t.Helper()
	var out strings.Builder
	must(t, goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &out))
	return out.String()
}

func TestOddNamesStayInsideCode(t *testing.T) {
	structure := func(page string) string {
		return strings.Join(htmlTag.FindAllString(htmlCode.ReplaceAllString(page, ""), -1), "")
	}
	want := structure(renderMarkdown(t, descriptionOf(t, oddReport("ordinary"))))
	for _, name := range oddNames() {
		description := descriptionOf(t, oddReport(name))
		page := renderMarkdown(t, description)
		if structure(page) != want {
			t.Errorf("%q changes the page's structure:\n%s", name, description)
		}
		if prose := htmlCode.ReplaceAllString(page, ""); strings.Contains(prose, "MARK") || strings.ContainsAny(prose, "@#`") {
			t.Errorf("%q leaves its code span:\n%s", name, prose)
		}
		if closingPhrase.MatchString(description) || slashLine.MatchString(description) {
			t.Errorf("%q is an instruction to GitLab:\n%s", name, description)
		}
		_, graph, _ := strings.Cut(mermaidSource.FindStringSubmatch(description)[1], "\n")
		for line := range strings.Lines(graph) {
			if !mermaidLine.MatchString(line) {
				t.Errorf("%q breaks the graph: %s", name, line)
			}
		}
	}
}

func TestOddNamesAreInertInACommit(t *testing.T) {
	for _, name := range oddNames() {
		body := CommitBody(oddReport(name))
		if strings.ContainsAny(body, "@#!") || closingPhrase.MatchString(body) || slashLine.MatchString(body) {
			t.Errorf("%q gives:\n%s", name, body)
		}
	}
}

func TestCommandsSurviveAShell(t *testing.T) {
	for _, name := range append(oddNames(), "") {
		long := "--path=" + strings.Repeat("x", pipeWidth)
		r := &outcome.Proposal{Runbook: runbook.Runbook{BeforeMerge: []runbook.Step{{Text: runbook.Say("This."), Commands: []runbook.Command{
			{"printf", "<%s>", name}, {"printf", "<%s>", long, "--name=" + name},
		}}}}}
		_, fromText, _ := strings.Cut(textOf(t, r, TextOptions{Runbook: true}), "This.\n")
		fromPage := html.UnescapeString(htmlShell.FindStringSubmatch(renderMarkdown(t, descriptionOf(t, r)))[1])
		for _, script := range []string{fromText, fromPage} {
			shell := exec.CommandContext(t.Context(), "sh", "-c", script)
			shell.Dir = t.TempDir()
			got, err := shell.CombinedOutput()
			if want := "<" + name + "><" + long + "><--name=" + name + ">"; err != nil || string(got) != want {
				t.Errorf("%s\nprints %q (%v), want %q", script, got, err, want)
			}
		}
	}
}

func TestHugeReportKeepsItsRunbook(t *testing.T) {
	r := exampleReport()
	_, runbook, _ := strings.Cut(descriptionOf(t, r), "## Runbook")
	r.Environments = []outcome.Environment{crowdedEnvironment("prod", 2000), crowdedEnvironment("dev", 250)}
	for i := range 1200 {
		r.Findings.Add(finding.Finding{Code: finding.Code(fmt.Sprint("long-", i)), Severity: finding.Info, Message: strings.Repeat("word ", 500)})
	}
	description := descriptionOf(t, r)
	if len(description) > 1<<20 || !strings.HasSuffix(description, runbook) {
		t.Errorf("%d bytes, ending in:\n%s", len(description), description[len(description)-len(runbook):])
	}
	for _, note := range []string{"The table leaves out 1750 apps.", "the graph leaves out", "… and 951 more.", "(shortened)"} {
		if !strings.Contains(description, note) {
			t.Errorf("no note %q", note)
		}
	}
	graphs := mermaidSource.FindAllStringSubmatch(description, -1)
	if len(graphs) != 2 || len(graphs[0][1])+len(graphs[1][1]) > maxGraphSize {
		t.Errorf("the page's graphs are too many characters, or one is missing: %q", graphs)
	}
}

func TestRunbookIsNeverCut(t *testing.T) {
	r := &outcome.Proposal{Runbook: runbook.Runbook{BeforeMerge: []runbook.Step{{Text: runbook.Say(strings.Repeat("x", 1<<20))}}}}
	if _, err := Description(r); err == nil {
		t.Error("a runbook past the limit was accepted")
	}
}
