package live

import (
	"context"
	"fmt"
	"strings"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Kustomization is one of Git's, and how far Flux has come with it.
type Kustomization struct {
	outcome.LiveKustomization
	Exists, Suspended bool
	// HasApplied is set once it has applied any revision, and HasThisCommit when that is the one that was read.
	HasApplied, HasThisCommit bool
	// Stalled is set when only a person can change its verdict.
	Stalled bool
	// IsMigrated is set for an app of a migration's that Git does not suspend.
	IsMigrated bool
}

func (in inspection) checkKustomization(ctx context.Context, ks *build.Kustomization) Kustomization {
	live := in.liveKustomizations[ks.ID()]
	applied := live.Text("status", "lastAppliedRevision")
	k := Kustomization{
		Exists: live.Exists(), Suspended: value.At[bool](live.Fields, "spec", "suspend"),
		HasApplied: applied != "", HasThisCommit: in.Commit != "" && strings.HasSuffix(applied, in.Commit),
		IsMigrated: ks.AdoptedFrom() != "" && !ks.Spec.Suspend,
	}
	k.Namespace, k.Name = ks.ID().Namespace, ks.Name()
	k.Ready, k.Reason = in.readiness(ctx, ks, live)
	k.Reconciling = fluxapi.IsReconciling(live) && build.Dir(live.Text("spec", "path")) == ks.Dir()
	hasFailed := !k.Ready && !k.Reconciling && !ks.Spec.Suspend
	// The commit may also mend the Kustomization itself, which its parent has yet to apply.
	isCurrent := ks.IsRoot() ||
		in.hasAttempted(ks.Parent) && !fluxapi.IsReconciling(in.liveKustomizations[ks.Parent.ID()])
	k.Stalled = hasFailed && k.Exists && (in.hasAttempted(ks) && isCurrent || k.Suspended)
	if isExpected := in.IsPlanned && !k.Exists || !ks.IsRoot() && !in.Chooses(ks); hasFailed && !isExpected {
		in.obstruct(NotReady,
			finding.NotReady.At(ks.Position(), "The Kustomization %s is not ready: %s", ks.Name(), k.Reason))
	}
	return k
}

// hasAttempted reports whether Flux has tried the commit that was read of its source, if that is known.
func (in inspection) hasAttempted(ks *build.Kustomization) bool {
	commit := in.Commit
	if !ks.Local {
		commit = in.CommitOf(ks.Repository)
	}
	attempted := in.liveKustomizations[ks.ID()].Text("status", "lastAttemptedRevision")
	return strings.HasSuffix(attempted, commit)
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

func (in inspection) readiness(ctx context.Context, ks *build.Kustomization, live manifest.Object) (bool, string) {
	if dir := build.Dir(live.Text("spec", "path")); live.Exists() && dir != ks.Dir() {
		return false, fmt.Sprintf(
			"it reads %s there, and %s in Git. Flux has not caught up, or this is another cluster", dir, ks.Dir())
	}
	ready, reason := fluxapi.Readiness(live)
	// One that has never had anything to try does not say what its source lacks.
	if !ready && live.Exists() && live.Text("status", "lastAttemptedRevision") == "" && !ks.Local {
		source, _ := in.client.Get(ctx, "", ks.Source()) // A user who may not read it gets the first reason.
		if isFetched, why := fluxapi.Readiness(source); source.Exists() && !isFetched {
			reason = "its source has not been fetched: " + why
		}
	}
	return ready, secret.WithoutDumps(in.secrets.Mask(reason))
}
