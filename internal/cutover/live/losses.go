package live

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/kube/validate"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// overwritten are the live values that Flux would replace and that no commit has, less those whose loss is accepted.
// A field that is Flux's own has been handed to it, or is from an earlier commit.
func (in inspection) overwritten(s *Subject) []fields.Field {
	if s.Owner.Spec.Suspend {
		return nil
	}
	_, unaccepted := in.AcceptedLosses.Split(s.Built.ID(), s.Drifted)
	return slices.DeleteFunc(unaccepted, func(f fields.Field) bool {
		// Whoever set it, a Secret's live value is the one that works.
		isSecretValue := s.Built.Is("", "Secret") && s.IsSecretData(f) && f.Manager != kube.FluxManager
		return f.Live == nil || !isSecretValue && !f.ByPerson() && !f.ByController()
	})
}

// noteLosses lists what adopting an object costs, unless the user has accepted that.
func (in inspection) noteLosses(s *Subject, restarts bool) {
	id := s.Built.ID()
	for _, f := range in.overwritten(s) {
		in.Losses = append(in.Losses, f.String()+" of "+id.String()+" is overwritten")
		in.Overwritten.Add(finding.FieldWouldBeErased.At(s.Owner.Locate(s.Built),
			"In %s, Flux would overwrite %s.", id, s.Describe(f)))
	}
	isUnaccepted := func(f fields.Field) bool { return f.Manager != kube.FluxManager && !in.AcceptedLosses.Pick(id, f) }
	if restarts && (len(s.Drifted) == 0 || slices.ContainsFunc(s.Drifted, isUnaccepted)) {
		in.noteLoss(id, "the pods of "+id.String()+" restart")
	}
}

func (in inspection) noteLoss(id manifest.ID, loss string) {
	if !in.AcceptedLosses.PickAllOf(id) {
		in.Losses = append(in.Losses, loss)
	}
}

// staysOutOfGit reports whether a live value may not be committed unasked, or goes on changing.
func (s *Subject) staysOutOfGit(f fields.Field) bool {
	isMoving := f.ByKubernetes() || f.ByController() && f.IsReplicas()
	return isMoving || !s.MayCapture(f) || s.HasVariableAt(f) || !s.IsHarmless(f)
}

// isValidWithout reports whether Git's object is whole without a field. A Secret's type leaves Git with its keys.
func (s *Subject) isValidWithout(f fields.Field) bool {
	validator := validate.New(nil)
	without := fields.WithLiveValues(s.Built, s.Live, []fields.Field{{Path: f.Path}})
	return s.Built.Is("", "Secret") || len(validator.Check(without)) <= len(validator.Check(s.Built))
}

// keepFlag is the flag with which capture keeps a live value that it does not take by default.
func (s *Subject) keepFlag(f fields.Field) string {
	if s.staysOutOfGit(f) {
		return "--leave-live=" + fields.SelectorOf(s.Built.ID(), f)
	}
	return "--select=" + fields.SelectorOf(s.Built.ID(), f)
}

// keepStep keeps the live values that Flux would undo. isLoose is set once Flux applies the apps.
// Until then it also offers the hand edits that Git lacks.
func (in inspection) keepStep(isLoose bool) (runbook.Step, bool) {
	var flags, stuck, undecided []string
	for _, s := range in.subjects {
		_, edits := in.AcceptedLosses.Split(s.Built.ID(), s.handEdits(s.Drifted, s.LiveOnly))
		isAtRisk := func(f fields.Field) bool { return !isLoose || s.erases(f) || fields.Contains(s.Drifted, f.Path) }
		if !s.Owner.Spec.Suspend && slices.ContainsFunc(edits, isAtRisk) && in.PlaceFor(s, edits).Exists() {
			return step(in.command("capture"), "Write what people set by hand into Git, so that Flux does not undo it."), true
		}
		overwritten := in.overwritten(s)
		if len(overwritten) == 0 {
			continue
		}
		switch place := in.PlaceFor(s, overwritten); {
		case place.Exists():
			for _, f := range overwritten {
				if s.staysOutOfGit(f) && !s.isValidWithout(f) {
					undecided = append(undecided, f.String()+" of "+s.Built.ID().String())
				} else {
					flags = append(flags, s.keepFlag(f))
				}
			}
		case !place.NeedsFlux:
			stuck = append(stuck, s.Built.ID().String())
		}
	}
	switch {
	case len(flags) > 0:
		return step(in.command("capture", flags...),
			"Keep the cluster's values, which Flux would overwrite. One that cannot be committed is taken out of Git, and stays live."), true
	case len(undecided) > 0:
		return runbook.Step{Text: runbook.Say(
			"Flux would overwrite %s, which may hold a credential and which Git cannot do without. Choose one of the steps above.",
			words.List(undecided))}, true
	case len(stuck) > 0:
		return runbook.Step{Text: runbook.Say(
			"Flux would overwrite values of %s, and no file here can keep them. Commit them where those objects are written, and look again.",
			words.List(stuck))}, true
	default:
		return runbook.Step{}, false
	}
}

// offerToCommit gives a third choice for a live value that only may be a credential.
func (in inspection) offerToCommit() {
	var commands []runbook.Command
	for _, s := range in.subjects {
		for _, f := range in.overwritten(s) {
			if s.MayCapture(f) && !s.HasVariableAt(f) && !s.IsHarmless(f) && in.PlaceFor(s, []fields.Field{f}).Exists() {
				commands = append(commands, in.command("capture", "--select="+fields.SelectorOf(s.Built.ID(), f)))
			}
		}
	}
	if len(commands) > 0 {
		in.Steps = append(in.Steps, runbook.Step{
			Text: runbook.Say("Only where you know that the live value is no credential: commit it."), Commands: commands,
		})
	}
}

// offerGitsValues gives the other choice for each live value that Flux would overwrite.
func (in inspection) offerGitsValues() {
	var commands []runbook.Command
	for _, s := range in.subjects {
		// The patch would show a list item's key, which may be a variable's value.
		if overwritten := in.overwritten(s); len(overwritten) > 0 && !s.hasSecretVariables && !in.isLoose() {
			commands = append(commands, in.aimed(fields.HandToFlux(s.Live, overwritten)))
		}
	}
	if len(commands) > 0 {
		in.Steps = append(in.Steps, runbook.Step{Commands: commands, Text: runbook.Say(
			"Only where Git's value is the right one: hand the field to Flux, which will overwrite the live value. " +
				"Each command changes only one object's managedFields.")})
	}
}

// offerPatches is for live values that Flux would overwrite, and that no file of the origin's can hold.
func (in inspection) offerPatches() {
	var objects, flags []string
	for _, s := range in.subjects {
		overwritten := in.overwritten(s)
		if len(overwritten) == 0 || !in.PlaceFor(s, overwritten).NeedsFlux {
			continue
		}
		objects = append(objects, s.Built.ID().String())
		for _, f := range overwritten {
			flags = append(flags, s.keepFlag(f))
		}
	}
	if len(objects) > 0 {
		onBranch := step(in.aimed(slices.Concat(in.CaptureOnBranch(in.Flags), flags)),
			"Only a patch can keep the live values of %s. After migrate, and before you merge that, add them to its branch.",
			words.List(objects))
		in.Steps, in.Remedy = append(in.Steps, onBranch), onBranch
	}
}
