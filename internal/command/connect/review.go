package connect

import (
	"cmp"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// reviewJob is the data of the template of that name.
type reviewJob struct {
	Name, Stage, Image, Branch string
	OnMergeRequests            bool
	Command                    runbook.Command
}

// addReviewJob appends the job to the pipeline's file, so that all which is there stays as it is.
func (w *work) addReviewJob() {
	const name = "flux-review"
	branch := cmp.Or(w.proposal.Route.On.Branch, w.project.DefaultBranch, "main")
	project := pipeline.Project{Path: w.project.Path, DefaultBranch: w.project.DefaultBranch, Branch: branch}
	before := pipeline.Read(w.tree, project)
	if job, exists := lists.Find(before.Jobs, func(job *pipeline.Job) bool { return job.Name == name }); exists {
		if job.Image() != w.Image {
			w.leaveOut("%s has a job %s with another image, which stays as it is.", job.File, name)
		}
		return
	}
	text, _ := w.tree.ReadFile(pipeline.File) // There may be none. One that cannot be read is refused below.
	job := w.Render("review-job", reviewJob{
		Name: name, Stage: before.StageForTests(), Image: w.Image, Branch: branch,
		OnMergeRequests: len(before.Jobs)+len(before.Elsewhere) == 0 || before.RunsForMergeRequests(),
		Command:         runbook.Command{"agent2flux", "check", "--against=origin/" + branch},
	})
	text = yamledit.Append(text, job)
	after := pipeline.Read(w.tree.With(map[string][]byte{pipeline.File: text}), project)
	isLink := !w.tree.IsFile(pipeline.File) && slices.Contains(w.tree.Paths(), pipeline.File)
	if len(after.Faults) > 0 || len(after.Jobs) != len(before.Jobs)+1 || isLink {
		w.Fail(fmt.Errorf("a job cannot be added at the end of %s; make it a valid file of unindented keys "+
			`with no closing "...", or drop --image`,
			pipeline.File))
	}
	w.Changes.Write(pipeline.File, text)
	w.ReviewJob, w.IsNewPipeline = name, !w.tree.IsFile(pipeline.File)
}
