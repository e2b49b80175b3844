package drift

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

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

// prove builds every cluster again. Each must get what it did, apart from just the wanted values in the one that was asked.
func (c *capturing) prove(ctx context.Context, repository workspace.Repository) (report.Proof, error) {
	targets, planned, err := live.FindTargets(ctx, edited{repository, c.tree}, c.Discover, c.Migration)
	if err != nil {
		return report.Proof{}, err
	}
	for _, before := range c.target.All {
		if before.Planned && before.Migration.Report.Failed() {
			c.proof.Skip("%s was not built, since its migration is blocked.", before.Name)
			continue
		}
		at := slices.IndexFunc(targets, func(after live.Target) bool { return after.Dir == before.Dir })
		if at < 0 || before.Planned && planned.Report.Failed() {
			c.Findings.Add(planned.Report.Findings...)
			return report.Proof{Result: report.ProofFailed}, nil
		}
		var wanted map[manifest.ID]manifest.Object
		if before.Dir == c.target.Dir {
			wanted = c.wanted
		}
		c.proof.Takes(before.Name, before.Kustomizations(), targets[at].Kustomizations(), wanted)
	}
	verdict, failures := c.proof.Result("as before, apart from the values taken")
	c.Findings.Add(failures...)
	return verdict, nil
}
