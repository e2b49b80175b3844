// Package report shows an outcome as text, JSON, a patch or Markdown. It decides nothing.
// Each renderer escapes for its own medium, so callers never do.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// longDiff is about two screens.
const longDiff = 100

// TextOptions chooses the optional parts of the text.
type TextOptions struct {
	Style
	Diff, Runbook bool
	// IsBrief only counts the findings that ask for nothing.
	IsBrief bool
	// Page, if set, shows all but the ending, which then stays on the screen.
	Page func(text string) error
}

// WriteText writes a proposal for a terminal: summary, findings, diff, runbook and outcome.
func WriteText(w io.Writer, r *outcome.Proposal, o TextOptions) error {
	p := o.Style
	body, ending := proposalParagraphs(r, o), endingText(r, p)
	var details []string
	if o.Diff {
		details = diffParagraphs(r.Changes, p)
	}
	diffLines := strings.Count(strings.Join(details, "\n\n"), "\n") + 1
	switch first := r.First; {
	case first == nil:
	case first.Delivery == outcome.Delivery{}:
		details = append(details, p.paint(bold, "To merge first, on the default branch"))
		details = append(details, diffParagraphs(first.Changes, p)...)
	default:
		ending = strings.Join([]string{
			p.paint(bold, "Merge this one first"), endingText(first, p), "", p.paint(bold, "Then this one"), ending,
		}, "\n")
	}
	if o.Runbook {
		details = append(details, lists.Map(r.Runbook.Sections(), p.section)...)
	}
	if diffLines > longDiff {
		details = append(details, fmt.Sprintf("The diff above has %d lines. --summary leaves it out.", diffLines))
	}
	// The summary has scrolled away by now.
	if r.Proof.Result == proof.Holds && len(r.Changes) > 0 && len(details) > 0 {
		ending = p.success(proofResult(r.Proof)+".") + "\n" + ending
	}
	body = append(body, details...)
	if o.Page != nil && len(r.Changes) > 0 {
		if err := o.Page(joinParagraphs(body) + "\n"); err != nil {
			return err
		}
		body = nil
	}
	return writeParagraphs(w, append(body, p.handOver(r.HandOver), readinessText(r, p), ending, nextText(r.Next, p)))
}

func proposalParagraphs(r *outcome.Proposal, o TextOptions) []string {
	p := o.Style
	findings := r.Findings
	environments := lists.Map(r.Environments, p.environment)
	counts := p.findingCounts(r.Findings)
	if o.IsBrief {
		findings = lists.Reject(findings, func(f finding.Finding) bool { return f.Remedy == finding.RemedyNotNeeded })
	}
	if r.Failed() {
		// The apps of a run that was stopped are only a guess, and its infos tell of a result that there is not.
		findings = lists.Reject(findings, isInfo)
		environments = []string{strings.Join(lists.Map(r.Environments, p.environmentHeading), "\n")}
		counts = ""
	}
	paragraphs := slices.Concat([]string{commitText(r.Commit)}, environments, []string{applicationsText(r, p)})
	if r.Caution != "" {
		paragraphs = slices.Insert(paragraphs, 0, p.wrap("► ", r.Caution))
	}
	if r.Done != "" {
		paragraphs = append(paragraphs, p.success(words.Plain(r.Done)))
	}
	if len(r.Changes) > 0 {
		paragraphs = append(paragraphs, p.heading("Changes", " to "+changeCounts(r.Changes)))
	}
	verdict := r.Proof
	if o.IsBrief && r.Readiness != nil {
		verdict.Differences = nil // A migration's are safeguards, which ask for nothing.
	}
	paragraphs = append(paragraphs, p.proof(verdict))
	paragraphs = append(paragraphs, additionParagraphs(r, p)...)
	paragraphs = append(paragraphs, counts)
	paragraphs = append(paragraphs, findingParagraphs(findings, placesInPreview, p)...)
	if r.Readiness != nil {
		for _, said := range r.Readiness.Clusters {
			shown := *said
			if o.IsBrief {
				shown.Findings = lists.Reject(said.Findings, isInfo)
			}
			paragraphs = append(paragraphs, p.status(&shown)...)
		}
	}
	return paragraphs
}

func isInfo(f finding.Finding) bool { return f.Severity == finding.Info }

// readinessText is the verdict on a migration's clusters.
func readinessText(r *outcome.Proposal, p Style) string {
	switch obstacles := r.Readiness.Obstacles(); {
	case r.Failed():
		return ""
	case len(obstacles) > 0 && r.Readiness.IsForced:
		return strings.Join(p.appendList(nil, "Marked ready with --draft=false, although:", obstacles), "\n")
	case len(obstacles) > 0:
		return strings.Join(p.appendList([]string{p.wrap("► ", "Not ready to merge, so the merge request is a draft.")},
			"", obstacles), "\n")
	case r.Readiness.IsUndisturbed():
		return p.success("Every cluster was asked: nothing is deleted or restarted.")
	default:
		return ""
	}
}

// nextText keeps each command on one line in a pipe, where a program may take the last line.
func nextText(steps []runbook.Step, p Style) string {
	var lines []string
	lead := "Next: "
	for _, step := range steps {
		lines = append(lines, p.wrap(lead, step.Text.Render(words.Plain)))
		if p.Width > 0 {
			lines = append(lines, p.commands(2, step)...)
		} else {
			lines = append(lines, lists.Map(step.Commands, func(c runbook.Command) string {
				return "  " + p.paint(cyan, c.OneLine())
			})...)
		}
		lead = "  Or: "
	}
	return strings.Join(lines, "\n")
}

func writeParagraphs(w io.Writer, paragraphs []string) error {
	_, err := io.WriteString(w, joinParagraphs(paragraphs))
	return err
}

// joinParagraphs puts a blank line between those that are not empty.
func joinParagraphs(paragraphs []string) string {
	paragraphs = lists.Reject(paragraphs, func(paragraph string) bool { return paragraph == "" })
	if len(paragraphs) == 0 {
		return ""
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func (p Style) section(section runbook.Section) string {
	lines := []string{p.paint(bold, words.Plain(section.Heading))}
	for i, step := range section.Steps {
		number := fmt.Sprintf("%3d. ", i+1)
		lines = append(lines, p.wrap(number, step.Text.Render(words.Plain)))
		lines = append(lines, p.commands(len(number)+2, step)...)
	}
	return strings.Join(lines, "\n")
}

func endingText(r *outcome.Proposal, p Style) string {
	switch {
	case r.Delivery != outcome.Delivery{}:
		return strings.Join(deliveryLines(r.Delivery, p), "\n")
	case r.Proof.Result == proof.Failed:
		return p.failure("The failed proof stopped the run. Nothing was written.")
	case r.Findings.Blocked():
		return p.failure(
			words.Count(r.Findings.Count(finding.Blocker), "blocker") + " stopped the run. Nothing was written.")
	case r.NothingToDo != "" && len(r.Changes) == 0 && r.Done == "":
		return p.success(fullStop("Nothing to do: " + words.Plain(r.NothingToDo)))
	case len(r.Changes) > 0:
		return "This is a preview. Nothing was written."
	default:
		return ""
	}
}

func deliveryLines(d outcome.Delivery, p Style) []string {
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

// Progress is the line for a step that is under way. A log gets it whole.
func Progress(message string, p Style) string {
	if p.Width == 0 {
		return "► " + words.Plain(message)
	}
	return p.wrap("► ", words.Plain(message))
}
