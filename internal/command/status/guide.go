package status

import (
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// guide works out the phase of the cutover, and the one thing to do next.
func (in inspection) guide() {
	in.Phase = in.phase()
	finalizing := false
	for _, s := range in.subjects {
		if former := s.Owner.AdoptedFrom(); former != "" && fields.HasManager(s.Live, former) {
			// An object's own ssa: Merge keeps the old manager for good.
			in.CoOwned = true
			finalizing = finalizing || !s.Owner.Merges() && !s.Owner.Spec.Suspend && kube.Asks(s.Built, kube.FluxSSA, "Merge") == nil
		}
	}
	isBehind := finalizing || in.Phase == report.Adopting || in.has(finding.NotAdopted, finding.NotReady, finding.WouldCreate)
	in.Pending = !in.Cluster.Planned && isBehind && !in.isStalled()
	if in.Phase == report.Reverted {
		in.reportCoOwnedByFlux()
	}
	if in.Cluster.Planned && in.Phase != report.Merged {
		in.offerPatches()
	}
	in.Next = in.next()
}

// isStalled reports whether it takes a person to get further: an app has failed, or all that is left is a release that will not move.
func (in inspection) isStalled() bool {
	hasStalledRelease, isAtWork := false, false
	for _, k := range in.Kustomizations {
		if k.Stalled {
			return true
		}
		isAtWork = isAtWork || !k.Ready && !k.Suspended
	}
	for _, release := range in.Releases {
		hasStalledRelease, isAtWork = hasStalledRelease || release.Stalled, isAtWork || !release.Adopted && !release.Stalled
	}
	return hasStalledRelease && !isAtWork
}

func (in inspection) has(codes ...finding.Code) bool {
	return slices.ContainsFunc(in.Findings, func(found finding.Finding) bool { return slices.Contains(codes, found.Code) })
}

// liveApps returns the rows of the migrated Kustomizations.
func (in inspection) liveApps() []report.LiveKustomization {
	var rows []report.LiveKustomization
	for i, ks := range in.Cluster.Kustomizations() {
		if ks.AdoptedFrom() != "" && !ks.Spec.Suspend {
			rows = append(rows, in.Kustomizations[i])
		}
	}
	return rows
}

func (in inspection) phase() report.Phase {
	apps := in.liveApps()
	anyApp := func(is func(report.LiveKustomization) bool) bool { return slices.ContainsFunc(apps, is) }
	switch {
	case in.Cluster.Planned && anyApp(func(k report.LiveKustomization) bool { return k.Ready || k.Reconciling }):
		return report.Merged // This checkout is behind.
	case in.Cluster.Planned && slices.ContainsFunc(in.Objects, func(o report.LiveObject) bool { return o.State == report.Adopted }):
		return report.Reverted
	case in.Cluster.Planned:
		return report.NotMerged
	case len(in.MigratedApps()) == 0:
		return report.CleanedUp
	case !slices.ContainsFunc(in.MigratedApps(), (*build.Kustomization).Merges):
		return report.Finalized
	case len(apps) > 0 && !anyApp(func(k report.LiveKustomization) bool { return k.Exists }):
		return report.Merged
	case in.has(finding.NotAdopted) || anyApp(func(k report.LiveKustomization) bool { return !k.Ready && (!k.Reconciling || !k.HasApplied) }):
		return report.Adopting
	default:
		return report.AllAdopted
	}
}

func (in inspection) reportCoOwnedByFlux() {
	step := report.Step{Text: report.Say("To stay with the old deployer, end Flux's share in each object. Nothing restarts.")}
	for _, s := range in.subjects {
		if command := fields.Disown(s.Live, kube.FluxManager); command != nil {
			step.Commands = append(step.Commands, in.aimed(command))
		}
	}
	if len(step.Commands) > 0 {
		in.Findings.Add(finding.FluxCoOwns.At(finding.Position{},
			"The migration is reverted, and Flux still co-owns the fields of %s. A field that is deleted in Git stays in the cluster.",
			words.Count(len(step.Commands), "object")))
		in.Steps = append(in.Steps, step)
	}
}

func (in inspection) command(name string, more ...string) report.Command {
	var shaping []string
	if in.Cluster.Planned {
		shaping = in.Migration.Flags
	}
	return slices.Concat(report.Command{"agent2flux", name}, shaping, []string{"--env=" + in.Name}, more, in.Flags)
}

// migrateCommand is for every environment, so it says which of them the context is.
func (in inspection) migrateCommand() report.Command {
	command := slices.Concat(report.Command{"agent2flux", "migrate"}, in.Migration.Flags, in.Flags)
	if given := slices.Index(command, "--context="+in.client.Given.Context); given >= 0 {
		command[given] = "--context=" + in.Name + "=" + in.client.Given.Context
	}
	return command
}

func step(command report.Command, format string, values ...string) report.Step {
	return report.Step{Text: report.Say(format, values...), Commands: []report.Command{command}}
}

func (in inspection) next() report.Step {
	root, pull := in.Kustomizations[0], report.Command{"git", "pull"}
	resume := in.aimed(report.Command{"flux", "resume", "kustomization", root.Name, "--namespace=" + root.Namespace})
	jammed := slices.IndexFunc(in.subjects, (*Subject).needsHandOver)
	switch {
	case in.Cluster.Planned && in.Phase == report.Merged:
		return step(pull, "Flux runs the migration already. Bring this checkout up to date.")
	case in.Cluster.Planned && in.canCapture():
		return step(in.command("capture"), "Write what people set by hand into Git, or Flux undoes it. To drop it instead, go on with migrate.")
	case in.Cluster.Planned && jammed >= 0:
		return in.endJam(in.subjects[jammed])
	case in.Cluster.Planned:
		return step(in.migrateCommand(), "Open the merge request, or bring it up to date. Its runbook says what to do before you merge it.")
	case !root.Exists && !in.Root.Exists():
		return step(in.aimed(in.Bootstrap), "Install Flux, with a Maintainer's token in GITLAB_TOKEN.")
	case in.Migrated && !in.Root.Exists():
		return step(pull, "Fetch what flux bootstrap has committed.")
	case root.Suspended:
		return step(resume, "Let Flux see the merge.")
	case slices.ContainsFunc(in.subjects, func(s *Subject) bool { return len(s.jammedBy) > 0 && in.canCaptureFrom(s) }):
		return step(in.command("capture"), "Write what people set by hand into Git, or Flux undoes it once the jam ends.")
	case len(in.Steps) > 0:
		return in.Steps[0]
	case in.Pending:
		return step(in.command("status", "--wait=10m"), "Wait for Flux.")
	case in.has(finding.NotAdopted, finding.NotReady, finding.DryRunFailed):
		return step(in.command("status", "--wait=10m"), "Fix what is reported above, and look again.")
	default:
		return in.nextOnceAdopted()
	}
}

func (in inspection) nextOnceAdopted() report.Step {
	var losses []string
	for _, s := range in.subjects {
		for _, f := range s.Erased {
			losses = append(losses, "--accept-loss="+fields.SelectorOf(s.Built.ID(), f))
		}
	}
	switch {
	case in.Phase == report.CleanedUp && len(in.Inventories) > 0:
		return step(in.Inventories[0], "Delete the agent's inventory, which deletes nothing else.")
	case in.Phase == report.CleanedUp && len(in.overriddenDeployers()) > 0:
		return report.Step{Text: report.Say(
			"The cutover is done, but for the patch that gives kustomize-controller %s. Delete it once no object's managedFields name that manager.",
			fluxapi.OverrideFlag+"="+in.overriddenDeployers()[0])}
	case in.Phase == report.CleanedUp:
		return report.Step{Text: report.Say("Nothing. The cutover is done.")}
	case in.canCapture():
		if in.Phase == report.Finalized {
			return step(in.command("capture"), "Write what people set by hand into Git, or Flux undoes it at its next reconcile.")
		}
		return step(in.command("capture"), "Write what people set by hand into Git, or finalize erases it.")
	case slices.ContainsFunc(in.subjects, func(s *Subject) bool { return s.needsErased }):
		return step(in.command("status"), "Commit the fields that the server will not let go, and look again.")
	case in.Phase == report.Finalized:
		return step(in.command("finalize", slices.Concat([]string{"--cleanup"}, losses)...),
			"Remove the last safety nets, and every trace of the migration.")
	case len(losses) > 0:
		return step(in.command("finalize", losses...),
			"Commit any of these fields that you need, since this erases them. It makes Flux the only owner, and ends the way back.")
	default:
		return step(in.command("finalize"), "Make Flux the only owner. The way back ends with that merge.")
	}
}

// overriddenDeployers are the old deployers whose fields kustomize-controller takes over.
func (in inspection) overriddenDeployers() []string {
	return slices.DeleteFunc(in.Root.Flags(in.root(), fluxapi.KustomizeController, fluxapi.OverrideFlag), func(manager string) bool {
		return manager != kube.AgentManager && manager != kube.ArgoManager
	})
}

// canCapture reports whether capture would write something here.
func (in inspection) canCapture() bool { return slices.ContainsFunc(in.subjects, in.canCaptureFrom) }

func (in inspection) canCaptureFrom(s *Subject) bool {
	edits := s.handEdits(s.Drifted, s.Erased)
	if len(edits) == 0 {
		return false
	}
	place := in.PlaceFor(s, edits)
	return place.Object.Fields != nil || place.Listing != ""
}

// offerPatches is for hand edits that adoption would undo, and that no file of the origin's can hold.
func (in inspection) offerPatches() {
	var objects []string
	for _, s := range in.subjects {
		if len(s.handEdits(s.Drifted)) > 0 && in.PlaceFor(s, s.handEdits(s.Drifted, s.Erased)).NeedsFlux {
			objects = append(objects, s.Built.ID().String())
		}
	}
	if len(objects) > 0 {
		in.Steps = append(in.Steps, step(in.CaptureOnBranch(in.Flags),
			"Only a patch can keep the hand edits in %s. After migrate, and before you merge that, add them to its branch.", words.List(objects)))
	}
}
