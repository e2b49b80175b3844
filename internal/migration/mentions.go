package migration

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/repository/mention"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// updateMentions edits the files that name a path which moves, and warns of those that it cannot.
func (in input) updateMentions(w *write.Writer, plan layout.Plan, pinned func(string) bool) {
	after, err := w.Apply(in.base)
	if err != nil {
		w.Fail(err)
		return
	}
	search := mention.Search{Tree: in.base, Moves: map[string]string{}, Manifests: map[string]bool{}}
	search.Skip = func(name string) bool {
		return filetree.Within(name, ".gitlab/agents") || slices.ContainsFunc(in.flux.Roots, func(root fluxrepo.Root) bool {
			return root.Owns(in.base, name)
		})
	}
	removed, movedFrom := map[string]bool{}, map[string]string{}
	for _, name := range plan.Removed {
		removed[name] = true
	}
	for _, placed := range plan.Files {
		search.Manifests[placed.From] = true
		if removed[placed.From] && !placed.Offcut {
			search.Moves[placed.From], movedFrom[placed.To] = placed.To, placed.From
		}
	}
	search.Deleted = maps.Clone(removed)
	maps.DeleteFunc(search.Deleted, func(name string, _ bool) bool { return search.Manifests[name] })
	if in.NoRewrite {
		w.Findings.Add(mention.Find(search)...)
		return
	}
	files, findings := mention.Rewrite(search, in.stems(plan, after, pinned))
	for name, data := range files {
		w.Changes.Derive(movedFrom[name], name, data)
	}
	w.Findings.Add(findings...)
}

func (in input) stems(plan layout.Plan, after *filetree.Tree, pinned func(string) bool) mention.Layout {
	l := mention.Layout{After: after, Pinned: pinned, Placed: map[string]string{}, Made: map[string][]string{}}
	for _, placed := range plan.Files {
		if placed.From != "" && placed.From != placed.To {
			l.Placed[placed.To] = placed.From
		}
	}
	for _, base := range plan.Bases {
		name := path.Join(base.Dir, write.KustomizationFile)
		for _, resource := range base.Resources {
			l.Made[name] = append(l.Made[name], cmp.Or(l.Placed[resource], resource))
		}
		l.Folders = append(l.Folders, base.Dir)
	}
	for _, env := range plan.Environments {
		l.Folders = append(l.Folders, env.Dir)
		for _, app := range env.Apps {
			var sources []string
			for _, object := range app.Objects {
				if in.base.IsFile(object.File) {
					sources = append(sources, object.File)
				}
			}
			l.Made[app.File] = sources
			if app.Remote != nil {
				continue
			}
			for _, name := range after.Under(app.Dir) {
				if l.Placed[name] == "" && !in.base.IsFile(name) {
					l.Made[name] = sources
				}
			}
			l.Folders = append(l.Folders, slices.DeleteFunc([]string{app.Dir, path.Dir(app.Dir)}, in.base.IsDir)...)
		}
	}
	return l
}
