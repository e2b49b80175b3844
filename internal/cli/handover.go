package cli

import (
	"context"
	"errors"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// handOver is finalize's write to the cluster. A nil one has nothing to do.
type handOver struct {
	write func(context.Context) error
	// isAgreed is --yes. isRefused is set once the write was left out for want of agreement.
	isAgreed, isRefused bool
}

// run shows the plan and asks, unless the user has agreed beforehand.
func (h *handOver) run(ctx context.Context, s *session, r *report.Report) error {
	if h == nil {
		return nil
	}
	if h.isAgreed || s.system.canAsk() {
		s.activity.stop()
		fmt.Fprintln(s.system.Stderr, r.HandOver.Plan())
	}
	if !h.isAgreed && (!s.system.canAsk() || !s.system.confirm("Hand over now?")) {
		h.isRefused = true
		return errors.New("the hand-over is not agreed to")
	}
	s.activity.step("handing over")
	err := h.write(ctx)
	r.HandOver.Done = err == nil
	return err
}

// explain turns a missing agreement into a blocker, and says where a failed delivery leaves the cluster.
func (h *handOver) explain(err error, r *report.Report) error {
	switch {
	case h == nil || err == nil:
		return err
	case h.isRefused:
		r.Findings = append(r.Findings, finding.NotConfirmed.At(finding.Position{},
			"The hand-over in the context %s is not agreed to.", r.HandOver.Context)).Settle(nil)
		r.Changes, r.Runbook = nil, nil
		return nil
	case r.HandOver.Done:
		return fmt.Errorf("%w\nThe hand-over is done, and harms nothing by itself. Run finalize again to deliver its merge request", err)
	default:
		return err
	}
}
