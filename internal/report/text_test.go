package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

var colorCode = regexp.MustCompile("\x1b\\[\\d+m")

func TestExampleInEveryFormat(t *testing.T) {
	r := exampleReport()
	matchGolden(t, "example.txt", textOf(t, r, TextOptions{Diff: true, Runbook: true}))
	matchGolden(t, "example.json", jsonOf(t, r))
	matchGolden(t, "example.md", descriptionOf(t, r))
	matchGolden(t, "example-commit.txt", CommitBody(r)+"\n")
}

func TestEmptyReport(t *testing.T) {
	if text := textOf(t, &outcome.Proposal{}, TextOptions{Diff: true, Runbook: true}) + CommitBody(&outcome.Proposal{}); text != "" {
		t.Errorf("got %q", text)
	}
	matchGolden(t, "empty.json", jsonOf(t, &outcome.Proposal{}))
	nested := &outcome.Proposal{Environments: []outcome.Environment{{}, {Apps: []outcome.App{{}}}}, Runbook: runbook.Runbook{RollBack: []runbook.Step{{}}}}
	if text := jsonOf(t, nested); strings.Contains(text, "null") {
		t.Errorf("a list is null:\n%s", text)
	}
}

func TestColorChangesNothingElse(t *testing.T) {
	colored := textOf(t, exampleReport(), TextOptions{Style: Style{Color: true}, Diff: true, Runbook: true})
	plain := textOf(t, exampleReport(), TextOptions{Diff: true, Runbook: true})
	if colored == plain || colorCode.ReplaceAllString(colored, "") != plain {
		t.Errorf("got:\n%s", colored)
	}
}

func TestDiffAndRunbookAreOptional(t *testing.T) {
	if text := textOf(t, exampleReport(), TextOptions{}); strings.Contains(text, "@@") || strings.Contains(text, "bootstrap") {
		t.Errorf("got:\n%s", text)
	}
}

func TestTheDiffHidesAGeneratorsInput(t *testing.T) {
	text := textOf(t, &outcome.Proposal{Changes: []change.Change{
		{Action: change.Add, Path: "a/db.env", New: []byte("A=swordfish\n")},
		{Action: change.Add, Path: "a/kustomization.yaml", New: []byte("secretGenerator: [{name: db, envs: [db.env]}]\n")},
	}}, TextOptions{Diff: true})
	if strings.Contains(text, "swordfish") || !strings.Contains(text, "a/db.env (hidden)") {
		t.Errorf("got:\n%s", text)
	}
}

