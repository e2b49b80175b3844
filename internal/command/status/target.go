package status

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// FindCluster returns a cluster as a migration would leave it or, once that is merged, as it is.
// If the migration is blocked, it returns that report instead.
func FindCluster(
	ctx context.Context, repository workspace.Repository, discover origin.Discover, options migrate.Options, name string,
) (fluxrepo.Cluster, *report.Report, error) {
	// What these foresee offline, the cluster tells exactly.
	options.Allow = slices.Concat(options.Allow, []finding.Code{finding.ChartUnstable, finding.IgnoredFieldReset})
	planned, err := migrate.Run(ctx, repository, discover, options)
	if err != nil {
		return fluxrepo.Cluster{}, nil, err
	}
	flux, err := fluxrepo.Load(repository.Base().Tree, fluxrepo.Sources(ctx, repository))
	if err != nil {
		return fluxrepo.Cluster{}, nil, err
	}
	merged := slices.DeleteFunc(flux.Clusters, func(c fluxrepo.Cluster) bool {
		return slices.ContainsFunc(planned.Clusters, func(other fluxrepo.Cluster) bool { return other.Root.Dir == c.Root.Dir })
	})
	cluster, err := fluxrepo.Choose(slices.Concat(planned.Clusters, merged), name)
	if planned.Report.Failed() && (err != nil || cluster.Planned) {
		return cluster, planned.Report, nil //nolint:nilerr // The blockers explain why the environment is unknown.
	}
	return cluster, nil, err
}
