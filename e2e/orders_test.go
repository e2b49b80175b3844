package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestRandomOrdersDisturbNothing plays ORDERS orders, with the seeds from SEED on. A seed decides the layout and the steps.
func TestRandomOrdersDisturbNothing(t *testing.T) {
	t.Parallel()
	first := numberFromEnv(t, "SEED", firstSeed)
	for n := range numberFromEnv(t, "ORDERS", defaultOrders) {
		seed := first + n
		o := drawOrder(uint64(seed))
		t.Run(fmt.Sprintf("seed %d %s", seed, o.layout), func(t *testing.T) {
			t.Parallel()
			played := 0
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("SEED=%d ORDERS=1 plays this order again.\npassed: %q\nleft:   %q", seed, o.steps[:played], o.steps[played:])
				}
			})
			p := newPlayer(t, o)
			for _, next := range o.steps {
				p.play(next)
				p.requireUnharmed("after " + string(next))
				played++
			}
		})
	}
}

const firstSeed, defaultOrders = 7, 3

func TestTheDefaultOrdersHaveEveryKindOfStep(t *testing.T) {
	t.Parallel()
	kinds := func(first, count int) map[step]bool {
		drawn := map[step]bool{}
		for seed := range count {
			for _, next := range drawOrder(uint64(first + seed)).steps {
				drawn[next] = true
			}
		}
		return drawn
	}
	requireEqual(t, "the kinds of steps", kinds(firstSeed, defaultOrders), kinds(0, 1000))
}

const (
	standardLayout = "standard"
	inPlaceLayout  = "in-place"
	// bridgeLayout is the standard one, from a root that was bootstrapped among the manifests.
	bridgeLayout = "bridge"
)

type step string

const (
	stepSync      step = "agent sync"
	stepReload    step = "agent reload and sync"
	stepBootstrap step = "bootstrap"
	// stepFetch does not wait, so Flux reconciles during the steps that follow.
	stepFetch    step = "fetch"
	stepSettle   step = "settle"
	stepSuspend  step = "suspend"
	stepResume   step = "resume"
	stepMigrate  step = "migrate"
	stepMerge    step = "merge"
	stepRevert   step = "revert"
	stepUnrevert step = "revert the revert"
	stepFinalize step = "finalize"
	stepVerify   step = "verify"

	stepBump step = "commit a new image"
	stepDocs step = "commit a page below an app"
	stepAdd  step = "commit a new manifest"
	stepDrop step = "commit the removal of a claim"

	// stepAddByHand sets fields that Git lacks, and stepChangeByHand some that it has.
	stepAddByHand    step = "add with kubectl"
	stepChangeByHand step = "change with kubectl"

	stepBumpStaging     step = "commit a new image for staging"
	stepFinalizeStaging step = "cut staging over"
	stepWrongContext    step = "use staging's context"
)

type order struct {
	layout string
	// isFrozen is set when the agent never syncs again, as from GitLab 17. Only then does a changed field last.
	isFrozen, hasStaging bool
	steps                []step
}

// drawOrder takes the user's steps, and lets the team, the agent and Flux act between them.
func drawOrder(seed uint64) order {
	random := rand.New(rand.NewPCG(seed, 0))
	o := order{layout: []string{bridgeLayout, standardLayout, inPlaceLayout}[seed%3]}
	if o.layout != bridgeLayout {
		o.isFrozen, o.hasStaging = random.IntN(2) == 0, random.IntN(2) == 0
	}
	hasFlux := false
	for _, next := range o.drawUserSteps(random) {
		if hasFlux && next == stepMerge && random.IntN(3) == 0 {
			// This is how the runbook holds a later environment back.
			o.steps = append(o.steps, stepSuspend, stepMerge, stepFetch)
			next = stepResume
		}
		o.steps = slices.Concat(o.steps, o.drawHandEdits(random, next), []step{next})
		hasFlux = hasFlux || next == stepBootstrap
		between := o.stepsBetween(hasFlux)
		for range random.IntN(5) {
			o.steps = append(o.steps, between[random.IntN(len(between))])
		}
	}
	o.steps = append(slices.Compact(o.steps), stepVerify)
	return o
}

func (o order) drawUserSteps(random *rand.Rand) []step {
	steps := []step{stepMigrate, stepMerge}
	for range []int{0, 1, 1, 1, 2}[random.IntN(5)] {
		again := [][]step{{stepMigrate, stepMerge}, {stepUnrevert}}[random.IntN(2)]
		steps = slices.Concat(steps, []step{stepRevert}, again)
	}
	if o.hasStaging {
		steps = slices.Insert(steps, 2, stepFinalizeStaging)
	}
	at := random.IntN(len(steps) + 1)
	if o.layout == bridgeLayout {
		at = 0
	}
	return append(slices.Insert(steps, at, stepBootstrap), stepFinalize)
}

// drawHandEdits come just before a step that asks the cluster. A root among the manifests undoes them by itself, until it is bridged.
func (o order) drawHandEdits(random *rand.Rand, next step) []step {
	asks := slices.Contains([]step{stepMigrate, stepBootstrap, stepResume}, next) && o.layout != bridgeLayout
	var edits []step
	if (asks || next == stepFinalize) && random.IntN(2) == 0 {
		edits = append(edits, stepAddByHand)
	}
	if asks && o.isFrozen && random.IntN(2) == 0 {
		edits = append(edits, stepChangeByHand)
	}
	return edits
}

func (o order) stepsBetween(hasFlux bool) []step {
	between := []step{stepBump, stepDocs, stepAdd, stepDrop}
	if !o.isFrozen {
		between = append(between, stepSync, stepSync, stepReload)
	}
	if hasFlux {
		between = append(between, stepFetch, stepFetch, stepSettle, stepSettle)
	}
	if o.hasStaging {
		between = append(between, stepBumpStaging, stepWrongContext)
	}
	return between
}
