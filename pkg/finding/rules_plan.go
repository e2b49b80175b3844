package finding

// Codes about the layout that a migration writes.
const (
	DuplicateObject    Code = "duplicate-object"
	DuplicateDiffers   Code = "duplicate-differs"
	ConflictingObjects Code = "conflicting-objects"
	AlreadyInFlux      Code = "already-in-flux"
	UnknownScope       Code = "unknown-scope"
	AppsMerged         Code = "apps-merged"
	DependencyCycle    Code = "dependency-cycle"
	OrderWithinApp     Code = "order-within-app"
	PodWithAccount     Code = "pod-with-account"
	NeedsEdit          Code = "needs-edit"
	FileCopied         Code = "file-copied"
	YAMLDialect        Code = "yaml-dialect"
	DocumentRewritten  Code = "document-rewritten"
	FolderInUse        Code = "folder-in-use"
	SourceIgnored      Code = "source-ignored"
	PathChosen         Code = "path-chosen"
	AppNameVague       Code = "app-name-vague"
	AppNameTaken       Code = "app-name-taken"
	ProofFailed        Code = "proof-failed"
)

func planRules() []Rule {
	return []Rule{
		warning(DuplicateObject,
			"An object is defined twice, which Flux refuses. The copy that was applied stays. "+
				"If the copies are equal, the one in the larger file stays, and this is only an info.",
			"if the removed copy had a field that you want, add it to the other"),
		blocker(DuplicateDiffers,
			"An object has two copies that differ, and the agent may never have applied this commit. "+
				"Either copy may be the one that runs.",
			"delete one copy, or leave its file out with --exclude"),
		blocker(ConflictingObjects,
			"Two entries for one cluster define an object differently, so there is no telling which is right.",
			"delete one copy, or make them the same"),
		blocker(AlreadyInFlux,
			"A Flux Kustomization that is already there applies an object that is being migrated. "+
				"Two owners would fight over it.",
			"delete one copy, or leave this file out with --exclude").
			with(RemedyExclude),
		warning(UnknownScope,
			"An object has no namespace, and nothing tells whether its kind needs one. It is taken to be namespaced.",
			"if the kind is cluster-scoped, remove the added namespace, "+
				"or commit its CRD anywhere in the repository and run again"),
		warning(AppsMerged,
			"Apps need each other's Namespaces, CRDs or objects, so they become one Kustomization.",
			"to keep them apart, move what they share into a folder of its own"),
		blocker(DependencyCycle,
			"Flux Kustomizations wait for each other, so none would ever be applied.",
			"move what they need from each other to one side, or into an app of its own"),
		info(OrderWithinApp,
			"An object depends on another of its own app. Flux applies the objects of one Kustomization together.",
			"if the order matters on an empty cluster, move one of the two to a folder of its own"),
		warning(PodWithAccount,
			"A bare Pod and its ServiceAccount are in one app. Adoption works, but an empty cluster does not come up.",
			"use a Deployment or a Job, or move the ServiceAccount to a folder of its own"),
		blocker(NeedsEdit,
			"Flux would need a file changed that cannot be: "+
				"it is encrypted, built by an Argo CD kustomization, or in another project, tag or commit.",
			"make that change at its source, then run again"),
		warning(FileCopied,
			"Something that is not being migrated still reads a file, so it stays and Flux gets a copy.",
			"until the rest is migrated, make each change in both files"),
		note(YAMLDialect,
			"The agent and kustomize read a document differently, as with a bare no, a date or a repeated key. "+
				"It is edited to say what the agent understood."),
		warning(DocumentRewritten,
			"A document could not be edited line by line, so it is written afresh with the same content.",
			"look at the diff, and put back any comment or $imagepolicy marker that you need"),
		blocker(FolderInUse,
			"A folder that a flag chose holds files that would be overwritten, or that Flux would deploy.",
			"choose another folder with --clusters-dir, --apps-dir, --infrastructure-dir or --env").
			with(RemedyOtherFolders),
		blocker(SourceIgnored,
			"Flux leaves a needed file out of its copy of the repository, "+
				"because of its GitRepository or its own defaults.",
			"change the rule, or rename the file"),
		note(PathChosen,
			"A default folder is taken, or Flux would leave out a file because of its name, "+
				"so the migration uses another."),
		info(AppNameVague,
			"An app is called after its format, its environment or its agent, as no better name is certain. "+
				"Renaming it after the merge takes two steps.",
			"name it with --app NAME=GLOB"),
		blocker(AppNameTaken,
			"A name given with --app is that of another Kustomization in the cluster.",
			"choose another name"),
		blocker(ProofFailed,
			"The result does not keep the promise. The message names the check and the object.",
			"if you edited the result, undo or fix that edit; otherwise leave the file out with --exclude, "+
				"and please report this"),
	}
}
