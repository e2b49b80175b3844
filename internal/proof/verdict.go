package proof

import (
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Result is whether a proof holds.
type Result string

// The results. A proof has not run when blockers came first, or there was nothing to prove.
const (
	NotRun Result = ""
	Holds  Result = "holds"
	Failed Result = "failed"
)

// Verdict is what a proof has checked.
type Verdict struct {
	Result Result
	// Shown is what holds, as in "Flux builds the same 56 objects that the agents applied".
	Shown    string
	Checks   []CheckResult
	Failures finding.List
	// Differences are the permitted ones between before and after, a sentence each.
	Differences []string
	// NotCovered names what the proof could not compare, a sentence each.
	NotCovered []string
	// Coverage is nil unless an origin's files were counted.
	Coverage *Coverage
}

// Skip adds something that the proof cannot speak for.
func (v *Verdict) Skip(format string, args ...any) {
	v.NotCovered = lists.AppendNew(v.NotCovered, fmt.Sprintf(format, args...))
}

// IsComplete reports whether the proof holds, and leaves nothing uncovered.
func (v Verdict) IsComplete() bool { return v.Result == Holds && len(v.NotCovered) == 0 }

// Summary completes "The proof holds: ". It is empty for a proof that does not.
func (v Verdict) Summary() string {
	if v.Shown == "" || len(v.NotCovered) == 0 {
		return v.Shown
	}
	return v.Shown + ", with " + words.Count(len(v.NotCovered), "part") + " not covered"
}

// CheckResult is one claim of the proof, over all environments.
type CheckResult struct {
	Name   finding.Check `json:"name"`
	Claim  string        `json:"claim"`
	Passed bool          `json:"passed"`
}

// Coverage says what became of all that an origin selects. A List counts as its items.
type Coverage struct {
	Files     Counts `json:"files"`
	Documents Counts `json:"documents"`
}

// Counts add up to all that was selected.
type Counts struct {
	Proven     int `json:"proven"`
	SetAside   int `json:"setAside"`
	NotCovered int `json:"notCovered"`
}
