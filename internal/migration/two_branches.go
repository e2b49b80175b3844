package migration

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// When a cluster's agent and its Flux read two branches, the user chooses one: Flux stays on its own,
// or moves to the agent's.

// branchMove is a root that follows another branch than the one that is migrated, or is pinned to something else.
type branchMove struct {
	from, pinned string
	// followed is what it reads today, if that is at hand.
	followed *filetree.Tree
}

// branchSplit is the two branches to choose between.
type branchSplit struct{ flux, agent string }

// compareBranches says how the two differ, in the blocker that asks for that choice.
func (a *attempt) compareBranches(ctx context.Context, c *cluster) {
	here := a.found.BaseBranch
	for _, d := range c.deployments {
		if d.Follows == "" {
			continue
		}
		differences, areSame := "That branch is not in this clone.", false
		if other, err := workspace.Pushed(ctx, a.survey.repository, d.Follows); err == nil {
			changes := proof.Diff(d.From(other.Tree, nil), d.From(a.base, a.flux.Roots))
			differences = describeBranches(changes, d.Follows, here)
			areSame = len(changes) == 0
		}
		if !areSame {
			c.assume("%s applied %s, and the proof read %s. %s", d.Name, d.Follows, here, differences)
		}
		c.findings.Add(finding.AgentBranchDiffers.At(c.root.Position(),
			"Flux is bootstrapped at %s and follows this branch, %s, but %s reads %s. %s",
			c.root.Dir, here, d.Name, d.Follows, differences))
		c.split = &branchSplit{flux: here, agent: d.Follows}
	}
	if c.move != nil {
		c.findings.Add(a.aboutMove(ctx, c))
	}
}

// aboutMove returns the blocker for a Flux that is to move here.
func (a *attempt) aboutMove(ctx context.Context, c *cluster) finding.Finding {
	if c.move.pinned != "" {
		return a.aboutUnreadBranch(c)
	}
	from, here := c.move.from, a.found.BaseBranch
	c.split = &branchSplit{flux: from, agent: here}
	other, err := workspace.Pushed(ctx, a.survey.repository, from)
	if err != nil {
		c.assume("Flux in %s follows the branch %s, which is not at hand.", c.name, from)
		return a.aboutUnreadBranch(c)
	}
	c.move.followed = other.Tree
	changes := a.compareWithFollowed(c)
	differences := describeBranches(changes, from, here)
	if len(changes) > 0 {
		c.assume("Flux in %s may have applied %s. %s", c.name, from, differences)
	}
	found := finding.FluxBranchDiffers.At(c.root.Position(),
		"Flux is bootstrapped at %s and follows the branch %s, but this migrates %s. %s",
		c.root.Dir, from, here, differences)
	if slices.Contains(a.brought, c.root.Position().File) {
		return found.WithFix("keep %s on %s, or move it to %s with --allow %s; if that Flux is gone, pass --exclude %s",
			c.name, from, here, found.Code, c.root.SystemDir)
	}
	return found
}

func (a *attempt) aboutUnreadBranch(c *cluster) finding.Finding {
	return finding.FluxBranchDiffers.At(c.root.Position(),
		"Flux follows %s, but this migrates %s. "+
			"Flux would never see the merge, and the two may hold different manifests.",
		cmp.Or(c.move.pinned, "the branch "+c.move.from), a.found.BaseBranch)
}

// compareWithFollowed returns what the move changes, and blocks on what only the followed branch has.
func (a *attempt) compareWithFollowed(c *cluster) proof.Changes {
	var there, here []manifest.Object
	for _, d := range c.deployments {
		if d.From != nil {
			there = append(there, d.From(c.move.followed, a.flux.Roots)...)
			here = append(here, d.From(a.base, a.flux.Roots)...)
		}
	}
	ofOrigin := sets.New(lists.Map(slices.Concat(there, c.applied), manifest.Object.ID)...)
	var fluxOnly []manifest.Object
	for ks, object := range a.build(c, c.move.followed).All().Applied() {
		// A bridged root is kept from pruning, so what it alone has there stays, unmanaged.
		isSpared := ks.IsRoot() && c.kind == bridged && !fluxapi.IsFlux(object)
		if !ofOrigin.Has(object.ID()) && !isSpared {
			fluxOnly = append(fluxOnly, object)
		}
	}
	ofFlux := proof.Diff(fluxOnly, c.before.Objects())
	if lost := ofFlux.Removed(); len(lost) > 0 {
		c.findings.Add(finding.FluxOnlyOnBranch.At(c.root.Position(),
			"Flux in %s applies %s from %s, and %s lacks that.",
			c.name, words.List(lost.Names()), c.move.from, a.found.BaseBranch))
	}
	changed := lists.Filter(ofFlux, func(change proof.Change) bool {
		return change.Before.Exists() && change.After.Exists()
	})
	return append(proof.Diff(there, here), changed...)
}

func describeBranches(changes proof.Changes, from, to string) string {
	if len(changes) == 0 {
		return "Its manifests are the same on both."
	}
	return fmt.Sprintf("Against %s, %s %s.", from, to, changes.Summary("adds", "changes", "lacks"))
}

// branchChoices returns the answers to that question, if it is open.
// A run is for one branch, and so for all clusters that go there.
func (a *attempt) branchChoices(ctx context.Context) []outcome.WayOn {
	questions := []finding.Code{finding.FluxBranchDiffers, finding.AgentBranchDiffers, finding.FluxOnlyOnBranch}
	isOpen := slices.ContainsFunc(questions, a.blockers().Has)
	kept, moved := map[string][]string{}, map[string][]string{}
	for _, c := range a.clusters {
		if isOpen && c.split != nil {
			kept[c.split.flux] = append(kept[c.split.flux], c.name)
			moved[c.split.agent] = append(moved[c.split.agent], c.name)
		}
	}
	var choices []outcome.WayOn
	offer := func(format string, names map[string][]string, code finding.Code) {
		for _, branch := range slices.Sorted(maps.Keys(names)) {
			choices = append(choices, outcome.WayOn{
				Choice: fmt.Sprintf(format, words.List(names[branch]), branch),
				Base:   a.baseFor(ctx, branch), Allow: []finding.Code{code},
			})
		}
	}
	offer("Keep %s on the branch %s, with the manifests that are there.", kept, finding.AgentBranchDiffers)
	offer("Move %s to the branch %s, with the manifests that are there.", moved, finding.FluxBranchDiffers)
	return choices
}

// baseFor returns the --base that reads another branch as it was pushed, or "" for the one that is being migrated.
func (a *attempt) baseFor(ctx context.Context, branch string) string {
	if branch == a.found.BaseBranch {
		return ""
	}
	// A choice whose branch is not here fails its trial.
	pushed, _ := workspace.Pushed(ctx, a.survey.repository, branch)
	if local, _ := a.survey.repository.At(ctx, branch); pushed.Git != nil && local.Commit != pushed.Commit {
		return pushed.Git.Repo().Config.RemoteName() + "/" + branch
	}
	return branch
}
