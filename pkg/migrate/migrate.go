// Package migrate moves a repository from the GitLab agent's GitOps to Flux, and proves the result.
// It does what agent2flux migrate --dry-run does for a plain folder, and uses neither the network nor the environment.
// kustomize itself writes to os.Stderr when a kustomization has a deprecated field.
package migrate

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// ErrBlocked means that a blocker or a failed proof stopped the migration. The result's findings say why.
var ErrBlocked = errors.New("the migration is blocked")

// Options are the flags of the same names. The zero value migrates every agent into the standard layout.
type Options struct {
	// Project is the repository's GitLab path or id. It is needed when the configs name several projects.
	Project string
	Layout  layout.Options
	Agents  []string
	// Environments maps an agent to the name of its environment.
	Environments map[string]string
	Exclude      []string
	Allow        []finding.Code
}

// Result is a proven migration. With ErrBlocked it has only Findings.
type Result struct {
	// Tree is the repository after Changes. There are none if no agent is left to migrate.
	Tree     fs.FS
	Changes  []change.Change
	Findings finding.List
	// Description is Markdown for the merge request: what was proven, and the steps to take before and after the merge.
	Description string
}

// Run migrates a repository. It writes nothing.
func Run(ctx context.Context, repository fs.FS, options Options) (Result, error) {
	opened, err := workspace.OfFS(repository, options.Project)
	if err != nil {
		return Result{}, err
	}
	done, err := migration.Run(ctx, opened, agent.Discover, migration.Options{
		Layout: options.Layout, Agents: options.Agents, Environments: options.Environments,
		Exclude: options.Exclude, Allow: options.Allow, Invocation: runbook.Invocation{Migration: options.flags()},
	})
	switch {
	case err != nil:
		return Result{}, err
	case done.Failed():
		return Result{Findings: done.Findings}, ErrBlocked
	case done.Tree == nil:
		return Result{Tree: repository, Findings: done.Findings}, nil
	}
	description, err := report.Description(done.Proposal)
	return Result{Tree: done.Tree, Changes: done.Changes, Findings: done.Findings, Description: description}, err
}

// flags spells the options for the commands in the description.
func (o Options) flags() runbook.Flags {
	flags := slices.Concat(
		runbook.Flag("agent", o.Agents...), runbook.Flag("exclude", o.Exclude...), runbook.Flag("allow", o.Allow...),
		runbook.Flag("clusters-dir", o.Layout.ClustersDir), runbook.Flag("apps-dir", o.Layout.AppsDir),
		runbook.Flag("infrastructure-dir", o.Layout.InfrastructureDir))
	for _, agent := range slices.Sorted(maps.Keys(o.Environments)) {
		flags = append(flags, "--env="+strings.TrimPrefix(agent+"="+o.Environments[agent], "="))
	}
	if o.Layout.InPlace {
		flags = append(flags, "--layout=in-place")
	}
	return flags
}
