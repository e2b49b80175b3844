// Package status compares a cluster with what Flux builds for it.
package status

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Target is one environment as Git has it, or will have it.
type Target struct {
	Name string
	// Units are what Flux builds, the root first.
	Units []*build.Kustomization
	// Planned is set before the merge, when nothing can have been adopted yet.
	Planned bool
}

// apps are the units whose objects are compared: the migrated ones, or all but the root if none is.
func (t Target) apps() []*build.Kustomization {
	migrated := slices.DeleteFunc(slices.Clone(t.Units), func(ks *build.Kustomization) bool { return formerManager(ks) == "" })
	if len(migrated) == 0 {
		return t.Units[1:]
	}
	return migrated
}

func formerManager(ks *build.Kustomization) string {
	return ks.Definition.Annotation(write.AdoptedFrom)
}

type inspection struct {
	Target
	client *kubeclient.Client
	*report.Status
}

// Inspect asks the cluster, and changes nothing in it.
func Inspect(ctx context.Context, client *kubeclient.Client, target Target) (*report.Status, error) {
	in := inspection{target, client, &report.Status{Environment: target.Name, Context: client.Context, Planned: target.Planned}}
	var subjects []*subject
	for _, ks := range target.apps() {
		if ks.Err != nil {
			in.Findings.Add(finding.NotChecked.At(ks.Position(), "The objects of %s are not compared: %v.", ks.Name(), ks.Err))
		}
		for _, object := range ks.Objects {
			subjects = append(subjects, &subject{ks: ks, built: object})
		}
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
