package report

import (
	"io"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// WriteExplanation writes what a finding means, an example of it, and its fix.
func WriteExplanation(w io.Writer, rule finding.Rule, example finding.Finding, p Style) error {
	effect := map[finding.Severity]string{
		finding.Blocker: "A blocker stops the run, and nothing is written.",
		finding.Warning: "A warning lets the run go on. Read it before you merge.",
		finding.Info:    "This only tells what was done, and why.",
	}[rule.Severity]
	section := func(heading string, texts ...string) string {
		texts = lists.Reject(texts, func(text string) bool { return text == "" })
		lines := lists.Map(texts, func(text string) string { return p.wrap("  ", text) })
		return p.paint(bold, heading) + "\n" + strings.Join(lines, "\n")
	}
	return writeParagraphs(w, []string{
		p.heading(string(rule.Code), ": "+string(rule.Severity)), section("Cause", rule.Cause, effect),
		section("Example", example.String(), example.Message),
		section("Fix", fullStop(strings.ToUpper(rule.Cure[:1])+rule.Cure[1:])),
	})
}

// WriteCodes lists the codes of findings, by their severity.
func WriteCodes(w io.Writer, rules []finding.Rule, p Style) error {
	return writeParagraphs(w, lists.Map([]finding.Severity{finding.Blocker, finding.Warning, finding.Info},
		func(severity finding.Severity) string {
			own := lists.Filter(rules, func(rule finding.Rule) bool { return rule.Severity == severity })
			codes := lists.SortedSet(lists.Map(own, func(rule finding.Rule) string { return string(rule.Code) }))
			return p.paint(bold, string(severity)) + "\n" + p.wrap("  ", strings.Join(codes, ", "))
		}))
}
