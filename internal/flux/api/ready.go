package api

import (
	"cmp"
	"strings"

	"github.com/fluxcd/pkg/apis/meta"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Readiness reports whether a live object of Flux's is ready, and if not, why. The reason may be Flux's own words.
func Readiness(live manifest.Object) (ready bool, reason string) {
	var found struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Status   struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(live.Fields, &found)
	switch condition := apimeta.FindStatusCondition(found.Status.Conditions, meta.ReadyCondition); {
	case !live.Exists():
		return false, "it is not in the cluster yet"
	case err != nil:
		return false, "it cannot be read: " + err.Error()
	case value.At[bool](live.Fields, "spec", "suspend"):
		return false, "it is suspended"
	case condition == nil || condition.ObservedGeneration != found.Metadata.Generation:
		return false, "Flux has not reconciled it yet"
	case condition.Status == metav1.ConditionTrue:
		return true, ""
	default:
		return false, cmp.Or(condition.Message, condition.Reason)
	}
}

// IsReconciling reports whether Flux is at work on a live object, or waits for another, and so has no verdict yet.
func IsReconciling(live manifest.Object) bool {
	if !live.Exists() || value.At[bool](live.Fields, "spec", "suspend") {
		return false
	}
	for _, condition := range value.At[value.List](live.Fields, "status", "conditions") {
		if value.At[string](condition, "type") == meta.ReadyCondition {
			// A dependency that does not exist has the same reason as one that is not ready yet.
			waits := value.At[string](condition, "reason") == meta.DependencyNotReadyReason &&
				!strings.Contains(value.At[string](condition, "message"), "not found")
			return waits || value.At[string](condition, "status") == string(metav1.ConditionUnknown) ||
				!value.Equal(value.Get(condition, "observedGeneration"),
					value.Get(live.Fields, "metadata", "generation"))
		}
	}
	return true
}
