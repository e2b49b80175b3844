// Package refactor is the command that tidies a Flux repository.
package refactor

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/flux/tidy"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

// Run works out and proves the changes. It writes nothing.
func Run(
	ctx context.Context, repository workspace.Repository, r tidy.Refactoring, o tidy.Options,
) (*outcome.Proposal, error) {
	base, project := repository.Base(), repository.Project()
	agents, err := agent.Readers(base.Tree, project)
	if err != nil {
		return nil, err
	}
	p := outcome.NewProposal(base, r.Title, "agent2flux/refactor-"+r.Name, o.Allow)
	p.NothingToDo = r.NothingToDo
	return p, r.Apply(ctx, p, append(agents, argocd.Readers(base.Tree, project)...), o)
}
