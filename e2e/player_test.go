package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gitlab.com/agent2flux/agent2flux/e2e/lab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

// orderRepository names every namespace, so that a root among the manifests works. Its scan misses the JSON file.
func orderRepository(environments ...string) files {
	inShop := func(manifest string) string {
		return strings.Replace(manifest, "\nmetadata:\n", "\nmetadata:\n  namespace: shop\n", 1)
	}
	repository := files{}
	for _, env := range environments {
		repository[".gitlab/agents/"+env+"/config.yaml"] = deploying("k8s/" + env + "/**/*.{yaml,json}")
		for name, text := range (files{
			"shop/namespace.yaml": "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n",
			"shop/web.yaml":       inShop(deployment("web", "web:1")),
			"shop/login.yaml":     inShop("apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\nstringData:\n  password: committed\n"),
			"worker/worker.yaml":  inShop(deployment("worker", "worker:1")),
			"db/settings.yaml":    placed("db", "") + "data:\n  host: db." + env + ".example.com\n",
			"db/backups.yaml":     claim("backups"),
			"db/volume.json":      claim("db"),
		}) {
			repository["k8s/"+env+"/"+name] = text
		}
	}
	return repository
}

// orderCluster is one environment's, and what must stay true of it.
type orderCluster struct {
	*lab.Lab
	env    string
	before lab.Snapshot
	// values holds what fields in the namespace shop must be, by object and path.
	values map[[2]string]string
	// isBumped is set once a commit has asked for its worker to restart.
	isBumped bool
}

func newOrderCluster(l *lab.Lab, env string) *orderCluster {
	l.Agent(env).Sync()
	c := &orderCluster{Lab: l, env: env, before: l.Snapshot(), values: map[[2]string]string{
		{"secret/login", ".data.password"}: encoded("committed"),
	}}
	delete(c.before, inventory)
	return c
}

func (c *orderCluster) requireUnharmed(t *testing.T, when string) {
	t.Helper()
	disturbed := slices.DeleteFunc(c.Disturbed(c.before), func(line string) bool {
		return c.isBumped && strings.Contains(line, " shop/worker-")
	})
	requireEqual(t, "what is disturbed in "+c.env+" "+when, disturbed, nil)
	for field, want := range c.values {
		requireEqual(t, fmt.Sprint(field, " in ", c.env, " ", when), c.Field("shop", field[0], field[1]), want)
	}
}

// byHand runs kubectl, and takes the restart of web that this may ask for.
func (c *orderCluster) byHand(commands ...[]string) {
	for _, command := range commands {
		c.Run(slices.Concat([]string{"kubectl", "--namespace=shop"}, command)...)
	}
	c.AwaitRollouts()
	isOfWeb := func(name string, _ lab.Identity) bool { return strings.Contains(name, " shop/web-") }
	maps.DeleteFunc(c.before, isOfWeb)
	for name, identity := range c.Snapshot() {
		if isOfWeb(name, identity) {
			c.before[name] = identity
		}
	}
}

// player takes prod through an order. Its user runs only the command that an output ends with, and the runbook's for the merge.
type player struct {
	*orderCluster
	order
	t       *testing.T
	staging *orderCluster
	agent   *lab.Agent
	// migration is the latest run of migrate.
	migration lab.Report
	// merged says whether the default branch has prod's migration, and lastSwitch is the commit that last changed that.
	merged     bool
	lastSwitch string

	isProposed, hasFlux, isSuspended, isFinalized, isStagingFinalized bool
	// edits numbers the commits and the hand edits.
	edits int
}

func newPlayer(t *testing.T, o order) *player {
	environments := []string{"prod"}
	if o.hasStaging {
		environments = append(environments, "staging")
	}
	l := lab.New(t, gitlabtest.Files(orderRepository(environments...)))
	p := &player{order: o, t: t, orderCluster: newOrderCluster(l, "prod"), agent: l.Agent("prod")}
	if o.hasStaging {
		p.staging = newOrderCluster(l.AddCluster("second"), "staging")
	}
	requireEqual(t, "the pods and the claims", []int{p.before.Count("Pod"), p.before.Count("PersistentVolumeClaim")}, []int{2, 2})
	p.migration = p.Report(0, p.ours("migrate", "--dry-run")...) // Its runbook serves a bootstrap that comes first.
	return p
}

