package live

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Row describes the object for a report.
func (o *Object) Row() outcome.LiveObject {
	id := o.Built.ID()
	return outcome.LiveObject{
		Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Kustomization: o.Owner.Name(),
		State: o.State(), Compared: o.isCompared(),
		Changes: lists.Map(o.changes, func(change value.Difference) string { return change.Field }),
		Differences: lists.Map(o.Drifted, func(f fields.Field) outcome.Difference {
			return outcome.Difference{
				Field: f.String(), Manager: f.Manager, Live: o.showOf(f, f.Live), Git: o.showOf(f, f.Git),
			}
		}),
		LiveFields: lists.Map(o.LiveOnly, func(f fields.Field) outcome.LiveField {
			return outcome.LiveField{Field: f.String(), Manager: f.Manager, Value: o.showOf(f, f.Live)}
		}),
	}
}

func (o *Object) isCompared() bool { return !o.Live.Exists() || o.Applied.Exists() }

func (in inspection) reportState(o *Object) {
	id := o.Built.ID()
	switch state := o.State(); {
	case state == outcome.Missing && kube.DeletesItself(o.Built):
	case state == outcome.Missing && !o.isOurs() && !o.wasTried():
		in.obstruct(Missing, o.finding(finding.WouldCreate,
			"%s is not in the cluster, so Flux creates it. The server could not try it first.", id))
	case state == outcome.Missing && !o.isOurs() && o.rejection == nil:
		in.obstruct(Missing, o.finding(finding.WouldCreate, "%s is not in the cluster, so Flux creates it.", id))
	case state == outcome.Foreign:
		in.Findings.Add(o.finding(finding.ForeignObject,
			"%s is in the cluster, but %s never applied it.", id, o.Owner.AdoptedFrom()))
	}
	if changes := lists.Map(o.changes, o.describe); len(changes) > 0 {
		in.Findings.Add(o.finding(finding.WouldChange, "In %s, Flux changes %s.", id, words.List(changes)))
	}
	in.noteLosses(o, in.noteRestart(outcome.AtAdoption, o.Built, o.changes))
	switch {
	case len(o.Stale) > 0:
		in.reportStale(o)
	case o.rejection != nil:
		in.obstruct(Rejected, in.aboutRejection(o))
	case kube.NeedsDecryption(o.Built):
		in.Findings.Add(o.finding(finding.NotChecked, "%s is encrypted, so its values are not compared.", id))
	}
}

func (o *Object) finding(code finding.Code, format string, args ...any) finding.Finding {
	return code.At(o.Owner.Locate(o.Built), format, args...)
}

func (in inspection) aboutRejection(o *Object) finding.Finding {
	id := o.Built.ID()
	said := secret.WithoutRefusedValue(o.rejection.Message)
	found := o.finding(finding.DryRunFailed, "The cluster rejects %s: %s", id, said)
	switch {
	case !o.Live.Exists() && o.rejection.IsAboutAbsence():
		return found.WithFix("add what is missing to Git, or put it in the cluster first")
	case o.Built.Is("batch", "Job") && o.rejection.IsAboutImmutability():
		return o.finding(finding.DryRunFailed, "%s has changed in Git, and a Job is immutable.", id).
			WithFix("delete it, so that Flux runs the new one: %s", in.client.Aimed(runbook.Kubectl("delete", id)))
	case o.rejection.IsAboutAWebhook() && !o.IsSecret():
		return o.finding(finding.DryRunFailed, "%s cannot be tried, and Flux cannot apply it either: %s",
			id, o.rejection.Message).WithFix("get that webhook to answer, and look again")
	case o.IsSecret():
		return o.finding(finding.DryRunFailed,
			"The cluster rejects %s as %s. Its words are left out, since they may quote a value.",
			id, o.rejection.Reason)
	case slices.ContainsFunc(in.Objects, o.hasNewSchemaIn):
		return o.finding(finding.DryRunFailed,
			"%s cannot be tried until Flux has changed its CRD, and may well pass then. Under the present one: %s",
			id, o.rejection.Message).WithFix("look again once the cluster has Git's CRD")
	case o.rejection.IsAboutImmutability():
		cause, _, _ := strings.Cut(said, "\n") // The rest is a diff of the server's own types.
		return o.finding(finding.DryRunFailed, "The cluster rejects %s: %s", id, cause).
			WithFix("put the cluster's value back into Git, since only a new object can have another")
	default:
		return found
	}
}

// reportLiveOnly warns only of what Flux will erase.
// That is what kubectl sets after the hand-over, once ssa: Merge is gone.
func (in inspection) reportLiveOnly(o *Object) {
	var kept, erased []string
	var changes []value.Difference
	awaitsMerge := in.WasHandedOver && o.Owner.Merges()
	for _, f := range o.LiveOnly {
		switch {
		case o.Erases(f) || awaitsMerge && fields.FluxTakesOver(f.Manager):
			erased = append(erased, o.Describe(f))
			changes = append(changes, value.Difference{Field: fields.Indexed(f.Steps)})
		case !f.IsRestartMark():
			kept = append(kept, o.Describe(f))
		}
	}
	in.noteRestart(outcome.AtFinalize, o.Built, changes)
	note := func(some []string, fate string) finding.Finding {
		return finding.LiveField.At(o.Owner.Locate(o.Built),
			"In the cluster, %s has %s, which Git lacks. %s", o.Built.ID(), words.List(some), fate)
	}
	if len(kept) > 0 {
		in.Findings.Add(note(kept, "That stays."))
	}
	switch {
	case len(erased) > 0 && awaitsMerge:
		in.Findings.Add(note(erased, "No hand-over has seen that, so merging finalize would erase it.").
			AsWarning().WithFix("run agent2flux finalize again before you merge"))
	case len(erased) > 0:
		in.Findings.Add(note(erased, "Flux erases that.").
			AsWarning().WithFix("if it is needed, write it into Git with agent2flux capture"))
	}
}

// Erases reports whether Flux removes a field that Git lacks.
func (o *Object) Erases(f fields.Field) bool { return !o.merges() && fields.FluxTakesOver(f.Manager) }

// noteRestart adds a workload to those that restart for the same fields, if these changes replace or remove its pods.
func (in inspection) noteRestart(at outcome.Moment, workload manifest.Object, changes []value.Difference) bool {
	var changed []string
	for _, change := range changes {
		if kube.Restarts(workload, []string{change.Field}) || kube.ScalesDown(workload, change) {
			changed = append(changed, change.Field)
		}
	}
	if len(changed) == 0 {
		return false
	}
	group := slices.IndexFunc(in.Restarts, func(r outcome.Restart) bool {
		return r.At == at && slices.Equal(r.Fields, changed)
	})
	if group < 0 {
		group = len(in.Restarts)
		in.Restarts = append(in.Restarts, outcome.Restart{At: at, Fields: changed})
	}
	in.Restarts[group].Workloads = append(in.Restarts[group].Workloads, workload.ID().String())
	return true
}

func (in inspection) reportUnadopted() {
	waiting := map[*build.Kustomization][]string{}
	for _, o := range in.Objects {
		if state := o.State(); state == outcome.NotAdopted || state == outcome.Foreign {
			waiting[o.Owner] = append(waiting[o.Owner], o.Built.ID().String())
		}
	}
	for _, ks := range in.apps() {
		if len(waiting[ks]) > 0 && !in.IsPlanned && !ks.Spec.Suspend {
			in.obstruct(Unadopted,
				finding.NotAdopted.At(ks.Position(), "%s has not yet adopted %s.", ks.Name(), words.List(waiting[ks])))
		}
	}
}
