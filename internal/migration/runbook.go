package migration

import (
	"regexp"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// finished is a migration that is proven. The plan's environments and built are in the order of the clusters.
type finished struct {
	output
	clusters []cluster
	plan     layout.Plan
	built    [][]*build.Kustomization
	diff     []change.Change
}

// runbook sends each environment's commands to its cluster, where that is known.
func (in input) writeRunbook(done finished, known map[string]runbook.Cluster) ([]runbook.Prose, []runbook.Section) {
	clusters, out := done.clusters, done.output
	steps := agentSteps(clusters)
	if in.found.Kind == origin.ArgoCD {
		steps = in.argoSteps(out.kclJobs)
	}
	before := append(in.detourSteps(), steps.beforeMerge...)
	if slices.ContainsFunc(clusters, func(c cluster) bool { return !c.root.Exists() }) {
		before = append(before, in.bootstrapNeeds(clusters))
	}
	after := []runbook.Step{{Text: runbook.Say("Bring your checkout of the target branch up to date."),
		Commands: []runbook.Command{{"git", "pull"}}}}
	if in.found.BaseBranch != "" && in.Base != "" {
		after[0].Commands = slices.Insert(after[0].Commands, 0, runbook.Command{"git", "switch", in.found.BaseBranch})
	}
	var finish, pointBack, letGo []runbook.Step
	for i, c := range productionLast(clusters) {
		// One merge is for all environments, so each but the first is held back until its turn.
		isHeld := i > 0 && !c.repointed && (c.root.Exists() || in.bootstrapsFirst(c))
		aim := func(steps ...runbook.Step) []runbook.Step { return aimed(steps, known[c.Name]) }
		before = append(before, aim(in.stepsBeforeMerge(c, isHeld)...)...)
		after = append(after, aim(in.stepsAfterMerge(c, isHeld)...)...)
		finish = append(finish, aim(runbook.Step{
			Text:     runbook.Say("When you no longer want a way back, make Flux the only owner in %s, and turn its pruning on.", c.Name),
			Commands: []runbook.Command{in.command("finalize", "--env="+c.Name)},
		})...)
		if c.repointed && c.fluxBranch != "" && c.root.Instance == nil {
			pointBack = append(pointBack, aim(runbook.Step{
				Text: runbook.Say("First point Flux in %s back at %s.", c.Name, c.fluxBranch), Commands: c.moveSteps(c.fluxBranch),
			})...)
		}
		letGo = append(letGo, aim(in.stepsAfterRevert(c)...)...)
	}
	if out.first != nil {
		before = append(before,
			runbook.Step{Text: runbook.Say("First merge the change to %s that takes the gitops section out of %s. To roll back, revert that one last.",
				out.first.On.Branch, out.first.Report.Changes[0].Path)})
	}
	return steps.intro, []runbook.Section{
		{Heading: "Before the merge", Steps: before},
		{Heading: "After the merge", Steps: slices.Concat(after, steps.letGo, finish)},
		{Heading: "To roll back", Steps: slices.Concat(pointBack, in.revertSteps(done), letGo, steps.rollBack)},
	}
}

// aimed gives the commands that ask a cluster the flags that name it.
func aimed(steps []runbook.Step, cluster runbook.Cluster) []runbook.Step {
	for _, step := range steps {
		for i, command := range step.Commands {
			if command[0] != "git" {
				step.Commands[i] = cluster.Aimed(command)
			}
		}
	}
	return steps
}

// detourSteps are for a merge request to another branch than the one that is migrated.
func (in input) detourSteps() []runbook.Step {
	if in.TargetBranch == "" || in.found.BaseBranch == "" || in.TargetBranch == in.found.BaseBranch {
		return nil
	}
	return []runbook.Step{{Text: runbook.Say(
		"The merge request goes to %s, but this plan has Flux follow %s. Below, the merge is the moment when the change reaches that branch. "+
			"For Flux to follow the target instead, migrate again with %s.", in.TargetBranch, in.found.BaseBranch, "--base="+in.TargetBranch)}}
}

var (
	production = regexp.MustCompile(`(?:^|-)(?:prod|production|prd|live)(?:$|[-\d])`)
	// rehearsal marks a name such as non-prod or prod-canary.
	rehearsal = regexp.MustCompile(`(?:^|-)(?:non|pre|dev|development|test|testing|stage|staging|stg|qa|uat|canary|sandbox)(?:$|[-\d])`)
)

func productionLast(clusters []cluster) []cluster {
	isProduction := func(c cluster) bool { return production.MatchString(c.Name) && !rehearsal.MatchString(c.Name) }
	others := slices.DeleteFunc(slices.Clone(clusters), isProduction)
	return append(others, slices.DeleteFunc(slices.Clone(clusters), func(c cluster) bool { return !isProduction(c) })...)
}

func (in input) command(words ...string) runbook.Command {
	return slices.Concat(runbook.Command{"agent2flux"}, words, in.Flags)
}

func (c cluster) fluxCommand(verb string) runbook.Command {
	id := c.root.Kustomization.ID()
	return runbook.Command{"flux", verb, "kustomization", id.Name, "--namespace=" + id.Namespace}
}

func (in input) stepsBeforeMerge(c cluster, isHeld bool) []runbook.Step {
	status := slices.Concat([]string{"status"}, in.flags(), []string{"--env=" + c.Name})
	if in.found.BaseBranch != "" && in.Base != "" {
		status = append(status, "--base="+in.Base)
	}
	steps := []runbook.Step{{
		Text: runbook.Say("With the %s cluster as kubectl's context, see what Flux would change there. Run this on the target branch.",
			c.Name),
		Commands: []runbook.Command{in.command(status...)},
	}}
	if in.bootstrapsFirst(c) {
		steps = append(steps, in.bootstrapStep(c, "It has nothing to apply until the merge, so a failure costs nothing."))
	}
	if c.root.Exists() || in.bootstrapsFirst(c) {
		steps = append(steps, in.secretSteps(c)...)
	}
	if c.Flux.Bridge != nil {
		steps = append(steps, runbook.Step{
			Text: runbook.Say("Stop Flux's root in %s from pruning, since it may remember objects that have left Git. "+
				"A root that works undoes this by itself, which is safe.", c.Name),
			Commands: []runbook.Command{runbook.PatchSpec(c.root.Kustomization.ID(), value.Map{"prune": false})},
		})
	}
	if isHeld {
		steps = append(steps, runbook.Step{
			Text:     runbook.Say("Hold %s back, so that the environments adopt one at a time.", c.Name),
			Commands: []runbook.Command{c.fluxCommand("suspend")},
		})
	}
	return steps
}

func (in input) stepsAfterMerge(c cluster, isHeld bool) []runbook.Step {
	var steps []runbook.Step
	if isHeld || c.repointed || !c.root.Exists() && !in.bootstrapsFirst(c) {
		steps = append(steps, runbook.Step{
			Text: runbook.Say("Look for hand edits in %s, which Flux is about to undo. "+
				"If this ends with a capture, merge that and look again before you go on.", c.Name),
			Commands: []runbook.Command{in.statusAfterMerge(c)},
		})
	}
	switch branch := in.found.BaseBranch; {
	case !c.root.Exists() && !in.bootstrapsFirst(c):
		install := in.bootstrapStep(c, "That could not come earlier, since what deploys today would read Flux's own files.")
		install.Commands = append(install.Commands, runbook.Command{"git", "pull"})
		steps = append(append(steps, install), in.secretSteps(c)...)
	case c.repointed && c.root.Instance != nil:
		steps = append(steps, runbook.Step{Text: runbook.Say("In %s, set spec.sync.ref of the FluxInstance to %s.", c.Name, "refs/heads/"+branch)})
	case c.repointed:
		steps = append(steps, runbook.Step{Text: runbook.Say("Point Flux in %s at %s.", c.Name, branch), Commands: c.moveSteps(branch)})
	case c.root.Exists() && !isHeld:
		steps = []runbook.Step{{Text: runbook.Say("Flux already runs in %s, and picks the merge up by itself. Do not bootstrap it again.", c.Name)}}
	}
	if isHeld {
		steps = append(steps, runbook.Step{
			Text:     runbook.Say("Once the environments above are adopted, let %s follow, from the newest commit.", c.Name),
			Commands: []runbook.Command{runbook.Fetch(c.source), c.fluxCommand("resume")},
		})
	}
	return append(steps, runbook.Step{
		Text:     runbook.Say("Wait until Flux has adopted everything in %s. The output ends with the next command.", c.Name),
		Commands: []runbook.Command{in.statusAfterMerge(c, "--wait=10m")},
	})
}

func (in input) statusAfterMerge(c cluster, more ...string) runbook.Command {
	status := append([]string{"status", "--env=" + c.Name}, more...)
	if in.FluxVersion != nil && !c.root.Exists() { // Until Flux is installed, status prints the command for that.
		status = append(status, "--flux-version="+in.FluxVersion.Release())
	}
	return in.command(status...)
}
