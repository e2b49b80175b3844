package migration

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// writeGuards guards the paths that an agent would miss files from.
func (in input) writeGuards(w *write.Writer, plan layout.Plan, planned *filetree.Tree, clusters []cluster) {
	guards := map[string]fluxapi.Guard{}
	for _, a := range in.found.Agents {
		for _, s := range a.Selections {
			dir := clusters[slices.IndexFunc(clusters, func(c cluster) bool { return c.Name == a.Environment })].Dir
			for _, glob := range s.Entry.Globs {
				name, ok := in.guardPath(s, glob, planned, clusters)
				if !ok {
					continue
				}
				guard := guards[name]
				guard.File = name
				guard.MayAdopt = guard.MayAdopt || s.Entry.Adopts
				if !slices.Contains(guard.Clusters, dir) {
					guard.Clusters = append(guard.Clusters, dir)
				}
				if !filetree.Within(glob.Prefix(), path.Dir(name)) && !slices.Contains(guard.Globs, glob.Pattern) {
					guard.Globs = append(guard.Globs, glob.Pattern)
				}
				guards[name] = guard
			}
		}
	}
	placed := map[string]bool{}
	for _, file := range plan.Files {
		placed[file.To] = true
	}
	isDeployed := func(name string) bool {
		return placed[name] || !in.base.IsFile(name) || in.found.Pinned(name) ||
			slices.ContainsFunc(in.flux.Roots, func(root fluxrepo.Root) bool { return root.Owns(in.base, name) })
	}
	for _, guard := range guards {
		for _, file := range kube.Manifests(planned, ".", func(name string) bool { return !guard.Covers(name) || isDeployed(name) }) {
			guard.Left = append(guard.Left, file.Path)
		}
		w.WriteGuard(guard)
	}
}

// guardPath finds a place for a guard, if the glob has lost an object. Where there is none, the proof decides whether one was needed.
func (in input) guardPath(s gitlabagent.Selection, glob gitlabagent.Glob, planned *filetree.Tree, clusters []cluster) (string, bool) {
	var diminished []string
	for _, file := range s.Files {
		if file.Glob != glob {
			continue
		}
		if data, _ := planned.ReadFile(file.Path); bytes.Equal(data, file.Data) {
			continue
		}
		if now, err := kube.ReadFile(planned, file.Path); err != nil || len(now.Objects) < len(file.Objects) {
			diminished = append(diminished, file.Path)
		}
	}
	if len(diminished) == 0 {
		return "", false
	}
	for _, name := range glob.GuardPaths(diminished) {
		_, taken := planned.Entry(name)
		scanned := slices.ContainsFunc(clusters, func(c cluster) bool { return c.scans(name) })
		if !taken && !planned.IsDir(name) && !scanned && !in.found.Pinned(name) {
			return name, true
		}
	}
	return "", false
}

// removeGitOps edits the configs: in w, or in a merge request of their own if they are on another branch.
func (in input) removeGitOps(w *write.Writer) *Prerequisite {
	configs, target := in.found.Configs, w
	if in.found.ConfigsOnOtherBranch {
		target = write.NewWriter()
	}
	for _, a := range in.found.Agents {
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
				"The gitops section cannot be cut out line by line, so the rest of the config is written afresh, without its comments and anchors."))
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
	return &Prerequisite{On: configs, Report: &report.Report{
		Title: "Stop the GitLab agent's GitOps for " + in.found.BaseBranch, Commit: configs.Commit, Changes: changes,
		Intro: []runbook.Prose{
			runbook.Say("Agents read their configs from this branch. Merge this first, and then the move of %s to Flux. "+
				"Removing an entry deletes nothing.", in.found.BaseBranch),
		},
	}}
}
