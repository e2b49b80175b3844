package finding

// Codes about a live cluster, from status and finalize.
const (
	WouldCreate         Code = "would-create"
	WouldChange         Code = "would-change"
	DryRunFailed        Code = "dry-run-failed"
	LiveField           Code = "live-field"
	NotAdopted          Code = "not-adopted"
	ForeignObject       Code = "foreign-object"
	LeftoverObject      Code = "leftover-object"
	NotReady            Code = "not-ready"
	NotChecked          Code = "not-checked"
	FieldWouldBeErased  Code = "field-would-be-erased"
	AdoptionIncomplete  Code = "adoption-incomplete"
	ClusterNotChecked   Code = "cluster-not-checked"
	FluxNotBootstrapped Code = "flux-not-bootstrapped"
	GuardKept           Code = "guard-kept"
)

func clusterRules() []Rule {
	return []Rule{
		warning(WouldCreate,
			"Git has an object that the cluster lacks. A cluster that has not synced since GitLab 17 may be far behind.",
			"make sure that it should be deployed, and that kubectl's context is the right cluster"),
		warning(WouldChange,
			"A field in the cluster differs from Git, through drift or because Git has moved on. Flux sets it to Git's value.",
			"if the cluster's value is the right one, commit it"),
		warning(DryRunFailed,
			"The API server rejects an object as Git has it. In Flux that stops the whole app.",
			"fix the object"),
		warning(LiveField,
			"The cluster has a field that Git lacks, set with kubectl or left by the old deployer. It stays until finalize, which erases it.",
			"commit the field if it is needed; otherwise remove it from the cluster, or let finalize do so"),
		warning(NotAdopted,
			"The migration is merged, and an object does not yet belong to its Kustomization.",
			"wait for Flux, or fix the Kustomization that is not ready"),
		warning(ForeignObject,
			"An object exists in the cluster, but the old deployer never applied it. Flux overwrites it all the same.",
			"make sure that Git's version should win; otherwise remove it from Git"),
		warning(LeftoverObject,
			"An object is in the agent's or the old root's inventory, and no longer in Git. Nothing will update or prune it.",
			"delete it with kubectl, or put it back in Git"),
		warning(NotReady,
			"A Kustomization is missing from the cluster, reads another path there, or is not ready.",
			"fix what Flux reports; agent2flux check explains faults in the repository"),
		info(NotChecked,
			"Something cannot be built or compared offline, such as another source or an encrypted value. That is no fault.",
			"nothing"),
		allowableBlocker(FieldWouldBeErased,
			"Finalizing would erase a live field that Git lacks. In a pod template, that restarts the pods.",
			"commit the field if it is needed"),
		allowableBlocker(AdoptionIncomplete,
			"Flux has not yet taken over all that it should.",
			"run agent2flux status, and fix what it reports"),
		allowableBlocker(ClusterNotChecked,
			"The cluster could not be asked what finalizing would erase.",
			"name the cluster with --kubeconfig and --context"),
		blocker(FluxNotBootstrapped,
			"The repository has no gotk-sync.yaml or FluxInstance for this environment, so kustomize-controller cannot be configured.",
			"run the runbook's flux bootstrap command, then git pull"),
		info(GuardKept,
			"--remove-guard left a file that is still needed.",
			"run finalize --remove-guard again later"),
	}
}
