package finalize

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// checkCluster blocks on whatever finalizing would lose.
func (f *finalization) checkCluster(ctx context.Context) error {
	client, err := kubeclient.Connect(ctx, f.Connection)
	if err == nil {
		f.live, err = status.Inspect(ctx, client, f.target, status.Options{
			Apps: f.Apps, AcceptedLosses: f.AcceptedLosses, Applications: f.Applications,
		})
	}
	if err != nil {
		f.Findings.Add(finding.ClusterNotChecked.At(finding.Position{},
			"Finalizing erases live fields that Git lacks, and they are unknown: %v.", err))
		return ctx.Err()
	}
	for _, ks := range f.cluster.MigratedApps() {
		if ks.Err != nil && f.isChosen(ks.Name()) {
			f.Findings.Add(finding.ClusterNotChecked.At(ks.Position(), "What finalizing would erase in %s is unknown: %v.", ks.Name(), ks.Err).
				WithFix("fix that, or give a local copy with --source; or accept it with --allow cluster-not-checked"))
		}
	}
	graver := map[finding.Code]finding.Code{
		finding.LiveField:       finding.FieldWouldBeErased,
		finding.NotAdopted:      finding.AdoptionIncomplete,
		finding.WouldCreate:     finding.AdoptionIncomplete,
		finding.ArgoStillActive: finding.AdoptionIncomplete,
		finding.NotReady:        finding.AdoptionIncomplete,
		finding.DryRunFailed:    finding.AdoptionIncomplete,
	}
	for _, found := range f.live.Findings {
		if code, ok := graver[found.Code]; ok {
			found = code.At(found.Position, "%s", found.Message)
		}
		// mayCleanUp has made those blockers.
		if found.Code != finding.ManifestStranded || !f.Cleanup {
			f.Findings.Add(found)
		}
	}
	if f.live.Phase == report.Adopting && len(f.Apps) == 0 && !f.Findings.Blocked() {
		f.Findings.Add(finding.AdoptionIncomplete.At(finding.Position{}, "Flux is still at its first reconcile of %s.", f.cluster.Name))
	}
	return nil
}

// listLosses shows the reviewer each live field that goes. They are accepted, or the run is blocked.
func (f *finalization) listLosses(p *proof.Proof) {
	if f.live == nil || f.Cleanup {
		return
	}
	for _, object := range f.live.Objects {
		for _, field := range object.LiveFields {
			p.Permit("Erased from "+object.String(), field.Field)
		}
	}
}
