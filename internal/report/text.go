package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// longDiff is about two screens.
const longDiff = 100

// TextOptions chooses the optional parts of the text.
type TextOptions struct{ Color, Diff, Runbook bool }

// WriteText writes the report for a terminal: summary, findings, diff, runbook and outcome.
func WriteText(w io.Writer, r *Report, o TextOptions) error {
	p := palette{o.Color}
	findings, places := r.Findings, placesInPreview
	if r.ReadOnly {
		places = placesInCheck
	} else if r.Failed() {
		// They tell of a result that there is not.
		findings = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Severity == finding.Info })
	}
	reviews := mapped(r.Reviews, func(v Review) string { return v.text(p) })
	paragraphs := slices.Concat(summaryParagraphs(r, p), reviews, findingParagraphs(findings, places, p))
	for _, cluster := range r.Clusters {
		paragraphs = append(paragraphs, cluster.paragraphs(p)...)
	}
	var diff []string
	if o.Diff {
		diff = diffParagraphs(r.Changes, p)
		paragraphs = append(paragraphs, diff...)
	}
	if first := r.First; first != nil && first.Delivery == (Delivery{}) {
		paragraphs = append(append(paragraphs, p.paint(bold, "To merge first, on the default branch")), diffParagraphs(first.Changes, p)...)
	}
	if o.Runbook {
		for _, section := range r.Runbook {
			paragraphs = append(paragraphs, sectionText(section, p))
		}
	}
	if lines := strings.Count(strings.Join(diff, "\n\n"), "\n"); lines > longDiff {
		paragraphs = append(paragraphs, fmt.Sprintf("The diff above has %d lines. --summary leaves it out.", lines+1))
	}
	outcome := outcomeText(r, p)
	if first := r.First; first != nil && first.Delivery != (Delivery{}) {
		outcome = p.paint(bold, "Merge this one first") + "\n" + outcomeText(first, p) + "\n\n" + p.paint(bold, "Then this one") + "\n" + outcome
	}
	// The summary has scrolled away by now.
	if r.Proof.Result == ProofHolds && !r.Failed() && !r.ReadOnly && len(r.Changes) > 0 {
		outcome = p.success(Proof{Result: ProofHolds, NotCovered: r.Proof.NotCovered}.verdict(words.Plain)) + "\n" + outcome
	}
	return writeParagraphs(w, append(paragraphs, r.HandOver.text(p), r.mergeText(p), outcome, nextText(r.Next, p)))
}

// nextText keeps each command on one line, so that it can be pasted.
func nextText(steps []runbook.Step, p palette) string {
	var lines []string
	lead := "Next: "
	for _, step := range steps {
		lines = append(lines, wrap(lead, step.Text.Render(words.Plain), textWidth))
		for _, command := range step.Commands {
			lines = append(lines, "  "+p.paint(cyan, command.OneLine()))
		}
		lead = "  Or: "
	}
	return strings.Join(lines, "\n")
}

// writeParagraphs puts a blank line between those that are not empty.
func writeParagraphs(w io.Writer, paragraphs []string) error {
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	if len(paragraphs) == 0 {
		return nil
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

func sectionText(section runbook.Section, p palette) string {
	lines := []string{p.paint(bold, words.Plain(section.Heading))}
	for i, step := range section.Steps {
		number := fmt.Sprintf("%3d. ", i+1)
		lines = append(lines, wrap(number, step.Text.Render(words.Plain), textWidth))
		for _, line := range step.ShellLines() {
			lines = append(lines, strings.Repeat(" ", len(number)+2)+p.paint(cyan, line))
		}
	}
	return strings.Join(lines, "\n")
}

func outcomeText(r *Report, p palette) string {
	switch {
	case r.Delivery != Delivery{}:
		return strings.Join(deliveryLines(r.Delivery, p), "\n")
	case r.ReadOnly:
		text, isGood := r.checkVerdict()
		if isGood {
			return p.success(text)
		}
		return p.failure(text)
	case r.Proof.Result == ProofFailed:
		return p.failure("The failed proof stopped the run. Nothing was written.")
	case r.Findings.Blocked():
		return p.failure(words.Count(r.Findings.Count(finding.Blocker), "blocker") + " stopped the run. Nothing was written.")
	case r.NothingToDo != "":
		return p.success(fullStop("Nothing to do: " + words.Plain(r.NothingToDo)))
	case len(r.Changes) > 0:
		return "This is a preview. Nothing was written."
	default:
		return ""
	}
}

func deliveryLines(d Delivery, p palette) []string {
	outcome := ""
	if d.Outcome != "" {
		outcome = " " + words.Plain(d.Outcome)
	}
	// These lines end in something to copy, so they never wrap.
	var lines []string
	add := func(text string) { lines = append(lines, p.paint(green, "✔")+" "+text) }
	if d.Folder != "" {
		add("Wrote the result to " + words.Plain(d.Folder))
	}
	if d.Branch != "" {
		text := "Branch " + words.Plain(d.Branch)
		if d.MergeRequest == "" {
			text += outcome
		}
		if d.Commit != "" {
			text += " at commit " + words.Plain(shortCommit(d.Commit))
		}
		add(text)
	}
	if d.MergeRequest != "" {
		add("Merge request" + outcome + ": " + words.Plain(d.MergeRequest))
	}
	return lines
}
