package status

import (
	"cmp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const restartedAt = "spec.template.metadata.annotations.kubectl.kubernetes.io/restartedAt"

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
			Field: f.String(), Manager: f.Manager, Live: s.Show(f.Steps, f.Live), Git: s.Show(f.Steps, f.Git),
		})
	}
	for _, f := range s.Erased {
		row.LiveFields = append(row.LiveFields, report.LiveField{Field: f.String(), Manager: f.Manager, Value: s.Show(f.Steps, f.Live)})
	}
	in.Objects = append(in.Objects, row)
	if !row.Suspended {
		in.reportState(s, row)
	}
	in.reportErased(s) // A suspended app erases them when it is resumed.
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
	in.noteRestart(report.AtAdoption, s.Built, row.Changes)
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

// losses are the fields that finalize would erase, less those that the user has accepted.
func (in inspection) losses(s *Subject) []fields.Field {
	return slices.DeleteFunc(slices.Clone(s.Erased), func(f fields.Field) bool { return in.AcceptedLosses.Pick(s.Built.ID(), f) })
}

func isOnlyARestart(losses []fields.Field) bool {
	return len(losses) == 1 && losses[0].String() == restartedAt
}

func (in inspection) reportErased(s *Subject) {
	var names, described []string
	for _, f := range s.Erased {
		names = append(names, fields.Indexed(f.Steps))
	}
	in.noteRestart(report.AtFinalize, s.Built, names)
	if s.needsErased {
		in.Findings.Add(finding.LiveField.At(s.Owner.Locate(s.Built),
			"In the cluster, %s has %s, which Git lacks. The server refuses to take that away, so finalize would jam %s.",
			s.Built.ID(), words.List(names), s.Owner.Name()).WithFix("commit those fields, with agent2flux capture or by hand"))
		return
	}
	losses := in.losses(s)
	if len(losses) == 0 || isOnlyARestart(losses) {
		return
	}
	for _, f := range losses {
		described = append(described, s.Describe(f))
	}
	found := finding.LiveField.At(s.Owner.Locate(s.Built), "In the cluster, %s has %s, which Git lacks.", s.Built.ID(), words.List(described))
	if !s.Owner.Merges() {
		found = found.WithFix("if it is needed, write it into Git with agent2flux capture; otherwise let Flux erase it")
	}
	in.Findings.Add(found)
}

// reportOldRestarts makes one finding of what most workloads of an old cluster have.
func (in inspection) reportOldRestarts() {
	var workloads []string
	var at finding.Position
	for _, s := range in.subjects {
		if isOnlyARestart(in.losses(s)) {
			workloads, at = append(workloads, s.Built.ID().String()), cmp.Or(at, s.Owner.Locate(s.Built))
		}
	}
	if len(workloads) > 0 {
		in.Findings.Add(finding.LiveField.At(at,
			"kubectl rollout restart has left %s in %s. Git lacks it, and erasing it restarts the pods once.",
			restartedAt, words.List(workloads)).
			WithFix("keep it with agent2flux capture, or accept it with finalize --accept-loss '*:*restartedAt'"))
	}
}

// noteRestart adds a workload to those that restart for the same fields, if a change of these replaces its pods.
func (in inspection) noteRestart(at report.Moment, workload manifest.Object, changed []string) bool {
	changed = slices.DeleteFunc(slices.Clone(changed), func(field string) bool { return !kube.Restarts(workload, []string{field}) })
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
