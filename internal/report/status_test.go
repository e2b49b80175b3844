package report

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func TestKustomizationsShareALineForEachState(t *testing.T) {
	t.Parallel()
	const waits = "dependency 'flux-system/crds' is not ready"
	status := &outcome.Status{Kustomizations: []outcome.LiveKustomization{
		{Name: "flux-system", Ready: true},
		{Name: "api", Reconciling: true, Reason: waits},
		{Name: "billing", Reason: "its path is not found"},
		{Name: "blog", Ready: true},
		{Name: "crds", Reconciling: true, Reason: "Reconciliation in progress"},
		{Name: "db", Reason: "it is suspended"},
		{Name: "shop", Reconciling: true, Reason: waits},
	}}
	status.Add(finding.NotReady.At(finding.Position{}, "The Kustomization billing is not ready: its path is not found"))

	const want = `✔ Ready: flux-system, blog
► Waiting, since dependency 'flux-system/crds' is not ready: api, shop
► Reconciling: crds
✗ Not ready: billing
✗ Not ready, since it is suspended: db`
	if got := (Style{}).kustomizations(status); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
