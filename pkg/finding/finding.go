// Package finding holds what agent2flux has to tell a repository's owner.
package finding

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says whether a finding stops the run.
type Severity string

// The severities, most serious first.
const (
	Blocker Severity = "blocker"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Code names a kind of finding. Codes never change their meaning.
type Code string

// Position is a place in a repository. Line is 0 for a whole file, and File is empty for no file at all.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Finding is one thing that is wrong or worth knowing. Message and Fix are
// plain text that may quote the repository, so whoever shows them escapes them.
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	Position
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// At returns a finding of this code, with its rule's severity and fix.
func (c Code) At(at Position, format string, args ...any) Finding {
	rule, _ := c.Rule()
	return Finding{Code: c, Severity: rule.Severity, Position: at, Message: fmt.Sprintf(format, args...), Fix: rule.Cure}
}

// AsWarning returns a copy that is a warning, for a case that is not certain or does no harm yet.
func (f Finding) AsWarning() Finding {
	f.Severity = Warning
	return f
}

// WithFix replaces the rule's general fix with one for this case.
func (f Finding) WithFix(format string, args ...any) Finding {
	f.Fix = fmt.Sprintf(format, args...)
	return f
}

// List is the findings of one run.
type List []Finding

// Add appends findings.
func (l *List) Add(findings ...Finding) { *l = append(*l, findings...) }

// Count returns how many findings have this severity.
func (l List) Count(severity Severity) int {
	count := 0
	for _, f := range l {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Blocked reports whether any finding is a blocker.
func (l List) Blocked() bool { return l.Count(Blocker) > 0 }

// Settle returns the list as it is shown: blockers with an allowed code become
// warnings, repeats go, and the most serious come first.
func (l List) Settle(allowed []Code) List {
	settled := slices.Clone(l)
	for i, f := range settled {
		if f.Severity == Blocker && slices.Contains(allowed, f.Code) {
			if rule, _ := f.Code.Rule(); rule.Allowable {
				settled[i].Severity = Warning
				settled[i].Fix = "nothing: accepted with --allow " + string(f.Code)
			}
		}
	}
	order := []Severity{Blocker, Warning, Info}
	slices.SortFunc(settled, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity)),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fix, b.Fix),
		)
	})
	return slices.Compact(settled)
}
