package cutover

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// step puts an action into words.
func (in *Inspection) step(action Action) runbook.Step {
	root, pull := in.Build().Root, runbook.Command{"git", "pull"}
	wait, finalize := in.commands.Status(in.Name, "--wait=10m"), in.commands.Finalize(in.Name)
	switch action {
	case PullMerge:
		return runbook.Say("The branch has moved on, perhaps by the merge. Bring this checkout up to date. " +
			"If it is, as just after a revert, give Flux a minute and look again.").Run(pull)
	case PullBootstrap:
		return runbook.Say("Fetch what flux bootstrap has committed.").Run(pull)
	case KeepValues:
		return in.keepStep()
	case HandStaleField:
		return in.staleStep(in.stale())
	case OpenMergeRequest:
		return runbook.Say("Open the merge request, or bring it up to date. " +
			"Its runbook says what to do before you merge it.").Run(in.commands.Migrate(in.Name))
	case DecideLosses:
		return runbook.Say("Merging changes what runs, so the merge request is a draft. " +
			"Choose one of the steps above, or put Git right.").Run()
	case FollowRunbook:
		return runbook.Say("Review the merge request, and follow the steps in its description.").Run()
	case InstallFlux:
		return in.installStep()
	case GiveToken:
		secret := in.Live.MissingTokens[0]
		return runbook.Say("Create a deploy token with the scope read_repository for the project that %s is for, "+
			"and put its values in place of the capitals.", secret.Name).
			Run(in.Client.Aimed(runbook.CreateGitSecret(secret, in.options.Migration.CAFile())))
	case MergeMigration:
		return runbook.Say("Review and merge the merge request. Then wait for Flux.").
			Run(pull, in.commands.Merged().Status(in.Name, "--wait=10m"))
	case ResumeRoot:
		return runbook.Say("Let Flux see the merge.").Run(in.Client.Aimed(runbook.Resume(root.ID())))
	case FetchCommit:
		return runbook.Say("Have Flux fetch this commit before it resumes, and look again.").
			Run(in.Client.Aimed(runbook.Fetch(root.Source())))
	case PullFetched:
		return runbook.Say("Flux has fetched another commit. Bring this checkout up to date, and look again.").Run(pull)
	case WaitForFlux:
		return runbook.Say("Wait for Flux.").Run(wait)
	case FixObstacles:
		return runbook.Say("Fix what is reported above, and look again.").Run(wait)
	case Finalize:
		return runbook.Say("Make Flux the only owner. That asks first, since it ends the way back.").Run(finalize)
	case RepeatHandOver:
		return runbook.Say("Run the hand-over again before you merge finalize, " +
			"or Flux erases what kubectl has set since.").Run(finalize)
	case MergeFinalize:
		return runbook.Say("All is handed over. " +
			"Open the merge request that turns pruning on, or merge it if it is open.").Run(finalize)
	case HandOverLate:
		return runbook.Say("Hand the objects over, since the old deployer or kubectl has a share in them. " +
			"If an old agent keeps taking them back, restart it first, so that it reads its new config.").Run(finalize)
	case AwaitSuspended:
		return runbook.Say(
			"Nothing, while apps are suspended. Once Flux has adopted one, finalize hands it over.").Run()
	case AwaitAgent:
		return runbook.Say("Look again in %s. The guard stays until the old agent has kept away for that long.",
			words.Count(int(in.State.Ending.AwaitsAgent.Minutes())+1, "minute")).Run(in.commands.Status(in.Name))
	case DeleteInventory:
		return runbook.Say("Delete the agent's inventory, which deletes nothing else.").
			Run(in.Client.Aimed(live.DeleteInventories(in.Live.Inventories)))
	case RemoveTraces:
		return runbook.Say("Remove the last traces of the migration.").
			Run(in.commands.Finalize(in.Name, "--remove-guard"))
	case AwaitTraces:
		return runbook.Say("Nothing yet. What is named above keeps the last traces of the migration.").Run()
	case RemoveOverride:
		return runbook.Say("The cutover is done, but for the patch that gives kustomize-controller %s. "+
			"Delete it once no object's managedFields name that manager.",
			fluxapi.OverrideFlag+"="+in.oldOverrides()[0]).Run()
	default:
		return in.doneStep()
	}
}

