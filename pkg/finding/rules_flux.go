package finding

// Codes about a Flux that is already there.
const (
	AgentStuck        Code = "agent-stuck"
	Bridged           Code = "bridged"
	FluxBranchDiffers Code = "flux-branch-differs"
	FluxRootUnclear   Code = "flux-root-unclear"
	FluxRootUnused    Code = "flux-root-unused"
	BuildFailed       Code = "build-failed"
	FluxTooOld        Code = "flux-too-old"
)

func fluxRules() []Rule {
	return []Rule{
		warning(AgentStuck,
			"Flux was bootstrapped into a folder that the agent reads. The agent cannot apply those files, so it has synced nothing since.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		info(Bridged,
			"Flux's root is among the manifests and may own them, so a bridge leads it to the cluster's folder.",
			"follow the runbook, which turns off the root's pruning before the merge"),
		allowableBlocker(FluxBranchDiffers,
			"Flux follows another branch than the one that is being migrated. "+
				"If accepted, the migrated branch is taken as the truth, and Flux is pointed at it.",
			"if Flux's branch is the truth, bring its changes to this branch first"),
		blocker(FluxRootUnclear,
			"A Flux root cannot be matched to one environment, or cannot be bridged safely.",
			"migrate one cluster at a time with --agent, and give agents that share a cluster one name with --env"),
		warning(FluxRootUnused,
			"Flux is bootstrapped somewhere that no environment uses. A cluster cannot be bootstrapped at a second path.",
			"if it is the same cluster, join that root with --clusters-dir and --env"),
		blocker(BuildFailed,
			"kustomize cannot build a Kustomization. The message gives its reason.",
			"fix the file"),
		allowableBlocker(FluxTooOld,
			"The cluster's Flux is older than 2.3, or lacks a field that the migration needs.",
			"upgrade Flux first"),
	}
}
