package check

import (
	"encoding/base64"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report/redact"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

const mask = "(hidden)"

// masked hides the values of each Secret, at any depth. It leaves a sound one valid, for tools that check it.
func masked(val value.Value) value.Value {
	if fields.IsSecret(val) {
		return maskedSecret(value.At[value.Map](val))
	}
	return value.WithEachChild(val, masked)
}

func maskedSecret(secret value.Map) value.Map {
	secret = value.Without(value.Without(secret, "sops"), "metadata", "annotations", fields.LastApplied)
	for _, at := range valuesIn(secret) {
		text := mask
		if at[0] == "data" {
			text = base64.StdEncoding.EncodeToString([]byte(mask))
		}
		secret = value.With(secret, overwritten(value.Get(secret, at...), text), at...)
	}
	return secret
}

// valuesIn returns where a Secret holds values. In a whole object, those may be misspelt, or indented too far.
func valuesIn(secret value.Map) [][]string {
	var paths [][]string
	for field := range secret {
		if isValues(field) || secret["metadata"] != nil && !redact.DescribesSecret(field) {
			paths = append(paths, []string{field})
		}
	}
	for field := range value.At[value.Map](secret, "metadata") {
		if isValues(field) {
			paths = append(paths, []string{"metadata", field})
		}
	}
	return paths
}

func isValues(field string) bool { return field == "data" || field == "stringData" }

// overwritten keeps only the shape and the sound keys. Another key may have run together with its value.
func overwritten(held value.Value, text string) value.Value {
	values, isMap := held.(value.Map)
	switch {
	case held == nil:
		return nil
	case !isMap:
		return text
	}
	kept := value.Map{}
	for key, inner := range values {
		if !isSoundKey(key) {
			key = mask
		}
		kept[key] = overwritten(inner, text)
	}
	return kept
}

func isSoundKey(key string) bool { return len(validation.IsConfigMapKey(key)) == 0 }

// shownField is the name of a changed field, unless that is a Secret's key which may hold a value.
func shownField(object manifest.Object, d value.Difference) string {
	for i := 1; i < len(d.Path); i++ {
		if isValues(d.Path[i-1]) && !isSoundKey(d.Path[i]) && fields.IsSecret(value.Get(object.Fields, d.Path[:i-1]...)) {
			return strings.Join(d.Path[:i], ".") + "." + mask
		}
	}
	return d.Field
}

// secrets are the values of Secrets, which may also stand in the patch or the variable that sets them.
type secrets []string

func secretsOf(kustomizations []*build.Kustomization) secrets {
	// Shorter values would be found by chance.
	const shortest = 6
	var found secrets
	var collect func(value.Value) value.Value
	collect = func(val value.Value) value.Value {
		if !fields.IsSecret(val) {
			return value.WithEachChild(val, collect)
		}
		for _, at := range valuesIn(value.At[value.Map](val)) {
			for _, held := range value.At[value.Map](val, at...) {
				if text := value.At[string](held); len(text) >= shortest {
					found = append(found, text)
				}
			}
		}
		return val
	}
	for _, object := range build.Objects(kustomizations) {
		collect(object.Fields)
	}
	return found
}

func (s secrets) in(text string) bool {
	return slices.ContainsFunc(s, func(secret string) bool { return strings.Contains(text, secret) })
}

// outOf hides the patches and variables of a Kustomization that set a Secret.
func (s secrets) outOf(ks manifest.Object) manifest.Object {
	for _, item := range kube.Items(ks, []string{"spec", "patches"}) {
		if at := kube.Below(item, "patch"); s.in(ks.Text(at...)) || ks.Text(kube.Below(item, "target", "kind")...) == "Secret" {
			ks = ks.With(mask, at...)
		}
	}
	variables := []string{"spec", "postBuild", "substitute"}
	for name := range value.At[value.Map](ks.Fields, variables...) {
		at := kube.Below(variables, name)
		if text := ks.Text(at...); s.in(text) || fields.LooksSecret(ks, at, text) {
			ks = ks.With(mask, at...)
		}
	}
	return ks
}
