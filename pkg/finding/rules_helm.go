package finding

// Codes about Helm releases.
const (
	ChartValues         Code = "chart-values"
	ChartVersionChanges Code = "chart-version-changes"
	ChartInGlob         Code = "chart-in-glob"
	ChartUnpinned       Code = "chart-unpinned"
	HelmChartKept       Code = "helm-chart-kept"
	ValuesMissing       Code = "values-missing"
	ChartUnstable       Code = "chart-unstable"
	ChartMisread        Code = "chart-misread"
	ChartHook           Code = "chart-hook"
	ChartNotRendered    Code = "chart-not-rendered"
	ChartRejected       Code = "chart-rejected"
	DriftNotCorrected   Code = "drift-not-corrected"
	IgnoredFieldReset   Code = "ignored-field-reset"
	WouldDelete         Code = "would-delete"
	WouldRestart        Code = "would-restart"
	WorkloadNotReady    Code = "workload-not-ready"
	ReleaseMissing      Code = "release-missing"

	ChartTemplateSelected Code = "chart-template-selected"
)

func helmRules() []Rule {
	return []Rule{
		blocker(ChartValues,
			"A chart's values are somewhere that Flux cannot read, such as a URL, or are not valid.",
			"commit them to this repository, and name that file"),
		warning(ChartVersionChanges,
			"Flux follows a chart's commits by appending each to its version, "+
				"which would change what this chart renders. "+
				"So that is left off, and an edit of a template is deployed only with a new version.",
			"raise the version in Chart.yaml with each edit of the chart"),
		allowableBlocker(ChartUnstable,
			"A chart renders an object differently at each upgrade, as with a random password, or under Helm 4; "+
				"and adoption is an upgrade. "+
				"It is a warning unless that changes a Secret or a pod template which the origin would have "+
				"left alone.",
			"pin the value, or keep it with lookup"),
		allowableBlocker(ChartMisread,
			"A chart renders YAML that Helm takes, and that kustomize refuses or reads differently. "+
				"Flux passes every chart through kustomize.",
			"remove the repeated key, or quote the value, in the template"),
		warning(ChartHook,
			"Adoption is an upgrade, which runs the chart's pre-upgrade and post-upgrade hooks.",
			"make sure that it may run again, or set upgrade.disableHooks in the HelmRelease"),
		warning(ChartNotRendered,
			"A chart cannot be rendered offline, or from its release, "+
				"so what adoption does to its objects is not known.",
			"run helm template with its values, and look for hooks and random values"),
		allowableBlocker(ChartRejected,
			"The agent could not deploy a chart as it is configured, so Flux might deploy things for the first time.",
			"correct it, and run agent2flux status before the merge"),
		allowableBlocker(IgnoredFieldReset,
			"The install that adopts Argo CD's objects writes the fields under ignoreDifferences once. "+
				"It is a warning where the chart is not at hand.",
			"set the chart's values so that it leaves the field out, or gives the live value"),
		info(DriftNotCorrected,
			"The agent undid changes to a chart's objects every five minutes. With driftDetection.mode: "+
				"warn, Flux only reports them.",
			"pass --drift-correction to have them undone"),
		warning(WouldDelete,
			"A running release has an object that its chart and values in Git no longer give. Adoption deletes it.",
			"restore it in Git, or annotate the live object with helm.sh/resource-policy: keep"),
		warning(WouldRestart,
			"Adoption changes a workload's pod template, so its pods are replaced.",
			"make Git match the cluster, or merge when a restart is acceptable"),
		warning(WorkloadNotReady,
			"An object of a release is not ready. Flux waits for it, and the release then stalls or is rolled back.",
			"fix it before the merge, or set disableWait in the HelmRelease"),
		warning(ChartInGlob,
			"A glob for manifests also selects a chart's files. "+
				"They are left to the chart, but they made the agent fail that entry.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		allowableBlocker(ChartTemplateSelected,
			"A glob selects a chart's template that is plain YAML, so both the agent and Helm may deploy its objects. "+
				"If accepted, the template stays in its chart, and Flux deploys it too.",
			"if Helm deploys the chart, leave the template to it with --exclude; if not, move it out of the chart"),
		allowableBlocker(ChartUnpinned,
			"A chart has no exact version, so Flux would upgrade it by itself.",
			"set the version that helm list shows"),
		warning(HelmChartKept,
			"A k3s HelmChart cannot become a HelmRelease. The message says why.",
			"leave it to k3s, or fix the cause and run again"),
		warning(ValuesMissing,
			"A HelmRelease takes values from a ConfigMap or key that the repository does not have.",
			"correct the reference, unless something else creates it"),
		warning(ReleaseMissing,
			"The Helm release that a HelmRelease should adopt is not in the cluster.",
			"compare its name and namespace with helm list --all-namespaces"),
	}
}
