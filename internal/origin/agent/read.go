// Package agent is the origin of a migration away from GitLab's agent-based GitOps.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

type reader struct {
	origin.Request
	tree  *filetree.Tree
	found origin.Discovery
	// configs is the revision whose configs the agents read today.
	configs workspace.Snapshot
	// migrating and staying are the agents that deploy something.
	migrating, staying []*agent
	// charts are those of both.
	charts []gitlabagent.Chart
}

type agent struct {
	gitlabagent.Agent
	environment string
	// selections are what a migrating agent's entries read.
	selections []selection
	releases   []origin.Release
	// isRejected is set when the agent refuses its config, and mayFailToSync when it may not have applied some entry.
	isRejected, mayFailToSync bool
	// local are the entries that read this very branch.
	local []gitlabagent.Entry
	// follows is the branch that it really reads, if it is migrated on another because Flux follows that.
	follows string
}

// Discover is the origin.Discover for agent configs.
func Discover(ctx context.Context, request origin.Request) (origin.Discovery, error) {
	r := &reader{Request: request, tree: request.Base().Tree}
	r.found = origin.Discovery{
		Stopper: r, Manager: kube.AgentManager, Subject: "the agent", Pinned: r.pinned,
		Title: "Move from the GitLab agent's GitOps to Flux", Branch: "agent2flux/migrate",
	}
	configs, err := r.readConfigs(ctx)
	if err != nil {
		return origin.Discovery{}, err
	}
	if err := r.checkNames(configs); err != nil {
		return origin.Discovery{}, err
	}
	r.chooseAgents(configs)
	if r.Environments[origin.Only] != "" && len(r.migrating) > 1 {
		return origin.Discovery{},
			errors.New("there are several agents; name each one's environment with --env AGENT=NAME")
	}
	for _, a := range r.migrating {
		if err := r.readEntries(ctx, a); err != nil {
			return origin.Discovery{}, err
		}
	}
	r.findDeleted(ctx, configs)
	r.reportMissed()
	r.describeDeployments(ctx)
	r.describeAgents()
	r.describeRun(len(configs))
	return r.found, nil
}

func (r *reader) checkNames(configs []gitlabagent.Agent) error {
	names := lists.Map(configs, func(config gitlabagent.Agent) string { return config.Name })
	named := slices.Clone(r.Agents)
	for name := range r.Environments {
		if name != origin.Only {
			named = append(named, name)
		}
	}
	slices.Sort(named)
	for _, name := range named {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no agent %q in .gitlab/agents.%s", name, words.DidYouMean(name, names))
		}
	}
	return nil
}

func (r *reader) chooseAgents(configs []gitlabagent.Agent) {
	var agents []*agent
	var deployers []layout.Deployer
	for _, config := range configs {
		if !config.Deploys() {
			if r.isChosen(config) {
				r.found.Findings.Add(config.Findings...)
			}
			continue
		}
		deployer := layout.Deployer{Name: config.Name, Environment: r.Environments[config.Name]}
		if r.isChosen(config) {
			deployer.Environment = cmp.Or(deployer.Environment, r.Environments[origin.Only])
		}
		for _, entry := range config.Entries {
			for _, glob := range entry.Globs {
				deployer.Folders = append(deployer.Folders, glob.Prefix())
			}
		}
		agents = append(agents, &agent{Agent: config})
		deployers = append(deployers, deployer)
	}
	r.identifyProject(agents)
	r.identifyBranch(agents)
	r.reportGuessedDefault(agents)
	for i, name := range layout.NameEnvironments(deployers) {
		a := agents[i]
		a.environment = name
		r.charts = append(r.charts, a.Charts...)
		if r.isChosen(a.Agent) {
			r.followFlux(a)
		}
		for _, entry := range a.Entries {
			if r.isLocal(entry.Location) {
				a.local = append(a.local, entry)
			}
		}
		if r.isChosen(a.Agent) && !r.belongsElsewhere(a) {
			r.found.Findings.Add(a.Findings...)
			r.migrating = append(r.migrating, a)
		} else {
			r.staying = append(r.staying, a)
		}
	}
}

func (r *reader) isChosen(config gitlabagent.Agent) bool {
	return len(r.Agents) == 0 || slices.Contains(r.Agents, config.Name)
}

// pinned reports whether the path is a chart's, or an agent that stays reads it.
func (r *reader) pinned(name string) bool {
	return r.belongsToAChart(name) || kube.ChartOf(r.tree, name) != "" ||
		slices.ContainsFunc(r.staying, func(a *agent) bool { return a.reads(name) })
}

func (a *agent) reads(name string) bool {
	return slices.ContainsFunc(a.local, func(entry gitlabagent.Entry) bool { return entry.Match(name) })
}
