package cli

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// warnOfCheckout says where the checkout differs from what was read. It looks at the files that were read, and at those that change.
func warnOfCheckout(target *deliver.Target, r *report.Report, read []string) {
	for _, c := range r.Changes {
		if c.Action == change.Modify {
			read = append(read, c.Path)
		}
	}
	for _, name := range target.Uncommitted(read) {
		r.Findings.Add(finding.UncommittedEdits.At(finding.Position{File: name},
			"This file has uncommitted edits, which are not part of the result."))
	}
	unread := target.Unread()
	if len(unread) > 0 && r.Proof.Result != "" {
		r.Proof.Complete = false
		r.Proof.NotCovered = append(r.Proof.NotCovered, "This clone lacks "+words.Count(len(unread), "file")+", which could not be searched.")
	}
	r.Findings = append(r.Findings, unread...).Settle(nil)
}
