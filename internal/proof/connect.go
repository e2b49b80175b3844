package proof

import (
	"bytes"
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Gains is Compare for a cluster that is to gain exactly some objects.
func (p *Proof) Gains(ctx context.Context, t Transition, added []manifest.Object) {
	missing := slices.Clone(added)
	t.Expected = func(change Change) bool {
		at := slices.IndexFunc(missing, func(wanted manifest.Object) bool {
			// The root may put labels and annotations on all that it applies.
			return wanted.ID() == change.ID() && value.Equal(wanted.Fields["spec"], change.After.Fields["spec"])
		})
		if at < 0 || change.Before.Exists() {
			return false
		}
		missing = slices.Delete(missing, at, at+1)
		p.Permit("These are added to "+t.Name, change.ID().String())
		return true
	}
	p.Compare(ctx, t)
	for _, object := range missing {
		p.fail(p.begin(SameObjects, t.Name).at(object.Position,
			"Flux would not apply %s as it is written.", object.ID()).
			WithFix("look for an ignore rule that hides the file, or a patch that changes it"))
	}
}

// ConfigKept checks that an agent's config has only gained bytes, and that those are all in its user_access.
func (p *Proof) ConfigKept(name string, before, after *filetree.Tree) {
	c := p.begin(ConfigKept, "")
	old, _ := before.ReadFile(name) // There may be none.
	now, _ := after.ReadFile(name)
	lost := old
	for _, char := range now {
		lost, _ = bytes.CutPrefix(lost, []byte{char})
	}
	oldValue, _, _ := yamledit.Decode(old)
	newValue, _, _ := yamledit.Decode(now) // What does not decode has no user_access.
	access := value.Get(newValue, "user_access")
	if len(lost) > 0 || access == nil ||
		!value.Equal(value.With(value.At[value.Map](oldValue), access, "user_access"), newValue) {
		p.fail(c.at(finding.Position{File: name, Line: 1}, "more than user_access would change.").
			WithFix("add this project to user_access by hand, and run this again"))
	}
}
