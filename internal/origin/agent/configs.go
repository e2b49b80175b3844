package agent

import (
	"context"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// readConfigs takes them from the default branch, as the agent does, or from --config-from.
func (o *origin) readConfigs(ctx context.Context) ([]gitlabagent.Agent, error) {
	o.configs = o.Base()
	if o.offDefault() {
		remote, err := o.Read(ctx, "", "")
		if err != nil {
			return nil, fmt.Errorf("agent configs count only on the default branch, which cannot be read: %w", err)
		}
		o.configs = remote.Snapshot
	}
	if o.ConfigFrom == "" {
		return gitlabagent.ReadAgents(o.configs.Tree)
	}
	old, err := o.At(ctx, o.ConfigFrom)
	if err != nil {
		return nil, fmt.Errorf("--config-from: %w", err)
	}
	return gitlabagent.ReadAgents(old.Tree)
}

// removeGitOps edits the configs: in w, or in a merge request of their own if they are on another branch.
func (o *origin) removeGitOps(w *write.Writer) *migrate.Prerequisite {
	target := w
	if o.offDefault() {
		target = write.NewWriter()
	}
	for _, a := range o.migrating {
		if !o.configs.Tree.IsFile(a.ConfigPath) {
			continue // It was read from an older revision.
		}
		config, err := o.configs.Tree.ReadFile(a.ConfigPath)
		w.Fail(err)
		edited, kept, err := gitlabagent.RemoveGitOps(config)
		if err != nil {
			w.Fail(fmt.Errorf("%s: %w", a.ConfigPath, err))
		}
		target.Changes.Write(a.ConfigPath, edited)
		if !kept {
			w.Findings.Add(finding.DocumentRewritten.At(finding.Position{File: a.ConfigPath, Line: 1},
				"The gitops section cannot be cut out line by line, so the rest of the config is written afresh, without its comments and anchors."))
		}
	}
	if target == w {
		return nil
	}
	changes, err := target.Changes.Diff(o.configs.Tree)
	if w.Fail(err); len(changes) == 0 {
		return nil
	}
	return &migrate.Prerequisite{On: o.configs, Report: &report.Report{
		Title: "Stop the GitLab agent's GitOps for " + o.Base().Branch, Commit: o.configs.Commit, Changes: changes,
		Intro: []report.Prose{report.Say("Agents read their configs from this branch. Merge this first, and then the move of %s to Flux. Removing an entry deletes nothing.", o.Base().Branch)},
	}}
}
