package build

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Kustomization is one Flux Kustomization and what it builds.
type Kustomization struct {
	Definition manifest.Object
	Spec       kustomizev1.KustomizationSpec
	// Parent applies the Kustomization. It is nil for the root.
	Parent *Kustomization
	// Repository is its GitRepository, if the cluster defines that.
	Repository manifest.Object
	// Artifact is what it reads, and Local says whether that comes from the walker's own tree.
	Artifact *filetree.Tree
	Local    bool
	Inputs   Inputs
	// Objects are applied. Held objects are built too, but marked so that Flux neither applies nor prunes them.
	Objects, Held []manifest.Object
	// Err is an *Error.
	Err error

	written []manifest.Object
	homes   map[string]string
	walk    *walk
	skipped *skipped
	// filledFrom are the ConfigMaps that its variables were taken from.
	filledFrom []manifest.ID
}

// ID identifies the Kustomization.
func (ks *Kustomization) ID() manifest.ID { return ks.Definition.ID() }

// Name is the Kustomization's name.
func (ks *Kustomization) Name() string { return ks.ID().Name }

// IsRoot reports whether no other Kustomization applies this one.
func (ks *Kustomization) IsRoot() bool { return ks.Parent == nil }

// Dir is the folder that it builds.
func (ks *Kustomization) Dir() string { return Dir(ks.Spec.Path) }

// IsBroken reports whether it does not build, for a reason that Flux has too.
func (ks *Kustomization) IsBroken() bool { return ks.Err != nil && !errors.Is(ks.Err, ErrOffline) }

// AdoptedFrom is the field manager that applied its objects before a migration, or "" if no migration wrote it.
func (ks *Kustomization) AdoptedFrom() string { return ks.Definition.Annotation(fluxapi.AdoptedFrom) }

// Merges reports whether it still puts ssa: Merge on its objects, as a migrated one does until finalize.
func (ks *Kustomization) Merges() bool {
	return ks.Definition.Text("spec", "commonMetadata", "annotations", kube.FluxSSA) == "Merge"
}

// HasNamesake reports whether another of its objects has this kind and name.
func (ks *Kustomization) HasNamesake(id manifest.ID) bool {
	return slices.ContainsFunc(ks.Objects, func(other manifest.Object) bool {
		return other.ID() != id && other.ID().Kind == id.Kind && other.ID().Name == id.Name
	})
}

// DependsOn identifies the Kustomizations that it waits for.
func (ks *Kustomization) DependsOn() []manifest.ID {
	var ids []manifest.ID
	for _, ref := range ks.Spec.DependsOn {
		ids = append(ids,
			fluxapi.ID(fluxapi.KustomizeGroup, "Kustomization", cmp.Or(ref.Namespace, ks.ID().Namespace), ref.Name))
	}
	return ids
}

// build leaves a plain build for later if it may skip that.
func (ks *Kustomization) build(maySkip bool) *Kustomization {
	if ks.Err != nil {
		return ks
	}
	j, err := prepare(ks.Artifact, ks.Spec, padAsFlux)
	ks.Inputs, ks.Err = j.Inputs, err
	if err == nil && maySkip {
		ks.skipped = j.skip()
	}
	if err == nil && !ks.IsSkipped() {
		ks.run(j)
	}
	return ks
}

func (ks *Kustomization) run(j job) {
	built, err := j.run()
	ks.skipped, ks.Err = nil, err
	for _, object := range built {
		if kube.SkippedBy(ks.WithCommonMetadata(object)) != nil {
			ks.Held = append(ks.Held, object)
		} else {
			ks.Objects = append(ks.Objects, object)
		}
	}
}

// WithCommonMetadata adds the labels and annotations that the Kustomization puts on every object.
func (ks *Kustomization) WithCommonMetadata(object manifest.Object) manifest.Object {
	for _, field := range []string{"labels", "annotations"} {
		for key, text := range value.At[value.Map](ks.Definition.Fields, "spec", "commonMetadata", field) {
			object = object.With(text, "metadata", field, key)
		}
	}
	return object
}

// The labels with which Flux marks what it applies.
const (
	OwnerName      = "kustomize.toolkit.fluxcd.io/name"
	OwnerNamespace = "kustomize.toolkit.fluxcd.io/namespace"
)

// WithOwnerLabels adds the two labels that name the Kustomization.
func (ks *Kustomization) WithOwnerLabels(object manifest.Object) manifest.Object {
	return object.With(ks.Name(), "metadata", "labels", OwnerName).
		With(ks.ID().Namespace, "metadata", "labels", OwnerNamespace)
}

