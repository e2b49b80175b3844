package build

import (
	"encoding/json"
	"fmt"
	"path"
	"sync"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

//nolint:gochecknoglobals // kustomize keeps its schema in globals, so builds take turns, as in Flux.
var oneBuildAtATime sync.Mutex

// Run returns the objects that Flux applies for a spec, before its commonMetadata. Its error is an *Error.
func Run(artifact *filetree.Tree, spec kustomizev1.KustomizationSpec) ([]manifest.Object, Inputs, error) {
	if Unresolved(spec.Path) {
		return nil, Inputs{}, &Error{Reason: "its path has a variable from the cluster", kind: ErrOffline}
	}
	if dir := Dir(spec.Path); !artifact.IsDir(dir) {
		return nil, Inputs{}, &Error{
			Reason: fmt.Sprintf("the folder %s is not in the repository, or a .sourceignore rule hides it", dir), kind: ErrMissing,
		}
	}
	k, name, err := entryKustomization(artifact, spec)
	if err != nil {
		return nil, Inputs{}, err
	}
	walker := inputWalker{tree: artifact}
	if err := walker.kustomization(name, k); err != nil {
		return nil, walker.Inputs, err
	}
	if len(walker.Resources)+len(walker.Others)+len(k.ConfigMapGenerator)+len(k.SecretGenerator)+len(k.Generators) == 0 &&
		len(walker.Kustomizations) <= 1 {
		return nil, walker.Inputs, nil // kustomize refuses to build nothing, and Flux does not.
	}
	objects, err := run(buildFS{tree: artifact, kustomization: name}, k, spec, walker.customSchema)
	if err != nil {
		return nil, walker.Inputs, errorIn("", err)
	}
	return objects, walker.Inputs, nil
}

func run(files buildFS, k types.Kustomization, spec kustomizev1.KustomizationSpec, customSchema bool) (_ []manifest.Object, err error) {
	if files.generated, err = json.Marshal(k); err != nil {
		return nil, err
	}
	built, err := kustomizeBuild(files, customSchema)
	if err != nil {
		return nil, err
	}
	objects := make([]manifest.Object, built.Size())
	for i, res := range built.Resources() {
		if objects[i], err = decode(res, spec); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func kustomizeBuild(files buildFS, customSchema bool) (built resmap.ResMap, err error) {
	oneBuildAtATime.Lock()
	defer oneBuildAtATime.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed: %v", cause)
		}
	}()
	if customSchema {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	options := &krusty.Options{LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig()}
	return krusty.MakeKustomizer(options).Run(files, path.Join(mount, path.Dir(files.kustomization)))
}

// decode takes the same way as Flux, to YAML text and back through kubectl's parser, unless that cannot change anything.
func decode(res *resource.Resource, spec kustomizev1.KustomizationSpec) (manifest.Object, error) {
	if val, ok := yamledit.Plain(res.YNode()); ok && spec.PostBuild == nil {
		return manifest.Object{Fields: value.At[value.Map](val)}, nil
	}
	text, err := res.AsYAML()
	if err == nil {
		text, err = substitute(res, text, spec)
	}
	if err != nil {
		return manifest.Object{}, err
	}
	val, _, err := yamledit.Decode(text)
	return manifest.Object{Fields: value.At[value.Map](val)}, err
}

// Reads reports whether kustomize can build one file by itself.
func Reads(artifact *filetree.Tree, name string) bool {
	files := buildFS{tree: artifact, kustomization: path.Join(path.Dir(name), konfig.DefaultKustomizationFileName())}
	if existing, ok := KustomizationIn(artifact, path.Dir(name)); ok {
		files.kustomization = existing
	}
	_, err := run(files, types.Kustomization{Resources: []string{"./" + path.Base(name)}}, kustomizev1.KustomizationSpec{}, false)
	return err == nil
}
