package status

import (
	"fmt"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// Show is fields.Show, and also hides a Secret's value in another object, and what its variables may have filled in.
func (s *Subject) Show(steps []string, val value.Value) string {
	if s.IsSecret() || s.quotesSecret(val) {
		return ""
	}
	return fields.Show(s.Live, steps, val)
}

// MayBeCredential is LooksSecret for a field to be written into Git, where one that only refers to a Secret is harmless.
func (s *Subject) MayBeCredential(f fields.Field) bool {
	refersOnly := value.Get(f.Live, "valueFrom") != nil || value.Get(f.Live, "secret") != nil || value.Get(f.Live, "mountPath") != nil
	return !refersOnly && fields.LooksSecret(s.Live, f.Steps, f.Live)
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
