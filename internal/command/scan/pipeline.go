package scan

import (
	"context"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
)

// mostFiles bounds the requests for one project's pipeline.
const mostFiles = 50

// readPipeline returns the jobs that deploy to a cluster. It fetches only the files that the pipeline leads to.
func (r projectReader) readPipeline(ctx context.Context, project gitlab.Project) (outcome.DeployJobs, error) {
	files, asked := map[string]string{}, []string(nil)
	var found outcome.DeployJobs
	for wanted := []string{pipeline.File}; len(wanted) > 0 && len(asked) < mostFiles; {
		for _, name := range wanted {
			data, exists, err := r.client.FileAt(ctx, project, name)
			if err != nil {
				return outcome.DeployJobs{}, err
			}
			asked = append(asked, name)
			if exists {
				files[name] = string(data)
			}
		}
		found, wanted = deployJobs(project, filetree.FromStrings(files))
		wanted = lists.Reject(lists.SortedSet(wanted), func(name string) bool {
			return slices.Contains(asked, name) || strings.HasPrefix(name, "/")
		})
	}
	return found, nil
}

// deployJobs also returns the files that the pipeline needs, and the tree lacks.
func deployJobs(project gitlab.Project, tree *filetree.Tree) (found outcome.DeployJobs, missing []string) {
	read := pipeline.Read(tree, pipeline.Project{Path: project.Path})
	found.Project, found.Archived, missing = project.Path, project.Archived, read.Missing
	for _, job := range read.Jobs {
		run := job.Simulate(nil)
		missing = append(missing, run.Missing...)
		for _, command := range run.Commands() {
			if command.Deploy == nil || command.Deploy.Verb == pipeline.Alter || command.Deploy.IsThrowaway {
				continue
			}
			found.Jobs = lists.AppendNew(found.Jobs, job.Name)
			if context := run.Holes.Show(command.Deploy.Context); context != "" {
				found.Contexts = lists.AppendNew(found.Contexts, context)
			}
		}
	}
	return found, missing
}
