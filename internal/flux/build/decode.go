package build

import (
	"crypto/sha256"
	"encoding/binary"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// decodeOnce spares the work for an object that another environment has just as it is.
func decodeOnce(files *buildFS, res *resource.Resource, spec kustomizev1.KustomizationSpec) (manifest.Object, error) {
	if spec.PostBuild != nil {
		return decode(files, res, spec)
	}
	type built [sha256.Size]byte
	key := built(sha256.Sum256(appendNode(make([]byte, 0, 4096), res.YNode())))
	return filetree.Shared(files.tree, key, func() (manifest.Object, error) { return decode(files, res, spec) })
}

// appendNode writes down all of a node that an encoder reads.
func appendNode(out []byte, node *kyaml.Node) []byte {
	out = binary.AppendUvarint(append(out, byte(node.Kind), byte(node.Style)), uint64(len(node.Content)))
	texts := [...]string{node.Tag, node.Value, node.Anchor, node.HeadComment, node.LineComment, node.FootComment}
	for _, text := range texts {
		out = append(binary.AppendUvarint(out, uint64(len(text))), text...)
	}
	for _, child := range node.Content {
		out = appendNode(out, child)
	}
	return out
}

// decode takes the same way as Flux, to YAML text and back through kubectl's parser, unless that can change nothing.
func decode(files *buildFS, res *resource.Resource, spec kustomizev1.KustomizationSpec) (manifest.Object, error) {
	if spec.PostBuild == nil {
		if plain, isPlain := yamledit.Plain(res.YNode()); isPlain {
			return manifest.Object{Fields: value.At[value.Map](plain)}, nil
		}
	}
	text, err := res.AsYAML()
	if err == nil {
		text, err = substitute(files, res, text, spec)
	}
	if err == nil && spec.PostBuild != nil {
		err = yamledit.CheckLimits(text, false) // A variable's value becomes YAML too.
	}
	if err == nil {
		text, err = yaml.YAMLToJSON(text)
	}
	if err != nil {
		return manifest.Object{}, err
	}
	decoded, err := yamledit.DecodeJSON(text)
	return manifest.Object{Fields: value.At[value.Map](decoded)}, err
}
