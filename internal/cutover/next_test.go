package cutover

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// edit is one way in which a state differs from that of an environment which Flux has just adopted.
type edit func(*State)

func stateWith(edits ...edit) State {
	ready := live.Kustomization{Exists: true, HasApplied: true, HasThisCommit: true}
	ready.Ready = true
	app := ready
	app.IsMigrated = true
	s := State{
		HasMarks: true, AwaitsFinalize: true, IsFluxInGit: true, HasAdopted: true, IsHandOverPending: true,
		Root: ready, Apps: []live.Kustomization{app},
	}
	for _, change := range edits {
		change(&s)
	}
	return s
}

func obstacle(kind live.ObstacleKind) edit {
	return func(s *State) { s.Obstacles = append(s.Obstacles, live.Obstacle{Kind: kind}) }
}

func noAppsYet(s *State) {
	s.Apps, s.HasAdopted = []live.Kustomization{{IsMigrated: true}}, false
	obstacle(live.Unadopted)(s)
}

func noFlux(s *State)         { s.Root, s.IsFluxInGit = live.Kustomization{}, false }
func planned(s *State)        { s.IsPlanned = true }
func behind(s *State)         { s.Root.HasThisCommit = false }
func notPulled(s *State)      { s.IsFluxInGit = false }
func handEdits(s *State)      { s.AtRisk = HandEdits }
func staleField(s *State)     { s.HasStaleField = true }
func rootSuspended(s *State)  { s.Root.Suspended, s.Root.Ready = true, false }
func handedOver(s *State)     { s.IsHandOverPending = false }
func kubectlIsBack(s *State)  { s.KubectlCameBack = true }
func finalizeMerged(s *State) { s.AwaitsFinalize = false }
func ended(s *State) {
	s.AwaitsFinalize, s.IsHandOverPending, s.Ending.IsHandedOver = false, false, true
}
func noMarks(s *State) { s.HasMarks = false }

func firstReconcile(s *State) {
	s.Apps[0].Ready, s.Apps[0].Reconciling, s.Apps[0].HasApplied = false, true, false
}

func laterReconcile(s *State) { s.Apps[0].Ready, s.Apps[0].Reconciling = false, true }

func appFailed(s *State) {
	s.Apps[0].Ready, s.Apps[0].Stalled = false, true
	obstacle(live.NotReady)(s)
}

func releaseStalled(s *State) {
	s.Releases = []live.Release{{Stalled: true}}
	obstacle(live.Unadopted)(s)
}

func lacksToken(s *State) { s.LacksToken = true }
func brokenApp(s *State)  { s.HasBrokenApp = true }
func hasCosts(s *State)   { s.HasCosts = true }
func draft(s *State)      { s.Request = outcome.DraftRequest }

func ready(preparation migration.Preparation) edit {
	return func(s *State) { s.Request, s.Preparation = outcome.ReadyRequest, preparation }
}

func fetched(commit Fetched) edit { return func(s *State) { s.Fetched = commit } }

