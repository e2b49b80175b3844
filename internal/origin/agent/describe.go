package agent

import (
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

func (r *reader) describeAgents() {
	for _, a := range slices.Concat(r.migrating, r.staying) {
		described := origin.Agent{
			Name: a.Name, Environment: a.environment, ConfigPath: a.ConfigPath, Entries: a.local,
			Stays: slices.Contains(r.staying, a),
		}
		for _, location := range locations(a) {
			if branch, follows := r.branchOf(location); follows {
				described.Branches = append(described.Branches, branch)
			}
		}
		for _, s := range a.selections {
			r.describeOmissions(s)
			r.found.Inputs = append(r.found.Inputs, s.input(a.environment))
			if s.remote == nil {
				described.Selections = append(described.Selections, s.Selection)
			}
		}
		for _, release := range a.releases {
			r.found.Inputs = append(r.found.Inputs, origin.ChartInput(a.environment, release.Release)...)
		}
		r.found.Agents = append(r.found.Agents, described)
	}
}

func (s selection) input(environment string) origin.Input {
	in := origin.Input{
		Environment: environment, DefaultNamespace: s.Entry.DefaultNamespace, Tree: s.tree, Selects: s.Entry.Match,
		SetAside: func(name string) bool {
			return slices.Contains(s.Skipped, name) || slices.Contains(s.Undecodable, name)
		},
	}
	if s.remote != nil {
		in.Label = origin.Label(s.remote)
	}
	return in
}

func (r *reader) describeOmissions(s selection) {
	omit := func(why, subject string) {
		r.found.LeftOut = append(r.found.LeftOut, origin.Omission{Why: why, Subject: subject})
	}
	for _, name := range s.Skipped {
		if r.Exclude.Match(name) {
			omit("Left out with --exclude", name)
		} else if r.isSkippedForHelm(s.Entry, s.tree, name) {
			omit("Left in a chart, for Helm to deploy", name)
		}
	}
	for _, name := range s.Undecodable {
		omit("Left out as no manifest", name)
	}
	for _, file := range s.Files {
		if at := slices.IndexFunc(file.Objects, kube.IsInventory); at >= 0 {
			omit("The template for the agent's inventory is left out", file.Objects[at].ID().String())
		}
	}
}

func (r *reader) describeRun(configs int) {
	var names []string
	for _, a := range r.migrating {
		names = append(names, a.Name)
		r.found.Paths = append(r.found.Paths, a.ConfigPath)
	}
	switch {
	case configs == 0:
		r.found.NothingToDo = "there is no .gitlab/agents/NAME/config.yaml in this repository"
		if slices.ContainsFunc(kube.Search(r.tree, "Application"), kube.IsArgoApplication) {
			r.found.NothingToDo += ". For its Argo CD Applications, pass --from argocd"
		}
	case len(names) == 0 && len(r.staying) == 0:
		r.found.NothingToDo = "no agent's config has a gitops section"
		if history := r.configs.Git; history == nil || !history.Repo().FetchesAllBranches() {
			r.found.NothingToDo += ". If it was deleted already, run this on a whole clone"
		}
	case len(names) == 0:
		r.found.NothingToDo = "no agent is left to migrate in this run"
	case len(r.staying) > 0:
		r.found.Title = fmt.Sprintf("Move %s from the GitLab agent's GitOps to Flux", words.List(names))
		r.found.Branch += "-" + strings.Join(names, "-")
	}
	if len(names) > 1 {
		r.found.Subject = "the agents"
	}
}

// Readers returns the agents that may deploy from any branch of this repository.
func Readers(tree *filetree.Tree, project workspace.Project) ([]origin.Reader, error) {
	var readers []origin.Reader
	agents, err := gitlabagent.ReadAgents(tree)
	for _, a := range agents {
		for _, entry := range a.Entries {
			if project.MayBe(entry.Project) && followsABranch(entry.Location) {
				readers = append(readers, origin.Reader{Name: "the agent " + a.Name, Reads: entry.Match})
			}
		}
	}
	return readers, err
}
