package finding

import (
	"cmp"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
)

// List is the findings of one run.
type List []Finding

// Add appends findings.
func (l *List) Add(findings ...Finding) { *l = append(*l, findings...) }

// About returns a copy in which every finding has this subject.
func (l List) About(subject fmt.Stringer) List {
	return lists.Map(l, func(f Finding) Finding { return f.About(subject) })
}

// Has reports whether any finding has this code.
func (l List) Has(code Code) bool {
	return slices.ContainsFunc(l, func(f Finding) bool { return f.Code == code })
}

// Count returns how many findings have this severity.
func (l List) Count(severity Severity) int {
	return len(lists.Filter(l, func(f Finding) bool { return f.Severity == severity }))
}

// Blocked reports whether any finding is a blocker.
func (l List) Blocked() bool { return l.Count(Blocker) > 0 }

// Blockers returns the blockers that the allowed codes do not accept, in the order of their places.
func (l List) Blockers(allowed []Code) List {
	blockers := lists.Filter(l, func(f Finding) bool { return f.Severity == Blocker && !f.isAccepted(allowed) })
	slices.SortStableFunc(blockers, byPlace)
	return blockers
}

// Doubts returns the warnings that the allowed codes do not accept.
func (l List) Doubts(allowed []Code) List {
	return lists.Filter(l, func(f Finding) bool { return f.Severity == Warning && !f.isAccepted(allowed) })
}

// Settle returns the list as it is shown: blockers and warnings with an allowed code become
// warnings that ask for nothing, repeats go, and the most serious come first.
func (l List) Settle(allowed []Code) List {
	settled := slices.Clone(l)
	for i, f := range settled {
		if f.isAccepted(allowed) {
			settled[i] = f.AsWarning().WithFix("%s: accepted with --allow %s", noFix, f.Code)
		}
	}
	order := []Severity{Blocker, Warning, Info}
	asShown := func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity)),
			byPlace(a, b), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fix, b.Fix),
		)
	}
	slices.SortStableFunc(settled, asShown)
	return slices.CompactFunc(settled, func(a, b Finding) bool { return asShown(a, b) == 0 })
}

func (f Finding) isAccepted(allowed []Code) bool {
	rule, _ := f.Code.Rule()
	return (f.Severity == Warning || f.Severity == Blocker && rule.Allowable) && slices.Contains(allowed, f.Code)
}

func byPlace(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Code, b.Code))
}
