package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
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

func (p Style) findingCounts(findings finding.List) string {
	if len(findings) == 0 {
		return ""
	}
	return p.paint(bold, "Findings") + ": " + findingCounts(findings)
}

func (p Style) environmentHeading(e outcome.Environment) string {
	rest := ": " + contents(e, words.Plain)
	if e.Unreached > 0 && len(e.Apps) == 0 {
		rest = ": the change reaches none of its apps"
	} else if e.Unreached > 0 {
		rest += fmt.Sprintf(". The change cannot reach %s", words.Count(e.Unreached, "other app"))
	}
	if e.Path != "" {
		rest = " (" + words.Plain(e.Path) + ")" + rest
	}
	return p.heading("Environment "+words.Plain(e.Name), rest)
}

func (p Style) environment(e outcome.Environment) string {
	lines := []string{p.environmentHeading(e)}
	if e.Root != "" {
		lines = append(lines, p.wrap("  ", "Read as a cluster, since "+words.Plain(e.Root)+"."))
	}
	apps, more := head(e.Apps, maxSummaryRows)
	// A suspended app deploys nothing, which the reader must not miss.
	suspended := lists.Filter(e.Apps[len(apps):], func(app outcome.App) bool { return app.Suspended })
	apps, more = slices.Concat(apps, suspended), more-len(suspended)
	rows := lists.Map(appTable(apps), func(row string) string { return "  " + row })
	if !lists.Every(rows, p.fits) {
		rows = p.appsByFolder(apps)
	} else if len(rows) > 0 {
		rows[0] = "  " + p.paint(faint, rows[0][2:])
	}
	return strings.Join(appendMore(append(lines, rows...), more), "\n")
}

// appsByFolder says what the table does, where that is too wide.
func (p Style) appsByFolder(apps []outcome.App) []string {
	var folders, notes grouping
	for _, app := range apps {
		folder := app.Path
		if path.Base(folder) == app.Name {
			folder = strings.TrimSuffix(folder, app.Name)
		}
		folders.add(cmp.Or(folder, "./"), fmt.Sprintf("%s (%d)", app.Name, app.Objects))
		if note := appNotes(app); note != "" {
			notes.add(note, app.Name)
		}
	}
	var lines []string
	for _, folder := range folders.keys {
		lines = append(lines, p.wrap("  - ", words.Plain(folder+": "+strings.Join(folders.items[folder], ", "))))
	}
	for _, note := range notes.keys {
		lines = append(lines, p.wrap("    ", words.Plain(strings.Join(notes.items[note], ", "))+": "+note))
	}
	return lines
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

func (p Style) proof(v proof.Verdict) string {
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
			lines = append(lines, p.wrap("  ", sentence))
		}
	}
	lines = p.appendList(lines, "Could not show that:", failed)
	lines = p.appendList(lines, "Permitted differences:", v.Differences)
	lines = p.appendList(lines, "Not covered:", v.NotCovered)
	return strings.Join(lines, "\n")
}

func (p Style) appendList(lines []string, heading string, sentences []string) []string {
	if len(sentences) == 0 {
		return lines
	}
	if heading != "" {
		lines = append(lines, p.wrap("  ", heading))
	}
	shown, more := head(sentences, maxSummaryRows)
	for _, sentence := range shown {
		lines = append(lines, p.wrap("  - ", words.Plain(sentence)))
	}
	return appendMore(lines, more)
}

func appendMore(lines []string, more int) []string {
	if more == 0 {
		return lines
	}
	return append(lines, fmt.Sprintf("  … and %d more (-o json lists them all)", more))
}
