package report

import (
	"fmt"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Fate is what a migration does with one of Argo CD's Applications.
type Fate string

// The fates. In a run that is blocked, Migrated only means that nothing is wrong with this one.
const (
	Migrated Fate = "migrated"
	SetAside Fate = "set-aside"
	Blocked  Fate = "blocked"
)

// Application is an Application or an ApplicationSet that a migration saw.
type Application struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Fate      Fate   `json:"fate"`
	// Why is a phrase, or empty for one that simply becomes an app.
	Why string `json:"why"`
	finding.Position
	// Label is its name in text, with the namespace if another has that name too.
	Label string `json:"-"`
}

func (a Application) line() string {
	text := a.Label
	if a.Kind != "Application" {
		text += " (" + a.Kind + ")"
	}
	text += ": " + strings.ReplaceAll(string(a.Fate), "-", " ")
	if a.Why != "" {
		text += ", " + a.Why
	}
	return wrap("- ", words.Plain(clip(text)), textWidth)
}

// ApplicationCounts sums up the fates.
func (r *Report) ApplicationCounts() string {
	count := map[Fate]int{}
	for _, a := range r.Applications {
		count[a.Fate]++
	}
	migrated := "migrated"
	if r.Failed() {
		migrated = "without a blocker"
	}
	return fmt.Sprintf("%d %s, %d set aside, %d blocked", count[Migrated], migrated, count[SetAside], count[Blocked])
}

// applicationsText names each one that does not show in a table of apps.
func applicationsText(r *Report, p palette) string {
	if len(r.Applications) == 0 {
		return ""
	}
	lines := []string{p.paint(bold, "Argo CD's Applications") + ": " + r.ApplicationCounts()}
	var plain []string
	for _, a := range r.Applications {
		if a.Fate == Migrated && (a.Why == "" || r.Failed()) {
			plain = append(plain, a.Label)
		} else {
			lines = append(lines, "  "+strings.ReplaceAll(a.line(), "\n", "\n  "))
		}
	}
	if len(plain) > 0 {
		lead := map[bool]string{false: "Migrated: ", true: "Without a blocker: "}[r.Failed()]
		lines = append(lines, wrap("  - ", lead+words.Plain(strings.Join(plain, ", ")), textWidth))
	}
	return strings.Join(lines, "\n")
}

func (d descriptionData) ApplicationBlock() string {
	return listBlock(d.Applications, d.limit, Application.line)
}
