package cli

import (
	"context"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// delivery is the part of a command that every command which changes a repository shares.
type delivery struct{ *session }

// outcome is what such a command has worked out.
type outcome struct {
	report *report.Report
	// branch is the default name, and read are the files that the result rests on.
	branch string
	read   []string
	// first is a change to another branch, which is merged before this one.
	first *migration.Prerequisite
	// waysOn get past the blockers. Where they are nil, migration.Allowing stands in.
	waysOn []migration.WayOn
	// handOver, if set, is a write to the cluster that comes before the changes are published.
	handOver *handOver
	// aim holds the flag that names the cluster which was asked, if the user left that to the current context.
	aim []string
	// whileDoubted is the next step for a migration that is not ready to merge.
	whileDoubted runbook.Step
}

func newDelivery(cmd *cobra.Command, system System) delivery {
	d := delivery{newSession(cmd, system, "text", "json", "patch")}
	flags, o := cmd.Flags(), &d.options
	flags.BoolVar(&o.DryRun, "dry-run", false, "show the result and write nothing")
	flags.BoolVar(&d.summary, "summary", false, "leave the diff out of a preview")
	flags.StringVar(&o.Out, "out", "", "write the whole resulting tree to a new or empty `DIR`")
	flags.BoolVar(&o.NoPush, "no-push", false, "commit on a local branch only")
	flags.StringVar(&o.Branch, "branch", "", "the `BRANCH` to commit on (default: agent2flux/ and the command)")
	flags.StringVar(&o.Author, "author", "", "the commit's `AUTHOR`, as \"Name <email>\" (default: your Git identity)")
	flags.StringVar(&o.Message, "message", "", "the commit's `MESSAGE`")
	flags.StringVar(&o.TargetBranch, "target-branch", "", "the merge request's target `BRANCH` (default: the one that was read)")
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

// run opens the repository, lets work decide on the changes, delivers them unless they failed, and reports.
func (d delivery) run(ctx context.Context, args []string, work func(*deliver.Target) (outcome, error)) error {
	return d.open(ctx, args, func(target *deliver.Target) error {
		result, err := work(target)
		if err != nil {
			return err
		}
		r := result.report
		warnOfCheckout(target, r, result.read)
		r.IsReady = d.options.IsReady()
		if !r.Failed() && !d.options.DryRun {
			err = d.deliver(ctx, target, result)
		}
		if err != nil {
			return err
		}
		r.Next = d.next(result)
		return d.show(r)
	})
}

func (d delivery) deliver(ctx context.Context, target *deliver.Target, result outcome) (err error) {
	r := result.report
	handOver := func() error { return result.handOver.run(ctx, d.session, r) }
	if len(r.Changes) == 0 {
		return result.handOver.explain(handOver(), r)
	}
	// --out holds one tree, and the runbook tells of the other.
	if first := result.first; first != nil && d.options.Out == "" {
		proposal := deliver.Proposal{On: first.On, Branch: result.branch + "-config", IsDoubted: len(r.Doubts()) > 0}
		if first.Report.Delivery, err = d.propose(ctx, target, proposal, first.Report); err != nil {
			return err
		}
	}
	proposal := deliver.Proposal{On: target.Base(), Branch: result.branch, IsDoubted: len(r.Doubts()) > 0, Prepare: handOver}
	r.Delivery, err = d.propose(ctx, target, proposal, r)
	r.Findings = append(r.Findings, target.Findings()...).Settle(nil)
	return result.handOver.explain(err, r)
}

func (d delivery) propose(
	ctx context.Context, target *deliver.Target, p deliver.Proposal, r *report.Report,
) (_ report.Delivery, err error) {
	report.Apply(d.filter, r)
	if p.Description, err = report.Description(r); err != nil {
		return report.Delivery{}, err
	}
	p.Title, p.Body, p.Changes = r.Title, report.CommitBody(r), r.Changes
	return target.Deliver(ctx, p)
}
