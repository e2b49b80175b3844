// Package capture is the command that writes a cluster's live values into Git.
package capture

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/drift"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// Options are the user's choices.
type Options struct {
	drift.Choice
	Environment string
	Cluster     runbook.Cluster
	Discover    origin.Discover
	Migration   migration.Options
}

// Run works out and proves the changes. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, o Options) (*outcome.Proposal, error) {
	from, blocked, err := cutover.Reach(ctx, repository, o.Discover, o.Migration, o.Environment, o.Cluster)
	if from == nil {
		return blocked, err
	}
	commands := from.Commands(o.Migration.Invocation).InAnyCheckout()
	taken, err := drift.Take(ctx, from, o.Choice, commands)
	if err != nil {
		return nil, err
	}
	title := "Write the live values of " + from.Name + " into Git"
	p := outcome.NewProposal(repository.Base(), title, "agent2flux/capture-"+from.Name, o.Migration.Allow)
	p.Route.Cluster = from.Client.Cluster
	p.NothingToDo = from.Name + " has no live value that can be taken"
	p.Add(from.Findings...)
	p.Runbook, err = runbook.Write("capture", struct {
		Environment string
		Status      runbook.Command
	}{from.Name, commands.Status(from.Name)})
	if err != nil {
		return nil, err
	}
	return p, p.Conclude(taken.Writer, func(after *filetree.Tree) (proof.Verdict, error) {
		environments, planned, err := cutover.Plan(ctx, edited{repository, after}, o.Discover, o.Migration)
		if err != nil {
			return proof.Verdict{}, err
		}
		return taken.Prove(environments, planned), nil
	})
}

// edited is a repository with the captured values.
type edited struct {
	workspace.Repository
	tree *filetree.Tree
}

func (e edited) Base() workspace.Snapshot {
	base := e.Repository.Base()
	base.Tree = e.tree
	return base
}
