package finalize

import (
	"context"

	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// checkCluster blocks on whatever finalizing would lose.
func (f *finalization) checkCluster(ctx context.Context) error {
	var live *report.Status
	client, err := kubeclient.Connect(ctx, f.Connection)
	if err == nil {
		live, err = status.Inspect(ctx, client, f.cluster)
	}
	if err != nil {
		f.Findings.Add(finding.ClusterNotChecked.At(finding.Position{},
			"Finalizing erases live fields that Git lacks, and they are unknown: %v.", err))
		return ctx.Err()
	}
	for _, ks := range f.cluster.MigratedApps() {
		if ks.Err != nil {
			f.Findings.Add(finding.ClusterNotChecked.At(ks.Position(), "What finalizing would erase in %s is unknown: %v.", ks.Name(), ks.Err).
				WithFix("fix that, or give a local copy with --source; or accept it with --allow cluster-not-checked"))
		}
	}
	for _, release := range live.Releases {
		f.disown = append(f.disown, release.Disown...)
	}
	graver := map[finding.Code]finding.Code{
		finding.LiveField:    finding.FieldWouldBeErased,
		finding.NotAdopted:   finding.AdoptionIncomplete,
		finding.WouldCreate:  finding.AdoptionIncomplete,
		finding.NotReady:     finding.AdoptionIncomplete,
		finding.DryRunFailed: finding.AdoptionIncomplete,
	}
	for _, found := range live.Findings {
		if code, ok := graver[found.Code]; ok {
			found = code.At(found.Position, "%s", found.Message)
		}
		f.Findings.Add(found)
	}
	return nil
}
