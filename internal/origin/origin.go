// Package origin describes what deploys a repository today, as plain data. Its subpackages find that out.
package origin

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Discovery is what an origin deploys.
type Discovery struct {
	Deployments []Deployment
	// Scopes are by environment.
	Scopes   map[string]manifest.Scopes
	Findings finding.List
	// Manager is the origin's field manager, and Subject is what sentences call it.
	Manager, Subject string
	// Title and Branch are the defaults for the merge request.
	Title, Branch string
	// Project and BaseBranch are what is being migrated, as far as Git or the origin tells.
	Project, BaseBranch string
	// ProjectUnknown is set when nothing says which project this is.
	ProjectUnknown bool
	// InPlace is set when the origin goes on reading its files, so that none may move.
	InPlace bool
	// NothingToDo says why there are no deployments.
	NothingToDo string
	// Paths are the files that the discovery rests on, Undecodable those that it had to leave out,
	// and Excluded those that it was told to.
	Paths, Undecodable, Excluded []string
	// Pinned reports whether something goes on reading a path after the migration.
	Pinned func(path string) bool
	// Inputs are all the files that it selects, for the proof to count by itself.
	Inputs []Input
	// LeftOut is what the origin selects and Flux will not get.
	// NotCovered is what the proof cannot see, a sentence each.
	LeftOut    []Omission
	NotCovered []string

	// Undecided are the blockers that would change the discovery if they were allowed.
	Undecided []finding.Code

	// Agents are all of GitLab's that deploy something. Applications are Argo CD's, parents first.
	Agents       []Agent
	Applications []Application
	// Deleted are the gitops sections that only the history has.
	Deleted []DeletedSection

	// ReadsJobs is set when the pipeline is the origin, and OnlyJobsDeploy when it should have been.
	ReadsJobs, OnlyJobsDeploy bool
	// Settings are by environment. Values are those of the variables that the pipeline's files lack.
	Settings map[string][]Setting
	Values   []Variable
	// Outdated tells of the values that the migration's branch has otherwise than the cluster.
	Outdated finding.List
	// Stays reports whether Flux must read a manifest where it is, since a job goes on using it. It may be nil.
	Stays func(path string) bool

	Stopper Stopper
}

// Blocks reports whether a blocker among some findings is not allowed, for a reader whose work depends on that.
func (d *Discovery) Blocks(findings finding.List, allow []finding.Code) bool {
	blockers := findings.Blockers(allow)
	for _, blocker := range blockers {
		d.Undecided = lists.AppendNew(d.Undecided, blocker.Code)
	}
	return len(blockers) > 0
}

// AssumeProject settles which of the projects that the origin names is this repository.
func (d *Discovery) AssumeProject(at finding.Position, candidates []string) {
	switch {
	case len(candidates) == 1:
		d.Project = candidates[0]
		d.Findings.Add(finding.ProjectAssumed.At(at, "This repository is taken to be the project %s.", d.Project))
	case len(candidates) > 1:
		d.ProjectUnknown = true
		d.Findings.Add(finding.ProjectUnknown.At(at,
			"The projects %s are named. Which of them, if any, is this repository?", words.List(candidates)))
	}
}

// Deployment is what one agent, or one Application of Argo CD, deploys.
type Deployment struct {
	// Name is what --env calls it, and Agent is set for one of GitLab's.
	Name, Agent, Environment string
	// Sources are for the planner.
	Sources []layout.Source
	// Applied is for the proof: the objects as the origin applies them.
	Applied []manifest.Object
	// Policies say how each of those is treated, by each entry that has it.
	Policies Policies
	Releases []Release
	Unread   []Unread
	// Reads reports whether the origin looks at a path of this repository.
	Reads func(path string) bool
	// From returns what it would apply from another tree of this repository, less what Flux's roots own.
	// It is nil unless that is known.
	From func(tree *filetree.Tree, roots []fluxrepo.Root) []manifest.Object
	// Follows is set when it really reads another branch, and is only migrated on this one because Flux follows this.
	Follows string
	// LastSync is set when it cannot apply this commit.
	LastSync *LastSync
}