// ours is a command that the user types.
func (p *player) ours(words ...string) []string {
	if p.layout == inPlaceLayout && words[0] != "finalize" {
		words = append(words, "--layout="+inPlaceLayout)
	}
	return append([]string{"agent2flux"}, words...)
}

func (p *player) requireUnharmed(when string) {
	p.orderCluster.requireUnharmed(p.t, when)
	if p.staging != nil {
		p.staging.requireUnharmed(p.t, when)
	}
}

func (p *player) play(next step) {
	p.Run("git", "pull")
	p.edits++
	map[step]func(){
		stepSync: p.sync, stepReload: p.reload, stepBootstrap: p.bootstrap, stepFetch: p.fetch, stepSettle: p.settle,
		stepSuspend: p.suspend, stepResume: p.resume, stepMigrate: p.migrate, stepMerge: p.merge, stepRevert: p.revert,
		stepUnrevert: p.unrevert, stepFinalize: p.finalize, stepVerify: p.verify,
		stepDocs: p.addDocs, stepAdd: p.addManifest, stepDrop: p.dropClaim, stepAddByHand: p.addByHand, stepChangeByHand: p.changeByHand,
		stepBump: func() { p.bump(p.orderCluster) }, stepBumpStaging: func() { p.bump(p.staging) },
		stepFinalizeStaging: p.cutStagingOver, stepWrongContext: p.useWrongContext,
	}[next]()
}

// sync may fail: at a guard, or at what flux bootstrap wrote.
func (p *player) sync() {
	outcome, err := p.agent.TrySync()
	requireEqual(p.t, "what the agent prunes", outcome.Pruned, 0)
	if p.merged {
		requireEqual(p.t, fmt.Sprint("what the agent applies, with the error ", err), outcome.Applied, 0)
	}
}

func (p *player) reload() {
	p.agent.Reload()
	p.sync()
}

func (p *player) fetch() {
	p.Run("kubectl", "annotate", "gitrepository/"+root, "--namespace="+root, "--overwrite", "--field-manager=flux",
		fmt.Sprint("reconcile.fluxcd.io/requestedAt=", rand.Int()))
}

func (p *player) settle() {
	if p.layout == bridgeLayout && !p.merged {
		p.Settle("db", "namespaces", "shop", "worker") // A revert may leave these behind.
		return
	}
	p.Settle()
}

// captureUntil follows status through its captures and the fetch of them, and returns the first other command.
// In place of one that follows an open merge request, that is migrate again.
func (p *player) captureUntil(c *orderCluster, want string) []string {
	const mostCaptures = 4
	status := p.ours("status", "--env="+c.env, "--context="+c.Context)
	report := c.Status(status...)
	next := report.LastCommand()
	for range mostCaptures {
		if next != nil && (next[1] == "capture" || next[1] == "reconcile") {
			follow(c.Lab, next)
			report = c.Status(status...)
			next = report.LastCommand()
		}
	}
	if want == "migrate" && report.Planned && (next == nil || next[1] != want) {
		return p.ours("migrate", "--context="+c.env+"="+c.Context)
	}
	if next == nil || next[1] != want {
		p.t.Fatalf("status ends with %q, and not with %s:\n%s", next, want, c.Try(status...))
	}
	return next
}

func (p *player) bootstrap() {
	command := p.migration.Command("flux", "bootstrap", "--path=clusters/prod")
	switch {
	case p.layout == bridgeLayout:
		command[slices.Index(command, "--path=clusters/prod")] = "--path=k8s/prod"
	case p.merged:
		command = p.captureUntil(p.orderCluster, "bootstrap")
	case p.migration.Delivery.Branch != "":
		p.migrate() // The runbook has status before the bootstrap, and that leads here.
	}
	p.Run(command...)
	p.hasFlux = true
}

func (p *player) suspend() {
	if p.isFrozen {
		p.settle() // A reconcile that is under way would undo the next hand edit.
	}
	p.Run("flux", "suspend", "kustomization", root, "--namespace="+root)
	p.isSuspended = true
}

