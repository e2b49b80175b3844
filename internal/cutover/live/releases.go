package live

import (
	"context"
	"slices"
	"strconv"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// adoption is a HelmRelease that is meant to take a release over, and what the cluster says of that.
type adoption struct {
	inspection
	ks          *build.Kustomization
	helmRelease manifest.Object
	key         helm.Key
	// stored is the release's newest good revision. It is nil if there is none, as Argo CD leaves none.
	stored *render.Stored
	// partial is set when some of its objects cannot be rendered.
	partial bool
	row     Release
}

// Release is a Helm release that one of Git's HelmReleases is meant to adopt.
type Release struct {
	outcome.LiveRelease
	Owner *build.Kustomization
	// Found is set when the cluster has the release, or any of its objects.
	Found bool
	// Stalled is set when waiting does not help: its HelmRelease is suspended, or has failed.
	Stalled bool
}

func (in inspection) findReleases(ctx context.Context) error {
	index := helm.NewIndex(in.Built)
	for ks, object := range in.Built.All().Applied() {
		if !kube.IsHelmRelease(object) || object.Annotation(fluxapi.AdoptedFrom) == "" || !in.Chooses(ks) {
			continue
		}
		a := &adoption{inspection: in, ks: ks, helmRelease: object, key: helm.KeyOf(object), row: Release{Owner: ks}}
		a.row.Namespace, a.row.Name = a.key.Namespace, a.key.Name
		if err := a.inspect(ctx, index); err != nil {
			return err
		}
		in.Releases = append(in.Releases, a.row)
	}
	return nil
}

func (a *adoption) finding(code finding.Code, format string, args ...any) finding.Finding {
	return code.At(a.ks.Locate(a.helmRelease), format, args...)
}

func (a *adoption) note(code finding.Code, format string, args ...any) {
	a.Findings.Add(a.finding(code, format, args...))
}

func (a *adoption) isFromArgo() bool {
	return a.helmRelease.Annotation(fluxapi.AdoptedFrom) == kube.ArgoManager
}

func (a *adoption) inspect(ctx context.Context, index helm.Index) error {
	if err := a.readRelease(ctx); err != nil {
		return err
	}
	live, err := a.client.Get(ctx, "", a.helmRelease.ID())
	if err != nil {
		return err
	}
	ready, _ := fluxapi.Readiness(live)
	ready = ready || fluxapi.IsReconciling(live) && value.Get(live.Fields, "status", "history") != nil
	// Whoever suspends a HelmRelease later does not undo its adoption.
	a.row.Adopted = a.row.Exists &&
		(ready || kube.IsSuspendedRelease(a.helmRelease) && value.Get(live.Fields, "status", "history") != nil)
	a.row.Found = a.row.Exists
	a.reportState(live)
	switch {
	case a.row.Adopted:
		return a.planChart(ctx)
	case !a.row.Exists && !a.isFromArgo():
		a.note(finding.ReleaseMissing, "There is no Helm release %s to adopt, so %s would install a new one.",
			a.key, a.helmRelease.ID())
		return nil
	default:
		return a.predict(ctx, index)
	}
}

func (a *adoption) readRelease(ctx context.Context) error {
	history, err := a.client.List(ctx, manifest.GroupKind{Kind: "Secret"}, a.key.Namespace,
		"owner=helm,name="+a.key.Name)
	if err != nil || len(history) == 0 {
		return err
	}
	label := func(secret manifest.Object, key string) string { return secret.Text("metadata", "labels", key) }
	revision := func(secret manifest.Object) int {
		number, _ := strconv.Atoi(label(secret, "version")) // Helm wrote it.
		return number
	}
	slices.SortFunc(history, func(x, y manifest.Object) int { return revision(y) - revision(x) })
	a.row.Exists = label(history[0], "status") != "uninstalled"
	if !a.row.Exists {
		return nil
	}
	// Helm upgrades from the deployed revision, or else from the last.
	secret := history[max(0, slices.IndexFunc(history, func(secret manifest.Object) bool {
		return label(secret, "status") == "deployed"
	}))]
	if stored, err := render.ReadStored(secret); err == nil {
		a.stored = &stored
	} else {
		a.note(finding.ChartNotRendered, "%s cannot be read: %v.", secret.ID(), err)
	}
	return nil
}

// reportState tells why a HelmRelease that is in the cluster has not adopted its release.
// Flux's own words may quote values.
func (a *adoption) reportState(live manifest.Object) {
	id := a.helmRelease.ID()
	a.row.Stalled = !a.row.Adopted && live.Exists() && !fluxapi.IsReconciling(live)
	switch isSuspended := kube.IsSuspendedRelease(live); {
	case a.row.Adopted || !live.Exists():
	case kube.IsSuspendedRelease(a.helmRelease):
		a.obstruct(Unadopted, a.finding(finding.NotAdopted,
			"%s is suspended, so it has not adopted the objects of %s.", id, a.key).
			WithFix("remove suspend from it in Git, once you want Flux to install the chart over what runs"))
	case isSuspended:
		a.obstruct(Unadopted, a.finding(finding.NotAdopted, "%s is suspended in the cluster, and not in Git.", id).
			WithFix("run: %s", a.client.Aimed(runbook.PatchSpec(id, value.Map{"suspend": nil}))))
	case fluxapi.IsReconciling(live):
		a.obstruct(Unadopted, a.finding(finding.NotAdopted, "%s has not yet adopted %s.", id, a.key))
	default:
		a.obstruct(NotReady, a.finding(finding.NotReady, "%s is not ready.", id).
			WithFix("see why with: %s", a.client.Aimed(runbook.Kubectl("describe", id))))
	}
}
