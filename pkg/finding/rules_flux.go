package finding

// Codes about a Flux that is already there.
const (
	AgentStuck         Code = "agent-stuck"
	Bridged            Code = "bridged"
	FluxBranchDiffers  Code = "flux-branch-differs"
	AgentBranchDiffers Code = "agent-branch-differs"
	FluxOnlyOnBranch   Code = "flux-only-on-branch"
	FluxSourceDiffers  Code = "flux-source-differs"
	FluxLockdown       Code = "flux-lockdown"
	BootstrapOwns      Code = "bootstrap-owns"
	RevertUnsafe       Code = "revert-unsafe"
	FluxRootUnclear    Code = "flux-root-unclear"
	FluxRootUnused     Code = "flux-root-unused"
	BuildFailed        Code = "build-failed"
	FluxTooOld         Code = "flux-too-old"
)

func fluxRules() []Rule {
	return []Rule{
		warning(AgentStuck,
			"Flux was bootstrapped into a folder that the agent reads. The agent cannot apply those files, "+
				"so it has synced nothing since.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		info(Bridged,
			"Flux's root is among the manifests and may own them, so a bridge leads it to the cluster's folder.",
			"follow the runbook, which turns off the root's pruning before the merge"),
		allowableBlocker(FluxBranchDiffers,
			"Flux follows a tag, a commit or another branch than the one that is being migrated. "+
				"If accepted, the migrated branch is taken as the truth, and Flux is pointed at it.",
			"if Flux's branch is the truth, bring its changes to this branch first"),
		allowableBlocker(AgentBranchDiffers,
			"The agent reads the default branch, and its cluster's Flux follows the one that is being migrated. "+
				"If accepted, Flux stays there, and takes over with that branch's manifests.",
			"if the agent's branch is the truth, migrate that, or bring its changes to this branch first"),
		blocker(FluxOnlyOnBranch,
			"Flux applies objects from the branch that it follows which the migrated branch lacks. "+
				"Pointing it there would delete them.",
			"bring them to this branch first, or migrate the branch that Flux follows"),
		allowableBlocker(FluxSourceDiffers,
			"Flux's root would not get the merge: it reads another repository or a fixed revision, or is suspended. "+
				"The agent would stop, and nothing take over.",
			"point the root's GitRepository at this project and branch, and resume it"),
		allowableBlocker(FluxLockdown,
			"Flux acts as a default account, which usually has no rights, "+
				"and its root names no other that the apps could use.",
			"set serviceAccountName on the root, to an account that may apply these objects"),
		warning(BootstrapOwns,
			"The manifests define Flux's own Namespace, which flux bootstrap will apply too.",
			"remove it from the app once Flux has adopted that, and before finalize"),
		warning(RevertUnsafe,
			"A migrated app's folder was there before the migration. On a revert Flux scans it once, "+
				"and prunes what the scan misses.",
			"suspend the app before you revert the migration"),
		blocker(FluxRootUnclear,
			"A Flux root cannot be matched to one environment, or cannot be bridged safely.",
			"migrate one cluster at a time with --agent, and give agents that share a cluster one name with --env"),
		warning(FluxRootUnused,
			"Flux is bootstrapped somewhere that no environment uses. "+
				"A cluster cannot be bootstrapped at a second path.",
			"if it is the same cluster, join that root with --clusters-dir and --env"),
		blocker(BuildFailed,
			"kustomize cannot build a Kustomization. The message gives its reason.",
			"fix the file"),
		allowableBlocker(FluxTooOld,
			"The cluster's Flux is older than 2.3, or lacks a field that the migration needs.",
			"upgrade Flux first"),
	}
}