func TestOutcome(t *testing.T) {
	for want, r := range map[string]outcome.Proposal{
		"✗ 1 blocker stopped the run. Nothing was written.\n":        {Common: outcome.Common{Findings: finding.List{{Severity: finding.Blocker}}}},
		"✗ The failed proof stopped the run. Nothing was written.\n": {Proof: proof.Verdict{Result: proof.Failed}},
		"✔ Nothing to do: no agent has a gitops section.\n":          {NothingToDo: "no agent has a gitops section"},
		"✔ Wrote the result to out\n":                                {Delivery: outcome.Delivery{Folder: "out"}},
		"✔ Branch b unchanged at commit abc\n":                       {Delivery: outcome.Delivery{Branch: "b", Commit: "abc", Outcome: "unchanged"}},
		"✔ Branch b\n✔ Merge request created: https://x.test/1\n":    {Delivery: outcome.Delivery{Branch: "b", MergeRequest: "https://x.test/1", Outcome: "created"}},
	} {
		if got := textOf(t, &r, TextOptions{}); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}

func TestSummaryOfManyAppsIsShort(t *testing.T) {
	text := textOf(t, &outcome.Proposal{Environments: []outcome.Environment{crowdedEnvironment("prod", 250)}}, TextOptions{})
	if strings.Count(text, "\n") > 20 || !strings.Contains(text, "250 apps") || !strings.Contains(text, "and 235 more") {
		t.Errorf("got:\n%s", text)
	}
}

func TestFindingsNeverWrapInsideAWord(t *testing.T) {
	word := strings.Repeat("long/", 30)
	var out strings.Builder
	must(t, WriteFindings(&out, finding.List{{Code: "c", Severity: finding.Info, Message: "see " + word + " now"}}, Style{}))
	if want := "info  c\n  see\n  " + word + "\n  now\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}

func TestTheDiffShowsWhoOwnsASecretsFile(t *testing.T) {
	rules := "[Security]\n/apps/**/secret.yaml @security\n"
	if got := fileDiff(change.Change{Action: change.Add, Path: ".gitlab/CODEOWNERS", New: []byte(rules)}, Style{}); !strings.Contains(got, "secret.yaml @security") {
		t.Errorf("got:\n%s", got)
	}
}

func TestFileDiff(t *testing.T) {
	const secret = "kind: Secret\ndata:\n  a: "
	for name, c := range map[string]struct{ before, after, want string }{
		"CRLF is quiet":       {"a\r\n", "b\r\n", "\n-a\n+b"},
		"a new line end":      {"a\r\n", "a\n", "\n-a\\r\n+a"},
		"binary":              {"a\x00", "b\x00", "f (binary)"},
		"a changed value":     {secret + "old\n", secret + "new\n", "\n data:\n-  a: (hidden)\n+  a: (hidden)"},
		"becoming a Secret":   {"kind: ConfigMap\ndata:\n  a: x\n", secret + "x\n", "\n   a: (hidden)"},
		"ceasing to be one":   {secret + "x\n", "kind: ConfigMap\ndata:\n  a: x\n", "\n   a: (hidden)"},
		"other kinds stay in": {"", "kind: ConfigMap\ndata:\n  a: x\n", "\n+  a: x"},
	} {
		got := fileDiff(change.Change{Action: change.Modify, Path: "f", Old: []byte(c.before), New: []byte(c.after)}, Style{})
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %q, want it to end in %q", name, got, c.want)
		}
	}
}

func TestPlain(t *testing.T) {
	if got, want := words.Plain("é 日\x1b[0m\n\t\u202e\xff\u009b\\"), `é 日\x1b[0m\n\t\u202e\xff\u009b\`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOddNamesCannotSteerATerminal(t *testing.T) {
	for _, name := range oddNames() {
		r := oddReport(name)
		all := textOf(t, r, TextOptions{Diff: true, Runbook: true}) + jsonOf(t, r) + descriptionOf(t, r) + CommitBody(r)
		if !utf8.ValidString(all) || strings.ContainsFunc(all, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) }) {
			t.Errorf("%q comes through raw: %q", name, all)
		}
		var decoded struct{ Delivery outcome.Delivery }
		must(t, json.Unmarshal([]byte(jsonOf(t, r)), &decoded))
		if utf8.ValidString(name) && decoded.Delivery.Folder != name {
			t.Errorf("JSON turns %q into %q", name, decoded.Delivery.Folder)
		}
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	reader, closed := io.Pipe()
	must(t, reader.Close())
	r := exampleReport()
	for i, err := range []error{WriteText(closed, r, TextOptions{}), WriteJSON(closed, r), WritePatch(closed, r.Changes), WriteFindings(closed, r.Findings, Style{})} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("writer %d returned %v", i, err)
		}
	}
}

func TestFindingsOfOneKindAreGrouped(t *testing.T) {
	var findings finding.List
	for i := range 6 {
		findings.Add(finding.Finding{
			Code: "many", Severity: finding.Blocker, Position: finding.Position{File: "a", Line: i + 1},
			Message: fmt.Sprintf("It is %d. That is bad.", i), Fix: "correct it",
		})
	}
	findings.Add(finding.Finding{Code: "few", Severity: finding.Warning, Message: "One.", Fix: "this"},
		finding.Finding{Code: "few", Severity: finding.Warning, Message: "Two.", Fix: "that"})
	const want = `blocker  many  6 times
  That is bad.
  - a:1
    It is 0.
  - a:2
    It is 1.
  - a:3
    It is 2.
  … and 3 more (-o json lists them all)
  fix: correct it

warning  few  2 times
  - One.
    fix: this
  - Two.
    fix: that

For more on a finding, run: agent2flux explain CODE
`
	var out strings.Builder
	if err := WriteFindings(&out, findings, Style{}); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
