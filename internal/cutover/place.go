package cutover

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Place is where in Git an object's live values can go. With no field set, there is none.
type Place struct {
	// Object is the object as its own file has it, if an edit there reaches this app alone and nothing overrides it.
	Object manifest.Object
	// Listing is otherwise the app's kustomization.yaml, which takes a patch.
	Listing string
	// NeedsFlux is set when only a patch will do, and the migration that brings one is not merged.
	NeedsFlux bool
}

// Exists reports whether Git can hold the values now.
func (p Place) Exists() bool { return p.Object.Exists() || p.Listing != "" }

// PlaceFor finds the place for some fields of one object.
func (e *Environment) PlaceFor(o *live.Object, taken []fields.Field) Place {
	written, isEditable := e.source(o.Owner, o.Offline)
	isOverridden := slices.ContainsFunc(taken, func(f fields.Field) bool {
		return !value.Equal(fields.ValueAt(written.Fields, f.Path), fields.ValueAt(o.Offline.Fields, f.Path))
	})
	if isEditable && !isOverridden && !e.isShared(o.Owner, written.File) {
		return Place{Object: written}
	}
	if e.Planned || !o.Owner.Local {
		return Place{NeedsFlux: o.Owner.Local}
	}
	if listing, isListed := build.KustomizationIn(e.Tree(), o.Owner.Dir()); isListed && !e.isShared(o.Owner, listing) {
		return Place{Listing: listing}
	}
	return Place{}
}

// CaptureOnBranch is the command that patches a planned migration, once that has its branch.
func (e *Environment) CaptureOnBranch(commands runbook.Invocation, flags ...string) runbook.Command {
	return commands.Merged().WithBase(e.Migration.Discovery.Branch).Capture(e.Name, flags...)
}

// source returns an object as it stands in its file on this branch: the origin's file until the merge.
func (e *Environment) source(ks *build.Kustomization, built manifest.Object) (manifest.Object, bool) {
	if !e.Planned {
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
		if other.Planned {
			return !isOwn && slices.ContainsFunc(other.Migration.Applied(other.Name),
				func(object manifest.Object) bool { return object.File == name })
		}
		return slices.ContainsFunc(other.Kustomizations(), func(ks *build.Kustomization) bool {
			return ks != owner && (!ks.IsRoot() || !isOwn) && slices.Contains(ks.Files(), name)
		})
	})
}
