package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/gitlab/gitlabtest"
)

// TestRandomOrdersDisturbNothing plays ORDERS orders, with the seeds from SEED on. A seed decides the layout and the steps.
func TestRandomOrdersDisturbNothing(t *testing.T) {
	t.Parallel()
	first := numberFromEnv(t, "SEED", 13) // The three orders from here have every kind of step.
	for n := range numberFromEnv(t, "ORDERS", 3) {
		seed := first + n
		layout, steps := drawOrder(uint64(seed))
		t.Run(fmt.Sprintf("seed %d %s", seed, layout), func(t *testing.T) {
			t.Parallel()
			played := 0
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("SEED=%d ORDERS=1 plays this order again.\npassed: %q\nleft:   %q", seed, steps[:played], steps[played:])
				}
			})
			p := newPlayer(t, layout)
			for _, next := range steps {
				p.play(next)
				p.RequireUndisturbed(p.before, "after "+string(next))
				played++
			}
		})
	}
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
)

// drawOrder takes the user's steps, and lets the agent and Flux act between them.
func drawOrder(seed uint64) (layout string, steps []step) {
	random := rand.New(rand.NewPCG(seed, 0))
	layout = []string{bridgeLayout, standardLayout, inPlaceLayout}[seed%3]
	hasFlux := false
	for _, next := range drawUserSteps(random, layout) {
		hasFlux = hasFlux || next == stepBootstrap
		if hasFlux && next == stepMerge && random.IntN(4) == 0 {
			// This is how the runbook holds a later environment back.
			steps = append(steps, stepSuspend, stepMerge, []step{stepSync, stepReload, stepFetch}[random.IntN(3)])
			next = stepResume
		}
		steps = append(steps, next)
		between := []step{stepSync, stepSync, stepReload}
		if hasFlux {
			between = append(between, stepFetch, stepFetch, stepSettle, stepSettle)
		}
		for range random.IntN(4) {
			steps = append(steps, between[random.IntN(len(between))])
		}
	}
	return layout, append(slices.Compact(steps), stepVerify)
}

func drawUserSteps(random *rand.Rand, layout string) []step {
	steps := []step{stepMigrate, stepMerge}
	for range []int{0, 1, 1, 1, 2}[random.IntN(5)] {
		again := [][]step{{stepMigrate, stepMerge}, {stepUnrevert}}[random.IntN(2)]
		steps = slices.Concat(steps, []step{stepRevert}, again)
	}
	at := random.IntN(len(steps) + 1)
	if layout == bridgeLayout {
		at = 0
	}
	return append(slices.Insert(steps, at, stepBootstrap), stepFinalize)
}

const orderObjects = 6

// orderRepository names every namespace, so that a root among the manifests works. Its scan misses the JSON file.
func orderRepository() files {
	inShop := func(manifest string) string {
		return strings.Replace(manifest, "\nmetadata:\n", "\nmetadata:\n  namespace: shop\n", 1)
	}
	return files{
		prodConfig:                     deploying("k8s/prod/**/*.{yaml,json}"),
		"k8s/prod/shop/namespace.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n",
		"k8s/prod/shop/web.yaml":       inShop(deployment("web", "web:1")),
		"k8s/prod/worker/worker.yaml":  inShop(deployment("worker", "worker:1")),
		"k8s/prod/db/settings.yaml":    placed("db", ""),
		"k8s/prod/db/backups.yaml":     claim("backups"),
		"k8s/prod/db/volume.json":      claim("db"),
	}
}

// player takes one cluster through an order.
type player struct {
	*lab.Lab
	t      *testing.T
	layout string
	before lab.Snapshot
	agent  *lab.Agent
	// migration is the latest run of migrate.
	migration lab.Report
	// merged says whether the default branch has the migration, and agentStopped whether the agent's config had it when last read.
	merged, agentStopped bool
	// agentStuck is set once its glob selects what flux bootstrap wrote.
	agentStuck bool
	// lastSwitch is the commit that last changed merged.
	lastSwitch string
}

