package build

import (
	"bytes"
	"path"
	"reflect"
	"slices"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
)

const filesInPiece = 50

// inPieces splits a long list of plain files, since kustomize compares each object with all those before it.
// Where nothing renames or changes an object, no object bears on another, and the pieces add up to the whole.
func inPieces(tree *filetree.Tree, dir string, k types.Kustomization) []types.Kustomization {
	onlyLists := reflect.DeepEqual(k, types.Kustomization{TypeMeta: k.TypeMeta, Resources: k.Resources})
	// A folder cannot be read. An annotation of kustomize's can claim a former name, or drop its object from the result.
	isNotPlain := func(reference string) bool {
		data, err := tree.ReadFile(path.Join(dir, reference))
		return err != nil || bytes.Contains(yamledit.AsUTF8(data), []byte("config.kubernetes.io"))
	}
	if len(k.Resources) <= filesInPiece || !onlyLists || slices.ContainsFunc(k.Resources, isNotPlain) {
		return []types.Kustomization{k}
	}
	var pieces []types.Kustomization
	for names := range slices.Chunk(k.Resources, filesInPiece) {
		pieces = append(pieces, types.Kustomization{TypeMeta: k.TypeMeta, Resources: names})
	}
	return pieces
}

// joined puts what the pieces built together, and refuses an object that two of them have, as kustomize would.
func joined(pieces [][]*resource.Resource) ([]*resource.Resource, error) {
	if len(pieces) == 1 {
		return pieces[0], nil
	}
	all, first := slices.Concat(pieces...), map[resid.ResId]*resource.Resource{}
	for _, res := range all {
		id := res.CurId()
		id.Namespace = id.EffectiveNamespace()
		if earlier := first[id]; earlier != nil {
			return nil, resmap.NewFactory(nil).FromResource(earlier).Append(res)
		}
		first[id] = res
	}
	return all, nil
}
