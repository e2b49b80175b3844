package finding

// Codes about Argo CD.
const (
	ArgoApplications Code = "argo-applications"
	ArgoUnsupported  Code = "argo-unsupported"
	ArgoNotListed    Code = "argo-not-listed"
	ArgoSourceUnread Code = "argo-source-unread"
	ArgoNotPruned    Code = "argo-not-pruned"
	ArgoSecretValue  Code = "argo-secret-value"
	ArgoStillActive  Code = "argo-still-active"
	KCLOutputMissing Code = "kcl-output-missing"
)

func argoRules() []Rule {
	return []Rule{
		info(ArgoApplications,
			"The agent applies Argo CD Applications. They are migrated as ordinary objects, "+
				"and Argo CD goes on deploying what they name.",
			"to replace Argo CD too, run agent2flux migrate --from argocd after this migration"),
		blocker(ArgoUnsupported,
			"An Application uses what has no exact counterpart in Flux, such as a hook, jsonnet, "+
				"a plugin or a sync window; "+
				"or the files alone do not tell which Applications there are.",
			"migrate it by hand, and set it aside with --exclude and its name or file"),
		warning(ArgoNotListed,
			"An Application is in Git, and nothing shows that it runs: its parent or the cluster does not list it. "+
				"It is not migrated.",
			"nothing, if it is switched off; if it runs, give the cluster's list with --applications"),
		warning(ArgoSourceUnread,
			"An Application reads a repository or a base on another server. "+
				"Flux is pointed at it, and its objects are not compared.",
			"compare argocd app manifests with flux build kustomization; "+
				"for a repository, a local copy with --source lets the proof do that"),
		warning(ArgoNotPruned,
			"An object has left Git, and Argo CD has not pruned it. Flux will not know of it.",
			"delete it, or put it back in Git"),
		allowableBlocker(ArgoSecretValue,
			"An Application in the cluster has a Helm value, "+
				"an annotation or a patch that Git lacks and that is not known to be harmless. "+
				"The migration would commit it.",
			"move it into a Secret that is kept outside Git, and list the Applications again"),
		warning(ArgoStillActive,
			"After the merge, an Application still syncs objects that Flux has taken over, "+
				"or would delete them along with itself.",
			"run the commands under \"Before the merge\" in the merge request"),
		blocker(KCLOutputMissing,
			"A KCL app's output is not committed as plain manifests, and Flux cannot run KCL.",
			"run the command that the finding gives, and commit the output"),
	}
}
