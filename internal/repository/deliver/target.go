// Package deliver takes a command's changes to a folder, a local branch or a merge request.
package deliver

import (
	"context"
	"errors"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Target is a workspace that is ready to take a proposal.
type Target struct {
	*workspace.Workspace
	opts     Options
	identity git.Identity
	// server is nil unless the branch is pushed.
	server      *workspace.Server
	reviewerIDs []int
	findings    finding.List
}

// Open opens a workspace, and finds out now what would otherwise stop Deliver after the planning.
func Open(ctx context.Context, repo string, opts Options) (*Target, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	opts.Access = map[mode]workspace.Access{toBranch: workspace.Commit, toMergeRequest: workspace.Push}[opts.mode()]
	opened, err := workspace.Open(ctx, repo, opts.Options)
	if err != nil {
		return nil, err
	}
	t := &Target{Workspace: opened, opts: opts}
	if err := t.prepare(ctx); err != nil {
		return nil, t.Explain(ctx, errors.Join(err, t.Close()))
	}
	return t, nil
}

func (t *Target) prepare(ctx context.Context) error {
	if t.opts.mode() < toBranch {
		return nil
	}
	author, err := t.opts.author()
	if err != nil {
		return err
	}
	if t.identity, err = t.Identity(author); err != nil {
		return err
	}
	if t.opts.mode() == toMergeRequest {
		if err := t.connect(ctx); err != nil {
			return err
		}
	}
	_, err = t.inspectBranch(ctx, t.Base(), t.opts.Branch)
	return err
}

func (t *Target) connect(ctx context.Context) (err error) {
	t.server, err = t.Connect(ctx)
	if err != nil || t.server.API == nil {
		return err
	}
	name, email, required := t.server.API.RequiredCommitter(ctx, t.server.Project)
	if required && email != t.identity.Committer.Email {
		t.Progress("a push rule takes only commits of the token's user, so %s is the committer", email)
		t.identity.Committer = git.Person{Name: name, Email: email}
	}
	for _, reviewer := range t.opts.Reviewers {
		id, err := t.server.API.UserID(ctx, reviewer)
		if err != nil {
			return err
		}
		t.reviewerIDs = append(t.reviewerIDs, id)
	}
	return nil
}

// ServerBranches asks the server for its branches. It returns nil unless the run pushes to one.
func (t *Target) ServerBranches(ctx context.Context) (git.Branches, error) {
	if t.server == nil {
		return nil, nil
	}
	return t.server.Remote.Branches(ctx)
}

// IsBehind reports whether the server's branch has commits that the one which was read lacks.
func (t *Target) IsBehind(ctx context.Context) bool {
	branches, _ := t.ServerBranches(ctx) // What cannot be asked is not known to be ahead.
	tip, exists := branches[t.Base().Branch]
	return exists && !t.Base().Git.Repo().Contains(t.Base().Git.Commit, tip)
}

// Bootstrap says how flux bootstrap fits the project. It asks GitLab only in a run that is connected to it.
func (t *Target) Bootstrap(ctx context.Context) workspace.Bootstrap {
	b := workspace.Bootstrap{CAFile: t.CAFile()}
	b.AuthorEmail = t.identity.Author.Email
	if t.server != nil && t.server.API != nil {
		b.Bootstrap = t.server.API.Bootstrap(ctx, t.server.Project, t.Base().Branch, b.AuthorEmail)
	}
	if strings.HasPrefix(t.Project().GitLabURL, "http://") {
		b.Obstacles = append(b.Obstacles, "this GitLab's address is not HTTPS")
	}
	return b
}

// ConnectIfAble is for a run that pushes nothing. It lets Bootstrap and MergeRequest ask GitLab, if there is a token.
func (t *Target) ConnectIfAble(ctx context.Context) {
	if t.server == nil && t.Git() != nil && gitlab.Token(t.opts.Getenv) != "" {
		// What cannot be found out stays unknown.
		t.identity = t.User()
		t.server, _ = t.Connect(ctx)
	}
}

// User returns whom a commit of this run would name, or nobody.
func (t *Target) User() git.Identity {
	if t.identity != (git.Identity{}) || t.Git() == nil {
		return t.identity
	}
	author, _ := t.opts.author() // Open has checked it.
	identity, _ := t.Identity(author)
	return identity
}

// MergeRequest says how far a branch is. It asks GitLab only in a run that is connected to it.
func (t *Target) MergeRequest(ctx context.Context, branch string) outcome.Request {
	if t.server == nil || t.server.API == nil {
		return outcome.NoRequest
	}
	switch isOpen, isDraft := t.server.API.HasMergeRequest(ctx, t.server.Project, branch); {
	case isDraft:
		return outcome.DraftRequest
	case isOpen:
		return outcome.ReadyRequest
	default:
		return outcome.NoRequest
	}
}

// Findings returns what the deliveries so far could not do.
func (t *Target) Findings() finding.List { return t.findings }

// Server returns where the run pushes to, or nil.
func (t *Target) Server() *workspace.Server {
	if t.opts.mode() != toMergeRequest {
		return nil
	}
	return t.server
}
