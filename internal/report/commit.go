package report

import (
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
)

const commitWidth = 72

var (
	bareCommitValue = regexp.MustCompile(`^[\pL\pN.-][\pL\pN._/*=,-]*$`)
	referenceSyntax = regexp.MustCompile(`[^\pL\pN._/*=,-]`)
)

// CommitBody returns the commit message below the subject: the intro, the
// environments and the proof's result.
func CommitBody(r *outcome.Proposal) string {
	var paragraphs []string
	fill := func(lead, text string) string {
		return wrap(lead, words.PartClosingKeywords(text, noBreakSpace), commitWidth)
	}
	for _, intro := range r.Runbook.Intro {
		paragraphs = append(paragraphs, fill("", intro.Render(commitValue)))
	}
	if len(r.Environments) > 0 {
		paragraphs = append(paragraphs, strings.Join(lists.Map(r.Environments, func(e outcome.Environment) string {
			return fill("- ", commitValue(e.Name)+": "+contents(e, commitValue))
		}), "\n"))
	}
	if r.Proof.Result != proof.NotRun {
		paragraphs = append(paragraphs, fill("", verdict(r.Proof, func(summary string) string {
			return escapeOddWords(summary, commitValue)
		})))
	}
	return strings.Join(paragraphs, "\n\n")
}

// commitValue spells out whatever could start a mention or a reference, because
// a commit message has no code spans. The result is one word, so it never wraps.
func commitValue(value string) string {
	if bareCommitValue.MatchString(value) {
		return value
	}
	return `"` + referenceSyntax.ReplaceAllStringFunc(value, func(char string) string {
		return words.EscapeBytes(`\x%02x`, char)
	}) + `"`
}
