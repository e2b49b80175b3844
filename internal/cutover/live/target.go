package live

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Target is a cluster as Git has it, or as a migration would leave it.
type Target struct {
	fluxrepo.Cluster
	Repository workspace.Repository
	Base       workspace.Snapshot
	// Migration is set while it is Planned.
	Migration *migration.Result
	// Strays are the manifests in its old folders that nothing deploys.
	Strays []Stray
	// Bootstrap installs Flux for it.
	Bootstrap runbook.Command
	// All are the repository's clusters, this one among them.
	All []Target
}

// Apps are the Kustomizations whose objects are compared: the migrated ones, or all but the root if none is.
func (t Target) Apps() []*build.Kustomization {
	if migrated := t.MigratedApps(); len(migrated) > 0 {
		return migrated
	}
	return slices.Clone(t.Kustomizations()[1:])
}

// FindTargets returns every cluster: as a migration would leave it or, once that is merged, as it is. The migration may be blocked.
func FindTargets(
	ctx context.Context, repository workspace.Repository, discover origin.Discover, options migration.Options,
) ([]Target, *migration.Result, error) {
	// What these foresee offline, the cluster tells exactly.
	options.Foreseen = []finding.Code{finding.ApplyRejected, finding.ChartUnstable, finding.IgnoredFieldReset}
	planned, err := migration.Run(ctx, repository, discover, options)
	if err != nil {
		return nil, nil, err
	}
	targets, err := TargetsOf(ctx, repository, planned)
	for i, t := range targets {
		targets[i].Bootstrap = options.Bootstrap(repository.Project(), t.Base.Branch, t.Dir)
	}
	return targets, planned, err
}

// TargetsOf returns the clusters of a migration, which may be nil, and the others that are in Git.
func TargetsOf(ctx context.Context, repository workspace.Repository, migration *migration.Result) ([]Target, error) {
	base := repository.Base()
	flux, err := fluxrepo.Load(base.Tree, fluxrepo.Sources(ctx, repository))
	if err != nil {
		return nil, err
	}
	var targets []Target
	if migration != nil {
		for _, c := range migration.Clusters {
			targets = append(targets, Target{Cluster: c, Repository: repository, Base: base, Migration: migration})
		}
	}
	for _, c := range flux.Clusters {
		if !slices.ContainsFunc(targets, func(other Target) bool { return other.Planned && other.Root.Dir == c.Root.Dir }) {
			targets = append(targets, Target{Cluster: c, Repository: repository, Base: base, Strays: FindStrays(repository, flux, c)})
		}
	}
	for i := range targets {
		targets[i].All = targets
	}
	return targets, nil
}

// Ending describes the target as one that is being finalized. client is nil if the cluster could not be asked.
func (t Target) Ending(client *kubeclient.Client, handOver cutover.HandOver) cutover.Environment {
	e := cutover.Environment{Cluster: t.Cluster, Repository: t.Repository, Client: client, HandOver: handOver, HasStrays: len(t.Strays) > 0}
	for _, other := range t.All {
		if other.Dir != t.Dir {
			e.Others = append(e.Others, other.Cluster)
		}
	}
	return e
}

// Choose returns the target with this name or, if a blocked migration is in the way, that report. planned may be nil.
func Choose(targets []Target, planned *migration.Result, name string) (Target, *report.Report, error) {
	var clusters []fluxrepo.Cluster
	for _, target := range targets {
		clusters = append(clusters, target.Cluster)
	}
	cluster, err := fluxrepo.Choose(clusters, name)
	if planned != nil && planned.Report.Failed() && (err != nil || cluster.Planned) {
		return Target{}, planned.Report, nil //nolint:nilerr // The blockers explain why the environment is unknown.
	}
	if err != nil {
		return Target{}, nil, err
	}
	return targets[slices.IndexFunc(clusters, func(c fluxrepo.Cluster) bool { return c.Dir == cluster.Dir })], nil, nil
}
