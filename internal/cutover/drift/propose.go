package drift

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Propose works out and proves the edits of the revision that was read, as a merge request of their own.
func Propose(
	ctx context.Context, from *cutover.Connection, choice cutover.Choice, discover origin.Discover, o migration.Options,
) (*outcome.Proposal, error) {
	c := newCapture(from.InBase(), from.Client)
	c.Choice = choice
	if err := c.takeAll(ctx); err != nil {
		return nil, err
	}
	title := "Write the live values of " + from.Name + " into Git"
	p := outcome.NewProposal(from.Repository.Base(), title, "agent2flux/capture-"+from.Name, o.Allow)
	return p, p.Conclude(c.Writer, func(after *filetree.Tree) (proof.Verdict, error) {
		environments, planned, err := cutover.Plan(ctx, edited{from.Repository, after}, discover, o)
		if err != nil {
			return proof.Verdict{}, err
		}
		return c.prove(environments, planned), nil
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

// prove holds the environments of the edited repository against those before.
// Each must get what it did, apart from just the wanted values in the one that was asked.
func (c *capture) prove(edited cutover.Environments, planned *migration.Result) proof.Verdict {
	for _, before := range c.target.All {
		if before.Planned && before.Migration.Failed() {
			c.proof.Skip("%s was not built, since its migration is blocked.", before.Name)
			continue
		}
		after := edited.At(before.Dir)
		if after == nil || before.Planned && planned.Failed() {
			return proof.Verdict{Result: proof.Failed, Failures: planned.Findings}
		}
		var wanted map[manifest.ID]manifest.Object
		if before.Dir == c.target.Dir {
			wanted = c.wanted
		}
		c.proof.Takes(before.Name, before.Build(), after.Build(), wanted)
	}
	return c.proof.Verdict("as before, apart from the values taken")
}
