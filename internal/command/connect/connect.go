// Package connect is the command that lets GitLab see what Flux does: commit statuses, reviews and the dashboard.
package connect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	Environment string
	// Image, if set, has agent2flux in it, for the job that reviews merge requests.
	Image string
	// Dashboard asks for GitLab's environments, through Agent.
	Dashboard   bool
	Agent       string
	FluxVersion *fluxapi.Version
	// CAFile is set for a GitLab with a private CA.
	CAFile     string
	Invocation runbook.Invocation
	// Server is nil unless the run may write to GitLab.
	Server *workspace.Server
}

// work is a connection under way. Its exported fields fill the runbook.
type work struct {
	*write.Writer
	Options
	Cluster fluxrepo.Cluster
	// CreateSecret, ReviewJob and Config are each set if that part is added.
	CreateSecret      runbook.Command
	ReviewJob, Config string
	IsNewPipeline     bool

	proposal *outcome.Proposal
	tree     *filetree.Tree
	project  workspace.Project
	// agentID is known once GitLab has been asked.
	agentID int
	// added are the objects that the cluster is to gain.
	added []manifest.Object
}

// Run works out and proves the changes. It writes only the dashboard's environments, once their access is merged.
func Run(ctx context.Context, repository workspace.Repository, o Options) (*outcome.Proposal, error) {
	base, project := repository.Base(), repository.Project()
	if project.GitLabURL == "" || project.Path == "" || project.IsElsewhere() {
		return nil, errors.New("this repository has no origin on GitLab; name it with --project and --gitlab-url")
	}
	flux, err := fluxrepo.Load(base.Tree, nil)
	if err != nil {
		return nil, err
	}
	cluster, err := fluxrepo.Choose(flux.All(), o.Environment)
	if err != nil {
		return nil, err
	}
	if root := cluster.Build().Root; root.Err != nil {
		return nil, fmt.Errorf("%s does not build: %w; run agent2flux check, and fix that first", cluster.Dir, root.Err)
	}
	p := outcome.NewProposal(base, "Connect Flux in "+cluster.Name+" to GitLab",
		"agent2flux/connect-"+naming.Label(cluster.Name), nil)
	p.NothingToDo = "connect has nothing to add for " + cluster.Name
	w := &work{Writer: write.NewWriter(), Options: o, Cluster: cluster, proposal: p, tree: base.Tree, project: project}
	w.addCommitStatus()
	if o.Image != "" {
		w.addReviewJob()
	}
	if o.Dashboard {
		w.Fail(w.openDashboard(ctx, len(flux.All())))
	}
	p.Runbook, err = runbook.Write("connect", w)
	w.Fail(err)
	if p.Caution != "" {
		p.Runbook.Intro = slices.Insert(p.Runbook.Intro, 0, runbook.Say(p.Caution))
	}
	return p, p.Conclude(w.Writer, func(after *filetree.Tree) (proof.Verdict, error) {
		return w.prove(ctx, flux.All(), after), ctx.Err()
	})
}

// Again is the command for the run after the merge.
func (w *work) Again() runbook.Command {
	return w.Invocation.InAnyCheckout().Again(nil, "dry-run", "no-push", "out", "summary", "output")
}

func (w *work) prove(ctx context.Context, clusters []fluxrepo.Cluster, after *filetree.Tree) proof.Verdict {
	var p proof.Proof
	for _, c := range clusters {
		t := proof.Edited(c, w.tree, after)
		t.Version = c.VersionOr(w.FluxVersion)
		switch {
		case c.Dir == w.Cluster.Dir:
			p.Gains(ctx, t, w.added)
		case t.Before.Root.Err != nil:
			p.Skip("%s does not build as it is: %v.", c.Dir, t.Before.Root.Err)
		default:
			p.Compare(ctx, t)
		}
	}
	if w.Config != "" {
		p.ConfigKept(w.Config, w.tree, after)
	}
	return p.Verdict("as before")
}

func (w *work) leaveOut(format string, args ...any) {
	w.Findings.Add(finding.NotConnected.At(finding.Position{}, format, args...))
}
