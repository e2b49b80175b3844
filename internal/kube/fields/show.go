package fields

import (
	"encoding/json"
	"regexp"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// credential matches the name of one, and reference the fields that only point to a Secret.
var (
	credential = regexp.MustCompile(`(?i)passw|passphrase|secret|token|credential|api.?key|private.?key|://[^/"]*:[^/"]*@`)
	reference  = regexp.MustCompile(`(?i)secretName|secret(?:Key)?Ref|imagePullSecrets|automountServiceAccountToken`)
)

// Show returns a value of an object as JSON. It returns "" for none, and for one that is in a Secret or looks like a credential.
func Show(object manifest.Object, steps []string, val value.Value) string {
	const mostBytes = 300
	if val == nil || isInSecret(object, steps) || LooksSecret(object, steps, val) {
		return ""
	}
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

// IsSecret reports whether a value is a Secret, which may stand within another object.
// A mere reference to one is not, nor is an operator's own kind of that name.
func IsSecret(val value.Value) bool {
	holds := func(field string) bool { return value.Get(val, field) != nil }
	version := value.At[string](val, "apiVersion")
	isCoreObject := holds("metadata") && version != "" && !strings.Contains(version, ".")
	return strings.EqualFold(value.At[string](val, "kind"), "Secret") && (isCoreObject || holds("data") || holds("stringData"))
}

func isInSecret(object manifest.Object, steps []string) bool {
	for i := range steps {
		if IsSecret(value.Get(object.Fields, steps[:i]...)) {
			return true
		}
	}
	return object.Is("", "Secret")
}

// LooksSecret reports whether a value, or the name that it has, suggests a credential.
func LooksSecret(object manifest.Object, steps []string, val value.Value) bool {
	// A variable's name stands beside its value.
	name := object.Text(kube.Below(steps[:max(0, len(steps)-1)], "name")...)
	if len(steps) < 3 || steps[len(steps)-1] != "value" {
		name = ""
	}
	text, _ := json.Marshal(val) // Decoded JSON always encodes.
	return val != nil && credential.MatchString(reference.ReplaceAllString(strings.Join(steps, ".")+name+string(text), ""))
}
