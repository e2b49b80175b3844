package secret

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Hidden stands for a value that is left out of an object.
const Hidden = "(hidden)"

// soundKey is a key as people write one.
var soundKey = regexp.MustCompile(`^(?:[A-Z][A-Z\d_]*|[a-z.][a-z_.-]*)$`)

// isSecret reports whether a value is a Secret, which may stand within another object.
// A mere reference to one is not, nor is an operator's own kind of that name.
func isSecret(val value.Value) bool {
	holds := func(field string) bool { return value.Get(val, field) != nil }
	version := value.At[string](val, "apiVersion")
	isCoreObject := holds("metadata") && version != "" && !strings.Contains(version, ".")
	return strings.EqualFold(value.At[string](val, "kind"), "Secret") &&
		(isCoreObject || holds("data") || holds("stringData"))
}

func isInSecret(object value.Map, steps []string) bool {
	for i := range len(steps) + 1 {
		if isSecret(value.Get(object, steps[:i]...)) {
			return true
		}
	}
	return false
}

func isData(field string) bool { return field == "data" || field == "stringData" }

// valuesIn returns where a Secret holds values. In a whole object, those may be misspelt, or indented too far.
func valuesIn(secret value.Map) [][]string {
	var paths [][]string
	for field := range secret {
		if isData(field) || secret["metadata"] != nil && !describesSecret(field) && field != "sops" {
			paths = append(paths, []string{field})
		}
	}
	for field := range value.At[value.Map](secret, "metadata") {
		if isData(field) {
			paths = append(paths, []string{"metadata", field})
		}
	}
	return paths
}

// valuesOfSecrets returns those of each Secret within a value. What is under data comes both encoded and decoded.
func valuesOfSecrets(val value.Value) []leaf {
	var found []leaf
	if !isSecret(val) {
		value.WithEachChild(val, func(child value.Value) value.Value {
			found = append(found, valuesOfSecrets(child)...)
			return child
		})
		return found
	}
	for _, at := range valuesIn(value.At[value.Map](val)) {
		for _, l := range named("data").leaves(value.Get(val, at...)) {
			if decoded, err := base64.StdEncoding.DecodeString(l.text); err == nil && at[0] == "data" {
				found = append(found, leaf{l.place, string(decoded)})
			}
			found = append(found, l)
		}
	}
	return found
}

// withoutValues hides the values of a Secret. It leaves a sound one valid, for tools that check it.
func withoutValues(secret value.Map) value.Map {
	secret = value.Without(value.Without(secret, "sops"), "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	for _, at := range valuesIn(secret) {
		text := Hidden
		if at[0] == "data" {
			text = base64.StdEncoding.EncodeToString([]byte(Hidden))
		}
		secret = value.With(secret, overwritten(value.Get(secret, at...), text), at...)
	}
	return secret
}

// overwritten keeps only the shape, and the keys that are no values.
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
		if isMistypedLine(key, inner) {
			key = Hidden
		}
		kept[key] = overwritten(inner, text)
	}
	return kept
}

// isMistypedLine reports whether a Secret's key may hold a value. A line of an env file that lacks its = becomes a key.
func isMistypedLine(key string, held value.Value) bool {
	const equalsSign = "PQ==" // That is all the value of a line that ends a text in base64.
	isEmpty := held == nil || held == "" || held == equalsSign
	return len(validation.IsConfigMapKey(key)) > 0 || isEmpty && !soundKey.MatchString(key) && !hasHarmlessForm(key)
}

// FieldPath returns the steps to a field, with a Secret's key hidden if it may hold a value.
func FieldPath(object value.Map, steps []string) []string {
	for i := 1; i < len(steps); i++ {
		if isData(steps[i-1]) && isSecret(value.Get(object, steps[:i-1]...)) &&
			isMistypedLine(steps[i], value.Get(object, steps[:i+1]...)) {
			return append(slices.Clone(steps[:i]), Hidden)
		}
	}
	return steps
}

// asText returns a value as JSON, cut short if it is long.
func asText(val value.Value) string {
	const mostBytes = 300
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(val) // Decoded JSON always encodes.
	shown := strings.TrimSpace(text.String())
	if len(shown) > mostBytes {
		return strings.ToValidUTF8(shown[:mostBytes], "") + "…"
	}
	return shown
}
