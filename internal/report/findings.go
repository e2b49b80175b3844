package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// How many places a group shows whole. The findings are all that a command which only looks has to say.
const (
	placesInPreview     = 5
	placesInDescription = 20
	placesInCheck       = 50
)

// WriteFindings writes the findings as WriteText does, in the order given.
func WriteFindings(w io.Writer, findings finding.List, p Style) error {
	return writeParagraphs(w, findingParagraphs(findings, placesInPreview, p))
}

func findingParagraphs(findings finding.List, places int, p Style) []string {
	paragraphs := lists.Map(grouped(findings), func(group finding.List) string { return groupText(group, places, p) })
	if !lists.Every(findings, isInfo) {
		paragraphs = append(paragraphs,
			p.paint(faint, p.wrap("", "For more on a finding, run: agent2flux explain CODE")))
	}
	return paragraphs
}

// grouped gathers the findings of one severity and code, where the first of them stands.
func grouped(findings finding.List) []finding.List {
	type kind struct {
		severity finding.Severity
		code     finding.Code
	}
	var groups []finding.List
	index := map[kind]int{}
	for _, f := range findings {
		at, seen := index[kind{f.Severity, f.Code}]
		if !seen {
			at = len(groups)
			groups = append(groups, nil)
			index[kind{f.Severity, f.Code}] = at
		}
		groups[at] = append(groups[at], f)
	}
	return groups
}

// groupText says once what all the findings say, and then what each says beside that.
func groupText(group finding.List, places int, p Style) string {
	first := group[0]
	severityStyle := map[finding.Severity]paint{
		finding.Blocker: red, finding.Warning: yellow, finding.Info: cyan,
	}[first.Severity]
	heading := p.paint(severityStyle, words.Plain(string(first.Severity))) + "  " +
		p.paint(bold, words.Plain(string(first.Code)))
	if len(group) == 1 {
		place, gap := words.Plain(first.String()), "  "
		if !p.fits(string(first.Severity) + gap + string(first.Code) + gap + place) {
			gap = "\n  "
		}
		heading = strings.TrimRight(heading+gap+place, " ")
		lines := slices.Concat([]string{heading}, p.indentedLines("  ", first.Message), p.fixLines("  ", first))
		return strings.Join(lines, "\n")
	}
	own, shared := splitMessages(group)
	sameFix := !slices.ContainsFunc(group, func(f finding.Finding) bool { return f.Fix != first.Fix })
	lines := append([]string{fmt.Sprintf("%s  %d times", heading, len(group))}, p.indentedLines("  ", shared)...)
	if len(group) > places {
		places = (places + 1) / 2 // What is cut anyway need only give examples.
	}
	shown, more := head(group, places)
	for i, f := range shown {
		if f.File == "" {
			lines = append(lines, p.indentedLines("  - ", own[i])...)
		} else {
			lines = append(append(lines, "  - "+words.Plain(f.String())), p.indentedLines("    ", own[i])...)
		}
		if !sameFix {
			lines = append(lines, p.fixLines("    ", f)...)
		}
	}
	lines = appendMore(lines, more)
	if sameFix {
		lines = append(lines, p.fixLines("  ", first)...)
	}
	return strings.Join(lines, "\n")
}

// splitMessages takes out the closing sentences that all the messages share.
func splitMessages(group finding.List) (own []string, shared string) {
	shared = group[0].Message
	for _, f := range group {
		for shared != "" && f.Message != shared && !strings.HasSuffix(f.Message, ". "+shared) {
			_, shared, _ = strings.Cut(shared, ". ")
		}
	}
	return lists.Map(group, func(f finding.Finding) string {
		return strings.TrimRight(strings.TrimSuffix(f.Message, shared), " ")
	}), shared
}

func (p Style) fixLines(indent string, f finding.Finding) []string {
	if f.Remedy == finding.RemedyNotNeeded {
		return nil
	}
	return p.indentedLines(indent+"fix: ", f.Fix)
}

// indentedLines keeps the line breaks of text. Every line is indented, so
// quoted text cannot pass for a heading.
func (p Style) indentedLines(lead, text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, p.wrap(lead, words.Plain(strings.TrimSuffix(line, "\n"))))
		lead = strings.Repeat(" ", len(lead))
	}
	return lines
}
