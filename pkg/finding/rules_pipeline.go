package finding

// Codes about the jobs of a repository's pipeline.
const (
	DeployedFromCI  Code = "deployed-from-ci"
	JobConverted    Code = "job-converted"
	JobStays        Code = "job-stays"
	JobDeploys      Code = "job-deploys"
	JobCommits      Code = "job-commits"
	JobGateLost     Code = "job-gate-lost"
	NoJobConverted  Code = "no-job-converted"
	VariableUnknown Code = "variable-unknown"
	PipelineUnread  Code = "pipeline-unread"
)

func pipelineRules() []Rule {
	return []Rule{
		warning(DeployedFromCI,
			"No agent has a gitops section, and jobs deploy the repository.",
			"migrate those with --from ci"),
		note(JobConverted,
			"A job wrote to objects that Flux will own. It now commits what it changes, and waits for Flux."),
		note(JobStays,
			"A job goes on deploying outside Flux. As a warning, a change to it would let Flux take over."),
		allowableBlocker(JobDeploys,
			"A job writes to what Flux will own, and cannot be converted. Flux would undo each of its deploys.",
			"change the job as the finding says, or delete it"),
		note(JobCommits,
			"A job edits manifests, as a rule to commit them. It stays as it is, and so do the paths of those files."),
		warning(JobGateLost,
			"A job deployed only on request, but Flux applies a manifest's edit as soon as that is merged.",
			"make the merge the gate: require an approval for that environment's files, as with CODEOWNERS"),
		blocker(NoJobConverted,
			"With --from ci, every job that deploys has to stay as it is.",
			"follow the fix of one of them, and run again"),
		blocker(VariableUnknown,
			"A job puts a variable into what it deploys, and the repository does not have its value.",
			"have it read from the cluster with --context, or pass --var NAME=VALUE"),
		info(PipelineUnread,
			"The pipeline includes a file from elsewhere, whose jobs are not known. As a warning, a file is not valid.",
			"nothing, unless a job of that file deploys what Flux will own"),
	}
}
