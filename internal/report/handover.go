package report

import (
	"cmp"
	"fmt"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
)

// HandOverPlan says what a hand-over will do. It is empty if there is nothing to do.
func HandOverPlan(h *outcome.HandOver, p Style) string {
	if h.Objects == 0 {
		return ""
	}
	lines := []string{
		p.wrap("", words.Plain(fmt.Sprintf("The hand-over writes to the cluster of the context %s (%s).",
			h.Context, h.Server))),
		p.wrap("  ", words.Plain(fmt.Sprintf("It takes %s out of the bookkeeping of %s. That restarts nothing.",
			cmp.Or(words.List(h.Managers), "the old deployer"), words.Count(h.Objects, "object")))),
		p.wrap("  ", "The way back to the old deployer ends now, and not with the merge."),
	}
	return strings.Join(p.appendList(lines, "Flux erases these now, at its next reconcile:", h.Erased), "\n")
}

func (p Style) handOver(h *outcome.HandOver) string {
	if h == nil {
		return ""
	}
	lines := []string{HandOverPlan(h, p)}
	if h.Done {
		lines = []string{p.success(
			words.Plain("Handed " + words.Count(h.Objects, "object") + " over to Flux, in the context " + h.Context))}
		lines = p.appendList(lines, "Flux erases these at its next reconcile:", h.Erased)
	}
	return strings.TrimLeft(strings.Join(p.appendList(lines, "These are not in Git, and stay:", h.Kept), "\n"), "\n")
}
