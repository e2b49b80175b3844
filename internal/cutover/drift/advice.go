package drift

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// TryAdvice makes sure that an inspection's next step is no capture that would fail, or take nothing.
func TryAdvice(ctx context.Context, in *cutover.Inspection, discover origin.Discover, o cutover.Options) error {
	for {
		choice, isAdvised := in.AdvisedCapture()
		if !isAdvised {
			return nil
		}
		var works bool
		var reasons finding.List
		if in.Planned && in.State.AtRisk == cutover.HandEdits {
			kept, findings, err := Keep(ctx, in.Connection, o.AcceptedLosses)
			if err != nil {
				return err
			}
			works, reasons = len(kept.Values) > 0, findings
		} else {
			p, err := Propose(ctx, in.Connection, choice, discover, o.Migration)
			if err != nil {
				return err
			}
			works, reasons = len(p.Changes) > 0, lists.Map(p.Findings, asReason)
		}
		if works {
			return nil
		}
		in.RuleOutCapture(reasons)
	}
}

func asReason(f finding.Finding) finding.Finding { return finding.NotCaptured.Restate(f) }