// OwnerOf returns the Kustomization that a live object's labels name. Its name is empty if they name none.
func OwnerOf(live manifest.Object) manifest.ID {
	return fluxapi.ID(fluxapi.KustomizeGroup, "Kustomization",
		live.Text("metadata", "labels", OwnerNamespace), live.Text("metadata", "labels", OwnerName))
}

// On builds the Kustomization from another revision of its source.
func (ks *Kustomization) On(tree *filetree.Tree) *Kustomization {
	other := &Kustomization{
		Definition: ks.Definition, Spec: ks.Spec, Parent: ks.Parent, Repository: ks.Repository, Local: ks.Local,
	}
	// Most paths are in only one revision, which spares filtering the tree.
	other.Artifact = tree
	if tree.IsDir(ks.Dir()) {
		other.Artifact, other.Err = ArtifactFrom(tree, ks.Repository)
	}
	return other.build(false)
}

// BuildsLike reports whether two Kustomizations make the same objects of any one tree.
func (ks *Kustomization) BuildsLike(other *Kustomization) bool {
	afterTheBuild := []string{"commonMetadata", "deletionPolicy", "dependsOn", "healthChecks", "prune", "wait"}
	return ks.Local == other.Local && filters(ks.Repository) == filters(other.Repository) &&
		!slices.ContainsFunc(value.Compare(ks.Definition.Fields["spec"], other.Definition.Fields["spec"]),
			func(d value.Difference) bool {
				return len(d.Path) == 0 || !slices.Contains(afterTheBuild, d.Path[0])
			})
}

// Unreadable lists the files of a failed build that kustomize cannot build even by themselves.
func (ks *Kustomization) Unreadable() []string {
	if errors.Is(ks.Err, ErrLimit) {
		return nil // Its error names the file.
	}
	return lists.Reject(ks.Inputs.Resources, func(name string) bool { return reads(ks.Artifact, name) })
}

// Written returns the objects of the build's files as they stand there.
func (ks *Kustomization) Written() []manifest.Object {
	if ks.written == nil {
		for _, name := range ks.Inputs.Resources {
			if file, err := kube.ReadFile(ks.Artifact, name); err == nil {
				ks.written = append(ks.written, file.Objects...)
			}
		}
	}
	return ks.written
}

// AsWritten returns a built object as it stands in its file, before kustomize renamed or patched it.
func (ks *Kustomization) AsWritten(built manifest.Object) (manifest.Object, bool) {
	id := built.ID()
	var best manifest.Object
	bestScore := 0
	for _, candidate := range ks.Written() {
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
func (ks *Kustomization) Locate(built manifest.Object, path ...string) finding.Position {
	origin, _ := ks.AsWritten(built)
	return ks.At(origin.Locate(path...))
}

// Home returns the path in the repository of one of the artifact's files, or "" if it comes from elsewhere.
func (ks *Kustomization) Home(name string) string {
	return artifact{local: ks.Local, homes: ks.homes}.home(name)
}

// Files returns all that the build read, by its paths in the repository.
func (ks *Kustomization) Files() []string { return ks.Homes(ks.Inputs.All()) }

// Homes is Home for several, without those from elsewhere.
func (ks *Kustomization) Homes(names []string) []string {
	var homes []string
	for _, name := range names {
		if home := ks.Home(name); home != "" {
			homes = append(homes, home)
		}
	}
	return homes
}

// At turns a place in the artifact into one in the repository, or in another that is named before the path.
// Otherwise it returns the nearest place that is known.
func (ks *Kustomization) At(at finding.Position) finding.Position {
	switch home := ks.Home(at.File); {
	case home != "":
		at.File = home
	case at.File != "" && ks.homes == nil && fluxapi.IsGitRepository(ks.Repository):
		ref := func(key string) string { return ks.Repository.Text("spec", "ref", key) }
		project := strings.TrimSuffix(path.Base(ks.Repository.Text("spec", "url")), ".git")
		at.File = finding.Elsewhere(project, cmp.Or(ref("tag"), ref("branch")), ref("commit")) + at.File
	default:
		return ks.Position("spec", "path")
	}
	return at
}

// Position returns where a field of the Kustomization itself is written.
func (ks *Kustomization) Position(field ...string) finding.Position {
	if !ks.IsRoot() {
		return ks.Parent.Locate(ks.Definition, field...)
	}
	if ks.Definition.File != "" {
		return ks.Definition.Locate(field...)
	}
	if ks.walk != nil {
		return finding.Position{File: path.Join(ks.walk.Packed, ks.Dir())}
	}
	return finding.Position{File: ks.Dir()}
}
