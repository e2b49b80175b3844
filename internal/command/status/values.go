package status

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// credential matches the name of one, and reference the fields that only point to a Secret.
var (
	credential = regexp.MustCompile(`(?i)passw|passphrase|secret|token|credential|api.?key|private.?key|://[^/"]*:[^/"]*@`)
	reference  = regexp.MustCompile(`(?i)secretName|secret(?:Key)?Ref|imagePullSecrets|automountServiceAccountToken`)
)

// Show returns a value as JSON. It returns "" for none, and for one that is in a Secret or looks like a credential.
func (s *Subject) Show(steps []string, val value.Value) string {
	const mostBytes = 300
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(val) // Decoded JSON always encodes.
	if val == nil || s.IsSecret() || s.LooksSecret(steps, val) {
		return ""
	}
	shown := strings.TrimSpace(text.String())
	if len(shown) > mostBytes {
		return strings.ToValidUTF8(shown[:mostBytes], "") + "…"
	}
	return shown
}

// LooksSecret reports whether a value, or the name that it has, suggests a credential.
func (s *Subject) LooksSecret(steps []string, val value.Value) bool {
	// A variable's name stands beside its value.
	name := value.At[string](s.Live.Fields, kube.Below(steps[:max(0, len(steps)-1)], "name")...)
	if len(steps) < 3 || steps[len(steps)-1] != "value" {
		name = ""
	}
	text, _ := json.Marshal(val) // Decoded JSON always encodes.
	return val != nil && credential.MatchString(reference.ReplaceAllString(strings.Join(steps, ".")+name+string(text), ""))
}

// MayBeCredential is LooksSecret for a field to be written into Git, where one that only refers to a Secret is harmless.
func (s *Subject) MayBeCredential(f fields.Field) bool {
	refersOnly := value.Get(f.Live, "valueFrom") != nil || value.Get(f.Live, "secret") != nil || value.Get(f.Live, "mountPath") != nil
	return !refersOnly && s.LooksSecret(f.Steps, f.Live)
}

// describe names a change with the live value and Git's. Of a list, it gives the items that go and come.
func (s *Subject) describe(change value.Difference) string {
	without := func(list, other value.Value) value.Value {
		rest := slices.DeleteFunc(slices.Clone(value.At[value.List](list)), func(item value.Value) bool {
			return slices.ContainsFunc(value.At[value.List](other), func(kept value.Value) bool { return value.Equal(item, kept) })
		})
		if len(rest) == 0 {
			return nil
		}
		return rest
	}
	var parts []string
	add := func(lead string, val value.Value) {
		if shown := s.Show(change.Path, val); shown != "" {
			parts = append(parts, lead+shown)
		}
	}
	dropped, added := without(change.A, change.B), without(change.B, change.A)
	if dropped == nil && added == nil {
		add("live: ", change.A)
		add("Git: ", change.B)
	} else {
		add("drops ", dropped)
		add("adds ", added)
	}
	if at := slices.IndexFunc(s.Drifted, func(f fields.Field) bool { return f.Live != nil && isWithin(change.Path, f.Steps) }); at >= 0 {
		parts = append(parts, "set by "+s.Drifted[at].Manager)
	}
	if len(parts) == 0 {
		return change.Field
	}
	return change.Field + " (" + strings.Join(parts, ", ") + ")"
}

func isWithin(steps, outer []string) bool {
	return len(steps) >= len(outer) && slices.Equal(steps[:len(outer)], outer)
}

// Describe names a field with its live value and who set it.
func (s *Subject) Describe(f fields.Field) string {
	switch shown := s.Show(f.Steps, f.Live); {
	case f.Live == nil:
		return f.String() + " (absent)"
	case shown == "":
		return fmt.Sprintf("%s (set by %s)", f, f.Manager)
	default:
		return fmt.Sprintf("%s (%s, set by %s)", f, shown, f.Manager)
	}
}
