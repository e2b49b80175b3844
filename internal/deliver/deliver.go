package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/git"
	"gitlab.com/agent2flux/agent2flux/internal/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

// Proposal is a change to deliver.
type Proposal struct {
	// On is the workspace's Base, or a snapshot from At. A proposal on another
	// branch than the base's always targets that branch.
	On Snapshot
	// Branch is the default name, which --branch overrides.
	Branch string
	// Title and Body are the commit's subject and body. Title is also the merge request's.
	Title, Body string
	Description string
	Changes     []change.Change
}

// Deliver takes a proposal as far as the options say: nowhere, to a folder, to a
// local branch, or to a merge request. Without changes there is no commit. If
// only the merge request fails, the Delivery still names the pushed branch.
func (w *Workspace) Deliver(ctx context.Context, p Proposal) (report.Delivery, error) {
	delivery, err := w.deliver(ctx, p)
	return delivery, w.failure(ctx, err)
}

func (w *Workspace) deliver(ctx context.Context, p Proposal) (report.Delivery, error) {
	switch {
	case w.opts.mode() == toFolder:
		w.progress("writing %s", w.opts.Out)
		if err := writeFolder(ctx, w.opts.Out, p); err != nil {
			return report.Delivery{}, err
		}
		return report.Delivery{Folder: w.opts.Out, Outcome: string(gitlab.Created)}, nil
	case w.opts.mode() == preview || len(p.Changes) == 0:
		return report.Delivery{}, nil
	case p.On.git == nil || p.Branch == "":
		return report.Delivery{}, errors.New("a proposal needs a branch name, and a snapshot from Base or At")
	}
	b, err := w.survey(ctx, p.On, w.branchName(p))
	if err != nil {
		return report.Delivery{}, err
	}
	draft, err := p.On.git.Draft(ctx, p.Changes, w.identity, cmp.Or(w.opts.Message, p.Title+"\n\n"+p.Body))
	if err != nil {
		return report.Delivery{}, err
	}
	if err := w.settle(b, draft, p.On); err != nil {
		return report.Delivery{}, err
	}
	delivery, err := w.publish(ctx, b, draft)
	if err != nil || w.server == nil {
		return delivery, err
	}
	return w.requestMerge(ctx, p, b, delivery)
}

func (w *Workspace) isBase(s Snapshot) bool {
	return s.Commit == w.base.Commit && s.Branch == w.base.Branch
}

func (w *Workspace) branchName(p Proposal) string {
	if w.opts.Branch == "" || w.isBase(p.On) {
		return cmp.Or(w.opts.Branch, p.Branch)
	}
	// One run's two merge requests need two branches, and both must meet the rule that --branch was given for.
	return w.opts.Branch + "-" + cmp.Or(p.On.Branch, p.On.Commit)
}

// publish moves the branch to the draft. The server's copy goes first, so that a refused push leaves the checkout as it was.
func (w *Workspace) publish(ctx context.Context, b branch, draft *git.Draft) (report.Delivery, error) {
	if err := ctx.Err(); err != nil {
		return report.Delivery{}, err
	}
	commit, before := draft.Commit.Hash, hashOf(b.local)
	if w.server != nil {
		if before = hashOf(b.remote); before != commit {
			w.progress("pushing %s to %s", b.name, w.server.remote.Address)
			if err := w.server.remote.Push(ctx, b.name, before, draft); err != nil {
				return report.Delivery{}, err
			}
		}
	}
	if !w.temporary && hashOf(b.local) != commit {
		w.progress("writing the local branch %s", b.name)
		if err := w.repo.SetBranch(b.name, hashOf(b.local), draft); err != nil {
			return report.Delivery{}, err
		}
	}
	outcome := gitlab.Updated
	if before == commit {
		outcome = gitlab.Unchanged
	} else if before.IsZero() {
		outcome = gitlab.Created
	}
	return report.Delivery{Branch: b.name, Commit: commit.String(), Outcome: string(outcome)}, nil
}

func (w *Workspace) requestMerge(ctx context.Context, p Proposal, b branch, pushed report.Delivery) (report.Delivery, error) {
	if w.server.api == nil {
		w.progress("%s is on the server, but no merge request was opened; set GITLAB_TOKEN and run again, or open one in GitLab", b.name)
		return pushed, nil
	}
	w.progress("requesting a merge of %s into %s", b.name, b.target)
	url, outcome, err := w.server.api.EnsureMergeRequest(ctx, w.server.project, gitlab.MergeRequest{
		Source:      b.name,
		Target:      b.target,
		Title:       cmp.Or(w.opts.Title, p.Title),
		Description: p.Description,
		Draft:       w.opts.Draft,
		Labels:      w.opts.Labels,
		ReviewerIDs: w.server.reviewerIDs,
	})
	if err != nil {
		return pushed, fmt.Errorf("%s is pushed, but agent2flux %w", b.name, err)
	}
	if outcome == gitlab.Unchanged && pushed.Outcome != string(gitlab.Unchanged) {
		outcome = gitlab.Updated
	}
	pushed.MergeRequest, pushed.Outcome = url, string(outcome)
	return pushed, nil
}
