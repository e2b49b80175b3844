package agent

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// Stop implements origin.Stopper.
func (r *reader) Stop(w *write.Writer, migrated origin.Migrated) *origin.Prerequisite {
	r.writeGuards(w, migrated)
	return r.removeGitOps(w)
}

// Runbook implements origin.Stopper.
func (r *reader) Runbook() (runbook.Runbook, error) {
	hasCharts := slices.ContainsFunc(r.migrating, func(a *agent) bool { return len(a.releases) > 0 })
	grants := func(section string) bool {
		return slices.ContainsFunc(r.found.Agents, func(a origin.Agent) bool {
			config, _ := r.configs.Tree.ReadFile(a.ConfigPath) // One that is gone grants nothing.
			return !a.Stays && gitlabagent.Grants(config, section)
		})
	}
	return runbook.Write("agent", struct{ HasCharts, HasCIAccess, HasUserAccess bool }{
		hasCharts, grants("ci_access"), grants("user_access"),
	})
}

// writeGuards guards the paths that an agent would miss files from.
func (r *reader) writeGuards(w *write.Writer, migrated origin.Migrated) {
	guards := map[string]fluxapi.Guard{}
	for _, a := range r.found.Agents {
		for _, s := range a.Selections {
			for _, glob := range s.Entry.Globs {
				name, ok := r.guardPath(s, glob, migrated)
				if !ok {
					continue
				}
				guard := guards[name]
				guard.File = name
				guard.MayAdopt = guard.MayAdopt || s.Entry.Adopts
				guard.Clusters = lists.AppendNew(guard.Clusters, migrated.Dirs[a.Environment])
				if !filetree.Within(glob.Prefix(), path.Dir(name)) {
					guard.Globs = lists.AppendNew(guard.Globs, glob.Pattern)
				}
				guards[name] = guard
			}
		}
	}
	isDeployed := func(name string) bool {
		return migrated.Placed.Has(name) || !migrated.Before.IsFile(name) || r.pinned(name) ||
			slices.ContainsFunc(migrated.Roots, func(root fluxrepo.Root) bool {
				return root.Owns(migrated.Before, name)
			})
	}
	for _, guard := range guards {
		for _, file := range kube.Manifests(migrated.After, ".", func(name string) bool {
			return !guard.Covers(name) || isDeployed(name)
		}) {
			guard.Left = append(guard.Left, file.Path)
		}
		w.WriteGuard(guard)
	}
}

// guardPath finds a place for a guard, if the glob has lost an object.
// Where there is none, the proof decides whether one was needed.
func (r *reader) guardPath(s gitlabagent.Selection, glob gitlabagent.Glob, migrated origin.Migrated) (string, bool) {
	var diminished []string
	for _, file := range s.Files {
		if file.Glob != glob {
			continue
		}
		if data, _ := migrated.After.ReadFile(file.Path); bytes.Equal(data, file.Data) {
			continue
		}
		if now, err := kube.ReadFile(migrated.After, file.Path); err != nil || len(now.Objects) < len(file.Objects) {
			diminished = append(diminished, file.Path)
		}
	}
	if len(diminished) == 0 {
		return "", false
	}
	for _, name := range glob.GuardPaths(diminished) {
		_, taken := migrated.After.Entry(name)
		if !taken && !migrated.After.IsDir(name) && !migrated.IsScanned(name) && !r.pinned(name) {
			return name, true
		}
	}
	return "", false
}

// removeGitOps edits the configs: in w, or in a merge request of their own if they are on another branch.
func (r *reader) removeGitOps(w *write.Writer) *origin.Prerequisite {
	configs, target := r.configs, w
	if r.offDefault() {
		target = write.NewWriter()
	}
	for _, a := range r.found.Agents {
		// A config that is not there was read from an older revision.
		if a.Stays || !configs.Tree.IsFile(a.ConfigPath) {
			continue
		}
		config, err := configs.Tree.ReadFile(a.ConfigPath)
		w.Fail(err)
		edited, kept, err := gitlabagent.RemoveGitOps(config)
		if err != nil {
			w.Fail(fmt.Errorf("%s: %w", a.ConfigPath, err))
		}
		target.Changes.Write(a.ConfigPath, edited)
		if !kept {
			w.Findings.Add(finding.DocumentRewritten.At(finding.Position{File: a.ConfigPath, Line: 1},
				"The gitops section cannot be cut out line by line, so the rest of the config is written afresh, "+
					"without its comments and anchors."))
		}
	}
	if target == w {
		return nil
	}
	changes, err := target.Changes.Diff(configs.Tree)
	w.Fail(err)
	if len(changes) == 0 {
		return nil
	}
	return &origin.Prerequisite{
		On: configs, Changes: changes, Title: "Stop the GitLab agent's GitOps for " + r.found.BaseBranch,
		Intro: runbook.Say("Agents read their configs from this branch. "+
			"Merge this first, and then the move of %s to Flux. Removing an entry deletes nothing.",
			r.found.BaseBranch),
	}
}