// doneStep leads on to an environment that was merged with this one, and still waits for its turn.
func (in *Inspection) doneStep() runbook.Step {
	waiting := in.Revertible()
	if len(waiting) == 0 && len(in.Live.Leftovers) > 0 {
		return runbook.Say("The cutover is done. What is left over runs on until you delete it with kubectl.").Run()
	}
	if len(waiting) == 0 {
		return runbook.Say("Nothing. The cutover is done.").Run()
	}
	cluster := runbook.Cluster{Kubeconfig: in.Client.Kubeconfig, Context: "CONTEXT"}
	return runbook.Say("The cutover of %s is done. Go on with %s, with its context in place of CONTEXT.",
		in.Name, waiting[0]).Run(in.commands.On(cluster).Status(waiting[0]))
}

// NextStep is that of Status, for a state that needs no further look.
func (in *Inspection) NextStep() runbook.Step { return in.step(in.State.Next()) }

func (in *Inspection) installStep() runbook.Step {
	bootstrap := in.Client.Aimed(in.options.Migration.Bootstrap(migration.Installation{
		Project: in.Repository.Project(), Branch: in.Repository.Base().Branch, Dir: in.Dir,
		Objects: in.Build().Objects(),
	}))
	if in.Planned {
		return runbook.Say("Install Flux, with a Maintainer's token in GITLAB_TOKEN. It has nothing to apply yet. " +
			"Then review and merge the merge request, pull, and ask agent2flux status what comes next.").Run(bootstrap)
	}
	return runbook.Say("Install Flux, with a Maintainer's token in GITLAB_TOKEN.").Run(bootstrap)
}

// stepsByHand are what a person may do beside the next step.
func (in *Inspection) stepsByHand() []runbook.Step {
	offers := []runbook.Step{in.disownStep(), in.gitsValuesStep(), in.commitStep(), in.removalStep(), in.acceptStep()}
	return append(
		lists.Map(lists.Filter(in.Live.Objects, hasStaleField), in.staleStep),
		lists.Filter(offers, func(step runbook.Step) bool { return len(step.Commands) > 0 })...)
}

func hasStaleField(o *live.Object) bool { return len(o.Stale) > 0 && !o.Owner.Spec.Suspend }

// stale returns the first object with a stale field to hand over, or nil.
// Before the merge, one that a person has set is captured instead.
func (in *Inspection) stale() *live.Object {
	found, _ := lists.Find(in.Live.Objects, func(o *live.Object) bool {
		return hasStaleField(o) && (!in.Planned || len(o.HandEdits(o.Stale)) == 0)
	})
	return found
}

func (in *Inspection) staleStep(o *live.Object) runbook.Step {
	return runbook.Say("Hand Flux the old field that jams %s. "+
		"This changes only its managedFields; Flux removes the field when it applies Git's.", o.Built.ID().String()).
		Run(in.Client.Aimed(o.HandToFlux(o.Stale)))
}

// disownStep has no command unless the migration is reverted, and Flux still co-owns some fields.
func (in *Inspection) disownStep() runbook.Step {
	step := runbook.Say("To stay with the old deployer, take Flux out of each object's managedFields. " +
		"Nothing restarts.").Run()
	if in.State.Phase() != outcome.Reverted {
		return step
	}
	for _, o := range in.Live.Objects {
		if command := fields.Disown(o.Live, kube.FluxManager); command != nil {
			step.Commands = append(step.Commands, in.Client.Aimed(command))
		}
	}
	return step
}
