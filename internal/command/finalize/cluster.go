package finalize

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// answer is what finalize takes from the cluster.
type answer struct {
	// client is nil if the cluster could not be asked.
	client    *kubeclient.Client
	handOver  cutover.HandOver
	isAdopted func(*build.Kustomization) bool
}

// ask blocks the proposal unless Flux has adopted all that is to be handed over.
func (o Options) ask(ctx context.Context, e *cutover.Environment, p *outcome.Proposal) (answer, error) {
	unasked := answer{isAdopted: o.Chooses}
	var in *cutover.Inspection
	connection, err := e.Connect(ctx, o.Cluster)
	if err == nil {
		p.Add(connection.Findings...)
		if p.Failed() {
			return unasked, nil
		}
		in, err = connection.Inspect(ctx, cutover.Options{Options: o.Options})
	}
	if err != nil {
		p.Add(finding.ClusterNotChecked.At(finding.Position{}, "Nothing can be handed over: %v.", err))
		return unasked, ctx.Err()
	}
	p.Route.Cluster = in.Client.Cluster
	p.Add(in.State.Blockers(e.Name, len(o.Only) == 0)...)
	p.Add(o.aboutUnbuilt(e)...)
	p.Add(o.unusedLosses(in.HandOver)...)
	p.Add(lists.Reject(in.Notes(ctx), func(f finding.Finding) bool {
		// The hand-over lists the first, and --cleanup makes blockers of the second.
		return f.Code == finding.LiveField || f.Code == finding.ManifestStranded && o.Cleanup
	})...)
	asked := answer{client: in.Client, handOver: in.HandOver, isAdopted: in.HandOver.Has}
	if o.SparesCluster && in.State.IsHandOverPending {
		asked.handOver = cutover.HandOver{}
		p.Add(finding.GuardKept.At(finding.Position{File: e.Dir},
			"This run does not write to the cluster, so nothing is handed over. ssa: "+
				"Merge, the marks and the guard stay.").
			WithFix("run finalize with --no-push, or with neither that nor --out").AsWarning())
	}
	return asked, nil
}

func (o Options) aboutUnbuilt(e *cutover.Environment) finding.List {
	var findings finding.List
	for _, ks := range e.MigratedApps() {
		if ks.Err != nil && o.Chooses(ks) {
			findings.Add(finding.ClusterNotChecked.At(ks.Position(), "%s cannot be handed over: %v.",
				ks.Name(), ks.Err).
				WithFix("fix that, or give a local copy with --source; " +
					"or leave it as it is with --allow cluster-not-checked"))
		}
	}
	return findings
}

func (o Options) unusedLosses(handOver cutover.HandOver) finding.List {
	var findings finding.List
	for _, selector := range o.AcceptedLosses {
		erases := func(t fields.Transfer) bool {
			return slices.ContainsFunc(t.Erase, func(erased fields.Field) bool {
				return selector.Picks(t.Live.ID(), erased)
			})
		}
		if !slices.ContainsFunc(handOver.Objects(), erases) {
			findings.Add(finding.SelectorUnused.At(finding.Position{},
				"--accept-loss %s picks no field that can be erased.", selector))
		}
	}
	return findings
}
