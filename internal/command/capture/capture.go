// Package capture is the command that writes a cluster's live values into Git.
package capture

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/drift"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// Options are the user's choices.
type Options struct {
	cutover.Choice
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
	p, err := drift.Propose(ctx, from, o.Choice, o.Discover, o.Migration)
	if err != nil {
		return nil, err
	}
	p.Route.Cluster = from.Client.Cluster
	p.NothingToDo = from.Name + " has no live value that can be taken"
	p.Runbook, err = runbook.Write("capture", struct {
		Environment string
		Status      runbook.Command
	}{from.Name, from.Commands(o.Migration.Invocation).InAnyCheckout().Status(from.Name)})
	p.Route.OnceReady = p.Runbook.AfterAMerge("Then look again.")
	p.Add(from.Findings...)
	return p, err
}
