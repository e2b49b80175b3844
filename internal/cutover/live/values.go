package live

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
)

// introduceTo tells the judge of a cluster's values of this object, and makes it the one to ask.
func (s *Subject) introduceTo(secrets *secret.Cluster) {
	s.secrets = secrets
	secrets.AddFromGit(s.Offline.Fields)
	secrets.AddLive(s.Live.Fields)
	if s.hasSecretVariables {
		secrets.AddLive(s.Built.Fields)
	}
}

// holderOf returns the live object and the steps to a field in it, or Git's if the live one lacks the field.
func (s *Subject) holderOf(f fields.Field) (value.Map, []string) {
	if steps, _ := fields.Resolve(s.Live.Fields, f.Path); steps != nil {
		return s.Live.Fields, steps
	}
	steps, _ := fields.Resolve(s.Applied.Fields, f.Path)
	return s.Applied.Fields, steps
}

// show returns a value within one version of the object as JSON, or "" if it may be a credential.
func (s *Subject) show(holder value.Map, steps []string, val value.Value) string {
	if s.IsSecret() {
		return ""
	}
	return s.secrets.Show(holder, steps, val)
}

// showOf is show for a field's live value, or for Git's.
func (s *Subject) showOf(f fields.Field, val value.Value) string {
	holder, steps := s.holderOf(f)
	return s.show(holder, steps, val)
}

// IsHarmless reports whether a field's live value is known to be no credential.
// A probe or a hook that Git lacks counts as a whole, since a part of one would do something else.
func (s *Subject) IsHarmless(f fields.Field) bool {
	holder, steps := s.holderOf(f)
	at := slices.IndexFunc(steps, func(step string) bool { return strings.HasSuffix(step, "Probe") || step == "lifecycle" })
	if at >= 0 && f.Live != nil && fields.ValueAt(s.Built.Fields, f.Path[:at+1]) == nil {
		return s.secrets.IsHarmless(holder, steps[:at+1], value.Get(holder, steps[:at+1]...))
	}
	return s.secrets.IsHarmless(holder, steps, f.Live)
}

func (s *Subject) copiesSecret(f fields.Field) bool {
	holder, steps := s.holderOf(f)
	return s.secrets.CopiesSecret(holder, steps, f.Live)
}

// showExtraItems shows the items of a list that another lacks. Each is judged in its own list, where a flag may name it.
func (s *Subject) showExtraItems(at []string, list, other value.Value) string {
	var shown []string
	holder := value.With(s.Live.Fields, list, at...)
	for i, item := range value.At[value.List](list) {
		if slices.ContainsFunc(value.At[value.List](other), func(kept value.Value) bool { return value.Equal(item, kept) }) {
			continue
		}
		steps := kube.Below(at, strconv.Itoa(i))
		name := s.show(holder, kube.Below(steps, "name"), value.Get(item, "name"))
		shown = append(shown, cmp.Or(s.show(holder, steps, item), name, secret.Hidden))
	}
	if len(shown) == 0 || s.IsSecret() {
		return ""
	}
	return "[" + strings.Join(shown, ",") + "]"
}

// describe names a change with the live value and Git's. Of a list, it gives the items that go and come.
func (s *Subject) describe(change value.Difference) string {
	var parts []string
	add := func(lead, shown string) {
		if shown != "" {
			parts = append(parts, lead+shown)
		}
	}
	add("drops ", s.showExtraItems(change.Path, change.A, change.B))
	add("adds ", s.showExtraItems(change.Path, change.B, change.A))
	if len(parts) == 0 {
		add("live: ", s.show(s.Live.Fields, change.Path, change.A))
		add("Git: ", s.show(s.Applied.Fields, change.Path, change.B))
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
	switch shown := s.showOf(f, f.Live); {
	case f.Live == nil:
		return f.String() + " (absent)"
	case shown == "":
		return fmt.Sprintf("%s (set by %s)", f, f.Manager)
	default:
		return fmt.Sprintf("%s (%s, set by %s)", f, shown, f.Manager)
	}
}
