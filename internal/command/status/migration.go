package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
)

// OfMigration inspects the clusters that migrate was given, each as CONTEXT or ENV=CONTEXT. With neither those nor a kubeconfig, it
// asks none.
func OfMigration(
	ctx context.Context, base workspace.Snapshot, migration *migrate.Result, kubeconfig string, contexts []string,
) ([]*report.Status, error) {
	var results []*report.Status
	for i, connection := range Connections(kubeconfig, contexts) {
		targets := Planned(base, migration)
		isNamed := func(t Target) bool { return i < len(contexts) && contexts[i] == t.Name+"="+connection.Context }
		if at := slices.IndexFunc(targets, isNamed); at >= 0 {
			targets = targets[at : at+1]
		} else if i < len(contexts) && contexts[i] != connection.Context {
			return nil, fmt.Errorf("--context %s names no environment of this migration", contexts[i])
		}
		client, err := kubeclient.Connect(ctx, connection)
		if err != nil {
			return nil, err
		}
		result, err := inspectLikeliest(ctx, client, targets)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// Connections returns the clusters that OfMigration asks.
func Connections(kubeconfig string, contexts []string) []kubeclient.Options {
	if kubeconfig != "" && len(contexts) == 0 {
		contexts = []string{""}
	}
	var all []kubeclient.Options
	for _, name := range contexts {
		if environment, rest, isNamed := strings.Cut(name, "="); isNamed && naming.Label(environment) == environment {
			name = rest
		}
		all = append(all, kubeclient.Options{Kubeconfig: kubeconfig, Context: name})
	}
	return all
}

// inspectLikeliest compares a cluster with each target, and returns the result for the one that it resembles most.
func inspectLikeliest(ctx context.Context, client *kubeclient.Client, targets []Target) (*report.Status, error) {
	var results []*report.Status
	for _, target := range targets {
		result, err := Inspect(ctx, client, target, Options{})
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	distance := func(s *report.Status) (total float64) {
		for _, object := range s.Objects {
			if object.State == report.Missing || len(object.Changes) > 0 {
				total += 1 / float64(len(s.Objects))
			}
		}
		if strings.Contains(client.Context, s.Environment) {
			total -= 0.001 // Its name only breaks a tie.
		}
		return total
	}
	best := slices.MinFunc(results, func(a, b *report.Status) int { return cmp.Compare(distance(a), distance(b)) })
	best.Guessed = len(targets) > 1
	return best, nil
}
