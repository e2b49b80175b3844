// Package status compares a cluster with what Flux builds for it.
package status

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// apps are the Kustomizations whose objects are compared: the migrated ones, or all but the root if none is.
func (in inspection) apps() []*build.Kustomization {
	if migrated := in.MigratedApps(); len(migrated) > 0 {
		return migrated
	}
	return in.Cluster.Kustomizations()[1:]
}

type inspection struct {
	fluxrepo.Cluster
	client *kubeclient.Client
	*report.Status
}

// Inspect asks the cluster, and changes nothing in it.
func Inspect(ctx context.Context, client *kubeclient.Client, cluster fluxrepo.Cluster) (*report.Status, error) {
	in := inspection{cluster, client, &report.Status{Environment: cluster.Name, Context: client.Context, Planned: cluster.Planned}}
	var subjects []*subject
	for _, ks := range in.apps() {
		if ks.Err != nil {
			found := finding.NotChecked.At(ks.Position(), "The objects of %s are not compared: %v.", ks.Name(), ks.Err)
			if !errors.Is(ks.Err, build.ErrOffline) {
				found.Severity = finding.Warning // Flux cannot build it either.
			}
			in.Findings.Add(found)
		}
		more, err := in.subjectsOf(ctx, ks)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, more...)
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, s := range subjects {
		group.Go(func() error { return s.compare(groupCtx, client) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, s := range subjects {
		in.record(s)
	}
	in.reportFaults(subjects)
	in.reportUnadopted()
	if err := in.checkKustomizations(ctx); err != nil {
		return nil, err
	}
	if err := in.findLeftovers(ctx); err != nil {
		return nil, err
	}
	if err := in.findReleases(ctx); err != nil {
		return nil, err
	}
	in.Findings = in.Findings.Settle(nil)
	return in.Status, nil
}

func (in inspection) root() *build.Kustomization { return in.Cluster.Kustomizations()[0] }
