package migration

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// When a cluster's agent and its Flux read two branches, the user chooses one: Flux stays on its own, or moves to the agent's.

// compareBranches says how the two differ, in the blocker that asks for that choice.
func (in input) compareBranches(ctx context.Context, c cluster, findings finding.List) (cluster, finding.List) {
	here := in.found.BaseBranch
	for _, d := range c.deployments {
		if d.Follows == "" {
			continue
		}
		differences, areSame := "That branch is not in this clone.", false
		if other, err := workspace.Pushed(ctx, in.repository, d.Follows); err == nil {
			changes := proof.Diff(d.From(other.Tree, nil), d.From(in.base, in.flux.Roots))
			differences = describeBranches(changes, d.Follows, here)
			areSame = len(changes) == 0
		}
		if !areSame {
			c.notCovered = append(c.notCovered, fmt.Sprintf("%s applied %s, and the proof read %s. %s", d.Name, d.Follows, here, differences))
		}
		findings.Add(finding.AgentBranchDiffers.At(c.root.Position(),
			"Flux is bootstrapped at %s and follows this branch, %s, but %s reads %s. %s", c.root.Dir, here, d.Name, d.Follows, differences))
		c.agentsBranch, c.fluxBranch = d.Follows, here
	}
	at := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Code == finding.FluxBranchDiffers })
	branch, pinned := fluxapi.Follows(c.repository())
	if at < 0 || pinned != "" {
		return c, findings
	}
	c.agentsBranch, c.fluxBranch = here, branch
	other, err := workspace.Pushed(ctx, in.repository, branch)
	if err != nil {
		c.notCovered = append(c.notCovered, fmt.Sprintf("Flux in %s follows the branch %s, which is not at hand.", c.Name, branch))
		return c, findings
	}
	c.followed = other.Tree
	return in.compareWithFollowed(c, findings, at)
}

// compareWithFollowed is for a Flux that is to move here. findings[at] is the blocker that says so.
func (in input) compareWithFollowed(c cluster, findings finding.List, at int) (cluster, finding.List) {
	var there, here []manifest.Object
	for _, d := range c.deployments {
		if d.From != nil {
			there, here = append(there, d.From(c.followed, in.flux.Roots)...), append(here, d.From(in.base, in.flux.Roots)...)
		}
	}
	// A bridged root is kept from pruning, so what it alone has there stays, unmanaged.
	var fluxOnly []manifest.Object
	ofOrigin := map[manifest.ID]bool{}
	for _, object := range slices.Concat(there, c.applied) {
		ofOrigin[object.ID()] = true
	}
	for _, ks := range c.root.Build(in.walker(c, c.followed)) {
		for _, object := range ks.Objects {
			isSpared := ks.Parent == nil && c.Flux.Bridge != nil && !fluxapi.IsFlux(object)
			if !ofOrigin[object.ID()] && !isSpared {
				fluxOnly = append(fluxOnly, object)
			}
		}
	}
	ofFlux := proof.Diff(fluxOnly, build.Objects(c.before))
	if lost := ofFlux.Removed(); len(lost) > 0 {
		findings.Add(finding.FluxOnlyOnBranch.At(c.root.Position(), "Flux in %s applies %s from %s, and %s lacks that.",
			c.Name, words.List(lost.Names()), c.fluxBranch, c.agentsBranch))
	}
	changed := slices.DeleteFunc(ofFlux, func(change proof.Change) bool { return change.Before.Fields == nil || change.After.Fields == nil })
	changes := append(proof.Diff(there, here), changed...)
	differences := describeBranches(changes, c.fluxBranch, c.agentsBranch)
	if len(changes) > 0 {
		c.notCovered = append(c.notCovered, fmt.Sprintf("Flux in %s may have applied %s. %s", c.Name, c.fluxBranch, differences))
	}
	findings[at].Message = fmt.Sprintf("Flux is bootstrapped at %s and follows the branch %s, but this migrates %s. %s",
		c.root.Dir, c.fluxBranch, c.agentsBranch, differences)
	if slices.Contains(in.brought, c.root.Position().File) {
		findings[at].Fix = fmt.Sprintf("keep %s on %s, or move it to %s with --allow %s; if that Flux is gone, pass --exclude %s",
			c.Name, c.fluxBranch, c.agentsBranch, finding.FluxBranchDiffers, c.root.SystemDir)
	}
	return c, findings
}

func describeBranches(changes proof.Changes, from, to string) string {
	if len(changes) == 0 {
		return "Its manifests are the same on both."
	}
	return fmt.Sprintf("Against %s, %s %s.", from, to, changes.Summary("adds", "changes", "lacks"))
}

// branchChoices returns the answers to that question, if it is open. A run is for one branch, and so for all clusters that go there.
func (in input) branchChoices(ctx context.Context, clusters []cluster, findings finding.List) []concessions {
	isOpen := slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return f.Severity == finding.Blocker &&
			slices.Contains([]finding.Code{finding.FluxBranchDiffers, finding.AgentBranchDiffers, finding.FluxOnlyOnBranch}, f.Code)
	})
	kept, moved := map[string][]string{}, map[string][]string{}
	for _, c := range clusters {
		if isOpen && c.fluxBranch != "" {
			kept[c.fluxBranch], moved[c.agentsBranch] = append(kept[c.fluxBranch], c.Name), append(moved[c.agentsBranch], c.Name)
		}
	}
	var choices []concessions
	offer := func(format string, names map[string][]string, code finding.Code) {
		for _, branch := range slices.Sorted(maps.Keys(names)) {
			choices = append(choices, concessions{
				choice: fmt.Sprintf(format, words.List(names[branch]), branch), base: in.baseFor(ctx, branch), allow: []finding.Code{code},
			})
		}
	}
	offer("Keep %s on the branch %s, with the manifests that are there.", kept, finding.AgentBranchDiffers)
	offer("Move %s to the branch %s, with the manifests that are there.", moved, finding.FluxBranchDiffers)
	return choices
}

// baseFor returns the --base that reads another branch as it was pushed, or "" for the one that is being migrated.
func (in input) baseFor(ctx context.Context, branch string) string {
	if branch == in.found.BaseBranch {
		return ""
	}
	pushed, _ := workspace.Pushed(ctx, in.repository, branch) // A choice whose branch is not here fails its trial.
	if local, _ := in.repository.At(ctx, branch); pushed.Git != nil && local.Commit != pushed.Commit {
		return pushed.Git.Repo().Config.RemoteName() + "/" + branch
	}
	return branch
}

// moveSteps point a root at another branch. Until it has read that, a root that works would point itself back, and prune again.
func (c cluster) moveSteps(branch string) []runbook.Command {
	ref := value.Map{"name": nil, "branch": branch, "tag": nil, "semver": nil, "commit": nil}
	commands := []runbook.Command{c.fluxCommand("suspend")}
	commands = append(commands, runbook.AwaitIdle(c.root.Kustomization.ID(), naming.Label("move-to-"+branch))...)
	if c.Flux.Bridge != nil {
		commands = append(commands, runbook.PatchSpec(c.root.Kustomization.ID(), value.Map{"prune": false}))
	}
	return append(commands, runbook.PatchSpec(c.source, value.Map{"ref": ref}),
		runbook.Fetch(c.source), c.fluxCommand("resume"))
}
