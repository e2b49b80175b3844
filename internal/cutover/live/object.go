package live

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (in inspection) record(s *Subject) {
	id := s.Built.ID()
	row := report.LiveObject{
		Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Kustomization: s.Owner.Name(), State: s.state(), Suspended: s.Owner.Spec.Suspend,
		Compared: s.Live.Fields == nil || s.Applied.Fields != nil,
	}
	for _, change := range s.changes {
		row.Changes = append(row.Changes, change.Field)
	}
	for _, f := range s.Drifted {
		row.Differences = append(row.Differences, report.Difference{
			Field: f.String(), Manager: f.Manager, Live: s.showOf(f, f.Live), Git: s.showOf(f, f.Git),
		})
	}
	for _, f := range s.LiveOnly {
		row.LiveFields = append(row.LiveFields, report.LiveField{Field: f.String(), Manager: f.Manager, Value: s.showOf(f, f.Live)})
	}
	in.Objects = append(in.Objects, row)
	if !row.Suspended {
		in.reportState(s, row)
	}
	in.reportLiveOnly(s)
}

func (in inspection) reportState(s *Subject, row report.LiveObject) {
	id := s.Built.ID()
	note := func(code finding.Code, format string, args ...any) {
		in.Findings.Add(code.At(s.Owner.Locate(s.Built), format, args...))
	}
	switch {
	case row.State == report.Missing && !s.isOurs() && !s.wasTried():
		note(finding.WouldCreate, "%s is not in the cluster, so Flux creates it. The server could not try it first.", id)
	case row.State == report.Missing && !s.isOurs() && s.rejection == nil:
		note(finding.WouldCreate, "%s is not in the cluster, so Flux creates it.", id)
	case row.State == report.Foreign:
		note(finding.ForeignObject, "%s is in the cluster, but %s never applied it.", id, s.Owner.AdoptedFrom())
	}
	var changes []string
	for _, change := range s.changes {
		changes = append(changes, s.describe(change))
	}
	if len(changes) > 0 {
		note(finding.WouldChange, "In %s, Flux changes %s.", id, words.List(changes))
	}
	in.noteLosses(s, in.noteRestart(report.AtAdoption, s.Built, s.changes))
	switch {
	case len(s.jammedBy) > 0:
		in.reportJam(s)
	case s.rejection != nil && row.State == report.Missing && s.rejection.IsAboutAbsence():
		in.Findings.Add(finding.DryRunFailed.At(s.Owner.Locate(s.Built), "The cluster rejects %s: %s", id, s.rejection.Message).
			WithFix("add what is missing to Git, or put it in the cluster first"))
	case s.rejection != nil && !s.IsSecret() && slices.ContainsFunc(in.subjects, s.hasNewSchemaIn):
		in.Findings.Add(finding.DryRunFailed.At(s.Owner.Locate(s.Built),
			"%s cannot be tried until Flux has changed its CRD, and may well pass then. Under the present one: %s", id, s.rejection.Message).
			WithFix("look again once the cluster has Git's CRD"))
	case s.rejection != nil && s.IsSecret():
		note(finding.DryRunFailed, "The cluster rejects %s as %s. Its words are left out, since they may quote a value.", id, s.rejection.Reason)
	case s.rejection != nil:
		note(finding.DryRunFailed, "The cluster rejects %s: %s", id, s.rejection.Message)
	case kube.NeedsDecryption(s.Built):
		note(finding.NotChecked, "%s is encrypted, so its values are not compared.", id)
	}
}

// reportLiveOnly warns only of what Flux will erase. That is what kubectl sets after the hand-over, once ssa: Merge is gone.
func (in inspection) reportLiveOnly(s *Subject) {
	var kept, erased []string
	var changes []value.Difference
	awaitsMerge := in.wasHandedOver && s.Owner.Merges()
	for _, f := range s.LiveOnly {
		switch {
		case s.erases(f) || awaitsMerge && fields.FluxTakesOver(f.Manager):
			erased = append(erased, s.Describe(f))
			changes = append(changes, value.Difference{Field: fields.Indexed(f.Steps)})
		case !f.IsRestartMark():
			kept = append(kept, s.Describe(f))
		}
	}
	in.noteRestart(report.AtFinalize, s.Built, changes)
	note := func(some []string, fate string) finding.Finding {
		return finding.LiveField.At(s.Owner.Locate(s.Built),
			"In the cluster, %s has %s, which Git lacks. %s", s.Built.ID(), words.List(some), fate)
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

// erases reports whether Flux removes a field that Git lacks.
func (s *Subject) erases(f fields.Field) bool { return !s.merges() && fields.FluxTakesOver(f.Manager) }

// noteRestart adds a workload to those that restart for the same fields, if these changes replace or remove its pods.
func (in inspection) noteRestart(at report.Moment, workload manifest.Object, changes []value.Difference) bool {
	var changed []string
	for _, change := range changes {
		if kube.Restarts(workload, []string{change.Field}) || kube.ScalesDown(workload, change) {
			changed = append(changed, change.Field)
		}
	}
	if len(changed) == 0 {
		return false
	}
	group := slices.IndexFunc(in.Restarts, func(r report.Restart) bool { return r.At == at && slices.Equal(r.Fields, changed) })
	if group < 0 {
		group, in.Restarts = len(in.Restarts), append(in.Restarts, report.Restart{At: at, Fields: changed})
	}
	in.Restarts[group].Workloads = append(in.Restarts[group].Workloads, workload.ID().String())
	return true
}

func (in inspection) reportUnadopted() {
	for _, ks := range in.apps() {
		var waiting []string
		for _, row := range in.Objects {
			if row.Kustomization == ks.Name() && (row.State == report.NotAdopted || row.State == report.Foreign) {
				waiting = append(waiting, row.String())
			}
		}
		if len(waiting) > 0 && !in.Cluster.Planned && !ks.Spec.Suspend {
			in.Findings.Add(finding.NotAdopted.At(ks.Position(), "%s has not yet adopted %s.", ks.Name(), words.List(waiting)))
		}
	}
}
