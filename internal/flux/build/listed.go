package build

import (
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

// ListedBy maps each file or folder to the kustomizations that name it, over a whole tree.
// The caller must not modify it.
func ListedBy(tree *filetree.Tree) map[string][]string {
	type key struct{}
	listed, _ := filetree.Once(tree, key{}, func() (map[string][]string, error) {
		return listers(tree, func(k types.Kustomization) []string {
			return slices.Concat(included(k), k.Generators, k.Transformers, k.Validators, otherFiles(k))
		}), nil
	})
	return listed
}

// IncludedBy is ListedBy for resources and components alone.
func IncludedBy(tree *filetree.Tree) map[string][]string { return listers(tree, included) }

func listers(tree *filetree.Tree, references func(types.Kustomization) []string) map[string][]string {
	listers := map[string][]string{}
	for _, name := range tree.Paths() {
		if !slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name)) {
			continue
		}
		k, _ := ReadKustomization(tree, name) // One that cannot be read lists nothing.
		for _, reference := range references(k) {
			if reference != "" {
				listed := path.Join(path.Dir(name), reference)
				listers[listed] = append(listers[listed], name)
			}
		}
	}
	return listers
}
