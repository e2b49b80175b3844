// Package migrate moves a repository from the GitLab agent's GitOps to Flux, and proves the result.
// It does what agent2flux migrate --dry-run does for a plain folder, and uses neither the network nor the environment.
package migrate

import (
	"context"
	"errors"
	"io/fs"

	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin/agent"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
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
		Layout: options.Layout, Agents: options.Agents, Environments: options.Environments, Exclude: options.Exclude, Allow: options.Allow,
	})
	if err != nil {
		return Result{}, err
	}
	r := done.Report
	if r.Failed() {
		return Result{Findings: r.Findings}, ErrBlocked
	}
	if done.Tree == nil {
		return Result{Tree: repository, Findings: r.Findings}, nil
	}
	description, err := report.Description(r)
	return Result{Tree: done.Tree, Changes: r.Changes, Findings: r.Findings, Description: description}, err
}
