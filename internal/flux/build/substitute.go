package build

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/kustomize/api/resource"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Unresolved reports whether text may hold a variable that only the cluster has a value for.
func Unresolved(text string) bool { return strings.Contains(text, "${") }

// reference matches the start of one, up to the end of its name, or the escape for a dollar.
var reference = regexp.MustCompile(`\$\$|\$\{#?\w+`)

// substitute fills in postBuild's inline variables. Those that substituteFrom may define stay as they are.
func substitute(
	files *buildFS, res *resource.Resource, text []byte, spec kustomizev1.KustomizationSpec,
) ([]byte, error) {
	post := spec.PostBuild
	if post == nil || res.GetLabels()[kube.FluxSubstitute] == kube.Disabled ||
		res.GetAnnotations()[kube.FluxSubstitute] == kube.Disabled {
		return text, nil
	}
	if len(post.Substitute) == 0 && post.SubstituteStrategy != kustomizev1.SubstituteStrategyAlways {
		return text, nil
	}
	written := string(text)
	if len(post.SubstituteFrom) > 0 {
		written = reference.ReplaceAllStringFunc(written, func(start string) string {
			if _, inline := post.Substitute[strings.TrimLeft(start, "${#")]; inline || start == "$$" {
				return start
			}
			return "$" + start
		})
	}
	filled := 0
	result, err := envsubst.Eval(written, func(name string) (string, bool) {
		filled += len(post.Substitute[name])
		return strings.ReplaceAll(post.Substitute[name], "\n", ""), filled <= mostInObject
	})
	if filled > mostInObject {
		return nil, &Error{
			Reason: fmt.Sprintf("its variables fill more than %d MiB into one object", mostInObject>>20),
			kind:   ErrLimit,
		}
	}
	if refusal := files.repeat(filled); refusal != nil {
		return nil, refusal
	}
	if err != nil {
		return nil, fmt.Errorf("postBuild fails on %s %s: %w", res.GetKind(), res.GetName(), err)
	}
	return []byte(result), nil
}

// HasVariables reports whether a postBuild would change an object, or fail on it.
func HasVariables(object manifest.Object) bool {
	if kube.OptsOutOfSubstitution(object) || !mentions(object.Fields, "$") {
		return false
	}
	text, _ := yamledit.Encode(object.Fields) // What was decoded encodes.
	result, err := envsubst.Eval(string(text), func(string) (string, bool) { return "", true })
	return err != nil || result != string(text)
}

func mentions(node value.Value, text string) bool {
	switch node := node.(type) {
	case string:
		return strings.Contains(node, text)
	case value.List:
		return slices.ContainsFunc(node, func(item value.Value) bool { return mentions(item, text) })
	case value.Map:
		for key, child := range node {
			if strings.Contains(key, text) || mentions(child, text) {
				return true
			}
		}
	}
	return false
}

// Reads reports whether an object's file is among those that the Kustomization builds.
func (ks *Kustomization) Reads(object manifest.Object) bool {
	return slices.Contains(ks.Inputs.Resources, object.File)
}

// Substitutes reports whether the Kustomization fills in variables of an object from one of its files.
func (ks *Kustomization) Substitutes(object manifest.Object) bool {
	return ks.Spec.PostBuild != nil && HasVariables(object) && ks.Reads(object)
}

// Substitute returns an object with its variables filled in, or as it is where that fails,
// which the build then reports.
func (ks *Kustomization) Substitute(object manifest.Object) manifest.Object {
	built, err := Transform([]manifest.Object{object}, kustomizev1.KustomizationSpec{PostBuild: ks.Spec.PostBuild})
	if err == nil &&
		len(built) == 1 {
		object.Fields = built[0].Fields
	}
	return object
}

// VariableUse is an object that uses a variable.
type VariableUse struct {
	manifest.Object
	variable string
}

// Variable names it, unless it is within a longer value of a Secret, where it may be a piece of a password.
func (use VariableUse) Variable() string {
	isWhole := func(field string) bool {
		return slices.Contains(slices.Collect(maps.Values(value.At[value.Map](use.Fields, field))),
			value.Value("${"+use.variable+"}"))
	}
	if kube.IsSecret(use.Object) && !isWhole("data") && !isWhole("stringData") {
		return "a variable"
	}
	return "the variable " + use.variable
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
		if err != nil && !kube.OptsOutOfSubstitution(object) {
			undefined = append(undefined, VariableUse{object, last})
		}
	}
	return undefined
}
