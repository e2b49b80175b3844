package kube

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Autoscalers maps each workload that is scaled automatically to its HorizontalPodAutoscaler or ScaledObject.
type Autoscalers map[manifest.ID]manifest.Object

// NewAutoscalers looks through a cluster's objects, which carry their namespaces.
func NewAutoscalers(objects []manifest.Object) Autoscalers {
	found := Autoscalers{}
	for _, object := range objects {
		if !isHorizontalAutoscaler(object) && !object.Is("keda.sh", "ScaledObject") {
			continue
		}
		field := func(name string) string { return object.Text("spec", "scaleTargetRef", name) }
		kind := schema.FromAPIVersionAndKind(cmp.Or(field("apiVersion"), "apps/v1"),
			cmp.Or(field("kind"), "Deployment"))
		if kind.Group == "extensions" {
			kind.Group = "apps"
		}
		target := manifest.ID{Namespace: object.ID().Namespace, Name: field("name")}
		target.Group, target.Kind = kind.Group, kind.Kind
		found[target] = object
	}
	return found
}

func isHorizontalAutoscaler(object manifest.Object) bool {
	return object.Is("autoscaling", "HorizontalPodAutoscaler")
}

// Overruled returns the autoscaler whose count a workload's own replicas would reset, if there is one.
// A HorizontalPodAutoscaler leaves a workload at zero alone, so that zero is meant.
func (a Autoscalers) Overruled(workload manifest.Object) (manifest.Object, bool) {
	autoscaler, isScaled := a[workload.ID()]
	replicas := value.Get(workload.Fields, "spec", "replicas")
	isTurnedOff := isHorizontalAutoscaler(autoscaler) && value.Equal(replicas, int64(0))
	return autoscaler, isScaled && replicas != nil && !isTurnedOff
}
