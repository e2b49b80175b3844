package live

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// OfMigration inspects the clusters that migrate was given, and puts what they say into its report.
// The runbook's commands then name them. The report is blocked if one is not the environment's that it is said to be.
func OfMigration(
	ctx context.Context, repository workspace.Repository, migration *migration.Result, given Clusters, options Options,
) ([]*Result, error) {
	if len(given.Connections()) == 0 {
		return nil, nil
	}
	targets, err := TargetsOf(ctx, repository, migration)
	if err != nil {
		return nil, err
	}
	var results []*Result
	r, known := migration.Report, map[string]runbook.Cluster{}
	for i, connection := range given.Connections() {
		client, err := kubeclient.Connect(ctx, connection)
		if err != nil {
			return nil, err
		}
		identity, err := cutover.Identify(ctx, client, targets[0].candidates())
		if err != nil {
			return nil, err
		}
		target, err := choosePlanned(targets, given.environment(i), identity, client.Context)
		if err != nil {
			return nil, err
		}
		if r.Findings = append(r.Findings, identity.Check(client, target.Name)...).Settle(given.Allow); r.Failed() {
			r.Changes, r.Runbook = nil, nil
			return nil, nil
		}
		result, err := Inspect(ctx, client, target, options)
		if err != nil {
			return nil, err
		}
		results, r.Clusters = append(results, result), append(r.Clusters, result.Status)
		known[target.Name] = client.Cluster
	}
	r.Runbook = migration.Runbook(known)
	return results, nil
}

// choosePlanned returns the environment of this name or, without one, the only one that a cluster fits.
func choosePlanned(targets []Target, name string, identity cutover.Identity, context string) (Target, error) {
	planned := slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !t.Planned })
	chosen := slices.DeleteFunc(slices.Clone(planned), func(t Target) bool {
		if name != "" {
			return t.Name != name
		}
		return len(planned) > 1 && !slices.Contains(identity.Fits, t.Name)
	})
	switch {
	case len(chosen) == 1:
		return chosen[0], nil
	case name != "":
		return Target{}, fmt.Errorf("--context %s=%s names no environment of this migration", name, context)
	default:
		return Target{}, fmt.Errorf("nothing shows which environment the context %s is; say it with --context ENV=%[1]s", context)
	}
}

// Clusters are those that migrate is to ask.
type Clusters struct {
	Kubeconfig string
	// Contexts are each CONTEXT or ENV=CONTEXT.
	Contexts []string
	Allow    []finding.Code
}

// Connections says how to reach each.
func (c Clusters) Connections() []runbook.Cluster {
	if c.Kubeconfig != "" && len(c.Contexts) == 0 {
		return []runbook.Cluster{{Kubeconfig: c.Kubeconfig}}
	}
	var all []runbook.Cluster
	for i, name := range c.Contexts {
		all = append(all, runbook.Cluster{Kubeconfig: c.Kubeconfig, Context: strings.TrimPrefix(name, c.environment(i)+"=")})
	}
	return all
}

// environment returns the one that a connection is said to be, or "".
func (c Clusters) environment(index int) string {
	if index >= len(c.Contexts) {
		return ""
	}
	if name, _, isNamed := strings.Cut(c.Contexts[index], "="); isNamed && naming.Label(name) == name {
		return name
	}
	return ""
}
