package cutover

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Place is where in Git an object's live values can go. With no field set, there is none.
type Place struct {
	// Object is the object as its own file has it, if an edit there reaches this app alone and nothing overrides it.
	Object manifest.Object
	// Listing is otherwise the app's kustomization.yaml, which takes a patch.
	Listing string
	// App is otherwise its Flux Kustomization as that is written, which takes one too.
	App manifest.Object
}

// Exists reports whether Git can hold the values.
func (p Place) Exists() bool { return p.Object.Exists() || p.Listing != "" || p.App.Exists() }

// InBase returns the environment with its places in the revision that was read.
// Otherwise, those of a planned one are in the migration's result.
func (e *Environment) InBase() *Environment {
	inBase := *e
	inBase.editsOrigin = e.Planned
	return &inBase
}

// Files returns the tree that its places are in.
func (e *Environment) Files() *filetree.Tree {
	if e.Planned && !e.editsOrigin {
		return e.Migration.Tree
	}
	return e.Tree()
}

// PlaceFor finds the place for some fields of one object.
func (e *Environment) PlaceFor(o *live.Object, taken []fields.Field) Place {
	app := o.Owner
	written, isEditable := e.source(app, o.Offline)
	isOverridden := slices.ContainsFunc(taken, func(f fields.Field) bool {
		return !value.Equal(fields.ValueAt(written.Fields, f.Path), fields.ValueAt(o.Offline.Fields, f.Path))
	})
	if isEditable && !isOverridden && !e.isShared(app, written.File) {
		return Place{Object: written}
	}
	if e.editsOrigin {
		return Place{}
	}
	if listing, isListed := build.KustomizationIn(e.Files(), app.Dir()); app.Local && isListed &&
		!e.isShared(app, listing) {
		return Place{Listing: listing}
	}
	if definition, isEditable := e.source(app.Parent, app.Definition); isEditable && app.AdoptedFrom() != "" &&
		!e.isShared(app.Parent, definition.File) {
		return Place{App: definition}
	}
	return Place{}
}

// source returns an object as it stands in its file, and whether that can be edited.
func (e *Environment) source(ks *build.Kustomization, built manifest.Object) (manifest.Object, bool) {
	if !e.editsOrigin {
		written, found := ks.AsWritten(built)
		return written, found && ks.Local && !kube.IsEncrypted(written)
	}
	applied := e.Migration.Applied(e.Name)
	at := slices.IndexFunc(applied, func(object manifest.Object) bool { return object.ID() == built.ID() })
	if at < 0 {
		return manifest.Object{}, false
	}
	file, err := kube.ReadFile(e.Tree(), applied[at].File)
	if err != nil {
		return manifest.Object{}, false
	}
	at = slices.IndexFunc(file.Objects, func(object manifest.Object) bool {
		return object.Line == applied[at].Line && object.ID().Kind == built.ID().Kind &&
			strings.Contains(built.ID().Name, object.ID().Name)
	})
	if at < 0 {
		return manifest.Object{}, false
	}
	return file.Objects[at], !kube.IsEncrypted(file.Objects[at])
}

// isShared reports whether a file also reaches another app or environment. A bridge only lists its own apps again.
func (e *Environment) isShared(owner *build.Kustomization, name string) bool {
	if e.Planned && e.Migration.Discovery.Pinned(name) && !e.Migration.Discovery.InPlace {
		return true
	}
	return slices.ContainsFunc(e.All, func(other *Environment) bool {
		isOwn := other.Dir == e.Dir
		if other.Planned && e.editsOrigin {
			return !isOwn && slices.ContainsFunc(other.Migration.Applied(other.Name),
				func(object manifest.Object) bool { return object.File == name })
		}
		return slices.ContainsFunc(other.Kustomizations(), func(ks *build.Kustomization) bool {
			return ks != owner && (!ks.IsRoot() || !isOwn) && slices.Contains(ks.Files(), name)
		})
	})
}
