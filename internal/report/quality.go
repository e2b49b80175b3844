package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

type qualityIssue struct {
	Description string          `json:"description"`
	CheckName   finding.Code    `json:"check_name"`
	Fingerprint string          `json:"fingerprint"`
	Severity    string          `json:"severity"`
	Location    qualityLocation `json:"location"`
}

type qualityLocation struct {
	Path  string `json:"path"`
	Lines struct {
		Begin int `json:"begin"`
	} `json:"lines"`
}

// WriteCodeQuality writes findings as a GitLab Code Quality report.
func WriteCodeQuality(w io.Writer, findings finding.List) error {
	severities := map[finding.Severity]string{
		finding.Blocker: "blocker", finding.Warning: "minor", finding.Info: "info",
	}
	seen := map[string]int{}
	return writeJSON(w, lists.Map(findings, func(f finding.Finding) qualityIssue {
		// Without the line, a finding stays the same one when lines are added above it.
		identity := fmt.Sprintf("%s\x00%s\x00%s", f.Code, f.File, f.Message)
		seen[identity]++
		issue := qualityIssue{
			Description: f.Message + " Fix: " + fullStop(f.Fix), CheckName: f.Code, Severity: severities[f.Severity],
			Fingerprint: fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, identity, seen[identity]))),
		}
		issue.Location.Path, issue.Location.Lines.Begin = cmp.Or(f.File, "."), max(f.Line, 1)
		return issue
	}))
}
