package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// delivery is the part of a command that every command which changes a repository shares.
type delivery struct {
	*session
	// isAgreed is --yes, for a command that writes to a cluster.
	isAgreed bool
}

func newDelivery(cmd *cobra.Command, system System) *delivery {
	d := &delivery{session: newSession(cmd, system, "text", "json", "patch")}
	flags, o := cmd.Flags(), &d.options
	flags.BoolVar(&o.DryRun, "dry-run", false, "show the result and write nothing")
	flags.BoolVar(&d.summary, "summary", false, "leave out the diff, the runbook and info findings")
	flags.StringVar(&o.Out, "out", "", "write the whole resulting tree to a new or empty `DIR`")
	flags.BoolVar(&o.NoPush, "no-push", false, "commit on a local branch only")
	flags.StringVar(&o.Branch, "branch", "", "the `BRANCH` to commit on (default: agent2flux/ and the command)")
	flags.StringVar(&o.Author, "author", "", "the commit's `AUTHOR`, as \"Name <email>\" (default: your Git identity)")
	flags.StringVar(&o.Message, "message", "", "the commit's `MESSAGE`")
	flags.StringVar(&o.TargetBranch, "target-branch", "",
		"the merge request's target `BRANCH` (default: the one that was read)")
	flags.StringVar(&o.Title, "title", "", "the merge request's `TITLE`")
	isDraft := flags.Bool("draft", false, "open the merge request as a draft; --draft=false marks it ready")
	cmd.PreRun = func(*cobra.Command, []string) {
		if flags.Changed("draft") {
			o.Draft = isDraft
		}
	}
	flags.StringSliceVar(&o.Labels, "label", nil, "add a `LABEL` to the merge request (repeatable)")
	flags.StringSliceVar(&o.Reviewers, "reviewer", nil, "ask this `USER` for a review (repeatable)")
	return d
}

// run opens the repository, lets work propose the changes, delivers them unless they failed, and reports.
func (d *delivery) run(stage string, work func(context.Context, *deliver.Target) (*outcome.Proposal, error)) error {
	return d.open(func(ctx context.Context, target *deliver.Target) error {
		d.activity.setStage(stage)
		p, err := work(ctx, target)
		if err != nil {
			return err
		}
		read := slices.Clone(p.Route.Read)
		for _, c := range p.Changes {
			if c.Action == change.Modify {
				read = append(read, c.Path)
			}
		}
		p.Add(aboutCheckout(target, &p.Proof, read)...)
		if p.Readiness != nil {
			p.Readiness.IsForced = d.options.IsReady()
		}
		if !p.Failed() && !d.options.DryRun {
			if err := d.explain(d.deliver(ctx, target, p), p); err != nil {
				return err
			}
		}
		p.Next = d.next(p, target.Project())
		return d.show(p)
	})
}

func (d *delivery) deliver(ctx context.Context, target *deliver.Target, p *outcome.Proposal) error {
	if len(p.Changes) == 0 {
		return d.handOver(ctx, p)
	}
	isUnready := len(p.Readiness.Obstacles()) > 0
	// --out holds one tree, and the runbook tells of the other.
	if p.First != nil && d.options.Out == "" {
		if err := d.propose(ctx, target, p.First, isUnready); err != nil {
			return err
		}
	}
	err := d.propose(ctx, target, p, isUnready)
	p.Add(target.Findings()...)
	return err
}

func (d *delivery) propose(ctx context.Context, target *deliver.Target, p *outcome.Proposal, isUnready bool) error {
	report.Apply(d.filter, p)
	description, err := report.Description(p)
	if err != nil {
		return err
	}
	p.Delivery, err = target.Deliver(ctx, deliver.Proposal{
		On: p.Route.On, Branch: p.Route.Branch, Changes: p.Changes, Trailers: p.Route.Trailers,
		Commits: p.Route.Commits, Superseded: p.Route.Superseded,
		Title: p.Title, Body: report.CommitBody(p), Description: description,
		IsUnready: isUnready, Prepare: func() error { return d.handOver(ctx, p) },
	})
	return err
}

var errNotAgreed = errors.New("the hand-over is not agreed to")

// handOver shows a proposal's write to the cluster, if it has one, and asks unless the user has agreed beforehand.
func (d *delivery) handOver(ctx context.Context, p *outcome.Proposal) error {
	if p.Route.HandOver == nil {
		return nil
	}
	if d.isAgreed || d.system.canAsk() {
		d.activity.stop()
		fmt.Fprintln(d.system.Stderr, report.HandOverPlan(p.HandOver, d.style(d.system.Stderr)))
	}
	if !d.isAgreed && (!d.system.canAsk() || !d.system.confirm("Hand over now?")) {
		return errNotAgreed
	}
	d.activity.step("handing over")
	err := p.Route.HandOver(ctx)
	p.HandOver.Done = err == nil
	return err
}

// explain turns a missing agreement into a blocker, and says where a failed delivery leaves the cluster.
func (d *delivery) explain(err error, p *outcome.Proposal) error {
	switch {
	case errors.Is(err, errNotAgreed):
		p.Add(finding.NotConfirmed.At(finding.Position{},
			"The hand-over in the context %s is not agreed to.", p.HandOver.Context))
		return nil
	case err != nil && p.HandOver != nil && p.HandOver.Done:
		return fmt.Errorf("%w\nThe hand-over is done, and harms nothing by itself. "+
			"Run finalize again to deliver its merge request", err)
	default:
		return err
	}
}
