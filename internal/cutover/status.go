package cutover

import (
	"context"
	"slices"
	"strings"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Status describes the inspection, with the next step. For that it may ask Git and the cluster a little more.
func (in *Inspection) Status(ctx context.Context) (*outcome.Status, error) {
	if err := in.completeState(ctx); err != nil {
		return nil, err
	}
	l, next := in.Live, in.State.Next()
	s := &outcome.Status{
		Common:      outcome.Common{Commit: in.Repository.Base().Commit, Allowed: in.options.Migration.Allow},
		Environment: in.Name, Context: in.Client.Context, Planned: in.Planned, Phase: in.State.Phase(),
		Kustomizations: lists.Map(append([]live.Kustomization{l.Root}, l.Apps...),
			func(k live.Kustomization) outcome.LiveKustomization { return k.LiveKustomization }),
		Objects:  lists.Map(l.Objects, (*live.Object).Row),
		Releases: lists.Map(l.Releases, func(r live.Release) outcome.LiveRelease { return r.LiveRelease }),
		Restarts: l.Restarts, Losses: l.Losses, IsEmpty: l.IsEmpty(),
		IsUndisturbed: l.IsUndisturbed(),
		Steps:         in.stepsByHand(), Next: in.step(next),
	}
	findings := in.Notes(ctx)
	for _, obstacle := range l.Obstacles {
		findings.Add(obstacle.Finding)
	}
	for _, leftover := range l.Leftovers {
		if _, isStranded := in.strayFor(leftover.ID); !isStranded {
			s.Leftovers = append(s.Leftovers, outcome.Leftover{
				Kind: leftover.Kind, Namespace: leftover.Namespace, Name: leftover.Name,
				Inventory: leftover.Keeper.String(),
			})
		}
	}
	if coOwned := len(in.disownStep().Commands); coOwned > 0 {
		findings.Add(finding.FluxCoOwns.At(finding.Position{},
			"The migration is reverted, and Flux still co-owns the fields of %s. "+
				"A field that is deleted in Git stays in the cluster.", words.Count(coOwned, "object")))
	}
	if next == AwaitTraces {
		findings.Add(in.State.Ending.Kept...)
	}
	in.followPushes(ctx, s)
	if next == Done {
		s.Steps = append(s.Steps, in.connectStep()...)
	}
	s.Add(in.AtUsersFiles(findings)...)
	return s, nil
}

// completeState finds out what only the next step depends on.
func (in *Inspection) completeState(ctx context.Context) (err error) {
	switch in.State.Next() {
	case ResumeRoot:
		in.State.Fetched, err = in.fetched(ctx)
	case AwaitSuspended: // That is how a state reads whose ending is not known yet.
		in.State.Ending, err = in.Ending(ctx, in.Client, in.HandOver, time.Now())
	default:
	}
	return err
}

func (in *Inspection) fetched(ctx context.Context) (Fetched, error) {
	base, id := in.Repository.Base(), in.Build().Root.Source()
	source, err := in.Client.Get(ctx, "", id)
	_, commit, _ := strings.Cut(source.Text("status", "artifact", "revision"), "sha1:")
	if base.Git == nil || id.Kind != "GitRepository" || commit == "" || commit == base.Commit {
		return ThisCommit, err
	}
	for past := range base.Git.History(ctx) {
		if past.Hash.String() == commit {
			return OlderCommit, nil
		}
	}
	return UnknownCommit, nil
}

// Notes returns the findings that are no obstacle to the cutover.
func (in *Inspection) Notes(ctx context.Context) finding.List {
	notes := slices.Clone(in.Live.Findings)
	for _, stray := range in.Strays {
		notes.Add(stray.Finding().AsWarning())
	}
	notes.Add(lists.Map(in.Live.Leftovers, in.aboutLeftover)...)
	if in.Planned {
		return notes // The migration has checked the rest.
	}
	built := lint.Cluster{Cluster: in.Build(), Version: in.Root.VersionOr(in.options.Migration.FluxVersion)}
	return slices.Concat(notes, lists.Map(built.TooNew(), finding.Finding.AsWarning),
		UnsafeReverts(ctx, in.Repository, in.Cluster))
}

// aboutLeftover names the object's manifest instead, if one is stranded.
func (in *Inspection) aboutLeftover(leftover live.Leftover) finding.Finding {
	if stray, isStranded := in.strayFor(leftover.ID); isStranded {
		return stray.Finding().AsWarning()
	}
	format := "%s is running and listed in %s, but is in none of Flux's apps."
	if leftover.IsAbandoned {
		format = "%s still runs, but has left %s."
	}
	return finding.LeftoverObject.At(finding.Position{}, format, leftover.ID, leftover.Keeper)
}
