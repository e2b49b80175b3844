// Package gitlabagent reads the gitops section of GitLab's agent for Kubernetes
// (versions 14 to 16), and works out what the agent applied from it.
package gitlabagent

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Agent is one agent's config.
type Agent struct {
	Name       string
	ConfigPath string
	Entries    []Entry
	Charts     []Chart
	// Findings are about this config alone, so they matter only when this agent is migrated.
	Findings finding.List
}

// Deploys reports whether the config deploys anything, or was meant to.
func (a Agent) Deploys() bool { return len(a.Entries)+len(a.Charts) > 0 || a.Findings.Blocked() }

// Location is a revision of a project.
type Location struct {
	// Project is a path or a numeric id. Empty means the config's own project.
	Project string
	Ref     Ref
}

// Ref has at most one field set. None means the default branch.
type Ref struct {
	Branch, Tag, Commit string
}

// Entry is one item of gitops.manifest_projects, with the agent's defaults filled in.
type Entry struct {
	finding.Position
	Location
	DefaultNamespace string
	Globs            []Glob
	Prune            bool
	// DryRun means that the agent only tried the objects out.
	DryRun bool
	// Adopts means that its inventory_policy lets the agent take objects that it does not know for its own.
	Adopts bool
	// ReconcileTimeout is nil when unset. Zero waits without limit.
	ReconcileTimeout *time.Duration
}

// ReadAgents parses every agent config in a repository, sorted by name.
func ReadAgents(fsys fs.FS) ([]Agent, error) {
	tree, err := filetree.Of(fsys)
	if err != nil {
		return nil, err
	}
	var agents []Agent
	var strays []string
	for _, name := range tree.Under(".gitlab") {
		if ext := strings.ToLower(path.Ext(name)); ext != ".yaml" && ext != ".yml" {
			continue
		}
		agent, isConfig := Agent{Name: path.Base(path.Dir(name)), ConfigPath: name}, isConfigPath(name)
		data, err := tree.ReadFile(name)
		switch {
		case err != nil && !errors.Is(err, filetree.ErrTooLarge):
			return nil, err
		case err != nil && isConfig:
			agent.Findings.Add(tooLarge(name).WithFix("cut it down to the agent's settings"))
			agents = append(agents, agent)
		case isConfig:
			agents = append(agents, ParseConfig(name, data))
		case hasGitOps(data):
			strays = append(strays, name)
		}
	}
	for _, name := range strays {
		agents = addStray(agents, name)
	}
	slices.SortStableFunc(agents, func(a, b Agent) int { return strings.Compare(a.Name, b.Name) })
	return agents, nil
}

// hasGitOps looks below the key, because a CI job may be called gitops too.
func hasGitOps(doc []byte) bool {
	val, _, _ := yamledit.Decode(doc) // What does not decode has no section.
	return slices.ContainsFunc(gitopsKeys(), func(key string) bool { return value.Get(val, "gitops", key) != nil })
}

func isConfigPath(name string) bool { return name == ConfigPath(path.Base(path.Dir(name))) }

// ConfigsDir has a folder for each agent with a config.
const ConfigsDir = ".gitlab/agents"

// ConfigPath returns where GitLab looks for an agent's config.
func ConfigPath(agent string) string { return path.Join(ConfigsDir, agent, "config.yaml") }

// addStray reports a config that was written but never read.
func addStray(agents []Agent, name string) []Agent {
	owner := path.Base(path.Dir(name))
	if owner == "agents" || owner == ".gitlab" {
		owner = "NAME"
	}
	at, proper := finding.Position{File: name, Line: 1}, ConfigPath(owner)
	index := slices.IndexFunc(agents, func(a Agent) bool { return a.Name == owner })
	if index < 0 {
		index = len(agents)
		agents = append(agents, Agent{Name: owner, ConfigPath: name})
	}
	agent := &agents[index]
	if agent.ConfigPath == proper {
		agent.Findings.Add(finding.ConfigIgnored.At(at,
			"The agent reads only %s, so the gitops section here never did anything.", proper))
		return agents
	}
	agent.Findings.Add(finding.ConfigMisnamed.At(at,
		"%s is not a name that the agent reads, so it never deployed from this config, "+
			"and Flux would deploy it for the first time.",
		strings.TrimPrefix(name, path.Dir(proper)+"/")).
		WithFix("rename it to %s if it should be deployed; otherwise delete it, or name the other agents with --agent",
			proper))
	return agents
}

// RemoveGitOps returns a config without its gitops section. Every other byte
// stays, unless that cannot be done, as when the rest uses an anchor from the
// section: then it is written afresh, and kept is false.
func RemoveGitOps(config []byte) (edited []byte, kept bool, err error) {
	val, _, err := yamledit.Decode(config)
	if err != nil {
		return nil, false, err
	}
	fields := value.At[value.Map](val)
	if _, present := fields["gitops"]; !present {
		return config, true, nil
	}
	rest := value.Without(fields, "gitops")
	edited, err = yamledit.Edit(config, rest)
	if errors.Is(err, yamledit.ErrNoSafeEdit) {
		edited, err = yamledit.Encode(rest)
		return edited, false, err
	}
	return edited, true, err
}
