package build

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Run returns the objects that Flux applies for a spec, before its commonMetadata. Its error is an *Error.
func Run(artifact *filetree.Tree, spec kustomizev1.KustomizationSpec) ([]manifest.Object, Inputs, error) {
	return buildEntry(artifact, spec, padAsFlux)
}

// Folder returns what kustomize itself builds from a folder, as it does for Argo CD and for a base.
// Its error is an *Error.
func Folder(tree *filetree.Tree, dir string) ([]manifest.Object, Inputs, error) {
	return buildEntry(tree, kustomizev1.KustomizationSpec{Path: dir}, padWithoutEffect)
}

func buildEntry(
	artifact *filetree.Tree, spec kustomizev1.KustomizationSpec, pad padding,
) ([]manifest.Object, Inputs, error) {
	j, err := prepare(artifact, spec, pad)
	if err != nil {
		return nil, j.Inputs, err
	}
	objects, err := j.run()
	return objects, j.Inputs, err
}

// AsksForManagedBy reports whether a kustomization, when it is no base,
// labels its objects with the version of the program that builds it.
func AsksForManagedBy(k types.Kustomization) bool {
	return slices.Contains(k.BuildMetadata, types.ManagedByLabelOption)
}

func run(
	files *buildFS, pieces []types.Kustomization, spec kustomizev1.KustomizationSpec, customSchema bool,
) ([]manifest.Object, error) {
	built, err := kustomizeInTurn(files, pieces, customSchema)
	if err != nil {
		return nil, err
	}
	return withinBudget(files, func(ctx context.Context) ([]manifest.Object, error) {
		objects := make([]manifest.Object, len(built))
		for i, res := range built {
			object, err := decodeOnce(files, res, spec)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			objects[i] = object
		}
		return objects, nil
	})
}

// Transform returns what a Kustomization with this spec would make of objects, were they all that its path held.
func Transform(objects []manifest.Object, spec kustomizev1.KustomizationSpec) ([]manifest.Object, error) {
	var documents []string
	for _, object := range objects {
		text, err := yamledit.Encode(object.Fields)
		if err != nil {
			return nil, err
		}
		documents = append(documents, string(text))
	}
	spec.Path = "."
	built, _, err := Run(filetree.FromStrings(map[string]string{"objects.yaml": strings.Join(documents, "---\n")}),
		spec)
	return built, err
}

// reads reports whether kustomize can build one file by itself.
func reads(artifact *filetree.Tree, name string) bool {
	files := &buildFS{tree: artifact, kustomization: path.Join(path.Dir(name), konfig.DefaultKustomizationFileName())}
	if existing, ok := KustomizationIn(artifact, path.Dir(name)); ok {
		files.kustomization = existing
	}
	_, err := run(files, []types.Kustomization{{Resources: []string{"./" + path.Base(name)}}},
		kustomizev1.KustomizationSpec{}, false)
	return err == nil
}
