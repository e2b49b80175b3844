package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// WriteStatusText writes a status for a terminal. It opens with the phase, and ends with the next command.
func WriteStatusText(w io.Writer, s *outcome.Status, p Style) error {
	paragraphs := append([]string{p.paint(bold, "Phase: "+strings.ReplaceAll(string(s.Phase), "-", " "))},
		p.status(s)...)
	paragraphs = append(paragraphs, strings.Join(lists.Map(s.Pushes, p.push), "\n"))
	if len(s.Steps) > 0 {
		paragraphs = append(paragraphs, p.section(runbook.Section{Heading: "By hand", Steps: s.Steps}))
	}
	ending := p.success("Nothing needs attention.")
	if s.NeedsAttention() {
		ending = p.failure(findingCounts(s.Findings) + " to look at. Nothing was changed.")
	}
	return writeParagraphs(w, append(paragraphs, ending, nextText([]runbook.Step{s.Next}, p)))
}

// status returns the paragraphs that a merge request shows too.
func (p Style) status(s *outcome.Status) []string {
	return append([]string{p.statusSummary(s), p.kustomizations(s), p.restarts(s)},
		findingParagraphs(s.Findings, placesInCheck, p)...)
}

func (p Style) statusSummary(s *outcome.Status) string {
	source := "Git"
	if s.Planned {
		source = "the planned migration"
	}
	states, changed, withLiveFields := map[outcome.ObjectState]int{}, 0, 0
	for _, o := range s.Objects {
		states[o.State]++
		changed += min(len(o.Changes), 1)
		withLiveFields += min(len(o.LiveFields), 1)
	}
	lines := []string{
		p.heading(words.Plain("Environment "+s.Environment),
			words.Plain(fmt.Sprintf(": the cluster of the context %s against %s", s.Context, source))),
		p.wrap("  ", fmt.Sprintf("%s: %d adopted, %d not yet adopted, %d made by others, %d missing",
			words.Count(len(s.Objects), "object"), states[outcome.Adopted], states[outcome.NotAdopted],
			states[outcome.Foreign], states[outcome.Missing])),
		p.wrap("  ", fmt.Sprintf("%d that Flux would change, %d with fields that Git lacks, %d left over",
			changed, withLiveFields, len(s.Leftovers))),
	}
	return strings.Join(lines, "\n")
}

// kustomizations gives each state one line, since a cluster may have hundreds.
func (p Style) kustomizations(s *outcome.Status) string {
	var ready []string
	var waiting, failed grouping
	for _, k := range s.Kustomizations {
		tellsReason := func(f finding.Finding) bool {
			return f.Code == finding.NotReady && strings.HasSuffix(f.Message, k.Reason)
		}
		switch {
		case k.Ready:
			ready = append(ready, k.Name)
		case k.Reconciling && strings.HasPrefix(k.Reason, "dependency"):
			waiting.add("Waiting, since "+k.Reason, k.Name)
		case k.Reconciling:
			waiting.add("Reconciling", k.Name)
		case s.Planned: // Flux cannot have it yet.
		case slices.ContainsFunc(s.Findings, tellsReason):
			failed.add("Not ready", k.Name)
		default:
			failed.add("Not ready, since "+k.Reason, k.Name)
		}
	}
	line := func(state string, names []string) string {
		return words.Plain(state + ": " + strings.Join(names, ", "))
	}
	var lines []string
	if len(ready) > 0 {
		lines = append(lines, p.success(line("Ready", ready)))
	}
	for _, state := range waiting.keys {
		lines = append(lines, p.wrap("► ", line(state, waiting.items[state])))
	}
	for _, state := range failed.keys {
		lines = append(lines, p.failure(line(state, failed.items[state])))
	}
	for _, release := range s.Releases {
		if line := p.release(release); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (p Style) restarts(s *outcome.Status) string {
	var lines []string
	for _, at := range []outcome.Moment{outcome.AtAdoption, outcome.AtFinalize} {
		var groups []string
		count := 0
		for _, r := range s.Restarts {
			if r.At == at {
				count += len(r.Workloads)
				groups = append(groups, p.wrap("  - ",
					words.Plain("For "+words.List(r.Fields)+": "+strings.Join(r.Workloads, ", "))))
			}
		}
		if count > 0 {
			lines = append(append(lines,
				p.paint(bold, fmt.Sprintf("%s would restart at %s", words.Count(count, "workload"), at))), groups...)
		}
	}
	if len(lines) == 0 && s.Planned {
		return p.success("No workload that was compared would restart.")
	}
	return strings.Join(lines, "\n")
}

func (p Style) release(r outcome.LiveRelease) string {
	name := words.Plain("The Helm release " + r.Namespace + "/" + r.Name)
	switch {
	case r.Adopted:
		return p.success(name + " is adopted")
	case len(r.Creates)+len(r.Changes)+len(r.Deletes) > 0:
		return p.failure(fmt.Sprintf("%s: adoption would create %d, change %d, delete %d and restart %d",
			name, len(r.Creates), len(r.Changes), len(r.Deletes), len(r.Restarts)))
	case r.Compared:
		return p.success(name + ": adoption would change none of its objects")
	case r.Exists:
		return p.success(name + " exists")
	default:
		return ""
	}
}

func (p Style) push(push outcome.Push) string {
	if push.Reaches {
		return p.wrap("", words.Plain("Pushes reach "+push.Source+" at once, through the agent."))
	}
	return p.wrap("", words.Plain(push.Source+" waits for its interval after a push, since "+push.Why+"."))
}
