package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// maxSummaryRows keeps the summary short. JSON has the whole lists.
const maxSummaryRows = 15

func commitText(commit string) string {
	if commit == "" {
		return ""
	}
	return "Read commit " + words.Plain(shortCommit(commit))
}

func (p palette) findingCounts(findings finding.List) string {
	if len(findings) == 0 {
		return ""
	}
	return p.paint(bold, "Findings") + ": " + findingCounts(findings)
}

func (p palette) environmentHeading(e outcome.Environment) string {
	heading := p.paint(bold, "Environment "+words.Plain(e.Name))
	if e.Path != "" {
		heading += " (" + words.Plain(e.Path) + ")"
	}
	return heading + ": " + contents(e, words.Plain)
}

func (p palette) environment(e outcome.Environment) string {
	lines := []string{p.environmentHeading(e)}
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

func appTable(apps []outcome.App) []string {
	if len(apps) == 0 {
		return nil
	}
	rows := [][]string{{"APP", "OBJECTS", "PATH", ""}}
	for _, app := range apps {
		notes := appNotes(app)
		if notes != "" {
			rows[0][3] = "NOTES"
		}
		rows = append(rows,
			[]string{words.Plain(app.Name), fmt.Sprintf("%7d", app.Objects), words.Plain(app.Path), notes})
	}
	return table(rows)
}

// table lines up the cells of each row.
func table(rows [][]string) []string {
	var out strings.Builder
	aligner := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(aligner, strings.Join(row, "\t"))
	}
	_ = aligner.Flush() // A strings.Builder never fails.
	return lists.Map(splitLines(out.String()), func(line string) string { return strings.TrimRight(line, " \n") })
}

func appNotes(app outcome.App) string {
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

func (p palette) proof(v proof.Verdict) string {
	if v.Result == proof.NotRun {
		return ""
	}
	mark := p.success
	if v.Result == proof.Failed {
		mark = p.failure
	}
	var failed []string
	for _, check := range v.Checks {
		if !check.Passed {
			failed = append(failed, check.Claim)
		}
	}
	lines := []string{mark(verdict(v, words.Plain))}
	if v.Coverage != nil {
		for _, sentence := range coverageSentences(*v.Coverage) {
			lines = append(lines, "  "+sentence)
		}
	}
	lines = appendList(lines, "Could not show that:", failed)
	lines = appendList(lines, "Permitted differences:", v.Differences)
	lines = appendList(lines, "Not covered:", v.NotCovered)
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
