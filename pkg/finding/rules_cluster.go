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
	ManifestStranded    Code = "manifest-stranded"
	FluxCoOwns          Code = "flux-co-owns"
	NotCaptured         Code = "not-captured"
	SelectorUnused      Code = "selector-unused"
	BootstrapRefused    Code = "bootstrap-refused"
	NotFinalized        Code = "not-finalized"
	GuardKept           Code = "guard-kept"
	WrongCluster        Code = "wrong-cluster"
	LossRefused         Code = "loss-refused"
	NotConfirmed        Code = "not-confirmed"
)

func clusterRules() []Rule {
	return []Rule{
		warning(WouldCreate,
			"Git has an object that the cluster lacks. "+
				"A cluster that has not synced since GitLab 17 may be far behind.",
			"make sure that it should be deployed, and that kubectl's context is the right cluster"),
		warning(WouldChange,
			"A field in the cluster differs from Git, through drift or because Git has moved on. "+
				"Flux sets it to Git's value.",
			"if the cluster's value is the right one, write it into Git with agent2flux capture"),
		warning(DryRunFailed,
			"The API server rejects an object as Git has it. In Flux that stops the whole app.",
			"fix the object"),
		info(LiveField,
			"The cluster has a field that Git lacks, set with kubectl or left by the old deployer. "+
				"Adoption and finalize keep it. "+
				"It is a warning where kubectl has set it after the hand-over, since Flux then erases it.",
			"nothing; for a rebuilt cluster, commit it with agent2flux capture --select"),
		warning(NotAdopted,
			"The migration is merged, and an object does not yet belong to its Kustomization.",
			"wait for Flux, or fix the Kustomization that is not ready"),
		warning(ForeignObject,
			"An object exists in the cluster, but the old deployer never applied it. Flux overwrites it all the same.",
			"make sure that Git's version should win; otherwise remove it from Git"),
		warning(LeftoverObject,
			"The agent or Flux applied an object that still runs, and Flux has no manifest for it. "+
				"Nothing will update or prune it.",
			"if it is needed, list its manifest in an app; otherwise delete it with kubectl"),
		warning(NotReady,
			"A Kustomization is missing from the cluster, reads another path there, or is not ready.",
			"fix what Flux reports; agent2flux check explains faults in the repository"),
		note(NotChecked,
			"Something cannot be built or compared offline, such as another source or an encrypted value. "+
				"That is no fault."),
		allowableBlocker(FieldWouldBeErased,
			"Someone has changed a field that Git has too. Merging finalize makes Flux reconcile, "+
				"which erases the live value.",
			"run agent2flux status, which ends with the command that keeps it"),
		allowableBlocker(AdoptionIncomplete,
			"Flux has not yet taken over all that it should.",
			"run agent2flux status, and fix what it reports"),
		allowableBlocker(ClusterNotChecked,
			"The cluster could not be asked. If accepted, finalize only turns pruning on, and hands nothing over.",
			"name the cluster with --kubeconfig and --context"),
		allowableBlocker(WrongCluster,
			"The cluster belongs to another environment, by its Flux, its objects or the name of its context.",
			"name the right one with --context, or give agents that share a cluster one name with --env"),
		blocker(LossRefused,
			"--accept-loss picks a field that Flux cannot erase: "+
				"it is in a chart's object, or the server refuses to let it go.",
			"narrow the selector, and remove that field with kubectl if it must go"),
		blocker(NotConfirmed,
			"finalize writes to the cluster, and that was not agreed to.",
			"answer yes on a terminal, or pass --yes"),
		blocker(FluxNotBootstrapped,
			"The repository has no gotk-sync.yaml or FluxInstance for this environment.",
			"run the runbook's flux bootstrap command, then git pull"),
		blocker(NotFinalized,
			"--cleanup is the last step, and an app is not finalized.",
			"run agent2flux finalize, merge that, and git pull"),
		info(GuardKept,
			"finalize leaves a safety net that is still needed.",
			"nothing now: agent2flux status says when it can go"),
		allowableBlocker(ManifestStranded,
			"A manifest landed in an old folder after the migration was planned, and nothing deploys it. "+
				"It keeps the guard, and blocks finalize --cleanup.",
			"move it to its app, and list it in that app's kustomization.yaml"),
		warning(FluxCoOwns,
			"After a revert, kustomize-controller still co-owns every field, so the old deployer cannot delete one.",
			"migrate again, or run the commands that status prints"),
		note(NotCaptured,
			"capture left a difference as it is. The message says why."),
		warning(SelectorUnused,
			"A selector picks no field in which the cluster differs from Git.",
			"copy the object and the field from the output of agent2flux status"),
		warning(BootstrapRefused,
			"flux bootstrap needs the Maintainer role, HTTPS and the right to push to the branch, "+
				"and its commits must pass the push rules.",
			"give it an HTTPS address, have someone with those rights run it, or lift the rule for that push"),
	}
}
