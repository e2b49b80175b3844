package build

import (
	"cmp"
	"path"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

// Dir returns the folder that a spec.path names. Flux keeps it inside the repository.
func Dir(specPath string) string { return cmp.Or(path.Clean("/" + specPath)[1:], ".") }

// KustomizationIn returns the path of dir's kustomization file, if it has one.
func KustomizationIn(tree *filetree.Tree, dir string) (string, bool) {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		name = path.Join(dir, name)
		if tree.IsFile(name) {
			return name, true
		}
	}
	return "", false
}

// Scan lists what Flux builds from a folder that has no kustomization: its YAML files at any depth,
// and whole subfolders that have one.
func Scan(tree *filetree.Tree, dir string) []string {
	children, _ := tree.ReadDir(dir) // A missing folder lists nothing.
	var found []string
	for _, child := range children {
		name := path.Join(dir, child.Name())
		if _, whole := KustomizationIn(tree, name); whole || !child.IsDir() && kube.IsYAML(name) {
			found = append(found, name)
		} else if child.IsDir() {
			found = append(found, Scan(tree, name)...)
		}
	}
	return found
}

// ReadKustomization parses a kustomization file as leniently as Flux does.
// Its lists are shared, so the caller must copy one to change it.
func ReadKustomization(tree *filetree.Tree, name string) (k types.Kustomization, err error) {
	type text string
	data, err := tree.ReadFile(name)
	if err == nil {
		k, err = filetree.Shared(tree, text(data), func() (types.Kustomization, error) {
			return parseKustomization(data)
		})
	}
	if err != nil {
		return k, errorIn(name, err)
	}
	return k, nil
}

func parseKustomization(data []byte) (k types.Kustomization, err error) {
	// Decode applies the limits, which the library's parser lacks.
	if _, _, err = yamledit.Decode(data); err == nil {
		err = yaml.Unmarshal(data, &k)
	}
	return k, err
}

// padding sets some field of a kustomization without resources, since kustomize refuses one that has none set.
type padding func(k *types.Kustomization, isWritten bool)

// padAsFlux shows in the objects that come from elsewhere: from bases, components and generators.
func padAsFlux(k *types.Kustomization, isWritten bool) {
	if isWritten {
		k.BuildMetadata = []string{types.OriginAnnotations}
	} else {
		k.Namespace = "_placeholder"
	}
}

func padWithoutEffect(k *types.Kustomization, _ bool) { k.MetaData = &types.ObjectMeta{} }

// entryKustomization returns the kustomization that Flux generates for a spec, and its path.
func entryKustomization(
	tree *filetree.Tree, spec kustomizev1.KustomizationSpec, pad padding,
) (types.Kustomization, string, error) {
	var k types.Kustomization
	dir := Dir(spec.Path)
	name, written := KustomizationIn(tree, dir)
	if written {
		var err error
		if k, err = ReadKustomization(tree, name); err != nil {
			return k, name, err
		}
	} else {
		name = path.Join(dir, konfig.DefaultKustomizationFileName())
		for _, resource := range Scan(tree, dir) {
			k.Resources = append(k.Resources, "./"+filetree.Rel(dir, resource))
		}
	}
	if len(k.Resources) == 0 {
		pad(&k, written)
	}
	k.Patches, k.Components, k.Images = slices.Clone(k.Patches), slices.Clone(k.Components), slices.Clone(k.Images)
	k.Namespace = cmp.Or(spec.TargetNamespace, k.Namespace)
	k.NamePrefix = cmp.Or(spec.NamePrefix, k.NamePrefix)
	k.NameSuffix = cmp.Or(spec.NameSuffix, k.NameSuffix)
	for _, patch := range spec.Patches {
		k.Patches = append(k.Patches, types.Patch{Patch: patch.Patch, Target: selector(patch.Target)})
	}
	for _, component := range spec.Components {
		if !spec.IgnoreMissingComponents || tree.IsDir(path.Join(dir, component)) {
			k.Components = append(k.Components, component)
		}
	}
	for _, image := range spec.Images {
		k.Images = withImage(k.Images, image)
	}
	if len(spec.BuildMetadata) > 0 {
		k.BuildMetadata = nil
		for _, option := range spec.BuildMetadata {
			k.BuildMetadata = append(k.BuildMetadata, string(option))
		}
	}
	return k, name, nil
}

func selector(target *kustomize.Selector) *types.Selector {
	if target == nil {
		return nil
	}
	return &types.Selector{
		ResId: resid.ResId{
			Gvk:  resid.Gvk{Group: target.Group, Version: target.Version, Kind: target.Kind},
			Name: target.Name, Namespace: target.Namespace,
		},
		LabelSelector: target.LabelSelector, AnnotationSelector: target.AnnotationSelector,
	}
}

func withImage(images []types.Image, override kustomize.Image) []types.Image {
	at := slices.IndexFunc(images, func(image types.Image) bool { return image.Name == override.Name })
	if at < 0 {
		at = len(images)
		images = append(images, types.Image{Name: override.Name})
	}
	images[at].NewName = cmp.Or(override.NewName, images[at].NewName)
	if override.NewTag != "" || override.Digest != "" {
		images[at].NewTag, images[at].Digest = override.NewTag, override.Digest
	}
	return images
}
