package migrate

import (
	"context"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v2"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	Layout layout.Options
	// Agents limits the run to these. Environments maps an agent to the name of its environment.
	Agents       []string
	Environments map[string]string
	Exclude      []string
	Allow        []finding.Code
	// FluxVersion overrides what the repository says.
	FluxVersion *fluxapi.Version
	SOPSSecret  string
	Helm        helm.Options
	// ConfigFrom is a revision whose agent configs count.
	ConfigFrom string
	// Stage, if set, is told what the run is doing, from any goroutine.
	Stage func(string)
}

// Only is the key of Options.Environments that stands for the one agent or cluster that there is.
const Only = ""

// Excludes reports whether --exclude names a file, or a folder above it.
func (o Options) Excludes(name string) bool {
	return slices.ContainsFunc(o.Exclude, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		file, _ := doublestar.Match(glob, name) // A malformed glob matches nothing, and the run says so.
		folder, _ := doublestar.Match(glob+"/**", name)
		return file || folder
	})
}

// Request is what a Reader is given.
type Request struct {
	workspace.Repository
	Options
	// Roots are where Flux is bootstrapped already.
	Roots []fluxrepo.Root
}

// Reader finds out what deploys a repository today.
type Reader func(ctx context.Context, request Request) (Origin, error)

// Origin is what deployed a repository before Flux: GitLab's agents, or Argo CD.
type Origin interface {
	Reading() Reading
	// Pinned reports whether something goes on reading a path after the migration.
	Pinned(path string) bool
	// Retire adds the changes that stop the origin deploying. planned is the tree with the new layout.
	// It returns those that belong on another branch, if any.
	Retire(w *write.Writer, planned *filetree.Tree, clusters []Cluster) *Prerequisite
	// Prove runs the checks that concern the origin itself.
	Prove(p *proof.Proof, migrated *filetree.Tree) error
	// Handover returns the origin's steps of the runbook.
	Handover(clusters []Cluster) Handover
}

// Reading is what an origin deploys.
type Reading struct {
	Deployments []Deployment
	Scopes      manifest.Scopes
	Findings    finding.List
	// Manager is the origin's field manager, and Subject is what sentences call it.
	Manager, Subject string
	// Flags choose this origin on the command line.
	Flags []string
	// Title and Branch are the defaults for the merge request.
	Title, Branch string
	// Project and BaseBranch are what is being migrated, as far as Git or the origin tells.
	Project, BaseBranch string
	// Unsure is set when nothing says which project this is.
	Unsure bool
	// InPlace is set when the origin goes on reading its files, so that none may move.
	InPlace bool
	// NothingToDo says why there are no deployments.
	NothingToDo string
	// Paths are the files that the reading rests on, Undecodable those that it had to leave out, and Excluded those that it was told to.
	Paths, Undecodable, Excluded []string
}

// Assume settles which of the projects that the origin names is this repository.
func (r *Reading) Assume(at finding.Position, candidates []string) {
	switch {
	case len(candidates) == 1:
		r.Project = candidates[0]
		r.Findings.Add(finding.ProjectAssumed.At(at, "This repository is taken to be the project %s.", r.Project))
	case len(candidates) > 1:
		r.Unsure = true
		r.Findings.Add(finding.ProjectUnknown.At(at, "The projects %s are named. Which of them, if any, is this repository?", words.List(candidates)))
	}
}

// Deployment is what one agent, or one Application of Argo CD, deploys.
type Deployment struct {
	// Name is what --env calls it, and Agent is set for one of GitLab's.
	Name, Agent, Environment string
	// Sources are for the planner.
	Sources []layout.Source
	// Applied is for the proof: the objects as the origin applies them.
	Applied  []manifest.Object
	Releases []Release
	// Reads reports whether the origin looks at a path of this repository.
	Reads func(path string) bool
}

// Handover is an origin's part of the runbook.
type Handover struct {
	Intro                             []report.Prose
	BeforeMerge, AfterMerge, RollBack []report.Step
}

// Prerequisite is a change to another branch, which is merged first.
type Prerequisite struct {
	On     workspace.Snapshot
	Report *report.Report
}
