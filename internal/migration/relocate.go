package migration

import (
	"cmp"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// atUsersFiles moves findings from the files that a migration would write, which nobody can open,
// to those that they come from.
func (a *attempt) atUsersFiles(findings finding.List) finding.List {
	if len(findings) == 0 || a.migrated == nil {
		return findings
	}
	sources := map[string][]manifest.Object{}
	for _, placed := range a.plan.Files {
		sources[placed.To] = placed.Objects
		if placed.Content == nil {
			sources[placed.To] = []manifest.Object{{Position: finding.Position{File: placed.From, Line: 1}}}
		}
	}
	for _, env := range a.plan.Environments {
		for _, app := range env.Apps {
			sources[app.File] = app.Objects
			sources[path.Join(app.Dir, write.KustomizationFile)] = app.Objects
		}
	}
	moved := slices.Clone(findings)
	for i, found := range moved {
		if _, err := a.migrated.Stat(found.File); err != nil || a.base.IsFile(found.File) {
			continue
		}
		moved[i].Position = cmp.Or(a.clusters[0].root.Position(), a.clusters[0].sources[0].Position)
		if objects := sources[found.File]; len(objects) > 0 {
			object := objectAt(a.migrated, found.Position, objects)
			moved[i].Position = object.Position
			if object.Exists() {
				moved[i] = moved[i].About(object.ID())
			}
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
