package live

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
)

// MayCapture reports whether a field's live value may be written into Git.
// A restart's mark never is: with that in Git, each later kubectl rollout restart restarts the pods twice.
func (o *Object) MayCapture(f fields.Field) bool {
	return !f.IsRestartMark() && !o.copiesSecret(f) && !o.IsSecretData(f)
}

// IsSecretData reports whether a field may hold the value of a Secret, in that Secret or through a variable.
func (o *Object) IsSecretData(f fields.Field) bool {
	isNoData := strings.HasPrefix(f.String(), "metadata.") || f.String() == "immutable" || f.String() == "type"
	return o.hasSecretVariables || o.IsSecret() && !isNoData
}

// HasVariableAt reports whether Flux fills the field in from a variable.
func (o *Object) HasVariableAt(f fields.Field) bool {
	text, _ := fields.ValueAt(o.Offline.Fields, f.Path).(string)
	return o.Owner.Spec.PostBuild != nil && build.Unresolved(text)
}

// MayCaptureUnasked reports whether a field's live value may be written into Git though no selector names it.
func (o *Object) MayCaptureUnasked(f fields.Field) bool {
	return o.MayCapture(f) && !f.ByController() && !o.HasVariableAt(f) && o.IsHarmless(f)
}

// HandEdits returns those of some fields that capture takes by default.
func (o *Object) HandEdits(differing ...[]fields.Field) []fields.Field {
	return slices.DeleteFunc(slices.Concat(differing...), func(f fields.Field) bool {
		return !f.ByPerson() || !o.MayCaptureUnasked(f)
	})
}

// StaysValid reports whether the server would take Git's object with these live values.
func (o *Object) StaysValid(ctx context.Context, client *kubeclient.Client, taken []fields.Field) (bool, error) {
	_, err := client.TryApply(ctx, fields.WithLiveValues(o.desired(), o.Live, taken))
	if _, isRejected := errors.AsType[*kubeclient.Rejection](err); !isRejected {
		return err == nil, err
	}
	// A stale field may be the cause, and Applied has none.
	result, err := client.TryReplace(ctx, o.Live, fields.WithLiveValues(o.Applied, o.Live, taken).Fields)
	return result.Exists(), err
}

// StandsAlone reports whether the server would take Git's object with these live values,
// and none of the others that Git lacks.
func (o *Object) StandsAlone(ctx context.Context, client *kubeclient.Client, taken []fields.Field) (bool, error) {
	result, err := client.TryReplace(ctx, o.Live, fields.WithLiveValues(o.gitOnly, o.Live, taken).Fields)
	return result.Exists(), err
}
