// Package status compares a cluster with what Flux builds for it, and says what to do next.
package status

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Options shape an inspection.
type Options struct {
	// Wait is how long Flux may take to catch up.
	Wait time.Duration
	// Apps, if set, are the only ones to look at. AcceptedLosses get no finding.
	Apps           []string
	AcceptedLosses fields.Selectors
	// Applications is a file with Argo CD's. Without one, the cluster is asked for them.
	Applications string
	// Flags name the repository and the cluster in the commands that are printed.
	Flags []string
}

type inspection struct {
	Target
	Options
	client   *kubeclient.Client
	subjects []*Subject
	*report.Status
}

// Inspect asks the cluster, and changes nothing in it.
func Inspect(ctx context.Context, client *kubeclient.Client, target Target, options Options) (*report.Status, error) {
	const pause = 3 * time.Second
	for deadline := time.Now().Add(options.Wait); ; {
		result, err := inspectOnce(ctx, client, target, options)
		if err != nil || !result.Pending || time.Now().After(deadline) {
			return result, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
	}
}

func inspectOnce(ctx context.Context, client *kubeclient.Client, target Target, options Options) (_ *report.Status, err error) {
	in := inspection{Target: target, Options: options, client: client, Status: &report.Status{
		Commit: target.Base.Commit, Environment: target.Name, Context: client.Context, Planned: target.Planned,
	}}
	// Flux is asked first: once it is ready, the objects are as it left them.
	if err := in.checkKustomizations(ctx); err != nil {
		return nil, err
	}
	var unknown finding.List
	if in.subjects, unknown, err = Compare(ctx, client, in.apps()); err != nil {
		return nil, err
	}
	in.Findings.Add(unknown...)
	for _, s := range in.subjects {
		in.record(s)
	}
	in.reportOldRestarts()
	in.reportFaults()
	in.reportUnadopted()
	if err := cmp.Or(in.findLeftovers(ctx), in.findReleases(ctx), in.findActiveApplications(ctx)); err != nil {
		return nil, err
	}
	in.guide()
	if target.Planned {
		in.Findings = target.Migration.AtUsersFiles(in.Findings)
	}
	in.Findings = in.Findings.Settle(nil)
	return in.Status, nil
}

func (in inspection) isChosen(ks *build.Kustomization) bool {
	return len(in.Options.Apps) == 0 || slices.Contains(in.Options.Apps, ks.Name())
}

func (in inspection) apps() []*build.Kustomization {
	return slices.DeleteFunc(in.Target.Apps(), func(ks *build.Kustomization) bool { return !in.isChosen(ks) })
}

func (in inspection) root() *build.Kustomization { return in.Cluster.Kustomizations()[0] }

// aimed sends a command of kubectl or flux to the cluster that was asked.
func (in inspection) aimed(command []string) report.Command { return in.client.Given.Aimed(command) }
