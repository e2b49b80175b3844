package migrate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/drift"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// Clusters are those to ask.
type Clusters struct {
	Kubeconfig string
	// Contexts are each CONTEXT or ENV=CONTEXT.
	Contexts []string
}

// List says how to reach each.
func (c Clusters) List() []runbook.NamedCluster {
	contexts := c.Contexts
	if c.Kubeconfig != "" && len(contexts) == 0 {
		contexts = []string{""}
	}
	return lists.Map(contexts, func(given string) runbook.NamedCluster {
		name, context, isNamed := strings.Cut(given, "=")
		if !isNamed || naming.Label(name) != name {
			name, context = "", given
		}
		return runbook.NamedCluster{
			Cluster: runbook.Cluster{Kubeconfig: c.Kubeconfig, Context: context}, Environment: name,
		}
	})
}

// connectAll reaches the clusters. The proposal is blocked if one is not the environment's that it is said to be.
func (o Options) connectAll(
	ctx context.Context, repository workspace.Repository, result *migration.Result,
) ([]*cutover.Connection, error) {
	if len(o.Clusters.List()) == 0 {
		return nil, nil
	}
	all, err := cutover.Load(ctx, repository, result)
	if err != nil {
		return nil, err
	}
	var connections []*cutover.Connection
	for _, cluster := range o.Clusters.List() {
		connection, err := connect(ctx, all, cluster)
		if err != nil {
			return nil, err
		}
		result.Add(connection.Findings...)
		connections = append(connections, connection)
	}
	return connections, nil
}

// extend adds the clusters' live values to the migration, and what people have added to its branch.
func (o Options) extend(ctx context.Context, result *migration.Result, connections []*cutover.Connection) error {
	var asked []migration.LiveValues
	for _, connection := range connections {
		values, findings, err := drift.Keep(ctx, connection, o.AcceptedLosses)
		if err != nil {
			return err
		}
		result.Add(findings...)
		asked = append(asked, values)
	}
	return result.Extend(ctx, asked)
}

// ask puts what the clusters say of the finished migration into the proposal.
func (o Options) ask(
	ctx context.Context, result *migration.Result, connections []*cutover.Connection,
) ([]*cutover.Inspection, error) {
	var asked []*cutover.Inspection
	var said []*outcome.Status
	reached := map[string]runbook.Cluster{}
	for _, connection := range connections {
		inspection, err := connection.Inspect(ctx, o.Options)
		if err != nil {
			return nil, err
		}
		status, err := inspection.Status(ctx)
		if err != nil {
			return nil, err
		}
		asked = append(asked, inspection)
		said = append(said, status)
		reached[connection.Name] = connection.Client.Cluster
	}
	if len(asked) == 0 {
		return nil, nil
	}
	return asked, result.SetClusters(said, reached)
}

// connect finds the planned environment that a cluster is said to be or, without a name, the only one that it fits.
func connect(ctx context.Context, all cutover.Environments, cluster runbook.NamedCluster) (*cutover.Connection, error) {
	client, identity, err := all.Identify(ctx, cluster.Cluster)
	if err != nil {
		return nil, err
	}
	planned := lists.Filter(all, func(e *cutover.Environment) bool { return e.Planned })
	chosen := lists.Filter(planned, func(e *cutover.Environment) bool {
		if cluster.Environment != "" {
			return e.Name == cluster.Environment
		}
		return len(planned) == 1 || slices.Contains(identity.Fits, e.Name)
	})
	switch {
	case len(chosen) == 1:
		return &cutover.Connection{
			Environment: chosen[0], Client: client, Findings: identity.Check(client, chosen[0].Name),
		}, nil
	case cluster.Environment != "":
		return nil, fmt.Errorf("--context %s=%s names no environment of this migration",
			cluster.Environment, client.Context)
	default:
		return nil, fmt.Errorf("nothing shows which environment the context %s is; say it with --context ENV=%[1]s",
			client.Context)
	}
}
