// Package agent is the origin of a migration away from GitLab's agent-based GitOps.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// FieldManager is the name under which the agent applies objects.
const FieldManager = "agentk"

type origin struct {
	migrate.Request
	tree *filetree.Tree
	// configs is the revision whose configs the agents read today.
	configs workspace.Snapshot
	reading migrate.Reading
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
	releases   []migrate.Release
	// local are the entries that read this very branch.
	local []gitlabagent.Entry
}

// Read is the migrate.Reader for agent configs.
func Read(ctx context.Context, request migrate.Request) (migrate.Origin, error) {
	o := &origin{Request: request, tree: request.Base().Tree}
	o.reading = migrate.Reading{Manager: FieldManager, Subject: "the agent", Title: "Move from the GitLab agent's GitOps to Flux", Branch: "agent2flux/migrate"}
	configs, err := o.readConfigs(ctx)
	if err != nil {
		return nil, err
	}
	if err := o.checkNames(configs); err != nil {
		return nil, err
	}
	o.chooseAgents(configs)
	if o.Environments[migrate.Only] != "" && len(o.migrating) > 1 {
		return nil, errors.New("there are several agents; name each one's environment with --env AGENT=NAME")
	}
	for _, a := range o.migrating {
		if err := o.readEntries(ctx, a); err != nil {
			return nil, err
		}
	}
	o.reportMissed()
	o.describeDeployments()
	o.describeRun(len(configs))
	return o, nil
}

func (o *origin) Reading() migrate.Reading { return o.reading }

func (o *origin) checkNames(configs []gitlabagent.Agent) error {
	var names []string
	for _, config := range configs {
		names = append(names, config.Name)
	}
	named := slices.Clone(o.Agents)
	for name := range o.Environments {
		if name != migrate.Only {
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

func (o *origin) chooseAgents(configs []gitlabagent.Agent) {
	var agents []*agent
	var deployers []layout.Deployer
	for _, config := range configs {
		if !config.Deploys() {
			if o.isChosen(config) {
				o.reading.Findings.Add(config.Findings...)
			}
			continue
		}
		deployer := layout.Deployer{Name: config.Name, Environment: o.Environments[config.Name]}
		if o.isChosen(config) {
			deployer.Environment = cmp.Or(deployer.Environment, o.Environments[migrate.Only])
		}
		for _, entry := range config.Entries {
			for _, glob := range entry.Globs {
				deployer.Folders = append(deployer.Folders, glob.Prefix())
			}
		}
		agents, deployers = append(agents, &agent{Agent: config}), append(deployers, deployer)
	}
	o.identifyProject(agents)
	o.identifyBranch(agents)
	for i, name := range layout.NameEnvironments(deployers) {
		a := agents[i]
		a.environment, o.charts = name, append(o.charts, a.Charts...)
		for _, entry := range a.Entries {
			if o.isLocal(entry.Location) {
				a.local = append(a.local, entry)
			}
		}
		if o.isChosen(a.Agent) && !o.belongsElsewhere(a) {
			o.reading.Findings.Add(a.Findings...)
			o.migrating = append(o.migrating, a)
		} else {
			o.staying = append(o.staying, a)
		}
	}
}

func (o *origin) isChosen(config gitlabagent.Agent) bool {
	return len(o.Agents) == 0 || slices.Contains(o.Agents, config.Name)
}

func (o *origin) describeRun(configs int) {
	var names []string
	for _, a := range o.migrating {
		names = append(names, a.Name)
		o.reading.Paths = append(o.reading.Paths, a.ConfigPath)
	}
	switch {
	case configs == 0:
		o.reading.NothingToDo = "there is no .gitlab/agents/NAME/config.yaml in this repository"
		if slices.ContainsFunc(kube.Search(o.tree, "Application"), kube.IsArgoApplication) {
			o.reading.NothingToDo += ". For its Argo CD Applications, pass --from argocd"
		}
	case len(names) == 0 && len(o.staying) == 0:
		o.reading.NothingToDo = "no agent's config has a gitops section. If it was deleted already, pass --config-from REV"
	case len(names) == 0:
		o.reading.NothingToDo = "no agent is left to migrate in this run"
	case len(o.staying) > 0:
		o.reading.Title = fmt.Sprintf("Move %s from the GitLab agent's GitOps to Flux", words.List(names))
		o.reading.Branch += "-" + strings.Join(names, "-")
	}
	if len(names) > 1 {
		o.reading.Subject = "the agents"
	}
}

// Pinned reports whether the path is a chart's, or an agent that stays reads it.
func (o *origin) Pinned(name string) bool {
	return o.belongsToAChart(name) || slices.ContainsFunc(o.staying, func(a *agent) bool { return a.reads(name) })
}

func (a *agent) reads(name string) bool {
	return slices.ContainsFunc(a.local, func(entry gitlabagent.Entry) bool { return entry.Match(name) })
}
