package build

import (
	"bytes"
	"path"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

const filesInPiece = 50

// inPieces splits a long list of plain files, since kustomize compares each object with all those before it.
// Where nothing renames an object, no object bears on another, and the pieces add up to the whole.
func inPieces(tree *filetree.Tree, dir string, k types.Kustomization) []types.Kustomization {
	onlyLists := reflect.DeepEqual(k, types.Kustomization{
		TypeMeta: k.TypeMeta, Resources: k.Resources, Patches: k.Patches,
	}) &&
		!slices.ContainsFunc(k.Patches, mayRename)
	// A folder cannot be read. An annotation of kustomize's can claim a former name,
	// or drop its object from the result.
	isNotPlain := func(reference string) bool {
		data, err := tree.View(path.Join(dir, reference))
		return err != nil || bytes.Contains(yamledit.AsUTF8(data), []byte("config.kubernetes.io"))
	}
	if len(k.Resources) <= filesInPiece || !onlyLists || slices.ContainsFunc(k.Resources, isNotPlain) {
		return []types.Kustomization{k}
	}
	var pieces []types.Kustomization
	for names := range slices.Chunk(k.Resources, filesInPiece) {
		pieces = append(pieces, types.Kustomization{TypeMeta: k.TypeMeta, Resources: names, Patches: k.Patches})
	}
	return pieces
}

// mayRename is false for a JSON patch that only sets Flux's own annotations, as the protection from pruning does.
func mayRename(patch types.Patch) bool {
	decoded, _, _ := yamledit.Decode([]byte(patch.Patch)) // What does not decode has no operations.
	operations := value.At[value.List](decoded)
	return patch.Target == nil || len(operations) == 0 ||
		slices.ContainsFunc(operations, func(operation value.Value) bool {
			isFluxKey := strings.HasPrefix(value.At[string](operation, "path"),
				"/metadata/annotations/"+fluxapi.KustomizeGroup)
			return !isFluxKey || value.At[string](operation, "op") != "add"
		})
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
