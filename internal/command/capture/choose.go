package capture

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

// choose returns the fields to take, and says why each other one is left.
func (c *capturing) choose(ctx context.Context, s *status.Subject, differing []fields.Field) ([]fields.Field, error) {
	var taken, left []fields.Field
	for _, f := range differing {
		if why, _ := c.whyLeft(s, f); why == "" && c.isSelected(s, f) {
			taken = append(taken, f)
		} else {
			left = append(left, f)
		}
	}
	needed, isValid, err := c.neededBeside(ctx, s, taken, left)
	if err != nil {
		return nil, err
	}
	for _, f := range left {
		if c.isSelected(s, f) && !fields.Contains(needed, f.Path) {
			why, fix := c.whyLeft(s, f)
			c.leave(s, f, why, fix)
		}
	}
	if !isValid {
		for _, f := range taken {
			c.leave(s, f, "the server would refuse the object without another field, which cannot be taken", "edit the file by hand")
		}
		return nil, nil
	}
	return c.withoutDefaults(ctx, s, slices.Concat(taken, needed))
}

func (c *capturing) isSelected(s *status.Subject, f fields.Field) bool {
	return len(c.Select) == 0 || c.Select.Pick(s.Built.ID(), f)
}

// whyLeft returns "" for a field that is taken once it is selected.
func (c *capturing) whyLeft(s *status.Subject, f fields.Field) (why, fix string) {
	selector := report.Command{"--select=" + fields.SelectorOf(s.Built.ID(), f)}
	switch {
	case f.ByController():
		return "a controller manages it", "if the two fight, take the field out of Git"
	case !s.MayCapture(f):
		return "a Secret's data is never written", "commit it yourself, encrypted"
	case s.HasVariableAt(f):
		return "Git has a variable there", "change the variable"
	case len(c.Select) == 0 && s.MayBeCredential(f):
		return "it looks like a credential", "move it to a Secret; or to take it, pass " + selector.String()
	case len(c.Select) == 0 && !f.ByPerson():
		return "no person is known to have set it, so it may be from a commit that never synced", "to take it, pass " + selector.String()
	default:
		return "", ""
	}
}

// neededBeside returns those of the fields left without which the server refuses the ones taken. A hand edit often removes a field
// as it sets another, as for the strategy Recreate, and nobody is recorded for a removal.
func (c *capturing) neededBeside(
	ctx context.Context, s *status.Subject, taken, left []fields.Field,
) (needed []fields.Field, isValid bool, err error) {
	isDrift := func(f fields.Field) bool { return fields.Contains(s.Drifted, f.Path) }
	if !slices.ContainsFunc(taken, isDrift) || !slices.ContainsFunc(left, isDrift) {
		return nil, true, nil // The result is what the cluster has, or what Flux makes of it.
	}
	passesWith := func(more []fields.Field) (bool, error) {
		return s.StaysValid(ctx, c.client, slices.Concat(taken, more))
	}
	if isValid, err = passesWith(nil); isValid || err != nil {
		return nil, isValid, err
	}
	needed, err = fields.Fewest(slices.DeleteFunc(slices.Clone(left), func(f fields.Field) bool {
		return !isDrift(f) || !s.MayCapture(f) || s.HasVariableAt(f) || s.MayBeCredential(f)
	}), passesWith)
	return needed, len(needed) > 0, err
}
