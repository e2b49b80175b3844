package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Proposal is a change to deliver.
type Proposal struct {
	// On is the workspace's Base, or a snapshot from At. A proposal on another
	// branch than the base's always targets that branch.
	On workspace.Snapshot
	// Branch is the default name, which --branch overrides.
	Branch string
	// Title and Body are the commit's subject and body. Title is also the merge request's.
	Title, Body string
	// Trailers are lines that follow any message.
	Trailers    []string
	Description string
	Changes     []change.Change
	// Commits, if set, divide the changes. Superseded are those of the existing branch that they take the place of.
	Commits    []outcome.Commit
	Superseded []git.Hash
	// IsUnready makes the merge request a draft.
	IsUnready bool
	// Prepare, if set, runs once nothing is known to stand in the way of the commit, and before that is published.
	Prepare func() error
}

// Deliver takes a proposal as far as the options say: nowhere, to a folder, to a
// local branch, or to a merge request. Without changes there is no commit. If
// only the merge request fails, the Delivery still names the pushed branch.
func (t *Target) Deliver(ctx context.Context, p Proposal) (outcome.Delivery, error) {
	delivery, err := t.deliver(ctx, p)
	return delivery, t.Explain(ctx, err)
}

func (t *Target) deliver(ctx context.Context, p Proposal) (outcome.Delivery, error) {
	switch {
	case t.opts.mode() == toFolder:
		t.Progress("writing %s", t.opts.Out)
		if err := writeFolder(ctx, t.opts.Out, p); err != nil {
			return outcome.Delivery{}, err
		}
		return outcome.Delivery{Folder: t.opts.Out, Outcome: string(gitlab.Created)}, nil
	case t.opts.mode() == preview || len(p.Changes) == 0:
		return outcome.Delivery{}, nil
	case p.On.Git == nil || p.Branch == "":
		return outcome.Delivery{}, errors.New("a proposal needs a branch name, and a snapshot from Base or At")
	}
	b, err := t.inspectBranch(ctx, p.On, t.branchName(p))
	if err != nil {
		return outcome.Delivery{}, err
	}
	draft, err := t.draft(ctx, p)
	if err != nil {
		return outcome.Delivery{}, err
	}
	if err := t.reuseOrRefuse(b, draft, p); err != nil {
		return outcome.Delivery{}, err
	}
	if p.Prepare != nil {
		if err := p.Prepare(); err != nil {
			return outcome.Delivery{}, err
		}
	}
	delivery, err := t.publish(ctx, b, draft)
	if err != nil || t.server == nil {
		return delivery, err
	}
	return t.requestMerge(ctx, p, b, delivery)
}

// draft gives each commit of ours the user's message, since a push rule may demand it.
func (t *Target) draft(ctx context.Context, p Proposal) (*git.Draft, error) {
	commits := slices.Clone(p.Commits)
	if len(commits) == 0 {
		commits = []outcome.Commit{{Changes: p.Changes}}
	}
	commits[0].Message, commits[0].Trailers = p.Title+"\n\n"+p.Body, p.Trailers
	draft := p.On.Git.NewDraft()
	for _, c := range commits {
		var err error
		if c.Original != nil {
			err = draft.Copy(ctx, c.Changes, t.identity.Committer, c.Original)
		} else {
			message := cmp.Or(t.opts.Message, c.Message) + "\n\n" + strings.Join(c.Trailers, "\n")
			err = draft.Add(ctx, c.Changes, t.identity, message)
		}
		if err != nil {
			return nil, err
		}
	}
	return draft, nil
}

func (t *Target) isBase(s workspace.Snapshot) bool {
	return s.Commit == t.Base().Commit && s.Branch == t.Base().Branch
}

func (t *Target) branchName(p Proposal) string {
	if t.opts.Branch == "" || t.isBase(p.On) {
		return cmp.Or(t.opts.Branch, p.Branch)
	}
	// One run's two merge requests need two branches, and both must meet the rule that --branch was given for.
	return t.opts.Branch + "-" + cmp.Or(p.On.Branch, p.On.Commit)
}

// publish moves the branch to the draft.
// The server's copy goes first, so that a refused push leaves the checkout as it was.
func (t *Target) publish(ctx context.Context, b branch, draft *git.Draft) (outcome.Delivery, error) {
	if err := ctx.Err(); err != nil {
		return outcome.Delivery{}, err
	}
	commit, before := draft.Tip(), hashOf(b.local)
	if t.server != nil {
		before = hashOf(b.remote)
		if before != commit {
			t.Progress("pushing %s to %s", b.name, t.server.Remote.Address)
			if err := t.server.Remote.Push(ctx, b.name, before, draft); err != nil {
				return outcome.Delivery{}, err
			}
		}
	}
	if !t.IsTemporary() && hashOf(b.local) != commit {
		t.Progress("writing the local branch %s", b.name)
		err := t.Git().SetBranch(b.name, hashOf(b.local), draft)
		if err != nil && t.server == nil {
			return outcome.Delivery{}, err
		} else if err != nil {
			t.Progress("the branch is only on the server: %v", err) // The merge request needs no more.
		}
	}
	state := gitlab.Updated
	if before == commit {
		state = gitlab.Unchanged
	} else if before.IsZero() {
		state = gitlab.Created
	}
	return outcome.Delivery{Branch: b.name, Commit: commit.String(), Outcome: string(state)}, nil
}

func (t *Target) requestMerge(
	ctx context.Context, p Proposal, b branch, pushed outcome.Delivery,
) (outcome.Delivery, error) {
	if t.server.API == nil {
		t.Progress("%s is on the server, but no merge request was opened; set GITLAB_TOKEN and run again, "+
			"or open one in GitLab", b.name)
		return pushed, nil
	}
	t.Progress("requesting a merge of %s into %s", b.name, b.target)
	opened, err := t.server.API.EnsureMergeRequest(ctx, t.server.Project, gitlab.MergeRequest{
		Source:      b.name,
		Target:      b.target,
		Title:       cmp.Or(t.opts.Title, p.Title),
		Description: p.Description,
		Readiness:   t.opts.readiness(p.IsUnready),
		Labels:      t.opts.Labels,
		ReviewerIDs: t.reviewerIDs,
	})
	if err != nil {
		return pushed, fmt.Errorf("%s is pushed, but agent2flux %w", b.name, err)
	}
	for i, id := range t.reviewerIDs {
		if !slices.Contains(opened.ReviewerIDs, id) {
			t.findings.Add(finding.ReviewerDropped.At(finding.Position{}, "GitLab did not make %s a reviewer.",
				t.opts.Reviewers[i]))
		}
	}
	if opened.Outcome == gitlab.Unchanged && pushed.Outcome != string(gitlab.Unchanged) {
		opened.Outcome = gitlab.Updated
	}
	pushed.MergeRequest, pushed.Outcome = opened.WebURL, string(opened.Outcome)
	return pushed, nil
}
