package report

import (
	"fmt"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
)

func (p Style) applicationLine(a outcome.Application) string {
	text := a.Label
	if a.Kind != "Application" {
		text += " (" + a.Kind + ")"
	}
	text += ": " + strings.ReplaceAll(string(a.Fate), "-", " ")
	if a.Why != "" {
		text += ", " + a.Why
	}
	return p.wrap("- ", words.Plain(clip(text)))
}

func applicationCounts(r *outcome.Proposal) string {
	count := map[outcome.Fate]int{}
	for _, a := range r.Applications {
		count[a.Fate]++
	}
	migrated := "migrated"
	if r.Failed() {
		migrated = "without a blocker"
	}
	return fmt.Sprintf("%d %s, %d set aside, %d blocked", count[outcome.Migrated], migrated, count[outcome.SetAside],
		count[outcome.Blocked])
}

// applicationsText names each one that does not show in a table of apps.
func applicationsText(r *outcome.Proposal, p Style) string {
	if len(r.Applications) == 0 {
		return ""
	}
	lines := []string{p.paint(bold, "Argo CD's Applications") + ": " + applicationCounts(r)}
	var plain []string
	for _, a := range r.Applications {
		if a.Fate == outcome.Migrated && (a.Why == "" || r.Failed()) {
			plain = append(plain, a.Label)
		} else {
			lines = append(lines, "  "+strings.ReplaceAll(p.applicationLine(a), "\n", "\n  "))
		}
	}
	if len(plain) > 0 {
		lead := "Migrated: "
		if r.Failed() {
			lead = "Without a blocker: "
		}
		lines = append(lines, p.wrap("  - ", lead+words.Plain(strings.Join(plain, ", "))))
	}
	return strings.Join(lines, "\n")
}
