package report

import (
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
)

// additionParagraphs list what a migration's branch has beside the migration.
func additionParagraphs(r *outcome.Proposal, p Style) []string {
	paragraphs := lists.Map(r.LiveValues, func(values outcome.LiveValues) string {
		lines := []string{p.heading("Live values of "+words.Plain(values.Environment), ", in a commit of their own")}
		lines = p.appendList(lines, "Written into Git:", values.Taken)
		lines = p.appendList(lines, "Taken out of Git, so that they stay. A rebuilt cluster would lack them:",
			values.Released)
		return strings.Join(lines, "\n")
	})
	if len(r.Carried) > 0 {
		lines := p.appendList([]string{p.paint(bold, "Carried over from the branch")}, "", r.Carried)
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return paragraphs
}

// additionCounts is a sentence for the opening of a description, or empty.
func additionCounts(r *outcome.Proposal) string {
	var values int
	for _, kept := range r.LiveValues {
		values += len(kept.Taken) + len(kept.Released)
	}
	var parts []string
	if values > 0 {
		parts = append(parts, "keeps "+words.Count(values, "live value"))
	}
	if len(r.Carried) > 0 {
		parts = append(parts, "carries "+words.Count(len(r.Carried), "commit")+" over")
	}
	if len(parts) == 0 {
		return ""
	}
	return " It also " + words.List(parts) + ", listed below."
}
