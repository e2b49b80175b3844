// Package ci is the origin of a migration away from jobs that run kubectl or Helm. It also deals with such jobs
// in a migration from any other origin.
package ci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

type reader struct {
	origin.Request
	tree     *filetree.Tree
	project  pipeline.Project
	scopesOf func([]manifest.Object) manifest.Scopes
	clients  map[runbook.Cluster]*kubeclient.Client
	found    origin.Discovery
	// isFaulty is set when a file of the pipeline cannot be read.
	isFaulty bool

	// jobs are those that write to a cluster, and editing those whose edits of files may have another purpose.
	jobs    []*job
	editing []*pipeline.Run
	// pinned are the files and folders that jobs go on deploying from, and edited those that they commit.
	pinned, edited []string
	marks          []*mark
}

// Discover is the origin.Discover for a pipeline.
func Discover(ctx context.Context, request origin.Request) (origin.Discovery, error) {
	r := newReader(request, origin.Discovery{
		Manager: kube.KubectlManager, Subject: "the jobs", Title: "Move from deploy jobs to Flux",
		Branch: "agent2flux/migrate-ci", BaseBranch: cmp.Or(request.Base().Branch, request.Project().DefaultBranch),
		Pinned: func(string) bool { return false }, ReadsJobs: true,
	})
	if err := r.checkNames(); err != nil {
		return origin.Discovery{}, err
	}
	moving := lists.Filter(r.jobs, r.canMove)
	r.nameEnvironments(moving)
	if r.Environments[origin.Only] != "" && len(deployersOf(moving)) > 1 {
		return origin.Discovery{}, errors.New("the jobs deploy to several clusters; name each with --env " +
			deployersOf(moving)[0] + "=NAME")
	}
	for _, j := range moving {
		if isKnown, err := r.findValues(ctx, j); err != nil {
			return origin.Discovery{}, err
		} else if isKnown {
			r.addDeployment(j)
		}
	}
	r.describeRun(moving)
	return r.conclude(ctx)
}

// Beside adds to another origin's discovery what the pipeline does to the same objects and files.
func Beside(ctx context.Context, request origin.Request, found origin.Discovery) (origin.Discovery, error) {
	if found.ReadsJobs {
		return found, nil
	}
	r := newReader(request, found)
	if len(found.Deployments) > 0 {
		return r.conclude(ctx)
	}
	lasting := lists.Filter(r.jobs, func(j *job) bool { return j.deploys() && !j.isReviewApp() })
	if len(lasting) > 0 && !found.Findings.Blocked() && len(found.Agents)+len(found.Applications) == 0 {
		r.found.NothingToDo, r.found.OnlyJobsDeploy = "", true
		r.found.Findings.Add(finding.DeployedFromCI.At(lasting[0].Position, "This repository is deployed by %s: %s.",
			words.Count(len(lasting), "job"), words.List(lists.Map(lasting, func(j *job) string { return j.Name }))))
	}
	return r.found, nil
}

func newReader(request origin.Request, found origin.Discovery) *reader {
	tree, project := request.Base().Tree, request.Project()
	r := &reader{
		Request: request, tree: tree, found: found, scopesOf: kube.ScopeFinder(tree),
		clients: map[runbook.Cluster]*kubeclient.Client{},
		project: pipeline.Project{Path: project.Path, DefaultBranch: project.DefaultBranch, Branch: found.BaseBranch},
	}
	read := pipeline.Read(tree, r.project)
	r.isFaulty = len(read.Faults) > 0
	for _, fault := range read.Faults {
		r.found.Findings.Add(finding.PipelineUnread.At(fault.Position,
			"This file %s, so what its jobs deploy is not known.", fault.Says).AsWarning().WithFix("fix the file"))
	}
	for _, include := range read.Elsewhere {
		r.found.Findings.Add(finding.PipelineUnread.At(include.Position,
			"The pipeline %s, whose jobs were not read.", include.Says))
	}
	for _, written := range read.Jobs {
		run := r.simulate(written)
		j := r.readJob(run)
		if run.Commits() || j == nil {
			r.editing = append(r.editing, run)
		}
		if j != nil {
			r.jobs = append(r.jobs, j)
			r.found.Paths = slices.Concat(r.found.Paths, read.Files, run.Scripts)
		}
	}
	return r
}

func deployersOf(jobs []*job) []string {
	return lists.SortedSet(lists.Map(jobs, func(j *job) string { return j.deployer }))
}

func (r *reader) checkNames() error {
	named, known := slices.Clone(r.Agents), deployersOf(r.jobs)
	for name := range r.Environments {
		named = append(named, name)
	}
	for _, name := range lists.SortedSet(named) {
		if name != origin.Only && !slices.Contains(known, name) {
			return fmt.Errorf("no job deploys to the agent or environment %q.%s", name, words.DidYouMean(name, known))
		}
	}
	return nil
}

// canMove reports whether Flux can take over all that a job applies from Git. If not, the job says why.
func (r *reader) canMove(j *job) bool {
	switch {
	case r.Exclude.Match(j.Name):
		r.found.Excluded = append(r.found.Excluded, j.Name)
		j.setAside("is left out with --exclude")
	case len(r.Agents) > 0 && !slices.Contains(r.Agents, j.deployer):
		j.setAside("deploys to " + j.deployer + ", which this run leaves out")
	}
	own := j.ownObjects()
	if own.isEmpty() {
		return false
	}
	j.obstacle = cmp.Or(j.obstacle, r.convert(j, own))
	return j.obstacle == nil
}

func (r *reader) describeRun(moving []*job) {
	deploying := lists.Filter(r.jobs, (*job).deploys)
	isChosen := func(j *job) bool { return !j.isSetAside }
	switch {
	case len(deploying) == 0 && r.isFaulty:
		r.found.Findings.Add(finding.NoJobConverted.At(finding.Position{File: pipeline.File},
			"No deploy job was found, and the pipeline has a fault."))
	case len(deploying) == 0 && !r.tree.IsFile(pipeline.File):
		r.found.NothingToDo = "there is no " + pipeline.File + " in this repository"
	case len(deploying) == 0:
		r.found.NothingToDo = "no job that could be read deploys with kubectl or Helm"
	case !slices.ContainsFunc(deploying, isChosen):
		r.found.NothingToDo = "no job is left to migrate in this run"
	case len(moving) == 0:
		r.found.Findings.Add(finding.NoJobConverted.At(deploying[0].Position,
			"No deploy job can pass to Flux as it is. The warnings say why."))
	case len(r.Agents) > 0:
		for _, name := range deployersOf(moving) {
			r.found.Branch += "-" + naming.Label(name)
		}
	}
	objects := map[string][]manifest.Object{}
	for _, d := range r.found.Deployments {
		objects[d.Environment] = slices.Concat(objects[d.Environment], d.Applied)
	}
	r.found.Scopes = origin.ScopesOf(r.tree, objects)
}
