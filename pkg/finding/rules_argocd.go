package finding

// Codes about Argo CD.
const (
	ArgoApplications Code = "argo-applications"
	ArgoUnsupported  Code = "argo-unsupported"
	KCLOutputMissing Code = "kcl-output-missing"
)

func argoRules() []Rule {
	return []Rule{
		info(ArgoApplications,
			"The agent applies Argo CD Applications. They are migrated as ordinary objects, and Argo CD goes on deploying what they name.",
			"to replace Argo CD too, run agent2flux migrate --from argocd after this migration"),
		blocker(ArgoUnsupported,
			"An Application uses what has no exact counterpart in Flux: "+
				"a hook, jsonnet, a plugin, several sources, an ApplicationSet or a sync window.",
			"migrate it by hand, and set it aside with --exclude and its name or file"),
		blocker(KCLOutputMissing,
			"A KCL app's output is not committed, and Flux cannot run KCL.",
			"run the command that the finding gives, and commit the output"),
	}
}
