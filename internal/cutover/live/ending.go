package live

import (
	"context"
	"slices"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// nextOnceAdopted leads through finalize, and through whatever that has had to leave.
func (in inspection) nextOnceAdopted(ctx context.Context) (runbook.Step, error) {
	finalize, isPending := in.command("finalize"), len(in.HandOver.Pending()) > 0
	switch {
	case in.Phase == report.AllAdopted && isPending && in.wasHandedOver && in.losesAtMerge():
		return step(finalize, "Run the hand-over again before you merge finalize, or Flux erases what kubectl has set since."), nil
	case in.Phase == report.AllAdopted && isPending:
		return step(finalize, "Make Flux the only owner. That asks first, since it ends the way back."), nil
	case in.Phase == report.AllAdopted:
		return step(finalize, "All is handed over. Open the merge request that turns pruning on, or merge it if it is open."), nil
	case isPending:
		return step(finalize, "Hand the objects over, since the old deployer or kubectl has a share in them. "+
			"If an old agent keeps taking them back, restart it first, so that it reads its new config."), nil
	}
	environment := in.Ending(in.client, in.HandOver)
	ending, err := environment.Ending(ctx, time.Now())
	if err != nil {
		return runbook.Step{}, err
	}
	if len(ending.Spent)+len(ending.Kept) > 0 {
		in.Phase = report.Finalized
	}
	switch {
	case !ending.IsHandedOver:
		return runbook.Step{Text: runbook.Say("Nothing, while apps are suspended. Once Flux has adopted one, finalize hands it over.")}, nil
	case ending.AwaitsAgent > 0:
		return step(in.command("status"), "Look again in %s. The guard stays until the old agent has kept away for that long.",
			words.Count(int(ending.AwaitsAgent.Minutes())+1, "minute")), nil
	case len(in.HandOver.Inventories) > 0:
		id := in.HandOver.Inventories[0].ID()
		return step(in.aimed(runbook.Command{"kubectl", "delete", "configmap", id.Name, "--namespace=" + id.Namespace}),
			"Delete the agent's inventory, which deletes nothing else."), nil
	case in.Migrated && ending.MayLoseMarks || len(ending.Spent) > 0:
		return step(in.command("finalize", "--remove-guard"), "Remove the last traces of the migration."), nil
	default:
		in.Findings.Add(ending.Kept...)
		return in.done(), nil
	}
}

func (in inspection) done() runbook.Step {
	overridden := slices.DeleteFunc(in.overriddenManagers(), func(manager string) bool {
		return manager != kube.AgentManager && manager != kube.ArgoManager
	})
	switch {
	case in.Phase != report.CleanedUp:
		return runbook.Step{Text: runbook.Say("Nothing yet. What is named above keeps the last traces of the migration.")}
	case len(overridden) > 0:
		return runbook.Step{Text: runbook.Say(
			"The cutover is done, but for the patch that gives kustomize-controller %s. "+
				"Delete it once no object's managedFields name that manager.", fluxapi.OverrideFlag+"="+overridden[0])}
	default:
		return runbook.Step{Text: runbook.Say("Nothing. The cutover is done.")}
	}
}

// overriddenManagers are those whose fields kustomize-controller takes over, beside kubectl's.
func (in inspection) overriddenManagers() []string {
	return in.Root.Flags(in.root(), fluxapi.KustomizeController, fluxapi.OverrideFlag)
}

// losesAtMerge reports whether kubectl owns a field that Git lacks.
func (in inspection) losesAtMerge() bool {
	return slices.ContainsFunc(in.subjects, func(s *Subject) bool {
		return slices.ContainsFunc(s.LiveOnly, func(f fields.Field) bool { return fields.FluxTakesOver(f.Manager) })
	})
}
