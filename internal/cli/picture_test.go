package cli_test

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

// colouredPreview is what a terminal gets for the example's prod agent.
func colouredPreview(t *testing.T) string {
	t.Helper()
	workspace, err := deliver.Open(t.Context(), "../../testdata/example", deliver.Options{DryRun: true, Options: workspace.Options{Project: "iac/kubernetes"}})
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	result, err := migration.Run(t.Context(), workspace, agent.Discover, migration.Options{Agents: []string{"agent01"}})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := report.WriteText(&text, result.Proposal, report.TextOptions{Style: report.Style{Color: true}, Diff: true}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

var painted = regexp.MustCompile("\x1b\\[([\\d;]+)m(.*?)\x1b\\[0m")

// previewPicture draws the preview's start, and one edit from further down.
func previewPicture(t *testing.T) string {
	t.Helper()
	lines := strings.Split(colouredPreview(t), "\n")
	firstMove := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "→") })
	edit := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "→ apps/prod/www/sa.yaml") })
	lines = slices.Concat([]string{"$ agent2flux migrate --dry-run --project iac/kubernetes --agent agent01 testdata/example"},
		lines[:firstMove+3], []string{"..."}, lines[edit:edit+6])
	styles := map[string]string{
		"1": `font-weight="bold"`, "2": `fill="#8b949e"`, "31": `fill="#ff7b72"`, "32": `fill="#56d364"`, "33": `fill="#e3b341"`, "36": `fill="#56d4dd"`,
	}
	const lineHeight = 18
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="%d" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="#e6edf3">
<rect width="100%%" height="100%%" rx="8" fill="#0d1117"/>
`, (len(lines)+2)*lineHeight)
	for i, line := range lines {
		line = painted.ReplaceAllStringFunc(html.EscapeString(line), func(span string) string {
			parts := painted.FindStringSubmatch(span)
			return "<tspan " + styles[parts[1]] + ">" + parts[2] + "</tspan>"
		})
		fmt.Fprintf(&svg, "<text x=\"18\" y=\"%d\" xml:space=\"preserve\">%s</text>\n", i*lineHeight+30, line)
	}
	return svg.String() + "</svg>\n"
}
