package build

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"sync"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"
)

//nolint:gochecknoglobals // kustomize keeps its schema in globals, so builds take turns, as in Flux.
var turn struct {
	sync.Mutex
	// running outlasts the turn of a build that was given up on, and refusal then says why.
	running sync.Mutex
	refusal error
}

func kustomizeInTurn(files *buildFS, pieces []types.Kustomization, customSchema bool) ([]*resource.Resource, error) {
	turn.Lock()
	defer turn.Unlock()
	if !turn.running.TryLock() {
		return nil, turn.refusal
	}
	built, err := withinBudget(files, func(context.Context) ([]*resource.Resource, error) {
		defer turn.running.Unlock()
		return runKustomize(files, pieces, customSchema)
	})
	turn.refusal = err
	return built, err
}

func runKustomize(files *buildFS, pieces []types.Kustomization, customSchema bool) (_ []*resource.Resource, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed: %v", cause)
		}
		if files.refused != nil {
			err = files.refused // kustomize goes on to try a file as a folder, and tells of that.
		} else if copiedTooMuch(err) {
			err = files.multiplies(fmt.Sprintf("a patch copies more than %d MiB within one object", mostInObject>>20))
		}
	}()
	jsonpatch.AccumulatedCopySizeLimit = mostInObject // The library takes its limit only so.
	if customSchema {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	options := &krusty.Options{LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig()}
	var built [][]*resource.Resource
	for _, piece := range pieces {
		if files.generated, err = json.Marshal(piece); err != nil {
			return nil, err
		}
		result, err := krusty.MakeKustomizer(options).Run(files, path.Join(mount, path.Dir(files.kustomization)))
		if err != nil {
			return nil, err
		}
		built = append(built, result.Resources())
	}
	return joined(built)
}
