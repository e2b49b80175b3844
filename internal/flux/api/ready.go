package api

import (
	"cmp"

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
	case live.Fields == nil:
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
