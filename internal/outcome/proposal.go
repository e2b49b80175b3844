package outcome

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Proposal is a change to a repository, as migrate, capture, finalize and refactor make it.
// One that has failed has no changes and no runbook.
type Proposal struct {
	Common
	// Title is the default subject of the commit, and title of the merge request.
	Title        string
	Environments []Environment
	Changes      []change.Change
	Proof        proof.Verdict
	Runbook      runbook.Runbook
	// Caution is what a reader must know before all else. Done is what the run has changed in GitLab itself.
	Caution, Done string
	// NothingToDo says why there are no changes, should that be so without a blocker.
	NothingToDo string

	// Applications are all that a migration from Argo CD saw, each once.
	Applications []Application
	// Readiness is set for a migration that is proven.
	Readiness *Readiness
	// LiveValues and Carried are what a migration's branch has beside the migration.
	// Carried names the commits that people added.
	LiveValues []LiveValues
	Carried    []string
	// First is a change to the default branch that must be merged before this one.
	First *Proposal
	// HandOver is finalize's, if it has reached the cluster.
	HandOver *HandOver

	Route    Route
	Delivery Delivery
	// Next are the ways on from here. With several, the user chooses one.
	Next []runbook.Step
}

// Route is what delivering a proposal takes. It is never shown.
type Route struct {
	// On is the revision that the changes are made to, and Branch the default name of their branch.
	On     workspace.Snapshot
	Branch string
	// Trailers end the commit's message, whatever that is.
	Trailers []string
	// Commits, if set, divide the changes. The first has the proposal's own message.
	// Superseded are the commits of the existing branch that they take the place of.
	Commits    []Commit
	Superseded []git.Hash
	// Read are the files that the proposal rests on.
	Read []string
	// Cluster is the one that was asked, where a command asks just one.
	Cluster runbook.Cluster
	// HandOver, if set, is a write to that cluster which comes before the changes are published.
	HandOver func(context.Context) error
	// WaysOn get past the blockers.
	WaysOn []WayOn
	// WhileDraft leads from a migration's draft to a merge request that is ready.
	WhileDraft runbook.Step
	// OnceReady, if it has a command, leads on from a merge request that is ready.
	OnceReady runbook.Step
	// FirstAlone, if it has a command, leads from a preview to a merge request for one environment.
	FirstAlone runbook.Step
}

// Commit is one of several that a proposal is delivered in.
type Commit struct {
	Changes  []change.Change
	Message  string
	Trailers []string
	// Original is set for someone else's, whose author and message stay.
	Original *git.Commit
}

// NewProposal starts one for a revision.
func NewProposal(on workspace.Snapshot, title, branch string, allowed []finding.Code) *Proposal {
	return &Proposal{
		Common: Common{Commit: on.Commit, Allowed: allowed}, Title: title, Route: Route{On: on, Branch: branch},
	}
}

// Failed reports whether the command ends with exit code 1.
func (p *Proposal) Failed() bool { return p.Findings.Blocked() || p.Proof.Result == proof.Failed }

// Add adds findings. A blocker among them withdraws the changes, and the runbook goes with those.
func (p *Proposal) Add(findings ...finding.Finding) {
	p.Common.Add(findings...)
	if p.Failed() {
		p.Changes = nil
	}
	if len(p.Changes) == 0 {
		p.Runbook = runbook.Runbook{}
	}
}

// Conclude takes a writer's changes and findings. If there are changes, prove is given the tree that they lead to.
func (p *Proposal) Conclude(w *write.Writer, prove func(after *filetree.Tree) (proof.Verdict, error)) error {
	base := p.Route.On.Tree
	after, err := w.Apply(base)
	if err == nil {
		p.Changes, err = w.Changes.Diff(base)
	}
	if err == nil && len(p.Changes) > 0 {
		p.Proof, err = prove(after)
	}
	p.Stop(append(w.Findings, p.Proof.Failures...))
	return err
}

// Stop ends the work with its last findings. Where a printed command may accept every blocker, that is the way on.
func (p *Proposal) Stop(findings finding.List) {
	p.Add(findings...)
	var way WayOn
	for _, blocker := range p.Findings.Blockers(nil) {
		if blocker.Remedy != finding.RemedyAllow {
			return
		}
		way.Accepted.Add(blocker)
	}
	if p.Failed() {
		p.Route.WaysOn = []WayOn{way}
	}
}

// Delivery says where the changes went. It is the zero value after a dry run.
type Delivery struct {
	Folder string `json:"folder,omitempty"`
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	// MergeRequest is its web address.
	MergeRequest string `json:"mergeRequest,omitempty"`
	// Outcome is "created", "updated" or "unchanged".
	Outcome string `json:"outcome,omitempty"`
}

// HandOver is what finalize does in the cluster.
type HandOver struct {
	Context string `json:"context"`
	Server  string `json:"server"`
	// Objects counts those whose bookkeeping changes, and Managers are the ones that lose their share in them.
	Objects  int      `json:"objects"`
	Managers []string `json:"managers"`
	// Kept and Erased are the fields that Git lacks, each with its object.
	Kept   []string `json:"kept"`
	Erased []string `json:"erased"`
	// Done is set once the cluster has been written to.
	Done bool `json:"done"`
}