// Unread is a folder whose objects are not known, since it is on another server or includes what is.
type Unread struct {
	finding.Position
	// URL is empty for the branch that is being migrated.
	URL, Dir string
	Policy   Policy
}

// LastSync is the end of a search for the last commit that an agent could apply.
type LastSync struct {
	Config string
	// Past is that commit. If Applied is empty there was none, and it is the oldest that was looked at.
	git.Past
	Applied []manifest.Object
}

// Policy is how an origin treats an object.
type Policy struct {
	Prune, Suspend bool
	// Adopts is set when it may have applied the object over one that something else had created.
	Adopts bool
	// Ignore holds rules in the form of a Kustomization's spec.ignore.
	Ignore value.List
}

// Policies holds several for an object that several entries or Applications apply.
type Policies map[manifest.ID][]Policy

// Add gives each object this policy.
func (p Policies) Add(objects []manifest.Object, policy Policy) {
	for _, object := range objects {
		p[object.ID()] = append(p[object.ID()], policy)
	}
}

// Adopts reports whether any entry may have applied an object over another's.
func (p Policies) Adopts(id manifest.ID) bool {
	return slices.ContainsFunc(p[id], func(policy Policy) bool { return policy.Adopts })
}

// Input is the files that one entry, chart or Application selects.
type Input struct {
	Environment, DefaultNamespace string
	// Label goes before the paths of a Tree that is not the branch which is being migrated.
	Label string
	Tree  *filetree.Tree
	// SetAside reports the selected files that are left out on purpose.
	Selects, SetAside func(path string) bool
	Use               Use
	// Release is the one that Rendered files are the chart of.
	Release helm.Key
}

// Use is what an origin does with the files that it selects.
type Use int

// Files are applied as they stand, built by kustomize, built with others that are not at hand, or rendered by Helm.
const (
	Applied Use = iota
	Built
	PartlyBuilt
	Rendered
)

// ChartInput returns the files of a chart. A chart in a Helm repository has none.
func ChartInput(environment string, release helm.Release) []Input {
	chart := release.Chart
	if chart.Tree == nil {
		return nil
	}
	owns := func(name string) bool { return kube.ChartOwns(chart.Name, name) }
	return []Input{{
		Environment: environment, Tree: chart.Tree, Selects: owns, SetAside: func(string) bool { return false },
		Use: Rendered, Release: release.Key(),
	}}
}

// Release is a Helm release, and the app that it becomes.
type Release struct {
	helm.Release
	// App has no files yet.
	App layout.Source
}

// Omission is a file or object that is left out, and why.
type Omission struct{ Why, Subject string }

// Agent is one of GitLab's.
type Agent struct {
	Name, Environment, ConfigPath string
	// Stays is set for one that this run does not migrate.
	Stays bool
	// Branches are those of this project that it follows.
	Branches []string
	// Entries are those that read the branch which is being migrated.
	// Selections are what they read, unless the agent stays.
	Entries    []gitlabagent.Entry
	Selections []gitlabagent.Selection
}

// DeletedSection is the gitops section that an agent had up to a commit.
type DeletedSection struct {
	Agent, Config, Commit string
	// Reads reports whether it looked at a path of this repository.
	Reads func(path string) bool
}

// IsAround reports whether the section read the place where a root was bootstrapped.
func (s DeletedSection) IsAround(root fluxrepo.Root) bool { return s.Reads(root.Position().File) }

// Reader is something other than Flux that may deploy from a repository.
type Reader struct {
	Name  string
	Reads func(path string) bool
}

// GeneratedFile offers the planner a file that is not in the repository. Findings about it point to its cause.
func GeneratedFile(file *manifest.File, cause finding.Position) layout.File {
	for i := range file.Objects {
		file.Objects[i].Position = cause
	}
	return layout.File{Content: file, Objects: file.Objects, Generated: true}
}

// ScopesOf returns each environment's scopes, given its objects.
func ScopesOf(tree *filetree.Tree, objects map[string][]manifest.Object) map[string]manifest.Scopes {
	find, scopes := kube.ScopeFinder(tree), map[string]manifest.Scopes{}
	for environment, own := range objects {
		scopes[environment] = find(own)
	}
	return scopes
}
