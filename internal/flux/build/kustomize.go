package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"gitlab.com/agent2flux/agent2flux/internal/budget"
)

//nolint:gochecknoglobals // kustomize keeps its schema in globals, so builds take turns, as in Flux.
var turn struct {
	sync.Mutex
	// running outlasts the turn of a build that was given up on, and refusal then says why.
	running sync.Mutex
	refusal error
}

func kustomizeInTurn(files *buildFS, customSchema bool) (resmap.ResMap, error) {
	turn.Lock()
	defer turn.Unlock()
	if !turn.running.TryLock() {
		return nil, turn.refusal
	}
	built, err := withinBudget(files, func(context.Context) (resmap.ResMap, error) {
		defer turn.running.Unlock()
		return runKustomize(files, customSchema)
	})
	turn.refusal = err
	return built, err
}

// withinBudget stops a build whose replacements, patches, generators or variables multiply a few small files.
func withinBudget[T any](files *buildFS, work func(context.Context) (T, error)) (T, error) {
	// Plain manifests take up to 80 times their size.
	const always, perByte = 512 << 20, 100
	result, err := budget.Run(context.Background(), func() uint64 { return always + perByte*files.size.Load() }, work)
	if errors.Is(err, budget.ErrMemory) {
		err = &Error{Reason: fmt.Sprintf("the build of %s multiplies its files: %v", path.Dir(files.kustomization), err), kind: ErrLimit}
	}
	return result, err
}

func runKustomize(files *buildFS, customSchema bool) (built resmap.ResMap, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed: %v", cause)
		}
		if files.refused != nil {
			err = files.refused // kustomize goes on to try a file as a folder, and tells of that.
		}
	}()
	// kustomize writes its warnings straight to the terminal, and names no file in them.
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = nil
	if customSchema {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	options := &krusty.Options{LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig()}
	return krusty.MakeKustomizer(options).Run(files, path.Join(mount, path.Dir(files.kustomization)))
}
