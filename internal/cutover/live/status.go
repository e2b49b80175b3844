// Package live compares a cluster with what Flux builds for it, and says what to do next.
package live

import (
	"context"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options shape an inspection.
type Options struct {
	// Wait is how long Flux may take to catch up.
	Wait time.Duration
	// Apps, if set, are the only ones to look at. OnlyMigrated leaves out those that no migration has marked.
	Apps         []string
	OnlyMigrated bool
	// AcceptedLosses are the live values that the user gives up.
	AcceptedLosses fields.Selectors
	// Applications is a file with Argo CD's. Without one, the cluster is asked for them.
	Applications string
	// Flags name the repository in the commands that are printed.
	Flags []string
}

// Result is what an inspection has found.
type Result struct {
	*report.Status
	// HandOver is what finalize would do in the cluster. Refusals are the accepted losses that it cannot bring about.
	HandOver cutover.HandOver
	Refusals finding.List
	// Overwritten tells of the live values that Flux's next reconcile loses.
	Overwritten finding.List
	// Remedy keeps some of those. It has no command if there is none.
	Remedy runbook.Step
}

type inspection struct {
	Target
	Options
	*Result
	client             *kubeclient.Client
	subjects           []*Subject
	secrets            *secret.Cluster
	liveKustomizations map[manifest.ID]manifest.Object
	// beside are an app's objects that Git does not list: those of its charts, and those that have left it.
	beside map[*build.Kustomization][]fields.Transfer
	// unadopted marks the apps with a release that is not adopted.
	unadopted map[*build.Kustomization]bool
	// wasHandedOver is set when the old deployer has no share left in what Flux has adopted.
	wasHandedOver bool
}

// Inspect asks the cluster, and changes nothing in it.
func Inspect(ctx context.Context, client *kubeclient.Client, target Target, options Options) (*Result, error) {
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

func inspectOnce(ctx context.Context, client *kubeclient.Client, target Target, options Options) (_ *Result, err error) {
	in := inspection{
		Target: target, Options: options, client: client, secrets: secret.NewCluster(),
		Result: &Result{Status: &report.Status{
			Commit: target.Base.Commit, Environment: target.Name, Context: client.Context, Planned: target.Planned,
		}},
		liveKustomizations: map[manifest.ID]manifest.Object{},
		beside:             map[*build.Kustomization][]fields.Transfer{},
		unadopted:          map[*build.Kustomization]bool{},
	}
	// Flux is asked first: once it is ready, the objects are as it left them.
	for _, ks := range in.Cluster.Kustomizations() {
		if _, err := in.liveKustomization(ctx, ks.ID()); err != nil {
			return nil, err
		}
	}
	var unknown finding.List
	if in.subjects, unknown, err = Compare(ctx, client, in.apps(), in.secrets); err != nil {
		return nil, err
	}
	in.checkKustomizations()
	in.Findings.Add(unknown...)
	in.IsPartial = len(unknown) > 0
	in.wasHandedOver = !target.Planned && !slices.ContainsFunc(in.subjects, func(s *Subject) bool {
		return s.Owner.Merges() && !s.Owner.Spec.Suspend && !s.isHandedOver()
	})
	for _, s := range in.subjects {
		in.record(s)
	}
	in.reportFaults()
	in.reportUnadopted()
	for _, ask := range []func(context.Context) error{in.findLeftovers, in.findReleases, in.findActiveApplications, in.checkErasable} {
		if err := ask(ctx); err != nil {
			return nil, err
		}
	}
	in.planHandOver()
	if err := in.guide(ctx); err != nil {
		return nil, err
	}
	if target.Planned {
		in.Findings = target.Migration.AtUsersFiles(in.Findings)
	}
	in.Findings = in.Findings.Settle(nil)
	return in.Result, nil
}

func (in inspection) isChosen(ks *build.Kustomization) bool {
	isNamed := len(in.Options.Apps) == 0 || slices.Contains(in.Options.Apps, ks.Name())
	return isNamed && (ks.AdoptedFrom() != "" || !in.OnlyMigrated)
}

func (in inspection) apps() []*build.Kustomization {
	return slices.DeleteFunc(in.Target.Apps(), func(ks *build.Kustomization) bool { return !in.isChosen(ks) })
}

func (in inspection) root() *build.Kustomization { return in.Cluster.Kustomizations()[0] }

// aimed sends a command of kubectl or flux to the cluster that was asked.
func (in inspection) aimed(command []string) runbook.Command { return in.client.Aimed(command) }
