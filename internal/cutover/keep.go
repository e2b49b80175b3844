package cutover

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Choice says which live values capture takes.
type Choice struct {
	// Select, if set, chooses the fields. Otherwise those are taken that a person set.
	Select fields.Selectors
	// LeaveLive chooses the fields to take out of Git, so that the cluster keeps its own values.
	LeaveLive fields.Selectors
}

// atRisk is the live values that Flux would undo, and how to keep them.
type atRisk struct {
	Risk
	// Choice is for capture, and names tell of the values that it cannot keep.
	Choice
	names []string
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
	// A migration keeps more than capture does by default, so it is always worth a try.
	hasEdits := slices.ContainsFunc(in.Live.Objects, in.hasHandEdits) || in.Planned && len(in.Live.Overwritten) > 0
	if hasEdits && !in.refused.Has(HandEdits) {
		return atRisk{Risk: HandEdits}
	}
	var choice Choice
	var credentials, homeless []string
	for _, o := range in.Live.Objects {
		overwritten, id := in.overwritten(o), o.Built.ID()
		hasPlace := len(overwritten) > 0 && !in.refused.Has(NamedValues) &&
			in.InBase().PlaceFor(o, overwritten).Exists()
		for _, f := range overwritten {
			switch {
			case o.StaysOutOfGit(f) && !o.IsValidWithout(f):
				credentials = append(credentials, f.String()+" of "+id.String())
			case !hasPlace:
				homeless = lists.AppendNew(homeless, id.String())
			case o.StaysOutOfGit(f):
				choice.LeaveLive = choice.LeaveLive.With(id, f)
			default:
				choice.Select = choice.Select.With(id, f)
			}
		}
	}
	switch {
	case len(choice.Select)+len(choice.LeaveLive) > 0:
		return atRisk{Risk: NamedValues, Choice: choice}
	case len(credentials) > 0:
		return atRisk{Risk: Credentials, names: credentials}
	case len(homeless) > 0:
		return atRisk{Risk: Homeless, names: homeless}
	default:
		return atRisk{}
	}
}

// AdvisedCapture returns what the next step takes from the cluster, if it takes anything.
func (in *Inspection) AdvisedCapture() (Choice, bool) {
	isCapturable := in.atRisk.Risk == HandEdits || in.atRisk.Risk == NamedValues
	return in.atRisk.Choice, isCapturable && in.State.Next() == KeepValues
}

// RuleOutCapture finds another next step, since the advised one was tried and fails for these reasons.
func (in *Inspection) RuleOutCapture(reasons finding.List) {
	in.refused.Insert(in.atRisk.Risk)
	in.Live.Findings.Add(reasons...)
	in.atRisk = in.findRisk()
	in.State.AtRisk = in.atRisk.Risk
}

func (in *Inspection) keepStep() runbook.Step {
	risk, names := in.atRisk, words.List(in.atRisk.names)
	capture := in.commands.Capture(in.Name,
		slices.Concat(risk.Select.Flags("select"), risk.LeaveLive.Flags("leave-live"))...)
	switch {
	case risk.Risk == Credentials:
		return runbook.Say("Flux would overwrite %s, which may hold a credential and which Git cannot do without. "+
			"Choose one of the steps above.", names).Run()
	case risk.Risk == Homeless:
		return runbook.Say("Flux would overwrite values of %s, and they cannot be kept for you. "+
			"Commit them where those objects are written, and look again.", names).Run()
	case risk.Risk == HandEdits && in.Planned:
		return runbook.Say("Put the cluster's values into the merge request, so that Flux does not undo them.").
			Run(in.commands.Migrate(in.Name))
	case risk.Risk == HandEdits:
		return runbook.Say("Write what people set by hand into Git, so that Flux does not undo it.").Run(capture)
	default:
		return runbook.Say("Keep the cluster's values, which Flux would overwrite. " +
			"One that cannot be committed is taken out of Git, and stays live.").Run(capture)
	}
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
				in.InBase().PlaceFor(o, []fields.Field{f}).Exists() {
				selector := "--select=" + fields.SelectorOf(o.Built.ID(), f)
				step.Commands = append(step.Commands, in.commands.Capture(in.Name, selector))
			}
		}
	}
	return step
}

// acceptStep gives the choice of a merge that costs something.
func (in *Inspection) acceptStep() runbook.Step {
	step := runbook.Say("Only where Git is right, and the cluster is not: accept what merging costs.").Run()
	if in.State.Next() == DecideLosses {
		selectors := lists.Map(in.Live.Losses, func(loss outcome.Loss) string { return loss.Selector })
		step.Commands = append(step.Commands,
			in.commands.Migrate(in.Name, runbook.Flag("accept-loss", lists.SortedSet(selectors)...)...))
	}
	return step
}

// removalStep gives the other choice for a field that Git has and the cluster lacks, since no removal is recorded.
func (in *Inspection) removalStep() runbook.Step {
	step := runbook.Say("Only where someone has removed a field on purpose: take it out of Git too.").Run()
	for _, o := range in.Live.Objects {
		for _, f := range o.Drifted {
			if in.State.Next() == DecideLosses && f.Live == nil && in.InBase().PlaceFor(o, []fields.Field{f}).Exists() {
				step.Commands = append(step.Commands,
					in.commands.Capture(in.Name, "--select="+fields.SelectorOf(o.Built.ID(), f)))
			}
		}
	}
	return step
}
