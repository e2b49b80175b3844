package refactor

import (
	"path"
	"slices"
	"strconv"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// reader is something other than Flux that deploys from the repository. The proof cannot speak for it, so its files stay as they are.
type reader struct {
	name  string
	reads func(path string) bool
}

// findReaders finds the agents that are not migrated, and the Argo CD Applications that are still in Git. In doubt, a source counts as this repository.
func findReaders(tree *filetree.Tree, project workspace.Project) ([]reader, error) {
	mayBeThis := func(id string) bool {
		_, notNumeric := strconv.Atoi(id)
		return id == "" || project.Path == "" || notNumeric == nil && project.ID == 0 || project.Is(id)
	}
	var readers []reader
	agents, err := gitlabagent.ReadAgents(tree)
	for _, agent := range agents {
		for _, entry := range agent.Entries {
			if mayBeThis(entry.Project) && entry.Ref.Tag == "" && entry.Ref.Commit == "" {
				readers = append(readers, reader{"the agent " + agent.Name, entry.Match})
			}
		}
	}
	for _, application := range kube.Search(tree, "Application") {
		id, _ := project.PathIn(application.Text("spec", "source", "repoURL"))
		dir := application.Text("spec", "source", "path")
		if !kube.IsArgoApplication(application) || dir == "" || !mayBeThis(id) {
			continue
		}
		var bases build.Inputs
		if _, kustomized := build.KustomizationIn(tree, path.Clean(dir)); kustomized {
			_, bases, _ = build.Run(tree, kustomizev1.KustomizationSpec{Path: dir}) // A failed build still lists what it reached.
		}
		readers = append(readers, reader{"the Argo CD Application " + application.ID().Name, func(name string) bool {
			return filetree.Within(name, path.Clean(dir)) || slices.Contains(bases.All(), name)
		}})
	}
	return readers, err
}

func (w *work) readerOf(name string) (string, bool) {
	at := slices.IndexFunc(w.readers, func(r reader) bool { return r.reads(name) })
	if at < 0 {
		return "", false
	}
	return w.readers[at].name, true
}

// mayChange reports whether a file may change, and says why if not.
func (w *work) mayChange(name string) bool {
	other, shared := w.readerOf(name)
	if shared {
		w.leaveAlone(finding.Position{File: name}, "This file stays as it is while %s reads it.", other)
	}
	return !shared
}

// refuseToReachReaders catches the rest, such as a new file that another's glob matches.
func (w *work) refuseToReachReaders(changes []change.Change) {
	for _, c := range changes {
		if other, shared := w.readerOf(c.Path); shared {
			w.Findings.Add(finding.FolderInUse.At(finding.Position{File: c.Path}, "This change would reach %s, which reads the same path.", other).
				WithFix("finish the migration first, so that only Flux reads this repository"))
		}
	}
}
