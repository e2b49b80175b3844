package migration

import (
	"cmp"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// atUsersFiles moves findings from the files that a migration would write, which nobody can open, to those that they come from.
func (in input) atUsersFiles(findings finding.List, plan layout.Plan, clusters []cluster, migrated *filetree.Tree) finding.List {
	if len(findings) == 0 {
		return nil
	}
	sources := map[string][]manifest.Object{}
	for _, placed := range plan.Files {
		sources[placed.To] = placed.Objects
		if placed.Content == nil {
			sources[placed.To] = []manifest.Object{{Position: finding.Position{File: placed.From, Line: 1}}}
		}
	}
	for _, env := range plan.Environments {
		for _, app := range env.Apps {
			sources[app.File], sources[path.Join(app.Dir, write.KustomizationFile)] = app.Objects, app.Objects
		}
	}
	moved := slices.Clone(findings)
	for i, found := range moved {
		if _, err := migrated.Stat(found.File); err != nil || in.base.IsFile(found.File) {
			continue
		}
		moved[i].Position = cmp.Or(clusters[0].root.Position(), clusters[0].Sources[0].Position)
		if objects := sources[found.File]; len(objects) > 0 {
			moved[i].Position = objectAt(migrated, found.Position, objects).Position
		}
	}
	return moved
}

// objectAt returns the one of objects that is written at a position, or else the first.
func objectAt(tree *filetree.Tree, at finding.Position, objects []manifest.Object) manifest.Object {
	found := objects[0]
	if file, err := kube.ReadFile(tree, at.File); err == nil {
		for _, written := range file.Objects {
			i := slices.IndexFunc(objects, func(object manifest.Object) bool { return object.ID() == written.ID() })
			if i >= 0 && written.Line <= at.Line {
				found = objects[i]
			}
		}
	}
	return found
}
