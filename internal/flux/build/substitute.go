package build

import (
	"fmt"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/kustomize/api/resource"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const optOut = "kustomize.toolkit.fluxcd.io/substitute"

// Unresolved reports whether text may hold a variable that only the cluster has a value for.
func Unresolved(text string) bool { return strings.Contains(text, "${") }

// substitute fills in postBuild's inline variables. Those that substituteFrom may define stay as they are.
func substitute(res *resource.Resource, text []byte, spec kustomizev1.KustomizationSpec) ([]byte, error) {
	post := spec.PostBuild
	if post == nil || res.GetLabels()[optOut] == kube.Disabled || res.GetAnnotations()[optOut] == kube.Disabled {
		return text, nil
	}
	if len(post.Substitute) == 0 && post.SubstituteStrategy != kustomizev1.SubstituteStrategyAlways {
		return text, nil
	}
	result, err := envsubst.Eval(string(text), func(name string) (string, bool) {
		value, inline := post.Substitute[name]
		if !inline && len(post.SubstituteFrom) > 0 {
			return "${" + name + "}", true
		}
		return strings.ReplaceAll(value, "\n", ""), true
	})
	if err != nil {
		return nil, fmt.Errorf("postBuild fails on %s %s: %w", res.GetKind(), res.GetName(), err)
	}
	return []byte(result), nil
}

// VariableUse is an object that uses a variable.
type VariableUse struct {
	manifest.Object
	Variable string
}

// Undefined finds the objects with a variable that postBuild does not define and that has no default.
func (ks *Kustomization) Undefined() []VariableUse {
	post := ks.Spec.PostBuild
	if post == nil || len(post.Substitute) == 0 || len(post.SubstituteFrom) > 0 || ks.Err != nil {
		return nil
	}
	spec := ks.Spec
	spec.PostBuild = nil
	objects, _, _ := Run(ks.Artifact, spec) // It has built with the variables, so it builds without.
	var undefined []VariableUse
	for _, object := range objects {
		text, _ := yamledit.Encode(object.Fields) // What was decoded encodes.
		var last string
		_, err := envsubst.Eval(string(text), func(name string) (string, bool) {
			value, defined := post.Substitute[name]
			last = name
			return value, defined
		})
		if err != nil && object.Annotation(optOut) != kube.Disabled && object.Text("metadata", "labels", optOut) != kube.Disabled {
			undefined = append(undefined, VariableUse{object, last})
		}
	}
	return undefined
}
