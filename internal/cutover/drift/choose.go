package drift

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// choose returns the fields to take, and says why each other one is left.
func (c *capture) choose(ctx context.Context, o *live.Object, differing []fields.Field) ([]fields.Field, error) {
	var taken, left []fields.Field
	for _, f := range differing {
		if why, _ := c.whyLeft(o, f); why == "" && c.isSelected(o, f) {
			taken = append(taken, f)
		} else {
			left = append(left, f)
		}
	}
	needed, isValid, err := c.neededBeside(ctx, o, taken, left, o.Drifted, o.StaysValid)
	if err != nil {
		return nil, err
	}
	if isValid {
		// Git's object must also be valid by itself, as in a new cluster.
		later, _, err := c.neededBeside(ctx, o, slices.Concat(taken, needed), left, o.LiveOnly, o.StandsAlone)
		if err != nil {
			return nil, err
		}
		taken = slices.Concat(taken, needed, later)
	} else {
		for _, f := range taken {
			c.leave(o, f, "the server would refuse the object without another field, which cannot be taken",
				"edit the file by hand")
		}
		taken = nil
	}
	c.explainLeft(o, taken, left)
	return c.withoutDefaults(ctx, o, taken)
}

func (c *capture) explainLeft(o *live.Object, taken, left []fields.Field) {
	for _, f := range left {
		switch why, fix := c.whyLeft(o, f); {
		case !c.isSelected(o, f) || fields.Contains(taken, f.Path):
		case f.Live == nil && len(taken) > 0:
			if c.isWhole {
				fix = "if it was removed on purpose, agent2flux status has the command that takes it out of Git"
			}
			c.report(withFix(finding.NotCaptured.At(o.Owner.Locate(o.Built),
				"The cluster's %s lacks %s, which stays in Git beside the values taken. "+
					"The same edit may have removed it, as no "+
					"removal is recorded, and then the two may not work together.", o.Built.ID(), f).AsWarning(), fix))
		default:
			c.leave(o, f, why, fix)
		}
	}
}

func (c *capture) isSelected(o *live.Object, f fields.Field) bool {
	return len(c.Select) == 0 || c.Select.Pick(o.Built.ID(), f)
}

// whyLeft returns no reason for a field that is taken once it is selected, and no fix where none is needed.
func (c *capture) whyLeft(o *live.Object, f fields.Field) (why, fix string) {
	selector := runbook.Command{"--select=" + fields.SelectorOf(o.Built.ID(), f)}
	leaveLive := runbook.Command{"--leave-live=" + fields.SelectorOf(o.Built.ID(), f)}
	isNamed := len(c.Select) > 0 || c.isWhole && fields.Contains(o.Overwritten(c.acceptedLosses), f.Path)
	switch {
	case f.IsRestartMark():
		return "with that in Git, each later kubectl rollout restart would restart the pods twice", ""
	case !o.MayCapture(f) && !o.IsSecret():
		return "it quotes a Secret's value, which is never written",
			"refer to the Secret instead; or if that is chance, commit it yourself"
	case !o.MayCapture(f) && fields.Contains(o.Drifted, f.Path):
		return "a Secret's data is never written",
			"commit it yourself, encrypted; or to take it out of Git, pass " + leaveLive.String()
	case !o.MayCapture(f):
		return "a Secret's data is never written",
			"nothing, as it stays in the cluster; or commit it yourself, encrypted"
	case !isNamed && f.ByController():
		return "a controller may manage it",
			"to take it, pass " + selector.String() + "; or to leave it to that, " + leaveLive.String()
	case o.HasVariableAt(f):
		return "Git has a variable there", "change the variable"
	case !o.IsHarmless(f) && !c.Select.Name(o.Built.ID(), f):
		return "it may be a credential", "if it is none, take it with " + selector.String()
	case !isNamed && !f.ByPerson():
		return "no person is known to have set it, so it may be from a commit that never synced",
			"to take it, pass " + selector.String()
	default:
		return "", ""
	}
}

// neededBeside returns the fields left, of one group, without which the server refuses those taken. A mount needs its
// volume, and the strategy Recreate needs rollingUpdate removed, for which nobody is recorded.
func (c *capture) neededBeside(
	ctx context.Context, o *live.Object, taken, left, group []fields.Field,
	isAccepted func(context.Context, *kubeclient.Client, []fields.Field) (bool, error),
) (needed []fields.Field, isValid bool, err error) {
	isInGroup := func(f fields.Field) bool { return fields.Contains(group, f.Path) }
	if len(taken) == 0 || !slices.ContainsFunc(left, isInGroup) {
		return nil, true, nil
	}
	passesWith := func(more []fields.Field) (bool, error) {
		return isAccepted(ctx, c.client, slices.Concat(taken, more))
	}
	if isValid, err = passesWith(nil); isValid || err != nil {
		return nil, isValid, err
	}
	needed, err = fields.Fewest(lists.Reject(left, func(f fields.Field) bool {
		return !isInGroup(f) || !o.MayCaptureUnasked(f)
	}), passesWith)
	return needed, len(needed) > 0, err
}
