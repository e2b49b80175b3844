package client

import (
	"context"
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Amend sends the merge patch that patchFor makes of the object as it is now. That patch must name the object's
// resourceVersion, and is made again if the object changes in between. An object that is gone needs none.
func (c *Client) Amend(
	ctx context.Context, seen manifest.Object, isDryRun bool, patchFor func(current manifest.Object) (value.Map, error),
) error {
	resource, err := c.resourceFor(ctx, seen.APIVersion(), seen.ID())
	if resource == nil {
		return err
	}
	options := metav1.PatchOptions{FieldManager: "agent2flux"}
	if isDryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	err = retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		current, err := resource.Get(ctx, seen.ID().Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		patch, err := patchFor(manifest.Object{Fields: current.Object})
		if err != nil {
			return err
		}
		body, _ := json.Marshal(patch) // What was decoded encodes.
		_, err = resource.Patch(ctx, seen.ID().Name, types.MergePatchType, body, options)
		return err
	})
	switch {
	case err == nil || apierrors.IsNotFound(err):
		return nil
	case kube.IsSecret(seen) && !lacksRights(err) && apierrors.ReasonForError(err) != metav1.StatusReasonUnknown:
		// The server's words may quote a value.
		return fmt.Errorf("the cluster of the context %s refuses to patch %s: %s",
			c.Context, seen.ID(), apierrors.ReasonForError(err))
	default:
		return c.explain(err, "patch "+seen.ID().String())
	}
}
