package finding

// Codes about an agent's config and the files that it selects.
const (
	ConfigInvalid       Code = "config-invalid"
	ConfigUnknownKey    Code = "config-unknown-key"
	ConfigMisnamed      Code = "config-misnamed"
	ConfigIgnored       Code = "config-ignored"
	DuplicateProject    Code = "duplicate-project"
	ProjectIDInvalid    Code = "project-id-invalid"
	ProjectIDUnquoted   Code = "project-id-unquoted"
	ResourceFilter      Code = "resource-filter"
	SettingDropped      Code = "setting-dropped"
	OrphanPolicyLost    Code = "orphan-policy-lost"
	DryRunSuspended     Code = "dry-run-suspended"
	GlobMatchesNothing  Code = "glob-matches-nothing"
	GlobsOverlap        Code = "globs-overlap"
	GitOpsDeleted       Code = "gitops-deleted"
	NothingSelected     Code = "nothing-selected"
	ManifestNotSelected Code = "manifest-not-selected"
	NotAManifest        Code = "not-a-manifest"
	KustomizationInGlob Code = "kustomization-in-glob"
	AgentLimits         Code = "agent-limits"
	ChartsRemoved       Code = "charts-removed"
	LastSynced          Code = "last-synced"
	PastLimits          Code = "past-limits"
)

func agentRules() []Rule {
	return []Rule{
		blocker(ConfigInvalid,
			"The config is not valid YAML, or a value has the wrong form. The agent rejected the whole file.",
			"correct the value"),
		allowableBlocker(ConfigUnknownKey,
			"A key is misspelt, invented or at the wrong level. The agent rejected the whole file. "+
				"If accepted, the key has no effect.",
			"rename, move or remove the key"),
		blocker(ConfigMisnamed,
			"A gitops section is in a file that the agent does not read, such as config.yml.",
			"rename the file to .gitlab/agents/NAME/config.yaml, delete it, or name the other agents with --agent"),
		warning(ConfigIgnored,
			"A second file with a gitops section lies beside the agent's real config.",
			"delete the file, or copy what you need into config.yaml"),
		allowableBlocker(GitOpsDeleted,
			"An agent's gitops section is only in the history, and no migration has taken its manifests over. "+
				"It is a warning where other agents are left, "+
				"unless a Flux among those manifests is stuck or on another branch.",
			"migrate it with --agent and --config-from, or delete its manifests"),
		allowedBlocker(DuplicateProject,
			"Two entries name one project, which made the agent reject the list.",
			"merge the entries' paths into one entry"),
		allowedBlocker(ProjectIDInvalid,
			"An id is a placeholder, a URL, or has a stray slash or an :agent suffix, so the agent never "+
				"found the project.",
			"write the project's path, such as group/project"),
		allowedBlocker(ProjectIDUnquoted,
			"A numeric id has no quotes, which made the agent reject the config.",
			"put the number in quotes"),
		allowableBlocker(ResourceFilter,
			"The entry has version 13's resource_inclusions or resource_exclusions. Flux has no such filter.",
			"remove the key, and leave out the files of the filtered kinds with --exclude"),
		note(SettingDropped,
			"A setting has no counterpart in Flux."),
		warning(OrphanPolicyLost,
			"prune_propagation_policy: orphan kept the dependants of a pruned object. Flux deletes them.",
			"annotate such objects with kustomize.toolkit.fluxcd.io/prune: "+
				"disabled, and delete them by hand when the time comes"),
		warning(DryRunSuspended,
			"With a dry_run_strategy the agent applied nothing, so the Kustomizations are suspended.",
			"remove suspend: true from them when they should be deployed"),
		warning(GlobMatchesNothing,
			"A glob selects no file. The message says why.",
			"correct the glob, or remove it"),
		allowedBlocker(GlobsOverlap,
			"Two globs of one entry match the same file, which made the agent fail the revision.",
			"narrow one of the globs"),
		blocker(NothingSelected,
			"An entry selects no object at all, so there is nothing for Flux to take over.",
			"correct its globs, remove the entry, or name the other agents with --agent"),
		warning(ManifestNotSelected,
			"Manifests lie beside a glob that misses them. They stay where they are, and Flux does not deploy them.",
			"if they should be deployed, first give them a glob that overlaps no other"),
		allowedBlocker(NotAManifest,
			"A selected file does not decode as Kubernetes objects, which made the agent fail the revision. "+
				"If accepted, the file stays where it is.",
			"fix the file if it should be deployed, or leave it out with --exclude"),
		allowableBlocker(KustomizationInGlob,
			"A glob selects a kustomization file, which made the agent fail the revision. "+
				"If accepted, the file stays where it is and has no effect: "+
				"the manifests beside it are deployed as written.",
			"if the folder is meant for kustomize, leave it out with --exclude and point a Flux Kustomization at it"),
		warning(AgentLimits,
			"An entry is past one of GitLab's default limits for the agent.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		warning(ChartsRemoved,
			"The config has both charts and manifests. From 16.3 the agent rejected it whole, "+
				"so the cluster may be further behind than GitLab 17.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		warning(LastSynced,
			"The agent cannot apply this commit, so the cluster runs an older one, "+
				"and Flux will deploy all that came after it.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		blocker(PastLimits,
			"A file is too large, nests too deeply, or has aliases that expand too far; or a glob is too complex.",
			"split or simplify the file, or leave it out with --exclude").
			with(RemedyExclude),
	}
}
