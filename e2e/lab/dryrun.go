package lab

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/normalize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// DryRunner asks the API server what it would store, with no controller running. It is safe for concurrent use.
type DryRunner struct {
	ctx    context.Context
	client client.Client
}

// DryRunner connects as the admin.
func (l *Lab) DryRunner() DryRunner {
	l.t.Helper()
	connected, err := client.New(l.RESTConfig(), client.Options{})
	l.must(err)
	return DryRunner{l.t.Context(), client.NewDryRunClient(connected)}
}

// AsWritten applies an object as the agent did, and returns what would be stored as JSON.
func (d DryRunner) AsWritten(fields map[string]any) (string, error) {
	object := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(fields)}
	err := d.client.Apply(d.ctx, client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("agentk"), client.ForceOwnership)
	if err != nil {
		return "", err
	}
	return withoutVolatileFields(object)
}

// AsFlux applies an object with kustomize-controller's own library, and returns what would be stored as JSON.
func (d DryRunner) AsFlux(fields map[string]any) (string, error) {
	objects := []*unstructured.Unstructured{{Object: runtime.DeepCopyJSON(fields)}}
	if err := normalize.UnstructuredList(objects); err != nil {
		return "", err
	}
	recorder := &firstPatch{Client: d.client}
	manager := ssa.NewResourceManager(recorder, nil, ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"})
	if _, err := manager.ApplyAll(d.ctx, objects, ssa.DefaultApplyOptions()); err != nil {
		return "", err
	}
	return withoutVolatileFields(recorder.answer)
}

// firstPatch keeps the answer to Flux's dry run, and skips the apply, which would get the same.
type firstPatch struct {
	client.Client
	answer *unstructured.Unstructured
}

func (f *firstPatch) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	if f.answer != nil {
		return nil
	}
	err := f.Client.Patch(ctx, object, patch, options...)
	f.answer = object.(*unstructured.Unstructured).DeepCopy()
	return err
}

// withoutVolatileFields leaves out what differs between two equal requests.
func withoutVolatileFields(object *unstructured.Unstructured) (string, error) {
	uid := string(object.GetUID())
	for _, key := range []string{"resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(object.Object, "metadata", key)
	}
	text, err := json.Marshal(object.Object)
	return strings.ReplaceAll(string(text), uid, "uid"), err // A Job repeats it in its selector.
}
