package ci

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// keepEditedFiles has Flux read the files that a job edits where they are, so that the job can stay as it is.
func (r *reader) keepEditedFiles(run *pipeline.Run) {
	edited, does := lists.FlatMap(run.Commands(), func(c *pipeline.Command) []string { return c.Writes }), "edits files"
	if run.Commits() {
		edited, does = editedBy(run), "commits to Git"
	}
	if len(edited) == 0 {
		return
	}
	var kept []string
	for _, d := range r.found.Deployments {
		r.eachPlanned(d.Environment, func(f *layout.File, _ manifest.Object) {
			if name := f.Content.Path; isAmong(name, edited) && r.tree.IsFile(name) && d.Reads(name) {
				kept = lists.AppendNew(kept, name)
			}
		})
	}
	r.edited = append(r.edited, kept...)
	if len(kept) > 0 {
		r.found.Findings.Add(finding.JobCommits.At(run.Position,
			"The job %s %s, so Flux reads what it may edit in place: %s.", run.Name, does, words.List(kept)))
	}
	for _, command := range run.Commands() {
		for _, name := range command.Writes {
			isRead := slices.ContainsFunc(r.found.Deployments, func(d origin.Deployment) bool { return d.Reads(name) })
			if run.Commits() && isRead && !r.tree.IsFile(name) && command.Program != "sed" {
				r.found.Findings.Add(finding.JobDeploys.At(command.Position,
					"The job %s commits the new file %s, "+
						"which Flux would not deploy until a kustomization.yaml lists it.",
					run.Name, run.Holes.Show(name)).WithFix("commit that file first, or have the job list it too"))
			}
		}
	}
}

// editedBy returns the files and folders that a job may edit before it commits.
func editedBy(run *pipeline.Run) []string {
	var edited, added []string
	isUnderstood := run.Unread == nil
	for _, command := range run.Commands() {
		switch command.Role {
		case pipeline.Edits, pipeline.Unknown, pipeline.Deploys:
			edited = slices.Concat(edited, command.Names, command.Reaches)
			// A program that is given no manifest may find them by itself.
			isPlainEdit := command.Role == pipeline.Edits && len(run.Holes.In(strings.Join(command.Writes, " "))) == 0
			isUnderstood = isUnderstood && (isPlainEdit || slices.ContainsFunc(command.Paths(), kube.IsYAML) ||
				command.Role == pipeline.Deploys && !command.MayCommit)
		case pipeline.Prepares, pipeline.Commits:
			if command.Program == "git" {
				added = append(added, command.Names...)
			}
		default:
		}
	}
	switch {
	case isUnderstood && len(edited) > 0:
		return edited
	case len(added) > 0:
		return append(edited, added...)
	default:
		return []string{"."}
	}
}
