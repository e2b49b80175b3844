package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
)

// maxSummaryRows keeps the summary short. JSON has the whole lists.
const maxSummaryRows = 15

func summaryParagraphs(r *Report, p palette) []string {
	var paragraphs []string
	if r.Commit != "" {
		paragraphs = append(paragraphs, "Read commit "+words.Plain(shortCommit(r.Commit)))
	}
	if r.ReadOnly || !r.Failed() {
		paragraphs = append(paragraphs, mapped(r.Environments, func(e Environment) string { return environmentText(e, p) })...)
	} else {
		// The apps of a run that was stopped are only a guess.
		paragraphs = append(paragraphs, strings.Join(mapped(r.Environments, func(e Environment) string { return e.heading(p) }), "\n"))
	}
	paragraphs = append(paragraphs, applicationsText(r, p))
	if len(r.Changes) > 0 {
		paragraphs = append(paragraphs, p.paint(bold, "Changes")+" to "+changeCounts(r.Changes))
	}
	paragraphs = append(paragraphs, proofText(r.Proof, p))
	if len(r.Findings) > 0 && (r.ReadOnly || !r.Failed()) {
		paragraphs = append(paragraphs, p.paint(bold, "Findings")+": "+findingCounts(r.Findings))
	}
	return paragraphs
}

func (e Environment) heading(p palette) string {
	heading := p.paint(bold, "Environment "+words.Plain(e.Name))
	if e.Path != "" {
		heading += " (" + words.Plain(e.Path) + ")"
	}
	return heading + ": " + e.contents(words.Plain)
}

func environmentText(e Environment, p palette) string {
	lines := []string{e.heading(p)}
	if e.Root != "" {
		lines = append(lines, wrap("  ", "Taken for a root, since "+words.Plain(e.Root)+".", textWidth))
	}
	apps, more := head(e.Apps, maxSummaryRows)
	for i, row := range appTable(apps) {
		if i == 0 {
			row = p.paint(faint, row)
		}
		lines = append(lines, "  "+row)
	}
	return strings.Join(appendMore(lines, more), "\n")
}

func appTable(apps []App) []string {
	if len(apps) == 0 {
		return nil
	}
	notes := mapped(apps, appNotes)
	header := "APP\tOBJECTS\tPATH\t"
	if strings.Join(notes, "") != "" {
		header += "NOTES"
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, header)
	for i, app := range apps {
		fmt.Fprintf(table, "\n%s\t%7d\t%s\t%s", words.Plain(app.Name), app.Objects, words.Plain(app.Path), notes[i])
	}
	_ = table.Flush() // A strings.Builder never fails.
	return mapped(strings.Split(out.String(), "\n"), func(row string) string { return strings.TrimRight(row, " ") })
}

func appNotes(app App) string {
	var notes []string
	if app.Suspended {
		notes = append(notes, "suspended")
	}
	if !app.Prune {
		notes = append(notes, "no prune")
	}
	if len(app.DependsOn) > 0 {
		notes = append(notes, "after "+nameList(app.DependsOn, words.Plain))
	}
	return strings.Join(notes, "; ")
}

func proofText(proof Proof, p palette) string {
	if proof.Result == "" {
		return ""
	}
	mark := p.success
	if proof.Result == ProofFailed {
		mark = p.failure
	}
	var failed []string
	for _, check := range proof.Checks {
		if !check.Passed {
			failed = append(failed, check.Claim)
		}
	}
	lines := []string{mark(proof.verdict(words.Plain))}
	if proof.Coverage != nil {
		for _, sentence := range proof.Coverage.Sentences() {
			lines = append(lines, "  "+sentence)
		}
	}
	lines = appendList(lines, "Could not show that:", failed)
	lines = appendList(lines, "Permitted differences:", proof.Differences)
	lines = appendList(lines, "Not covered:", proof.NotCovered)
	return strings.Join(lines, "\n")
}

func appendList(lines []string, heading string, sentences []string) []string {
	if len(sentences) == 0 {
		return lines
	}
	lines = append(lines, "  "+heading)
	shown, more := head(sentences, maxSummaryRows)
	for _, sentence := range shown {
		lines = append(lines, wrap("  - ", words.Plain(sentence), textWidth))
	}
	return appendMore(lines, more)
}

func appendMore(lines []string, more int) []string {
	if more == 0 {
		return lines
	}
	return append(lines, fmt.Sprintf("  … and %d more (-o json lists them all)", more))
}
