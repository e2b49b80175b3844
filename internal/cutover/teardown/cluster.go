package teardown

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// askCluster blocks unless Flux has adopted all that is to be handed over.
func (f *finalization) askCluster(ctx context.Context) error {
	client, aboutIdentity, err := f.target.Connect(ctx, f.Connection, f.Allow)
	f.Findings.Add(aboutIdentity...)
	if aboutIdentity.Blocked() {
		return nil
	}
	if err == nil {
		f.live, err = live.Inspect(ctx, client, f.target, live.Options{
			Apps: f.Apps, OnlyMigrated: true, AcceptedLosses: f.AcceptedLosses, Applications: f.Applications,
		})
	}
	if err != nil {
		f.Findings.Add(finding.ClusterNotChecked.At(finding.Position{}, "Nothing can be handed over: %v.", err))
		return ctx.Err()
	}
	f.client, f.Connection, f.handOver = client, client.Cluster, f.live.HandOver
	if f.SparesCluster && len(f.handOver.Pending()) > 0 {
		f.handOver = cutover.HandOver{}
		f.Findings.Add(finding.GuardKept.At(finding.Position{File: f.cluster.Dir},
			"This run does not write to the cluster, so nothing is handed over. ssa: Merge, the marks and the guard stay.").
			WithFix("run finalize with --no-push, or with neither that nor --out").AsWarning())
	}
	f.reportObstacles()
	return nil
}

func (f *finalization) reportObstacles() {
	for _, ks := range f.cluster.MigratedApps() {
		if ks.Err != nil && f.isChosen(ks.Name()) {
			f.Findings.Add(finding.ClusterNotChecked.At(ks.Position(), "%s cannot be handed over: %v.", ks.Name(), ks.Err).
				WithFix("fix that, or give a local copy with --source; or leave it as it is with --allow cluster-not-checked"))
		}
	}
	incomplete := []finding.Code{
		finding.NotAdopted, finding.WouldCreate, finding.ArgoStillActive, finding.NotReady, finding.DryRunFailed,
	}
	for _, found := range f.live.Findings {
		switch {
		case slices.Contains(incomplete, found.Code):
			f.Findings.Add(finding.AdoptionIncomplete.At(found.Position, "%s", found.Message))
		case found.Code == finding.LiveField, found.Code == finding.ManifestStranded && f.Cleanup:
			// The hand-over lists the first, and mayCleanUp has made blockers of the second.
		default:
			f.Findings.Add(found)
		}
	}
	f.Findings.Add(slices.Concat(f.live.Overwritten, f.live.Refusals)...)
	if f.live.Phase == report.Adopting && len(f.Apps) == 0 && !f.Findings.Blocked() {
		f.Findings.Add(finding.AdoptionIncomplete.At(finding.Position{}, "Flux is still at its first reconcile of %s.", f.cluster.Name))
	}
	for _, selector := range f.AcceptedLosses {
		if !slices.ContainsFunc(f.live.HandOver.Objects(), func(t fields.Transfer) bool {
			return slices.ContainsFunc(t.Erase, func(erased fields.Field) bool { return selector.Picks(t.Live.ID(), erased) })
		}) {
			f.Findings.Add(finding.SelectorUnused.At(finding.Position{}, "--accept-loss %s picks no field that can be erased.", selector))
		}
	}
}

// describeHandOver returns nil if the cluster was not reached.
func (f *finalization) describeHandOver() *report.HandOver {
	if f.client == nil {
		return nil
	}
	described := &report.HandOver{Context: f.client.Context, Server: f.client.Server, Objects: len(f.handOver.Pending())}
	for _, t := range f.handOver.Objects() {
		described.Managers = append(described.Managers, t.Managers()...)
		for _, kept := range t.Keep {
			if !kept.IsRestartMark() {
				described.Kept = append(described.Kept, t.Live.ID().String()+": "+kept.String())
			}
		}
		for _, erased := range t.Erase {
			line := t.Live.ID().String() + ": " + erased.String()
			if kube.Restarts(t.Live, []string{erased.String()}) {
				line += ", which restarts its pods"
			}
			described.Erased = append(described.Erased, line)
		}
	}
	described.Managers = slices.Compact(slices.Sorted(slices.Values(described.Managers)))
	return described
}
