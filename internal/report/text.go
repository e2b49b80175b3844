package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// TextOptions chooses the optional parts of the text.
type TextOptions struct{ Color, Diff, Runbook bool }

// WriteText writes the report for a terminal: summary, findings, diff, runbook and outcome.
func WriteText(w io.Writer, r *Report, o TextOptions) error {
	p := palette{o.Color}
	paragraphs := append(summaryParagraphs(r, p), findingParagraphs(r.Findings, p)...)
	for _, cluster := range r.Clusters {
		paragraphs = append(paragraphs, cluster.paragraphs(p)...)
	}
	if o.Diff {
		paragraphs = append(paragraphs, diffParagraphs(r.Changes, p)...)
	}
	if first := r.First; first != nil && first.Delivery == (Delivery{}) {
		paragraphs = append(append(paragraphs, p.paint(bold, "To merge first, on the default branch")), diffParagraphs(first.Changes, p)...)
	}
	if o.Runbook {
		for _, section := range r.Runbook {
			paragraphs = append(paragraphs, sectionText(section, p))
		}
	}
	if first := r.First; first != nil && first.Delivery != (Delivery{}) {
		paragraphs = append(paragraphs, p.paint(bold, "Merge this one first")+"\n"+outcomeText(first, p),
			p.paint(bold, "Then this one")+"\n"+outcomeText(r, p))
		return writeParagraphs(w, paragraphs)
	}
	return writeParagraphs(w, append(paragraphs, outcomeText(r, p)))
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

func sectionText(section Section, p palette) string {
	lines := []string{p.paint(bold, Plain(section.Heading))}
	for i, step := range section.Steps {
		number := fmt.Sprintf("%3d. ", i+1)
		lines = append(lines, wrap(number, step.Text.render(Plain), textWidth))
		for _, line := range step.shellLines() {
			lines = append(lines, strings.Repeat(" ", len(number)+2)+p.paint(cyan, line))
		}
	}
	return strings.Join(lines, "\n")
}

func outcomeText(r *Report, p palette) string {
	switch {
	case r.Delivery != Delivery{}:
		return strings.Join(deliveryLines(r.Delivery, p), "\n")
	case r.ReadOnly && r.Failed():
		return p.failure("Found " + words.Count(r.Findings.Count(finding.Blocker), "blocker") + ".")
	case r.ReadOnly:
		return p.success("Found no blocker.")
	case r.Proof.Result == ProofFailed:
		return p.failure("The failed proof stopped the run. Nothing was written.")
	case r.Findings.Blocked():
		return p.failure(words.Count(r.Findings.Count(finding.Blocker), "blocker") + " stopped the run. Nothing was written.")
	case r.NothingToDo != "":
		return p.success(fullStop("Nothing to do: " + Plain(r.NothingToDo)))
	case len(r.Changes) > 0:
		return "This is a preview. Nothing was written."
	default:
		return ""
	}
}

func deliveryLines(d Delivery, p palette) []string {
	outcome := ""
	if d.Outcome != "" {
		outcome = " " + Plain(d.Outcome)
	}
	// These lines end in something to copy, so they never wrap.
	var lines []string
	add := func(text string) { lines = append(lines, p.paint(green, "✔")+" "+text) }
	if d.Folder != "" {
		add("Wrote the result to " + Plain(d.Folder))
	}
	if d.Branch != "" {
		text := "Branch " + Plain(d.Branch)
		if d.MergeRequest == "" {
			text += outcome
		}
		if d.Commit != "" {
			text += " at commit " + Plain(shortCommit(d.Commit))
		}
		add(text)
	}
	if d.MergeRequest != "" {
		add("Merge request" + outcome + ": " + Plain(d.MergeRequest))
	}
	return lines
}
