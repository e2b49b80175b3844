package cli

import (
	"context"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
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
	first *migrate.Prerequisite
	// waysOn get past the blockers. Where they are nil, the blockers that can be allowed stand in.
	waysOn []migrate.WayOn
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
	flags.BoolVar(&o.Draft, "draft", false, "open the merge request as a draft")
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
		if !r.Failed() && len(r.Changes) > 0 && !d.options.DryRun {
			// --out holds one tree, and the runbook tells of the other.
			if first := result.first; first != nil && d.options.Out == "" {
				if first.Report.Delivery, err = d.propose(ctx, target, first.On, result.branch+"-config", first.Report); err != nil {
					return err
				}
			}
			if r.Delivery, err = d.propose(ctx, target, target.Base(), result.branch, r); err != nil {
				return err
			}
			r.Findings = append(r.Findings, target.Findings()...).Settle(nil)
		}
		r.Next = d.next(result)
		return d.show(r)
	})
}

func (d delivery) propose(
	ctx context.Context, target *deliver.Target, on workspace.Snapshot, branch string, r *report.Report,
) (report.Delivery, error) {
	report.Apply(d.filter, r)
	description, err := report.Description(r)
	if err != nil {
		return report.Delivery{}, err
	}
	return target.Deliver(ctx, deliver.Proposal{
		On: on, Branch: branch, Title: r.Title, Body: report.CommitBody(r), Description: description, Changes: r.Changes,
	})
}
