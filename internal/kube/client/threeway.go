package client

import (
	"context"
	"encoding/json"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// TryThreeWay returns what a live object would be after a client-side apply, as Helm makes one, from previous to next.
func (c *Client) TryThreeWay(ctx context.Context, previous, next, live manifest.Object) (manifest.Object, error) {
	from, fromErr := json.Marshal(previous.Fields)
	to, toErr := json.Marshal(next.Fields)
	current, currentErr := json.Marshal(live.Fields)
	if err := errors.Join(fromErr, toErr, currentErr); err != nil {
		return manifest.Object{}, err
	}
	kind, patch, err := threeWayPatch(schema.FromAPIVersionAndKind(next.APIVersion(), next.ID().Kind),
		from, to, current)
	if err != nil {
		return manifest.Object{}, &Rejection{"Invalid", "no patch leads from the release's manifest to the new one"}
	}
	return c.tryPatch(ctx, next, kind, json.RawMessage(patch), metav1.PatchOptions{})
}

func threeWayPatch(kind schema.GroupVersionKind, from, to, current []byte) (types.PatchType, []byte, error) {
	typed, isCustom := scheme.Scheme.New(kind)
	if isCustom != nil || kind.Kind == "CustomResourceDefinition" {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(from, to, current)
		return types.MergePatchType, patch, err
	}
	meta, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(from, to, current, meta, true)
	return types.StrategicMergePatchType, patch, err
}
