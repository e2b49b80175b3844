package cutover

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// atRisk is the live values that Flux would undo, and how to keep them.
type atRisk struct {
	Risk
	// flags are for capture, and names tell of the values that it cannot keep.
	flags, names []string
}

// isLoose reports whether Flux applies the apps already, or will without a further step of the user's.
func (in *Inspection) isLoose() bool {
	return !in.Planned && in.Live.Root.Exists && !in.Live.Root.Suspended
}

func (in *Inspection) overwritten(o *live.Object) []fields.Field {
	return o.Overwritten(in.options.AcceptedLosses)
}

// hasHandEdits reports whether capture would take something of an object by default.
// Until Flux is loose, the hand edits that Git only lacks count too.
func (in *Inspection) hasHandEdits(o *live.Object) bool {
	_, edits := in.options.AcceptedLosses.Split(o.Built.ID(), o.HandEdits(o.Drifted, o.LiveOnly))
	isAtRisk := func(f fields.Field) bool { return !in.isLoose() || o.Erases(f) || fields.Contains(o.Drifted, f.Path) }
	return !o.Owner.Spec.Suspend && slices.ContainsFunc(edits, isAtRisk) && in.PlaceFor(o, edits).Exists()
}

func (in *Inspection) findRisk() atRisk {
	if slices.ContainsFunc(in.Live.Objects, in.hasHandEdits) {
		return atRisk{Risk: HandEdits}
	}
	var flags, credentials, homeless []string
	for _, o := range in.Live.Objects {
		overwritten := in.overwritten(o)
		if len(overwritten) == 0 {
			continue
		}
		switch place := in.PlaceFor(o, overwritten); {
		case place.Exists():
			for _, f := range overwritten {
				if o.StaysOutOfGit(f) && !o.IsValidWithout(f) {
					credentials = append(credentials, f.String()+" of "+o.Built.ID().String())
				} else {
					flags = append(flags, keepFlag(o, f))
				}
			}
		case !place.NeedsFlux:
			homeless = append(homeless, o.Built.ID().String())
		}
	}
	switch {
	case len(flags) > 0:
		return atRisk{Risk: NamedValues, flags: flags}
	case len(credentials) > 0:
		return atRisk{Risk: Credentials, names: credentials}
	case len(homeless) > 0:
		return atRisk{Risk: Homeless, names: homeless}
	default:
		return atRisk{}
	}
}

// keepFlag is the flag with which capture keeps a live value that it does not take by default.
func keepFlag(o *live.Object, f fields.Field) string {
	if o.StaysOutOfGit(f) {
		return "--leave-live=" + fields.SelectorOf(o.Built.ID(), f)
	}
	return "--select=" + fields.SelectorOf(o.Built.ID(), f)
}

func (in *Inspection) keepStep() runbook.Step {
	capture, names := in.commands.Capture(in.Name, in.atRisk.flags...), words.List(in.atRisk.names)
	switch in.atRisk.Risk {
	case HandEdits:
		return runbook.Say("Write what people set by hand into Git, so that Flux does not undo it.").Run(capture)
	case NamedValues:
		return runbook.Say("Keep the cluster's values, which Flux would overwrite. " +
			"One that cannot be committed is taken out of Git, and stays live.").Run(capture)
	case Credentials:
		return runbook.Say("Flux would overwrite %s, which may hold a credential and which Git cannot do without. "+
			"Choose one of the steps above.", names).Run()
	default:
		return runbook.Say("Flux would overwrite values of %s, and no file here can keep them. "+
			"Commit them where those objects are written, and look again.", names).Run()
	}
}

// Remedy keeps some of the live values that Flux would overwrite. It has no command if there is none.
func (in *Inspection) Remedy() runbook.Step {
	if keep := in.keepStep(); in.State.Next() == KeepValues && len(in.Live.Overwritten) > 0 && len(keep.Commands) > 0 {
		return keep
	}
	return in.patchStep()
}

// patchStep is for live values that Flux would overwrite, and that no file of the origin's can hold.
func (in *Inspection) patchStep() runbook.Step {
	var objects, flags []string
	for _, o := range in.Live.Objects {
		overwritten := in.overwritten(o)
		if len(overwritten) > 0 && in.PlaceFor(o, overwritten).NeedsFlux {
			objects = append(objects, o.Built.ID().String())
			flags = append(flags, lists.Map(overwritten, func(f fields.Field) string { return keepFlag(o, f) })...)
		}
	}
	if len(objects) == 0 || in.State.Phase() == outcome.Merged {
		return runbook.Step{}
	}
	return runbook.Say("Only a patch can keep the live values of %s. "+
		"After migrate, and before you merge that, add them to its branch.", words.List(objects)).
		Run(in.CaptureOnBranch(in.commands, flags...))
}

// gitsValuesStep gives the other choice for each live value that Flux would overwrite.
func (in *Inspection) gitsValuesStep() runbook.Step {
	step := runbook.Say("Only where Git's value is the right one: hand the field to Flux, " +
		"which will overwrite the live value. Each command changes only one object's managedFields.").Run()
	for _, o := range in.Live.Objects {
		overwritten := in.overwritten(o)
		if len(overwritten) == 0 || in.isLoose() {
			continue
		}
		if command := o.HandToFlux(overwritten); command != nil {
			step.Commands = append(step.Commands, in.Client.Aimed(command))
		}
	}
	return step
}

// commitStep gives a third choice for a live value that only may be a credential.
func (in *Inspection) commitStep() runbook.Step {
	step := runbook.Say("Only where you know that the live value is no credential: commit it.").Run()
	for _, o := range in.Live.Objects {
		for _, f := range in.overwritten(o) {
			if o.MayCapture(f) && !o.HasVariableAt(f) && !o.IsHarmless(f) &&
				in.PlaceFor(o, []fields.Field{f}).Exists() {
				selector := "--select=" + fields.SelectorOf(o.Built.ID(), f)
				step.Commands = append(step.Commands, in.commands.Capture(in.Name, selector))
			}
		}
	}
	return step
}