func TestEachPhaseAndItsNextStep(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		state State
		phase outcome.Phase
		next  Action
	}{
		"before the merge":             {stateWith(planned, noFlux, noAppsYet), outcome.NotMerged, OpenMergeRequest},
		"hand edits before the merge":  {stateWith(planned, noFlux, noAppsYet, handEdits), outcome.NotMerged, KeepValues},
		"a stale field before it":      {stateWith(planned, noAppsYet, staleField), outcome.NotMerged, HandStaleField},
		"the checkout lacks the merge": {stateWith(planned, behind, handEdits), outcome.Merged, PullMerge},
		"merged before Flux is there":  {stateWith(planned, noFlux, noAppsYet, func(s *State) { s.Request = outcome.BehindServer }), outcome.NotMerged, PullMerge},
		"reverted":                     {stateWith(planned), outcome.Reverted, OpenMergeRequest},

		"a draft that may be ready":    {stateWith(planned, noAppsYet, draft), outcome.NotMerged, OpenMergeRequest},
		"a draft that costs something": {stateWith(planned, noAppsYet, draft, hasCosts), outcome.NotMerged, DecideLosses},
		"ready, after several steps":   {stateWith(planned, noAppsYet, ready(migration.ByRunbook)), outcome.NotMerged, FollowRunbook},
		"ready, without Flux":          {stateWith(planned, noFlux, noAppsYet, lacksToken, ready(migration.InstallFirst)), outcome.NotMerged, InstallFlux},
		"ready, without a token":       {stateWith(planned, noAppsYet, lacksToken, ready(migration.InstallFirst)), outcome.NotMerged, GiveToken},
		"ready to merge":               {stateWith(planned, noAppsYet, ready(migration.InstallFirst)), outcome.NotMerged, MergeMigration},
		"a hand edit since":            {stateWith(planned, noAppsYet, handEdits, ready(migration.NoPreparation)), outcome.NotMerged, KeepValues},

		"merged without a token":        {stateWith(noAppsYet, lacksToken), outcome.Merged, GiveToken},
		"merged without Flux":           {stateWith(noFlux, noAppsYet), outcome.Merged, InstallFlux},
		"hand edits come before Flux":   {stateWith(noFlux, noAppsYet, handEdits), outcome.Merged, KeepValues},
		"bootstrapped, and not pulled":  {stateWith(noAppsYet, notPulled), outcome.Merged, PullBootstrap},
		"the root is suspended":         {stateWith(noAppsYet, rootSuspended), outcome.Merged, ResumeRoot},
		"hand edits come before that":   {stateWith(noAppsYet, rootSuspended, handEdits), outcome.Merged, KeepValues},
		"it has an older commit":        {stateWith(noAppsYet, rootSuspended, fetched(OlderCommit)), outcome.Merged, FetchCommit},
		"it has an unknown commit":      {stateWith(noAppsYet, rootSuspended, fetched(UnknownCommit)), outcome.Merged, PullFetched},
		"Flux has yet to see the merge": {stateWith(noAppsYet), outcome.Merged, WaitForFlux},

		"the first reconcile":  {stateWith(firstReconcile), outcome.Adopting, WaitForFlux},
		"an app has failed":    {stateWith(appFailed), outcome.Adopting, FixObstacles},
		"for a stale field":    {stateWith(appFailed, staleField), outcome.Adopting, HandStaleField},
		"a release is stalled": {stateWith(releaseStalled), outcome.Adopting, FixObstacles},

		"adopted":                     {stateWith(), outcome.AllAdopted, Finalize},
		"a later reconcile":           {stateWith(laterReconcile), outcome.AllAdopted, Finalize},
		"an object is rejected":       {stateWith(obstacle(live.Rejected)), outcome.AllAdopted, FixObstacles},
		"an object is yet to be made": {stateWith(obstacle(live.Missing)), outcome.AllAdopted, WaitForFlux},
		"handed over":                 {stateWith(handedOver), outcome.AllAdopted, MergeFinalize},
		"an app does not build":       {stateWith(handedOver, brokenApp), outcome.AllAdopted, FixObstacles},
		"kubectl came back":           {stateWith(kubectlIsBack), outcome.AllAdopted, RepeatHandOver},

		"finalized without a hand-over": {stateWith(finalizeMerged), outcome.Finalized, HandOverLate},
		"an app is suspended":           {stateWith(finalizeMerged, handedOver), outcome.Finalized, AwaitSuspended},
		"the agent may still run": {
			stateWith(ended, func(s *State) { s.Ending.AwaitsAgent, s.HasInventory = time.Minute, true }), outcome.Finalized, AwaitAgent,
		},
		"its inventory is left": {stateWith(ended, func(s *State) { s.HasInventory = true }), outcome.Finalized, DeleteInventory},
		"the marks may go":      {stateWith(ended, func(s *State) { s.Ending.MayLoseMarks = true }), outcome.Finalized, RemoveTraces},
		"only a guard is left": {
			stateWith(ended, noMarks, func(s *State) { s.Ending.Spent = []string{"MIGRATED.yaml"} }), outcome.Finalized, RemoveTraces,
		},
		"the marks must stay": {stateWith(ended), outcome.Finalized, AwaitTraces},

		"an old override is left": {stateWith(ended, noMarks, func(s *State) { s.HasOverride = true }), outcome.CleanedUp, RemoveOverride},
		"done":                    {stateWith(ended, noMarks), outcome.CleanedUp, Done},
	}
	phases, actions := sets.New[outcome.Phase](), sets.New[Action]()
	for name, test := range tests {
		phases.Insert(test.phase)
		actions.Insert(test.next)
		if phase, next := test.state.Phase(), test.state.Next(); phase != test.phase || next != test.next {
			t.Errorf("%s: phase %s and action %d, want %s and %d", name, phase, next, test.phase, test.next)
		}
	}
	for action := range Done + 1 {
		if !actions.Has(action) {
			t.Errorf("no case leads to the action %d", action)
		}
	}
	for _, phase := range []outcome.Phase{
		outcome.NotMerged, outcome.Merged, outcome.Adopting, outcome.AllAdopted, outcome.Finalized, outcome.CleanedUp, outcome.Reverted,
	} {
		if !phases.Has(phase) {
			t.Errorf("no case is in the phase %s", phase)
		}
	}
}

func TestWhatBlocksFinalize(t *testing.T) {
	t.Parallel()
	loss := func(s *State) { s.Losses = finding.List{finding.AdoptionIncomplete.At(finding.Position{}, "lost")} }
	for name, test := range map[string]struct {
		state            State
		isWhole, blocked bool
	}{
		"nothing":                            {stateWith(), true, false},
		"a loss":                             {stateWith(loss), false, true},
		"the first reconcile":                {stateWith(firstReconcile), true, true},
		"that of an app which is not chosen": {stateWith(firstReconcile), false, false},
	} {
		if got := test.state.Blockers("prod", test.isWhole).Blocked(); got != test.blocked {
			t.Errorf("%s: blocked is %t", name, got)
		}
	}
	for kind := range live.ArgoActive + 1 {
		if !stateWith(obstacle(kind)).Blockers("prod", false).Blocked() {
			t.Errorf("an obstacle of the kind %d does not block", kind)
		}
	}
}
