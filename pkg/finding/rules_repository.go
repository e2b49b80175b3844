package finding

// Codes about the checkout that a command reads, and about other branches and projects.
const (
	UncommittedEdits Code = "uncommitted-edits"
	ProjectAssumed   Code = "project-assumed"
	ProjectUnknown   Code = "project-unknown"
	BranchAssumed    Code = "branch-assumed"
	OtherBranch      Code = "other-branch"
	SourceUnreadable Code = "source-unreadable"
	PathMoves        Code = "path-moves"
	ExcludeUnused    Code = "exclude-unused"
	PathUpdated      Code = "path-updated"
	FileUnread       Code = "file-unread"
	ReviewerDropped  Code = "reviewer-dropped"
)

func repositoryRules() []Rule {
	return []Rule{
		warning(UncommittedEdits,
			"A file that was read differs in the work tree. agent2flux reads only the commit.",
			"commit the edits and run again, if they belong in the result"),
		warning(FileUnread,
			"The clone lacks a file that was to be searched, as a partial clone may.",
			"run on a whole clone, or pass the project's Git URL"),
		warning(ReviewerDropped,
			"GitLab left out a reviewer. GitLab Free keeps only the first, "+
				"and a reviewer must be able to read the project.",
			"mention them in a comment on the merge request"),
		warning(ProjectAssumed,
			"Nothing says which GitLab project this is, so the one project that the configs name is taken to be it.",
			"nothing if that is right; otherwise name this repository with --project"),
		blocker(ProjectUnknown,
			"Nothing says which of several projects this repository is, or where GitLab is.",
			"name this repository with --project"),
		warning(BranchAssumed,
			"Nothing says which branch a folder or a detached commit is, or which is the default, "+
				"or the clone lacks the other branches.",
			"nothing if that is right; otherwise run in a Git checkout, and name the branch with --base"),
		warning(OtherBranch,
			"An agent follows another branch. One run restructures one branch, so the agent is skipped.",
			"migrate it with --base and --agent"),
		blocker(SourceUnreadable,
			"Another project, a tag or a commit cannot be read. "+
				"As a warning, the cluster lacks Flux's deploy token for one.",
			"set GITLAB_TOKEN to a token that can read it, or give a local copy with --source PROJECT=DIR"),
		warning(PathMoves,
			"A CI file, a script, a tool's rule or an object names a path that moves.",
			"change it on the merge request's branch, where it survives another migrate; "+
				"or keep the paths with --layout in-place"),
		note(PathUpdated,
			"A rule, a job or a link names a path that moves, or would miss a new one, and is updated."),
		warning(ExcludeUnused,
			"An --exclude glob matches nothing.",
			"write it from the repository's root, as in 'k8s/**/values.yaml'"),
	}
}
