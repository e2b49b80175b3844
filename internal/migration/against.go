package migration

import (
	"context"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// ProveAgainst repeats the proof of a migration that the surveyed revision has, against an earlier one.
func (s *Survey) ProveAgainst(
	ctx context.Context, old workspace.Snapshot, o Options,
) (proof.Verdict, finding.List, error) {
	earlier, err := s.at(ctx, old)
	if err != nil {
		return proof.Verdict{}, nil, err
	}
	a, err := earlier.read(ctx, o)
	if err != nil {
		return proof.Verdict{}, nil, err
	}
	migrated := s.repository.Base().Tree
	if base := s.repository.Base().Git; base != nil {
		isOld := func(commit *git.Commit) bool { return base.Repo().Contains(old.Git.Commit, commit.Hash) }
		a.live = lists.FlatMap(lists.Reject(lists.Filter(base.Repo().Near(base.Commit), hasLiveValues),
			isOld), liveValuesOf)
	}
	if !a.isBlocked() {
		for _, c := range a.clusters {
			a.countBootstrap(c, s.flux.Roots, migrated)
		}
	}
	switch {
	case a.isBlocked():
		return proof.Verdict{}, a.findings, nil
	case len(a.clusters) == 0:
		return proof.Verdict{}, nil, fmt.Errorf("at %.8s, %s; give --against a revision from before the migration",
			old.Commit, a.found.NothingToDo)
	}
	verdict, err := a.prove(ctx, migrated, false)
	return verdict, append(a.findings, verdict.Failures...), err
}

// countBootstrap counts what flux bootstrap has added since the merge as having been there before, and checks it too.
func (a *attempt) countBootstrap(c *cluster, roots []fluxrepo.Root, migrated *filetree.Tree) {
	if c.kind != fresh {
		return
	}
	own, found := lists.Find(roots, func(root fluxrepo.Root) bool { return root.Dir == c.dir && root.SystemDir != "" })
	if !found || c.before.Exists() {
		for _, root := range roots {
			isOld := slices.ContainsFunc(a.flux.Roots, func(old fluxrepo.Root) bool { return old.Dir == root.Dir })
			isAnothers := slices.ContainsFunc(a.clusters, func(other *cluster) bool {
				return other != c && a.Layout.ClusterDir(other.name) == root.Dir
			})
			if !isOld && !isAnothers {
				c.assume("The new root at %s is not taken to be the Flux of %s.", root.Dir, c.name)
			}
		}
		return
	}
	c.kind, c.root, c.findings = joined, own, nil
	c.before = a.build(c, migrated.Filter(func(name string, _ filetree.Entry) bool {
		return filetree.Within(name, own.SystemDir)
	}))
	a.checkSource(c)
	c.checkVersion(own.VersionOr(a.FluxVersion))
	if c.move != nil {
		c.findings.Add(a.aboutUnreadBranch(c))
	}
	a.findings.Add(c.findings...)
}
