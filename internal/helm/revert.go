package helm

// AfterRevert introduces LetGo in a runbook. It takes the environment's name.
const AfterRevert = "The HelmReleases in %s outlive the revert. Once it has reached the cluster, suspend each and then delete it. " +
	"Deleting one that is not suspended uninstalls its release, and one that stays suspended would still be so after a second merge."
