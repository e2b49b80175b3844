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
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Versions are the forms that one object has in Git and in the cluster. They know which of their values may be shown.
type Versions struct {
	// Offline is Git's object without the variables that only the cluster has.
	Offline manifest.Object
	// Built is Git's. Live is empty if the cluster lacks it, and Applied is what a dry run makes of the two.
	Built, Live, Applied manifest.Object
	// Drifted are the fields that Flux would put back.
	Drifted []fields.Field

	// hasSecretVariables is set when a value of Built may come from a Secret.
	hasSecretVariables bool
	secrets            *secret.Cluster
}

// IsSecret reports whether the object's values must not be shown.
func (v *Versions) IsSecret() bool { return kube.IsSecret(v.Built) || v.hasSecretVariables }

// introduceTo tells the judge of a cluster's values of this object, and makes it the one to ask.
func (v *Versions) introduceTo(secrets *secret.Cluster) {
	v.secrets = secrets
	secrets.AddFromGit(v.Offline.Fields)
	secrets.AddLive(v.Live.Fields)
	if v.hasSecretVariables {
		secrets.AddLive(v.Built.Fields)
	}
}

// holderOf returns the live object and the steps to a field in it, or Git's if the live one lacks the field.
func (v *Versions) holderOf(f fields.Field) (value.Map, []string) {
	if steps, _ := fields.Resolve(v.Live.Fields, f.Path); steps != nil {
		return v.Live.Fields, steps
	}
	steps, _ := fields.Resolve(v.Applied.Fields, f.Path)
	return v.Applied.Fields, steps
}

// show returns a value within one version of the object as JSON, or "" if it may be a credential.
func (v *Versions) show(holder value.Map, steps []string, val value.Value) string {
	if v.IsSecret() {
		return ""
	}
	return v.secrets.Show(holder, steps, val)
}

// showOf is show for a field's live value, or for Git's.
func (v *Versions) showOf(f fields.Field, val value.Value) string {
	holder, steps := v.holderOf(f)
	return v.show(holder, steps, val)
}

// IsHarmless reports whether a field's live value is known to be no credential.
// A probe or a hook that Git lacks counts as a whole, since a part of one would do something else.
func (v *Versions) IsHarmless(f fields.Field) bool {
	holder, steps := v.holderOf(f)
	at := slices.IndexFunc(steps, func(step string) bool {
		return strings.HasSuffix(step, "Probe") || step == "lifecycle"
	})
	if at >= 0 && f.Live != nil && fields.ValueAt(v.Built.Fields, f.Path[:at+1]) == nil {
		return v.secrets.IsHarmless(holder, steps[:at+1], value.Get(holder, steps[:at+1]...))
	}
	return v.secrets.IsHarmless(holder, steps, f.Live)
}

// MayQuoteGit reports whether Git's value of a field, if it has one, may be written elsewhere too.
func (v *Versions) MayQuoteGit(f fields.Field) bool { return f.Git == nil || v.showOf(f, f.Git) != "" }

func (v *Versions) copiesSecret(f fields.Field) bool {
	holder, steps := v.holderOf(f)
	return v.secrets.CopiesSecret(holder, steps, f.Live)
}

// showExtraItems shows the items of a list that another lacks.
// Each is judged in its own list, where a flag may name it.
func (v *Versions) showExtraItems(at []string, list, other value.Value) string {
	var shown []string
	holder := value.With(v.Live.Fields, list, at...)
	for i, item := range value.At[value.List](list) {
		if slices.ContainsFunc(value.At[value.List](other),
			func(kept value.Value) bool { return value.Equal(item, kept) }) {
			continue
		}
		steps := kube.Below(at, strconv.Itoa(i))
		name := v.show(holder, kube.Below(steps, "name"), value.Get(item, "name"))
		shown = append(shown, cmp.Or(v.show(holder, steps, item), name, secret.Hidden))
	}
	if len(shown) == 0 || v.IsSecret() {
		return ""
	}
	return "[" + strings.Join(shown, ",") + "]"
}

// describe names a change with the live value and Git's. Of a list, it gives the items that go and come.
func (v *Versions) describe(change value.Difference) string {
	var parts []string
	add := func(lead, shown string) {
		if shown != "" {
			parts = append(parts, lead+shown)
		}
	}
	add("drops ", v.showExtraItems(change.Path, change.A, change.B))
	add("adds ", v.showExtraItems(change.Path, change.B, change.A))
	if len(parts) == 0 {
		add("live: ", v.show(v.Live.Fields, change.Path, change.A))
		add("Git: ", v.show(v.Applied.Fields, change.Path, change.B))
	}
	if at := slices.IndexFunc(v.Drifted, func(f fields.Field) bool {
		return f.Live != nil && isWithin(change.Path, f.Steps)
	}); at >= 0 {
		parts = append(parts, "set by "+v.Drifted[at].Manager)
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
func (v *Versions) Describe(f fields.Field) string {
	switch shown := v.showOf(f, f.Live); {
	case f.Live == nil:
		return f.String() + " (absent)"
	case shown == "":
		return fmt.Sprintf("%s (set by %s)", f, f.Manager)
	default:
		return fmt.Sprintf("%s (%s, set by %s)", f, shown, f.Manager)
	}
}
