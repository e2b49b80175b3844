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
func (s *Subject) MayCapture(f fields.Field) bool {
	return !f.IsRestartMark() && !s.copiesSecret(f) && !s.IsSecretData(f)
}

// IsSecretData reports whether a field may hold the value of a Secret, in that Secret or through a variable.
func (s *Subject) IsSecretData(f fields.Field) bool {
	isNoData := strings.HasPrefix(f.String(), "metadata.") || f.String() == "immutable" || f.String() == "type"
	return s.hasSecretVariables || s.IsSecret() && !isNoData
}

// HasVariableAt reports whether Flux fills the field in from a variable.
func (s *Subject) HasVariableAt(f fields.Field) bool {
	text, _ := fields.ValueAt(s.Offline.Fields, f.Path).(string)
	return s.Owner.Spec.PostBuild != nil && build.Unresolved(text)
}

// MayCaptureUnasked reports whether a field's live value may be written into Git though no selector names it.
func (s *Subject) MayCaptureUnasked(f fields.Field) bool {
	return s.MayCapture(f) && !f.ByController() && !s.HasVariableAt(f) && s.IsHarmless(f)
}

// handEdits are those of some fields that capture takes by default.
func (s *Subject) handEdits(differing ...[]fields.Field) []fields.Field {
	return slices.DeleteFunc(slices.Concat(differing...), func(f fields.Field) bool { return !f.ByPerson() || !s.MayCaptureUnasked(f) })
}

// StaysValid reports whether the server would take Git's object with these live values.
func (s *Subject) StaysValid(ctx context.Context, client *kubeclient.Client, taken []fields.Field) (bool, error) {
	_, err := client.TryApply(ctx, fields.WithLiveValues(s.desired(), s.Live, taken))
	if _, isRejected := errors.AsType[*kubeclient.Rejection](err); !isRejected {
		return err == nil, err
	}
	// That may be for a jam, which Applied is free of.
	result, err := client.TryReplace(ctx, s.Live, fields.WithLiveValues(s.Applied, s.Live, taken).Fields)
	return result.Fields != nil, err
}

// StandsAlone reports whether the server would take Git's object with these live values, and none of the others that Git lacks.
func (s *Subject) StandsAlone(ctx context.Context, client *kubeclient.Client, taken []fields.Field) (bool, error) {
	result, err := client.TryReplace(ctx, s.Live, fields.WithLiveValues(s.gitOnly, s.Live, taken).Fields)
	return result.Fields != nil, err
}
