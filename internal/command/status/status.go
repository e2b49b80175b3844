// Package status is the command that compares a cluster with Git, and says what to do next.
package status

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/drift"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// Options are the user's choices.
type Options struct {
	cutover.Options
	Environment string
	Cluster     runbook.Cluster
	Discover    origin.Discover
	// Request, if set, asks GitLab about the merge request of a branch.
	Request func(branch string) outcome.Request
}

// Run returns the status or, where blockers keep it from asking the cluster, the proposal that tells of them.
func Run(ctx context.Context, repository workspace.Repository, o Options) (*outcome.Status, *outcome.Proposal, error) {
	connection, blocked, err := cutover.Reach(ctx, repository, o.Discover, o.Migration, o.Environment, o.Cluster)
	if connection == nil {
		return nil, blocked, err
	}
	inspection, err := connection.Inspect(ctx, o.Options)
	if err != nil {
		return nil, nil, err
	}
	if err := drift.TryAdvice(ctx, inspection, o.Discover, o.Options); err != nil {
		return nil, nil, err
	}
	if planned := inspection.Migration; planned != nil && o.Request != nil && planned.IsOnBranch(ctx) {
		inspection.SetRequest(o.Request(planned.Route.Branch))
	}
	status, err := inspection.Status(ctx)
	if err != nil {
		return nil, nil, err
	}
	status.Add(connection.Findings...)
	if planned := inspection.Migration; planned != nil {
		status.Add(planned.Discovery.Outdated...)
	}
	return status, nil, nil
}
