package validate

import (
	"github.com/fluxcd/pkg/ssa/normalize"
	ssautils "github.com/fluxcd/pkg/ssa/utils"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// AsSent returns the object as kustomize-controller sends it to the API server.
func AsSent(o manifest.Object) manifest.Object {
	sent := &unstructured.Unstructured{Object: clone(o.Fields).(value.Map)}
	if normalize.UnstructuredList([]*unstructured.Unstructured{sent}) != nil {
		return o
	}
	ssautils.RemoveCABundleFromCRD(sent)
	o.Fields = sent.Object
	return o
}

// clone is a deep copy that, unlike apimachinery's, does not panic on a type that JSON lacks.
func clone(val value.Value) value.Value { return value.WithEachChild(val, clone) }

func markAltered(o manifest.Object, faults []Fault) {
	if len(faults) == 0 {
		return
	}
	sent := AsSent(o)
	for i, fault := range faults {
		faults[i].Altered = holds(o.Fields, fault.Path) != holds(sent.Fields, fault.Path)
	}
}

// holds counts a null as a value, since it removes a live field where an absent key does not.
func holds(fields value.Map, path []string) bool {
	last := len(path) - 1
	_, hasKey := value.At[value.Map](fields, path[:last]...)[path[last]]
	return hasKey || value.Get(fields, path...) != nil
}