func newPlayer(t *testing.T, layout string) *player {
	p := &player{Lab: lab.New(t, gitlabtest.Files(orderRepository())), t: t, layout: layout}
	p.agent = p.Agent("prod")
	p.sync()
	p.before = p.Snapshot()
	requireEqual(t, "the pods and the claims", []int{p.before.Count("Pod"), p.before.Count("PersistentVolumeClaim")}, []int{2, 2})
	p.migrate("--dry-run") // Its runbook serves a bootstrap that comes first.
	return p
}

func (p *player) play(next step) {
	switch next {
	case stepSync:
		p.sync()
	case stepReload:
		p.agent.Reload()
		p.agentStopped = p.merged
		p.sync()
	case stepBootstrap:
		p.bootstrap()
	case stepFetch:
		p.Run("kubectl", "annotate", "gitrepository/"+root, "--namespace="+root, "--overwrite", "--field-manager=flux",
			fmt.Sprint("reconcile.fluxcd.io/requestedAt=", rand.Int()))
	case stepSettle:
		p.settle()
	case stepSuspend, stepResume:
		p.Run("flux", string(next), "kustomization", root, "--namespace="+root)
	case stepMigrate:
		p.migrate()
	case stepMerge:
		p.prepareMerge()
		p.merged, p.lastSwitch = true, p.Merge(migrationBranch)
	case stepUnrevert:
		p.prepareMerge()
		p.revertLastSwitch()
	case stepRevert:
		p.revertLastSwitch()
	case stepFinalize:
		p.settle()
		p.requireAdopted()
		p.Run(p.migration.Command("finalize", "--env=prod")...)
		p.Merge("agent2flux/finalize-prod")
	case stepVerify:
		settleTwice(p.Lab)
		p.requireAdopted()
		requireEqual(p.t, "the controller's flags", p.Overrides(), []string{"--override-manager=agentk"})
		requireEqual(p.t, "the root's path and prune", p.Field(root, "kustomization/"+root, ".spec['path','prune']"), "./clusters/prod true")
	}
}

func (p *player) sync() {
	outcome, err := p.agent.TrySync()
	want := lab.Outcome{}
	switch {
	case p.agentStopped:
		must(p.t, err)
	case p.merged || p.agentStuck:
		requireEqual(p.t, "whether the agent refuses the commit", err != nil, true)
	default:
		must(p.t, err)
		want.Applied = orderObjects
	}
	requireEqual(p.t, "the agent's work", outcome, want)
}

func (p *player) bootstrap() {
	command := p.migration.Command("flux", "bootstrap")
	if p.layout == bridgeLayout {
		command[slices.Index(command, "--path=clusters/prod")] = "--path=k8s/prod"
		p.agentStuck = true
	}
	p.Run(command...)
}

func (p *player) migrate(flags ...string) {
	if p.layout == inPlaceLayout {
		flags = append(flags, "--layout="+inPlaceLayout)
	}
	p.Run("git", "pull")
	p.migration = p.Report(0, append([]string{"agent2flux", "migrate"}, flags...)...)
}

func (p *player) prepareMerge() {
	if p.layout == bridgeLayout {
		p.Run(p.migration.Command("kubectl", "patch")...)
	}
}

func (p *player) revertLastSwitch() {
	revert(p.Lab, p.migration, p.lastSwitch)
	p.merged, p.lastSwitch = !p.merged, p.Project.Git("rev-parse", gitlabtest.DefaultBranch)
}

func (p *player) settle() {
	if p.layout == bridgeLayout && !p.merged {
		p.Settle("db", "namespaces", "shop", "worker") // A revert may leave these behind.
		return
	}
	p.Settle()
}

func (p *player) requireAdopted() {
	p.Run("git", "pull")
	status := p.Report(0, p.migration.Command("status", "--env=prod")...)
	requireEqual(p.t, "the objects", status.States(), map[string]int{"adopted": orderObjects})
}
