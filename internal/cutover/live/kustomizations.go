package live

import (
	"context"
	"fmt"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (in inspection) checkKustomizations() {
	for _, ks := range in.Cluster.Kustomizations() {
		live := in.liveKustomizations[ks.ID()]
		row := report.LiveKustomization{
			Namespace: ks.ID().Namespace, Name: ks.Name(), Exists: live.Fields != nil, Suspended: value.At[bool](live.Fields, "spec", "suspend"),
			HasApplied: live.Text("status", "lastAppliedRevision") != "",
		}
		row.Ready, row.Reason = in.readiness(ks, live)
		row.Reconciling = fluxapi.IsReconciling(live) && build.Dir(live.Text("spec", "path")) == ks.Dir()
		hasSeenCommit := !ks.Local || strings.HasSuffix(live.Text("status", "lastAttemptedRevision"), in.Base.Commit)
		row.Stalled = row.Exists && !row.Ready && !row.Reconciling && !ks.Spec.Suspend && (hasSeenCommit || row.Suspended)
		in.Status.Kustomizations = append(in.Status.Kustomizations, row)
		isExpected := ks.Spec.Suspend || in.Cluster.Planned && !row.Exists || ks.Parent != nil && !in.isChosen(ks)
		if !row.Ready && !row.Reconciling && !isExpected {
			in.Findings.Add(finding.NotReady.At(ks.Position(), "The Kustomization %s is not ready: %s", ks.Name(), row.Reason))
		}
	}
}

// liveKustomization asks for each only once.
func (in inspection) liveKustomization(ctx context.Context, id manifest.ID) (live manifest.Object, err error) {
	live, isKnown := in.liveKustomizations[id]
	if !isKnown {
		live, err = in.client.Get(ctx, "", id)
		in.liveKustomizations[id] = live
	}
	return live, err
}

func (in inspection) readiness(ks *build.Kustomization, live manifest.Object) (ready bool, reason string) {
	if dir := build.Dir(live.Text("spec", "path")); live.Fields != nil && dir != ks.Dir() {
		return false, fmt.Sprintf("it reads %s there, and %s in Git. Flux has not caught up, or this is another cluster", dir, ks.Dir())
	}
	ready, reason = fluxapi.Readiness(live)
	return ready, secret.WithoutDumps(in.secrets.Mask(reason))
}
