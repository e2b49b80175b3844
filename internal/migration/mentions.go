package migration

import (
	"cmp"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/repository/mention"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// updateMentions edits the files that name a path which moves, and warns of those that it cannot.
func (a *attempt) updateMentions(w *write.Writer, pinned func(string) bool) {
	after, err := w.Apply(a.base)
	if err != nil {
		w.Fail(err)
		return
	}
	jobs := pipeline.Read(a.base, pipeline.Project{}).Files
	search := mention.Search{Tree: a.withEdits(jobs, after), Moves: map[string]string{}, Manifests: sets.Set[string]{}}
	search.Skip = func(name string) bool {
		return filetree.Within(name, gitlabagent.ConfigsDir) ||
			slices.ContainsFunc(a.flux.Roots, func(root fluxrepo.Root) bool {
				return root.Owns(a.base, name)
			})
	}
	removed, movedFrom := sets.Set[string]{}, map[string]string{}
	for _, name := range a.plan.Removed {
		removed.Insert(name)
	}
	for _, placed := range a.plan.Files {
		search.Manifests.Insert(placed.From)
		if removed.Has(placed.From) && !placed.Offcut {
			search.Moves[placed.From], movedFrom[placed.To] = placed.To, placed.From
		}
	}
	search.Deleted = removed.Difference(search.Manifests)
	if a.NoRewrite {
		w.Findings.Add(mention.Find(search)...)
		return
	}
	moves := a.describeMoves(after, pinned)
	moves.Pipeline = jobs
	files, findings := mention.Rewrite(search, moves)
	for name, data := range files {
		w.Changes.Derive(movedFrom[name], name, data)
	}
	w.Findings.Add(findings...)
}

func (a *attempt) describeMoves(after *filetree.Tree, pinned func(string) bool) mention.Layout {
	l := mention.Layout{After: after, Pinned: pinned, Placed: map[string]string{}, Made: map[string][]string{}}
	for _, placed := range a.plan.Files {
		if placed.From != "" && placed.From != placed.To {
			l.Placed[placed.To] = placed.From
		}
	}
	for _, base := range a.plan.Bases {
		name := path.Join(base.Dir, write.KustomizationFile)
		for _, resource := range base.Resources {
			l.Made[name] = append(l.Made[name], cmp.Or(l.Placed[resource], resource))
		}
		l.Folders = append(l.Folders, base.Dir)
	}
	for _, env := range a.plan.Environments {
		l.Folders = append(l.Folders, env.Dir)
		for _, app := range env.Apps {
			var sources []string
			for _, object := range app.Objects {
				if a.base.IsFile(object.File) {
					sources = append(sources, object.File)
				}
			}
			l.Made[app.File] = sources
			if app.Remote != nil {
				continue
			}
			for _, name := range after.Under(app.Dir) {
				if l.Placed[name] == "" && !a.base.IsFile(name) {
					l.Made[name] = sources
				}
			}
			l.Folders = append(l.Folders, slices.DeleteFunc([]string{app.Dir, path.Dir(app.Dir)}, a.base.IsDir)...)
		}
	}
	return l
}

// withEdits returns the base with some files as earlier steps have left them.
func (a *attempt) withEdits(names []string, after *filetree.Tree) *filetree.Tree {
	files := map[string][]byte{}
	for _, name := range names {
		if data, err := after.ReadFile(name); err == nil {
			files[name] = data
		}
	}
	return a.base.With(files)
}
