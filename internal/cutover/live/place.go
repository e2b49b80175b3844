package live

import (
	"slices"
	"strings"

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
func (p Place) Exists() bool { return p.Object.Fields != nil || p.Listing != "" }

// PlaceFor finds the place for some fields of one object.
func (t Target) PlaceFor(s *Subject, taken []fields.Field) Place {
	written, isEditable := t.source(s.Owner, s.Offline)
	isOverridden := slices.ContainsFunc(taken, func(f fields.Field) bool {
		return !value.Equal(fields.ValueAt(written.Fields, f.Path), fields.ValueAt(s.Offline.Fields, f.Path))
	})
	if isEditable && !isOverridden && !t.isShared(s.Owner, written.File) {
		return Place{Object: written}
	}
	if t.Planned || !s.Owner.Local {
		return Place{NeedsFlux: s.Owner.Local}
	}
	if listing, isListed := build.KustomizationIn(t.Base.Tree, s.Owner.Dir()); isListed && !t.isShared(s.Owner, listing) {
		return Place{Listing: listing}
	}
	return Place{}
}

// CaptureOnBranch is the command that patches a planned migration, once that has its branch.
func (t Target) CaptureOnBranch(flags []string) runbook.Command {
	flags = slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return strings.HasPrefix(flag, "--base=") })
	return slices.Concat(runbook.Command{"agent2flux", "capture", "--env=" + t.Name, "--base=" + t.Migration.Discovery.Branch}, flags)
}

// source returns an object as it stands in its file on this branch: the origin's file until the merge.
func (t Target) source(ks *build.Kustomization, built manifest.Object) (manifest.Object, bool) {
	if !t.Planned {
		written, found := ks.AsWritten(built)
		return written, found && ks.Local && !kube.IsEncrypted(written)
	}
	applied := t.Migration.Applied[t.Name]
	at := slices.IndexFunc(applied, func(object manifest.Object) bool { return object.ID() == built.ID() })
	if at < 0 {
		return manifest.Object{}, false
	}
	file, err := kube.ReadFile(t.Base.Tree, applied[at].File)
	if err != nil {
		return manifest.Object{}, false
	}
	at = slices.IndexFunc(file.Objects, func(object manifest.Object) bool {
		return object.Line == applied[at].Line && object.ID().Kind == built.ID().Kind && strings.Contains(built.ID().Name, object.ID().Name)
	})
	if at < 0 {
		return manifest.Object{}, false
	}
	return file.Objects[at], !kube.IsEncrypted(file.Objects[at])
}

// isShared reports whether a file also reaches another app or environment. A bridge only lists its own apps again.
func (t Target) isShared(owner *build.Kustomization, name string) bool {
	if t.Planned && t.Migration.Discovery.Pinned(name) && !t.Migration.Discovery.InPlace {
		return true
	}
	return slices.ContainsFunc(t.All, func(other Target) bool {
		isOwn := other.Dir == t.Dir
		if other.Planned {
			return !isOwn && slices.ContainsFunc(other.Migration.Applied[other.Name],
				func(object manifest.Object) bool { return object.File == name })
		}
		return slices.ContainsFunc(other.Kustomizations(), func(ks *build.Kustomization) bool {
			return ks != owner && (ks.Parent != nil || !isOwn) && slices.Contains(ks.Files(), name)
		})
	})
}
