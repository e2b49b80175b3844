package migration

import (
	"context"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// ProveAgainst repeats a migration's proof for the repository's base, against an earlier revision.
func ProveAgainst(
	ctx context.Context, repository workspace.Repository, old workspace.Snapshot, discover origin.Discover, options Options,
) (report.Proof, finding.List, error) {
	in, clusters, findings, err := read(ctx, rebased{repository, old}, discover, options)
	if err != nil || findings.Settle(options.Allow).Blocked() {
		return report.Proof{}, findings, err
	}
	if len(clusters) == 0 {
		return report.Proof{}, nil, fmt.Errorf("at %.8s, %s; give --against a revision from before the migration",
			old.Commit, in.found.NothingToDo)
	}
	in.isRepeat = true
	migrated := repository.Base().Tree
	now, err := fluxrepo.Load(migrated, nil)
	if err != nil {
		return report.Proof{}, nil, err
	}
	for i, c := range clusters {
		var aboutRoot finding.List
		clusters[i], aboutRoot = in.withBootstrap(c, now.Roots, migrated)
		findings.Add(aboutRoot...)
	}
	if findings.Settle(options.Allow).Blocked() {
		return report.Proof{}, findings, nil
	}
	result, failures, err := in.prove(ctx, clusters, migrated, findings)
	return result.Proof, append(findings, failures...), err
}

// rebased is a repository as it was.
type rebased struct {
	workspace.Repository
	base workspace.Snapshot
}

func (r rebased) Base() workspace.Snapshot { return r.base }

// withBootstrap counts what flux bootstrap has added since the merge as having been there before, and checks it likewise.
func (in input) withBootstrap(c cluster, roots []fluxrepo.Root, migrated *filetree.Tree) (cluster, finding.List) {
	if c.root.Exists() {
		return c, nil
	}
	at := slices.IndexFunc(roots, func(root fluxrepo.Root) bool { return root.Dir == c.Dir && root.SystemDir != "" })
	if at < 0 || c.before != nil {
		for _, root := range roots {
			isOld := slices.ContainsFunc(in.flux.Roots, func(old fluxrepo.Root) bool { return old.Dir == root.Dir })
			if !isOld && !slices.ContainsFunc(in.found.Deployments, func(d origin.Deployment) bool {
				return d.Environment != c.Name && in.Layout.ClusterDir(d.Environment) == root.Dir
			}) {
				c.notCovered = append(c.notCovered, fmt.Sprintf("The new root at %s is not taken to be the Flux of %s.", root.Dir, c.Name))
			}
		}
		return c, nil
	}
	c.root = roots[at]
	system := migrated.Filter(func(name string, _ filetree.Entry) bool { return filetree.Within(name, c.root.SystemDir) })
	c.before = c.root.Build(in.walker(c, system))
	c, findings := in.checkSource(c)
	return c, append(findings, c.checkVersion(c.root.VersionOr(in.FluxVersion))...)
}
