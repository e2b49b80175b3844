package live

import (
	"context"
	"errors"
	"slices"

	kstatus "github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const byChanceSentence = "The chart renders it differently each time, as with a random value."

// predict reports what Flux's first install or upgrade would do to a release's objects.
func (a *adoption) predict(ctx context.Context, index helm.Index) error {
	f, err := a.forecast(ctx, index)
	if f == nil {
		return err
	}
	a.row.Compared = !a.partial
	var previous []manifest.Object
	if a.stored != nil {
		previous = a.stored.Objects
	}
	for _, change := range proof.Diff(previous, f.Objects).Removed() {
		if err := a.predictDeletion(ctx, change.Before); err != nil {
			return err
		}
	}
	old := map[manifest.ID]manifest.Object{}
	for _, object := range previous {
		old[object.ID()] = object
		if isServed, err := a.client.Serves(ctx, object); err != nil {
			return err
		} else if !isServed {
			a.obstruct(Rejected, a.finding(finding.DryRunFailed,
				"The release %s has %s as %s, which the cluster no longer serves. Helm cannot upgrade it.",
				a.key, object.ID(), object.APIVersion()).
				WithFix("rewrite the release's manifest first, with Helm's plugin mapkubeapis"))
			a.row.Compared = false
		}
	}
	for _, object := range f.Objects {
		if err := a.predictObject(ctx, f, object, old[object.ID()]); err != nil {
			return err
		}
	}
	a.reportHooks(f)
	return nil
}

func (a *adoption) predictDeletion(ctx context.Context, object manifest.Object) error {
	live, err := a.client.Get(ctx, "", object.ID())
	if live.Exists() && !kube.IsKeptByHelm(live) {
		a.row.Deletes = append(a.row.Deletes, object.ID().String())
		a.noteLoss(object.ID(), outcome.Loss{Clause: object.ID().String() + " is deleted"})
		a.note(finding.WouldDelete, "Adopting %s deletes %s, which its chart and values in Git no longer give.",
			a.key, object.ID())
	}
	return err
}

// predictObject compares a rendered object with the live one. previous is its form in the release's manifest, if any.
func (a *adoption) predictObject(ctx context.Context, f *forecast, object, previous manifest.Object) error {
	id := object.ID()
	live, err := a.client.Get(ctx, object.APIVersion(), id)
	if err != nil {
		return err
	}
	if !live.Exists() {
		a.row.Creates = append(a.row.Creates, id.String())
		a.obstruct(Missing, a.finding(finding.WouldCreate, "Adopting %s creates %s.", a.key, id))
		return nil
	}
	a.row.Found = true
	a.checkReady(live)
	// What is left to chance changes whatever the server says, so the dry run gets the live value for it.
	var changes []value.Difference
	for _, d := range f.byChance[id] {
		d.A = value.Get(live.Fields, d.Path...)
		if d.A != nil && !value.Equal(d.A, d.B) {
			object = object.With(d.A, d.Path...)
			changes = append(changes, d)
		}
	}
	applied, err := a.tryRelease(ctx, previous, object, live)
	o := Versions{Built: object, Live: live, Applied: applied, hasSecretVariables: f.hidden || f.byChance[id] != nil}
	if !o.hasSecretVariables {
		o.Offline = object
	}
	o.introduceTo(a.secrets)
	a.row.Compared = a.row.Compared && err == nil
	switch rejection, isRejected := errors.AsType[*kubeclient.Rejection](err); {
	case isRejected && o.IsSecret():
		a.obstruct(Rejected,
			a.finding(finding.DryRunFailed, "The cluster rejects %s of %s as %s.", id, a.key, rejection.Reason))
	case isRejected:
		a.obstruct(Rejected, a.finding(finding.DryRunFailed, "The cluster rejects %s of %s: %s",
			id, a.key, a.secrets.Mask(rejection.Message)))
	case err != nil:
		return err
	default:
		changes = append(changes, value.Compare(withoutBookkeeping(live), withoutBookkeeping(applied))...)
	}
	a.reportChanges(o, changes, f.byChance[id] != nil)
	return nil
}

// tryRelease sends what Helm would. It installs server-side, and upgrades a release of Helm 3's with a three-way patch.
func (a *adoption) tryRelease(ctx context.Context, previous, next, live manifest.Object) (manifest.Object, error) {
	// Helm overwrites this label on every object.
	asSent := func(object manifest.Object) manifest.Object {
		return object.Without("status").Without("metadata", "labels", "app.kubernetes.io/managed-by")
	}
	switch {
	case a.stored == nil:
		return a.client.TryApply(ctx, asSent(next))
	case !previous.Exists():
		previous = next
	}
	return a.client.TryThreeWay(ctx, asSent(previous), asSent(next), live)
}

func (a *adoption) reportChanges(o Versions, changes []value.Difference, byChance bool) {
	if len(changes) == 0 {
		return
	}
	id := o.Built.ID()
	a.row.Changes = append(a.row.Changes, id.String())
	found := a.finding(finding.WouldChange, "Adopting %s changes %s in %s.",
		a.key, words.List(lists.Map(changes, o.describe)), id)
	if byChance {
		found = found.WithSentence(byChanceSentence).
			WithFix("pin the value in the release's values, or keep it with lookup")
	}
	a.Findings.Add(found)
	isData := func(change value.Difference) bool { return change.Path[0] == "data" }
	if kube.IsSecret(o.Built) && slices.ContainsFunc(changes, isData) {
		a.noteLoss(id, outcome.Loss{Clause: "the data of " + id.String() + " is overwritten"})
	}
	if a.noteRestart(outcome.AtAdoption, o.Built, changes) {
		a.noteLoss(id, outcome.Loss{Clause: "the pods of " + id.String() + " restart"})
		a.row.Restarts = append(a.row.Restarts, id.String())
		a.note(finding.WouldRestart, "Adopting %s restarts the pods of %s.", a.key, id)
	}
}

func (a *adoption) setting(field string) bool {
	action := "upgrade"
	if a.stored == nil {
		action = "install"
	}
	return value.At[bool](a.helmRelease.Fields, "spec", action, field)
}

// checkReady judges as Flux does, with kstatus.
func (a *adoption) checkReady(live manifest.Object) {
	result, err := kstatus.Compute(&unstructured.Unstructured{Object: live.Fields})
	if err == nil && result.Status != kstatus.CurrentStatus && !a.setting("disableWait") {
		a.row.Unready = append(a.row.Unready, live.ID().String())
		a.note(finding.WorkloadNotReady, "%s is not ready. Flux waits for it, so adopting %s would stall.",
			live.ID(), a.key)
	}
}

func (a *adoption) reportHooks(f *forecast) {
	if a.setting("disableHooks") {
		return
	}
	for _, hook := range f.Hooks {
		a.row.Hooks = append(a.row.Hooks, hook.ID().String())
		found := a.finding(finding.ChartHook, "Adopting %s runs its hook %s.", a.key, hook.ID())
		if f.byChance[hook.ID()] != nil {
			found = found.WithSentence(byChanceSentence)
		}
		a.Findings.Add(found)
	}
}
