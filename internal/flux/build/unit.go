package build

import (
	"cmp"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Unit is one Flux Kustomization and what it builds.
type Unit struct {
	Kustomization manifest.Object
	Spec          kustomizev1.KustomizationSpec
	// Parent applies the Kustomization. It is nil for the root.
	Parent *Unit
	// Artifact is what it reads, and Local says whether that comes from the walker's own tree.
	Artifact *filetree.Tree
	Local    bool
	Inputs   Inputs
	// Objects are applied. Held objects are built too, but marked so that Flux neither applies nor prunes them.
	Objects, Held []manifest.Object
	// Err is an *Error.
	Err error

	written []manifest.Object
	walk    *walk
}

// ID identifies the Kustomization.
func (u *Unit) ID() manifest.ID { return u.Kustomization.ID() }

// Name is the Kustomization's name.
func (u *Unit) Name() string { return u.ID().Name }

// Dir is the folder that it builds.
func (u *Unit) Dir() string { return Dir(u.Spec.Path) }

// DependsOn identifies the Kustomizations that it waits for.
func (u *Unit) DependsOn() []manifest.ID {
	var ids []manifest.ID
	for _, ref := range u.Spec.DependsOn {
		ids = append(ids, fluxapi.ID(fluxapi.KustomizeGroup, "Kustomization", cmp.Or(ref.Namespace, u.ID().Namespace), ref.Name))
	}
	return ids
}

func (u *Unit) build() *Unit {
	if u.Err != nil {
		return u
	}
	var built []manifest.Object
	built, u.Inputs, u.Err = Build(u.Artifact, u.Spec)
	for _, object := range built {
		if object.Annotation(kube.FluxReconcile) == kube.Disabled {
			u.Held = append(u.Held, object)
		} else {
			u.Objects = append(u.Objects, object)
		}
	}
	return u
}

// Written returns the objects of the build's files as they stand there.
func (u *Unit) Written() []manifest.Object {
	if u.written == nil {
		for _, name := range u.Inputs.Resources {
			if file, err := kube.ReadFile(u.Artifact, name); err == nil {
				u.written = append(u.written, file.Objects...)
			}
		}
	}
	return u.written
}

// Origin returns a built object as it stands in its file, before kustomize renamed or patched it.
func (u *Unit) Origin(built manifest.Object) (manifest.Object, bool) {
	id := built.ID()
	var best manifest.Object
	bestScore := 0
	for _, candidate := range u.Written() {
		written := candidate.ID()
		if written.GroupKind != id.GroupKind || !strings.Contains(id.Name, written.Name) {
			continue
		}
		score := 2 * len(written.Name)
		if written.Namespace == id.Namespace {
			score++
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best, bestScore > 0
}

// Locate returns where a field of a built object is written, or the nearest place that is known.
func (u *Unit) Locate(built manifest.Object, path ...string) finding.Position {
	if origin, ok := u.Origin(built); ok && u.Local {
		return origin.Locate(path...)
	}
	return u.Position("spec", "path")
}

// Position returns where a field of the Kustomization itself is written.
func (u *Unit) Position(path ...string) finding.Position {
	if u.Parent != nil {
		return u.Parent.Locate(u.Kustomization, path...)
	}
	if u.Kustomization.File != "" {
		return u.Kustomization.Locate(path...)
	}
	return finding.Position{File: u.Dir()}
}

// Objects returns all that the units apply.
func Objects(units []*Unit) []manifest.Object {
	var objects []manifest.Object
	for _, u := range units {
		objects = append(objects, u.Objects...)
	}
	return objects
}

// Summarise describes a built cluster for a report.
func Summarise(name, dir string, units []*Unit) report.Environment {
	env := report.Environment{Name: name, Path: dir}
	for _, u := range units[1:] {
		app := report.App{Name: u.Name(), Path: u.Dir(), Objects: len(u.Objects), Prune: u.Spec.Prune, Suspended: u.Spec.Suspend}
		for _, id := range u.DependsOn() {
			app.DependsOn = append(app.DependsOn, id.Name)
		}
		env.Apps, env.Objects = append(env.Apps, app), env.Objects+app.Objects
	}
	return env
}
