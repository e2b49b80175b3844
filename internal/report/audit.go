package report

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof/review"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// WriteAuditText writes an audit for a terminal.
func WriteAuditText(w io.Writer, a *outcome.Audit, p Style) error {
	mark := p.failure
	if isGood(a) {
		mark = p.success
	}
	return writeParagraphs(w, slices.Concat(
		[]string{commitText(a.Commit)},
		lists.Map(a.Environments, p.environment),
		[]string{p.proof(a.Proof)},
		lists.Map(a.Reviews, p.review),
		[]string{p.findingCounts(a.Findings)},
		findingParagraphs(a.Findings, placesInCheck, p),
		[]string{mark(auditVerdict(a))},
	))
}

// reviewCounts reads "1 to create, 2 to change, 1 workload to restart".
func reviewCounts(v review.Review) string {
	counts, restarts := map[review.Action]int{}, 0
	for _, o := range v.Objects {
		counts[o.Action]++
		if o.Restarts {
			restarts++
		}
	}
	var parts []string
	for _, action := range []review.Action{
		review.Created, review.Changed, review.Deleted, review.Recreated, review.Abandoned,
	} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
		if counts[action] > 0 && action == review.Abandoned {
			parts[len(parts)-1] += " (left running, outside Git)"
		}
	}
	if restarts > 0 {
		parts = append(parts, words.Count(restarts, "workload")+" to restart")
	}
	return cmp.Or(strings.Join(parts, ", "), "no object changes")
}

func reviewedText(o review.Reviewed) string {
	const mostFields = 20
	line := fmt.Sprintf("%-8s  %s %s", o.Action, o.Kind, path.Join(o.Namespace, o.Name))
	if o.Cluster != "" {
		line += " in " + o.Cluster
	}
	if o.Restarts {
		line += " (restarts)"
	}
	lines := []string{words.Plain(line)}
	shown, more := head(o.Fields, mostFields)
	for _, f := range shown {
		if f.Before+f.After != "" {
			f.Field += ": " + cmp.Or(f.Before, "…") + " → " + cmp.Or(f.After, "…")
		}
		lines = append(lines, "            "+words.Plain(f.Field))
	}
	return strings.Join(appendMore(lines, more), "\n")
}

func (p Style) review(v review.Review) string {
	lines := append([]string{p.paint(bold, "In "+words.Plain(v.Environment)) + ": " + reviewCounts(v)},
		lists.Map(v.Objects, reviewedText)...)
	return strings.Join(p.appendList(lines, "Not covered:", v.NotCovered), "\n")
}

// isGood reports whether an audit deserves a tick.
func isGood(a *outcome.Audit) bool { return !a.Failed() && !a.Built.IsNothing() }

func auditVerdict(a *outcome.Audit) string {
	found, total := "no blocker", words.Count(a.Built.Total, "Kustomization")
	switch {
	case a.Findings.Blocked():
		found = words.Count(a.Findings.Count(finding.Blocker), "blocker")
	case a.Built.IsNothing():
		return "Built none of " + total + ", so next to nothing was checked."
	case a.Failed():
		found = words.Count(a.Findings.Count(finding.Warning), "warning")
	}
	verdict := fmt.Sprintf("Found %s. Built %d of %s.", found, a.Built.Built, total)
	if a.Built.Unreached > 0 {
		verdict += fmt.Sprintf(" Skipped %d that the change cannot reach.", a.Built.Unreached)
	}
	return verdict
}
