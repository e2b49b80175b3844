package agent

import (
	"bytes"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// Retire takes the gitops section out of each config, and guards the paths that an agent would miss files from.
func (o *origin) Retire(w *write.Writer, planned *filetree.Tree, clusters []migrate.Cluster) *migrate.Prerequisite {
	guards := map[string][]string{}
	for _, a := range o.migrating {
		dir := clusters[slices.IndexFunc(clusters, func(c migrate.Cluster) bool { return c.Name == a.environment })].Dir
		for _, s := range a.localSelections() {
			for _, glob := range s.Entry.Globs {
				if name, ok := o.guardPath(s.Selection, glob, planned, clusters); ok && !slices.Contains(guards[name], dir) {
					guards[name] = append(guards[name], dir)
				}
			}
		}
	}
	for name, dirs := range guards {
		w.WriteGuard(name, dirs)
	}
	return o.removeGitOps(w)
}

// guardPath finds a place for a guard, if the glob has lost an object. Where there is none, the proof decides whether one was needed.
func (o *origin) guardPath(s gitlabagent.Selection, glob gitlabagent.Glob, planned *filetree.Tree, clusters []migrate.Cluster) (string, bool) {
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
		scanned := slices.ContainsFunc(clusters, func(c migrate.Cluster) bool { return c.Scans(name) })
		if !taken && !planned.IsDir(name) && !scanned && !o.Pinned(name) {
			return name, true
		}
	}
	return "", false
}

// Prove checks what the agents would do with the migrated tree.
func (o *origin) Prove(p *proof.Proof, migrated *filetree.Tree) error {
	for _, a := range o.migrating {
		for _, s := range a.selections {
			o.permitOmissions(p, s.Selection)
		}
		for _, s := range a.localSelections() {
			if err := p.AgentPrunesNothing(a.Name, s.Selection, migrated, o.reading.Scopes); err != nil {
				return err
			}
		}
	}
	for _, a := range o.staying {
		for _, entry := range a.local {
			if err := p.AgentUnaffected(a.Name, entry, o.tree, migrated, o.reading.Scopes); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *origin) permitOmissions(p *proof.Proof, s gitlabagent.Selection) {
	for _, name := range slices.DeleteFunc(slices.Clone(s.Skipped), func(name string) bool { return !o.Excludes(name) }) {
		p.Permit("Left out with --exclude", name)
	}
	for _, name := range s.Undecodable {
		p.Permit("Left out as no manifest", name)
	}
	for _, file := range s.Files {
		if at := slices.IndexFunc(file.Objects, kube.IsInventory); at >= 0 {
			p.Permit("The template for the agent's inventory is left out", file.Objects[at].ID().String())
		}
	}
}

// Handover says what the agents need from a person.
func (o *origin) Handover([]migrate.Cluster) migrate.Handover {
	return migrate.Handover{
		Intro: []report.Prose{
			report.Say("GitLab 17 removed the agent's own GitOps. This hands the same objects to Flux, which adopts them in place: nothing is deleted or restarted, and the merge can be reverted."),
			report.Say("The agent stays installed for CI and dashboard access. Only the gitops section leaves its config."),
		},
		BeforeMerge: []report.Step{{Text: report.Say(
			"Freeze changes to the manifests until Flux has taken over. An agent applies its last good commit until it sees its new config, and would fight Flux over any difference.")}},
		RollBack: []report.Step{{Text: report.Say("An agent that still does GitOps, as before GitLab 17, gets its config back and resumes by itself.")}},
	}
}
