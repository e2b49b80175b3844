package status

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
)

// FindTarget returns an environment as a migration would leave it or, once that is merged, as it is.
// If the migration is blocked, it returns that report instead.
func FindTarget(ctx context.Context, repository workspace.Repository, read migrate.Reader, options migrate.Options, name string) (Target, *report.Report, error) {
	planned, err := migrate.Run(ctx, repository, read, options)
	if err != nil {
		return Target{}, nil, err
	}
	tree := repository.Base().Tree
	roots, err := fluxrepo.Find(tree)
	if err != nil {
		return Target{}, nil, err
	}
	var environments []fluxrepo.Environment
	for _, c := range planned.Clusters {
		environments = append(environments, fluxrepo.Environment{Name: c.Name, Dir: c.Dir, Root: c.Root})
	}
	for _, env := range fluxrepo.Environments(tree, roots) {
		if !slices.ContainsFunc(planned.Clusters, func(c migrate.Cluster) bool { return c.Root.Dir == env.Root.Dir }) {
			environments = append(environments, env)
		}
	}
	env, err := fluxrepo.Choose(environments, name)
	at := slices.IndexFunc(planned.Clusters, func(c migrate.Cluster) bool { return c.Dir == env.Dir })
	switch {
	case planned.Report.Failed() && (err != nil || at >= 0):
		return Target{}, planned.Report, nil //nolint:nilerr // The blockers explain why the environment is unknown.
	case err != nil:
		return Target{}, nil, err
	case at >= 0:
		return Target{Name: env.Name, Units: planned.Clusters[at].After, Planned: true}, nil, nil
	}
	kustomizations := build.Walker{Tree: tree, Sources: migrate.Elsewhere(ctx, repository)}.Build(env.Root.Kustomization)
	return Target{Name: env.Name, Units: kustomizations}, nil, nil
}
