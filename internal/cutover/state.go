package cutover

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// State is all that decides a cutover's phase and its next step, as plain data.
type State struct {
	// IsPlanned is set while this checkout lacks the migration, and HasMarks while Git has the migration's marks.
	IsPlanned, HasMarks bool
	// AwaitsFinalize is set while an app that finalize can take has ssa: Merge.
	AwaitsFinalize bool
	// IsFluxInGit is set when the checkout has Flux's own files.
	IsFluxInGit bool

	Root     live.Kustomization
	Apps     []live.Kustomization
	Releases []live.Release
	// HasAdopted is set when any object has the labels of its Kustomization.
	HasAdopted bool
	Obstacles  []live.Obstacle
	// Losses are blockers about live values that would go without the user's word, or cannot go despite it.
	Losses finding.List
	AtRisk Risk
	// HasStaleField is set when a person must hand a stale field to Flux.
	HasStaleField bool
	// HasBrokenApp is set while a migrated app does not build, so that nothing is known of its objects.
	HasBrokenApp bool
	// LacksToken is set while Flux has no credentials for another project.
	LacksToken bool

	// These count only before the merge. HasCosts is set while that would lose something.
	Request     outcome.Request
	Preparation migration.Preparation
	HasCosts    bool

	// IsHandOverPending is set while another manager has a share in an adopted object.
	// KubectlCameBack is set when kubectl has set a field that Git lacks, since a hand-over.
	IsHandOverPending, KubectlCameBack bool

	// Fetched counts only for a suspended root, and the rest only once finalize is merged.
	Fetched      Fetched
	Ending       Ending
	HasInventory bool
	// HasOverride is set while kustomize-controller has the flag with which an earlier release finalized.
	HasOverride bool
}

// Risk says what stands between Flux and the live values that it would undo.
type Risk int

// The risks.
const (
	NoRisk Risk = iota
	// HandEdits are what migrate or capture takes by default, and NamedValues what capture must be told of.
	HandEdits
	NamedValues
	// Credentials may not be committed, and Git cannot do without them.
	Credentials
	// Homeless values have no file here that could keep them, or capture fails for them.
	Homeless
)

// Fetched is how the commit that the root's source holds compares with the one that was read.
type Fetched int

// What a source may hold.
const (
	ThisCommit Fetched = iota
	OlderCommit
	UnknownCommit
)

// Phase is how far the cutover has come.
func (s State) Phase() outcome.Phase {
	migrated := lists.Filter(s.Apps, func(k live.Kustomization) bool { return k.IsMigrated })
	anyApp := func(is func(live.Kustomization) bool) bool { return slices.ContainsFunc(migrated, is) }
	isRunning := func(k live.Kustomization) bool { return k.Ready || k.Reconciling }
	isBehind := func(k live.Kustomization) bool { return !k.Ready && (!k.Reconciling || !k.HasApplied) }
	switch {
	case s.IsPlanned && !s.Root.HasThisCommit && anyApp(isRunning):
		// This checkout is behind. Had the root applied it, those would be Kustomizations that a revert has left.
		return outcome.Merged
	case s.IsPlanned && s.HasAdopted:
		return outcome.Reverted
	case s.IsPlanned:
		return outcome.NotMerged
	case !s.HasMarks && len(s.Ending.Spent)+len(s.Ending.Kept) == 0:
		return outcome.CleanedUp
	case !s.AwaitsFinalize:
		return outcome.Finalized
	case len(migrated) > 0 && !anyApp(func(k live.Kustomization) bool { return k.Exists }):
		return outcome.Merged
	case s.has(live.Unadopted) || anyApp(isBehind):
		return outcome.Adopting
	default:
		return outcome.AllAdopted
	}
}

func (s State) has(kinds ...live.ObstacleKind) bool {
	return slices.ContainsFunc(s.Obstacles, func(o live.Obstacle) bool { return slices.Contains(kinds, o.Kind) })
}

// IsWaiting reports whether Flux is behind, and may catch up by itself.
func (s State) IsWaiting() bool {
	isBehind := s.Phase() == outcome.Adopting || s.has(live.Unadopted, live.NotReady, live.Missing)
	return !s.IsPlanned && s.AtRisk == NoRisk && !s.LacksToken && isBehind && !s.isStalled()
}

// isStalled reports whether it takes a person to get further:
// a Kustomization has failed, or all that is left is a release that will not move.
func (s State) isStalled() bool {
	all := append([]live.Kustomization{s.Root}, s.Apps...)
	isAtWork := slices.ContainsFunc(all, func(k live.Kustomization) bool { return !k.Ready && !k.Suspended }) ||
		slices.ContainsFunc(s.Releases, func(r live.Release) bool { return !r.Adopted && !r.Stalled })
	return slices.ContainsFunc(all, func(k live.Kustomization) bool { return k.Stalled }) ||
		!isAtWork && slices.ContainsFunc(s.Releases, func(r live.Release) bool { return r.Stalled })
}

// Blockers returns what stands in the way of finalize. isWhole is false when only some apps are finalized.
func (s State) Blockers(environment string, isWhole bool) finding.List {
	blockers := slices.Clone(s.Losses)
	for _, obstacle := range s.Obstacles {
		blockers.Add(finding.AdoptionIncomplete.Restate(obstacle.Finding))
	}
	if len(blockers) == 0 && isWhole && s.Phase() == outcome.Adopting {
		blockers.Add(finding.AdoptionIncomplete.At(finding.Position{},
			"Flux is still at its first reconcile of %s.", environment))
	}
	return blockers
}
