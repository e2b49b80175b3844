package finding

// Codes about Helm releases.
const (
	ChartValues         Code = "chart-values"
	ChartVersionChanges Code = "chart-version-changes"
	ChartInGlob         Code = "chart-in-glob"
	ChartUnpinned       Code = "chart-unpinned"
	HelmChartKept       Code = "helm-chart-kept"
	ValuesMissing       Code = "values-missing"
	ReleaseMissing      Code = "release-missing"
)

func helmRules() []Rule {
	return []Rule{
		blocker(ChartValues,
			"A chart's values are somewhere that Flux cannot read, such as a URL, or are not valid.",
			"commit them to this repository, and name that file"),
		warning(ChartVersionChanges,
			"A chart in Git is upgraded on each commit by putting the commit in its version. "+
				"Templates that use .Chart.Version in a pod's labels then restart the pods.",
			"take the version out of the pod labels first, or remove reconcileStrategy and raise the version in Chart.yaml for each change"),
		warning(ChartInGlob,
			"A glob for manifests also selects a chart's files. They are left to the chart, but they made the agent fail that entry.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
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