func (p *player) resume() {
	resume := p.captureUntil(p.orderCluster, "resume")
	p.Run(resume...)
	p.isSuspended = false
}

// migrate goes on until the merge request is ready, or only restarts what a commit has asked for.
func (p *player) migrate() {
	if p.merged {
		return // The revert met a conflict.
	}
	if p.hasFlux && !p.isSuspended {
		p.settle()
	}
	p.migration, p.isProposed = p.Report(0, p.captureUntil(p.orderCluster, "migrate")...), true
	if next := p.migration.LastCommand(); slices.Contains(next, "--context=staging=CONTEXT") {
		next[slices.Index(next, "--context=staging=CONTEXT")] = "--context=staging=" + p.staging.Context
		p.migration = p.Report(0, next...)
	}
	for _, doubt := range p.migration.Doubts {
		requireContains(p.t, doubt, "Deployment shop/worker restart")
	}
}

func (p *player) prepareMerge() {
	if p.layout == bridgeLayout {
		p.Run(p.migration.Command("kubectl", "patch")...)
	}
}

func (p *player) merge() {
	if p.merged {
		return
	}
	p.prepareMerge()
	commit, isClean := p.TryMerge(p.migration.Delivery.Branch)
	if !isClean {
		p.migrate()
		commit = p.Merge(p.migration.Delivery.Branch)
	}
	p.merged, p.isProposed, p.lastSwitch = true, false, commit
}

// revertLastSwitch gives up at a conflict.
func (p *player) revertLastSwitch() bool {
	command := p.migration.Command("git", "revert", mergeCommit)
	command[slices.Index(command, mergeCommit)] = p.lastSwitch
	if p.Try(command...).Code != 0 {
		p.Run("git", "reset", "--hard")
		return false
	}
	p.Run("git", "push")
	return true
}

func (p *player) switched() {
	p.merged, p.lastSwitch = !p.merged, p.Project.Git("rev-parse", gitlabtest.DefaultBranch)
}

func (p *player) revert() {
	hasOwnRollback := strings.Contains(fmt.Sprint(p.migration.Runbook), "diff-tree")
	if p.isStagingFinalized && hasOwnRollback {
		if rollBackAlone(p.Lab, p.migration, "prod", p.lastSwitch) {
			p.switched()
		}
		p.staging.Settle()
	} else if p.revertLastSwitch() {
		p.switched()
	}
}

func (p *player) unrevert() {
	if p.merged {
		return
	}
	p.prepareMerge()
	if !p.isProposed && p.revertLastSwitch() {
		p.switched()
		return
	}
	p.migrate()
	p.merge()
}

func (p *player) cutStagingOver() {
	p.staging.Run(p.captureUntil(p.staging, "bootstrap")...)
	p.Run("git", "pull")
	p.staging.Settle()
	follow(p.staging.Lab, p.captureUntil(p.staging, "finalize"))
	p.isStagingFinalized = true
}

func (p *player) useWrongContext() {
	requests := len(p.Project.MergeRequests())
	refusal := p.staging.Report(1, p.ours("capture", "--env=prod")...)
	requireEqual(p.t, "the blockers", refusal.Codes("blocker"), []string{"wrong-cluster"})
	if p.merged && !p.isFinalized {
		p.staging.Report(1, p.ours("finalize", "--env=prod", "--yes")...)
	}
	requireEqual(p.t, "the merge requests", len(p.Project.MergeRequests()), requests)
}

func (p *player) finalize() {
	p.settle()
	p.Merge(propose(p.Lab, p.captureUntil(p.orderCluster, "finalize")).Delivery.Branch)
	p.isFinalized = true
}

func (p *player) verify() {
	settleTwice(p.Lab)
	followStatus(p.Lab, "prod")
	requireEqual(p.t, "the managers of a claim", managers(p.Lab, "default", "persistentvolumeclaim/db"), []string{"e2e.test", "kustomize-controller"})
	requireEqual(p.t, "the root's path and prune", p.Field(root, "kustomization/"+root, ".spec['path','prune']"), "./clusters/prod true")
	requireEqual(p.t, "whether an app prunes", p.Field(root, "kustomization/db", ".spec.prune"), "true")
}
