package live

import (
	"context"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// guide works out the phase of the cutover, and the one thing to do next.
func (in inspection) guide(ctx context.Context) (err error) {
	in.Phase = in.phase()
	isBehind := in.Phase == report.Adopting || in.has(finding.NotAdopted, finding.NotReady, finding.WouldCreate)
	in.Pending = !in.Cluster.Planned && isBehind && !in.isStalled()
	if in.Phase == report.Reverted {
		in.reportCoOwnedByFlux()
	}
	if in.Cluster.Planned && in.Phase != report.Merged {
		in.offerPatches()
	}
	in.Next, err = in.next(ctx)
	in.offerGitsValues()
	in.offerToCommit()
	return err
}

// isLoose reports whether Flux applies the apps already, or will without a further step of the user's.
func (in inspection) isLoose() bool {
	root := in.Status.Kustomizations[0]
	return !in.Cluster.Planned && root.Exists && !root.Suspended
}

// isStalled reports whether it takes a person to get further: an app has failed, or all that is left is a release that will not move.
func (in inspection) isStalled() bool {
	hasStalledRelease, isAtWork := false, false
	for _, k := range in.Status.Kustomizations {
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
			rows = append(rows, in.Status.Kustomizations[i])
		}
	}
	return rows
}

// rootHasThisCommit tells the Kustomizations that a revert has left behind from those of a merge that is not pulled.
func (in inspection) rootHasThisCommit() bool {
	applied := in.liveKustomizations[in.root().ID()].Text("status", "lastAppliedRevision")
	return in.Base.Commit != "" && strings.HasSuffix(applied, in.Base.Commit)
}

func (in inspection) phase() report.Phase {
	apps := in.liveApps()
	anyApp := func(is func(report.LiveKustomization) bool) bool { return slices.ContainsFunc(apps, is) }
	switch {
	case in.Cluster.Planned && !in.rootHasThisCommit() && anyApp(func(k report.LiveKustomization) bool { return k.Ready || k.Reconciling }):
		return report.Merged // This checkout is behind.
	case in.Cluster.Planned && slices.ContainsFunc(in.Objects, func(o report.LiveObject) bool { return o.State == report.Adopted }):
		return report.Reverted
	case in.Cluster.Planned:
		return report.NotMerged
	case len(in.MigratedApps()) == 0:
		return report.CleanedUp
	case !slices.ContainsFunc(in.MigratedApps(), in.awaitsFinalize):
		return report.Finalized
	case len(apps) > 0 && !anyApp(func(k report.LiveKustomization) bool { return k.Exists }):
		return report.Merged
	case in.has(finding.NotAdopted) || anyApp(func(k report.LiveKustomization) bool { return !k.Ready && (!k.Reconciling || !k.HasApplied) }):
		return report.Adopting
	default:
		return report.AllAdopted
	}
}

// awaitsFinalize is false for a suspended app that finalize has had to leave as it is, since Flux has not adopted it.
func (in inspection) awaitsFinalize(ks *build.Kustomization) bool {
	_, isAdopted := in.HandOver.Apps[ks.Name()]
	return ks.Merges() && (isAdopted || !ks.Spec.Suspend)
}

func (in inspection) reportCoOwnedByFlux() {
	step := runbook.Step{Text: runbook.Say("To stay with the old deployer, end Flux's share in each object. Nothing restarts.")}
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

func (in inspection) command(name string, more ...string) runbook.Command {
	var shaping []string
	if in.Cluster.Planned {
		shaping = in.Migration.Flags
	}
	if name == "status" {
		more = append(more, in.AcceptedLosses.Flags("accept-loss")...)
	}
	return in.aimed(slices.Concat(runbook.Command{"agent2flux", name}, shaping, []string{"--env=" + in.Name}, more, in.Flags))
}

// migrateCommand is for every environment, so it says which of them the context is.
func (in inspection) migrateCommand() runbook.Command {
	named := runbook.Cluster{Kubeconfig: in.client.Kubeconfig, Context: in.Name + "=" + in.client.Context}
	accepted := in.AcceptedLosses.Flags("accept-loss")
	return named.Aimed(slices.Concat([]string{"agent2flux", "migrate"}, in.Migration.Flags, accepted, in.Flags))
}

func step(command runbook.Command, format string, values ...string) runbook.Step {
	return runbook.Step{Text: runbook.Say(format, values...), Commands: []runbook.Command{command}}
}

func (in inspection) next(ctx context.Context) (runbook.Step, error) {
	root, pull := in.Status.Kustomizations[0], runbook.Command{"git", "pull"}
	jammed := slices.IndexFunc(in.subjects, (*Subject).needsHandOver)
	keep, isToKeep := in.keepStep(in.isLoose())
	switch {
	case in.Cluster.Planned && in.Phase == report.Merged:
		return step(pull, "Flux runs the migration already. Bring this checkout up to date."), nil
	case !in.Cluster.Planned && in.Migrated && root.Exists && !in.Root.Exists():
		return step(pull, "Fetch what flux bootstrap has committed."), nil
	case isToKeep:
		in.Pending = false
		if len(in.Overwritten) > 0 && keep.Commands != nil {
			in.Remedy = keep
		}
		return keep, nil
	case in.Cluster.Planned && jammed >= 0:
		return in.endJam(in.subjects[jammed]), nil
	case in.Cluster.Planned:
		return step(in.migrateCommand(),
			"Open the merge request, or bring it up to date. Its runbook says what to do before you merge it."), nil
	case !root.Exists && !in.Root.Exists():
		return step(in.aimed(in.Bootstrap), "Install Flux, with a Maintainer's token in GITLAB_TOKEN."), nil
	case root.Suspended:
		return in.resumeStep(ctx)
	case len(in.Steps) > 0:
		return in.Steps[0], nil
	case in.Pending:
		return step(in.command("status", "--wait=10m"), "Wait for Flux."), nil
	case in.has(finding.NotAdopted, finding.NotReady, finding.DryRunFailed):
		return step(in.command("status", "--wait=10m"), "Fix what is reported above, and look again."), nil
	default:
		return in.nextOnceAdopted(ctx)
	}
}

// resumeStep lets Flux loose only on the commit that was compared. An older one may lack a value that was captured.
func (in inspection) resumeStep(ctx context.Context) (runbook.Step, error) {
	root, source := in.root().ID(), in.root().Source()
	live, err := in.client.Get(ctx, "", source)
	if err != nil {
		return runbook.Step{}, err
	}
	_, fetched, _ := strings.Cut(live.Text("status", "artifact", "revision"), "sha1:")
	if in.Base.Git == nil || source.Kind != "GitRepository" || fetched == "" || fetched == in.Base.Commit {
		return step(in.aimed([]string{"flux", "resume", "kustomization", root.Name, "--namespace=" + root.Namespace}),
			"Let Flux see the merge."), nil
	}
	for past := range in.Base.Git.History(ctx) {
		if past.Hash.String() == fetched {
			return step(in.aimed(runbook.Fetch(source)), "Have Flux fetch this commit before it resumes, and look again."), nil
		}
	}
	return step(runbook.Command{"git", "pull"}, "Flux has fetched another commit. Bring this checkout up to date, and look again."), nil
}
