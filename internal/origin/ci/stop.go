package ci

import (
	"cmp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/templates"
)

// stopper rewrites the jobs, after any other origin has done its part.
type stopper struct {
	*reader
	other origin.Stopper
}

// Stop implements origin.Stopper.
func (s stopper) Stop(w *write.Writer, migrated origin.Migrated) (first *origin.Prerequisite) {
	if s.other != nil {
		first = s.other.Stop(w, migrated)
	}
	s.checkEdited(w, migrated)
	tree, err := w.Apply(migrated.Before)
	if err != nil || len(s.converted()) == 0 {
		return first
	}
	var edits []pipeline.Edit
	for _, env := range migrated.Environments {
		for _, app := range env.Apps {
			s.writeOverrides(w, tree, env.Name, app)
		}
		for _, j := range lists.Filter(s.converted(), func(j *job) bool { return j.environment == env.Name }) {
			edits = append(edits, j.conversion.edit(j, s.call(j, env)))
			j.checkFolders(w, tree)
		}
	}
	files, err := pipeline.Rewrite(tree, s.project, edits)
	w.Fail(err)
	for name, text := range files {
		w.Changes.Write(name, text)
	}
	if !tree.IsFile(pipeline.DeployScript) {
		w.Changes.Write(pipeline.DeployScript, []byte(templates.DeployScript))
	}
	return first
}

// checkEdited makes sure that a job's commits still reach Flux.
func (s stopper) checkEdited(w *write.Writer, migrated origin.Migrated) {
	for _, name := range lists.Reject(s.edited, migrated.Placed.Has) {
		w.Findings.Add(finding.JobDeploys.At(finding.Position{File: name},
			"A job commits edits of this file, but Flux cannot read it where it is, so they would deploy nothing.").
			WithFix("migrate all that reads it in one run, and write each object's namespace into it"))
	}
}

func (j *job) checkFolders(w *write.Writer, tree *filetree.Tree) {
	for _, folder := range j.conversion.folders {
		if holdsAny(folder, j.conversion.movingFiles()) && !tree.IsDir(folder) {
			w.Findings.Add(finding.JobDeploys.At(j.Position,
				"The job %s goes on working in %s, which would be gone.", j.Name, folder).
				WithFix("keep the folder with --layout in-place"))
		}
	}
}

// call returns the command with which a job writes its values, and waits for the apps that have its objects.
func (s stopper) call(j *job, env layout.Environment) string {
	words := []string{"sh", `"$CI_PROJECT_DIR/` + pipeline.DeployScript + `"`}
	if env.Flux.Namespace != fluxapi.System {
		words = slices.Insert(words, 0, "FLUX_NAMESPACE="+env.Flux.Namespace)
	}
	var releases []string
	for _, app := range env.Apps {
		o := &owned{}
		o.add(app.Objects...)
		for _, adopter := range lists.Filter(app.Objects, kube.IsHelmRelease) {
			key := helm.KeyOf(adopter)
			one := &owned{releases: []helm.Release{{Name: key.Name, Namespace: key.Namespace}}}
			if j.takesOver(one) {
				releases, o.releases = append(releases, "helmrelease/"+adopter.ID().Name), one.releases
			}
		}
		if j.takesOver(o) {
			words = append(words, "kustomization/"+app.Name)
		}
	}
	arguments := lists.Map(s.marks, func(m *mark) string { return m.argument(j) })
	return strings.Join(slices.Concat(words, releases, lists.Reject(arguments, func(a string) bool { return a == "" })),
		" ")
}

func (j *job) takesOver(o *owned) bool {
	return slices.ContainsFunc(j.conversion.actions, func(a *action) bool { return len(j.touched(o, a)) > 0 })
}

// runbookData is for the template runbooks/jobs.
type runbookData struct {
	IsOrigin, Commits bool
	Jobs              []string
	Script            string
	// Images are those of the jobs, and Logins the Secrets that Flux needs for private charts.
	Images, Logins []string
}

// Runbook implements origin.Stopper.
func (s stopper) Runbook() (runbook.Runbook, error) {
	var theirs runbook.Runbook
	var err error
	if s.other != nil {
		theirs, err = s.other.Runbook()
	}
	if err != nil || len(s.converted()) == 0 {
		return theirs, err
	}
	data := runbookData{IsOrigin: s.other == nil, Commits: len(s.marks) > 0, Script: pipeline.DeployScript}
	for _, j := range s.converted() {
		data.Jobs = append(data.Jobs, j.Name)
		data.Images = lists.AppendNew(data.Images, cmp.Or(j.Image(), "the runner's default"))
	}
	for _, d := range s.found.Deployments {
		for _, release := range d.Releases {
			if from := release.Chart.Repository; data.IsOrigin && from != nil && from.Secret != "" {
				data.Logins = lists.AppendNew(data.Logins, from.Secret)
			}
		}
	}
	ours, err := runbook.Write("jobs", data)
	return runbook.Runbook{
		Intro:       slices.Concat(theirs.Intro, ours.Intro),
		BeforeMerge: slices.Concat(theirs.BeforeMerge, ours.BeforeMerge),
		AfterMerge:  theirs.AfterMerge, RollBack: slices.Concat(theirs.RollBack, ours.RollBack),
	}, err
}
