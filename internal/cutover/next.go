package cutover

import (
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
)

// Action is the one thing to do next.
type Action int

// The actions, roughly in the order of a cutover.
const (
	PullMerge Action = iota
	PullBootstrap
	KeepValues
	HandStaleField
	OpenMergeRequest
	DecideLosses
	FollowRunbook
	InstallFlux
	GiveToken
	MergeMigration
	ResumeRoot
	FetchCommit
	PullFetched
	WaitForFlux
	FixObstacles
	Finalize
	RepeatHandOver
	MergeFinalize
	HandOverLate
	AwaitSuspended
	AwaitAgent
	DeleteInventory
	RemoveTraces
	AwaitTraces
	RemoveOverride
	Done
)

// Next decides what to do. Nothing that lets Flux loose comes before the live values are safe.
func (s State) Next() Action {
	switch {
	case s.IsPlanned && (s.Phase() == outcome.Merged || s.Request == outcome.BehindServer):
		return PullMerge
	case !s.IsPlanned && s.HasMarks && s.Root.Exists && !s.IsFluxInGit:
		return PullBootstrap
	case s.AtRisk != NoRisk:
		return KeepValues
	case s.IsPlanned && s.HasStaleField:
		return HandStaleField
	case s.IsPlanned:
		return s.nextToMerge()
	case !s.Root.Exists && !s.IsFluxInGit:
		return InstallFlux
	case s.LacksToken && s.Root.Exists:
		return GiveToken
	case s.Root.Suspended:
		return s.nextToResume()
	case s.HasStaleField:
		return HandStaleField
	case s.IsWaiting():
		return WaitForFlux
	case s.HasBrokenApp || s.has(live.Unadopted, live.NotReady, live.Rejected):
		return FixObstacles
	case s.Phase() == outcome.AllAdopted:
		return s.nextToFinalize()
	default:
		return s.nextToEnd()
	}
}

func (s State) nextToMerge() Action {
	switch {
	case s.Request == outcome.DraftRequest && s.HasCosts:
		return DecideLosses
	case s.Request != outcome.ReadyRequest:
		return OpenMergeRequest
	case s.Preparation == migration.ByRunbook:
		return FollowRunbook
	case s.Preparation == migration.InstallFirst && !s.Root.Exists:
		return InstallFlux
	case s.LacksToken && s.Root.Exists:
		return GiveToken
	default:
		return MergeMigration
	}
}

// nextToResume lets Flux loose only on the commit that was compared. An older one may lack a captured value.
func (s State) nextToResume() Action {
	switch s.Fetched {
	case OlderCommit:
		return FetchCommit
	case UnknownCommit:
		return PullFetched
	default:
		return ResumeRoot
	}
}

func (s State) nextToFinalize() Action {
	switch {
	case !s.IsHandOverPending:
		return MergeFinalize
	case s.KubectlCameBack:
		return RepeatHandOver
	default:
		return Finalize
	}
}

// nextToEnd leads through whatever finalize has had to leave.
func (s State) nextToEnd() Action {
	switch {
	case s.IsHandOverPending:
		return HandOverLate
	case !s.Ending.IsHandedOver:
		return AwaitSuspended
	case s.Ending.AwaitsAgent > 0:
		return AwaitAgent
	case s.HasInventory:
		return DeleteInventory
	case s.HasMarks && s.Ending.MayLoseMarks || len(s.Ending.Spent) > 0:
		return RemoveTraces
	case s.Phase() != outcome.CleanedUp:
		return AwaitTraces
	case s.HasOverride:
		return RemoveOverride
	default:
		return Done
	}
}
