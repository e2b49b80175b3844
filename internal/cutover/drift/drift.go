// Package drift writes what a cluster has into Git, so that Flux does not undo it.
package drift

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// capture is the edits that keep one cluster's live values.
type capture struct {
	cutover.Choice
	// isWhole also keeps every other value that Flux would overwrite, apart from the acceptedLosses.
	isWhole        bool
	acceptedLosses fields.Selectors

	*write.Writer
	client *kubeclient.Client
	target *cutover.Environment
	// tree has the edits so far.
	tree *filetree.Tree
	// wanted holds the objects as Flux must build them afterwards.
	wanted map[manifest.ID]manifest.Object
	kept   migration.LiveValues
	proof  proof.Proof
}

func newCapture(target *cutover.Environment, client *kubeclient.Client) *capture {
	c := &capture{
		Writer: write.NewWriter(), client: client, target: target, tree: target.Files(),
		wanted: map[manifest.ID]manifest.Object{},
	}
	c.kept.Environment, c.kept.Edits = target.Name, c.Changes
	return c
}

// Keep returns the edits of a planned migration after which Flux undoes nothing that a person or a controller set.
// The findings are those that a comparison with the cluster would not give again.
func Keep(
	ctx context.Context, from *cutover.Connection, acceptedLosses fields.Selectors,
) (migration.LiveValues, finding.List, error) {
	c := newCapture(from.Environment, from.Client)
	c.isWhole, c.acceptedLosses = true, acceptedLosses
	err := c.takeAll(ctx)
	return c.kept, lists.Filter(c.Findings, func(f finding.Finding) bool {
		return f.Code == finding.DocumentRewritten || f.Code == finding.NotCaptured && f.Severity == finding.Warning
	}), err
}

func (c *capture) takeAll(ctx context.Context) error {
	apps := live.AppsOf(c.target.Build())
	objects, unknown, err := live.Compare(ctx, c.client, apps, c.target.Planned, secret.NewCluster())
	if err != nil {
		return err
	}
	c.Findings.Add(unknown...)
	unused := slices.Concat(c.Select, c.LeaveLive)
	for _, o := range objects {
		if c.isWhole && o.Owner.Spec.Suspend {
			continue
		}
		_, differing := c.acceptedLosses.Split(o.Built.ID(), slices.Concat(o.Drifted, o.LiveOnly))
		if len(c.Select) > 0 {
			differing = append(differing, fields.OfOtherManagers(o.Applied, o.LiveOnly)...)
		}
		unused = slices.DeleteFunc(unused, func(selector fields.Selector) bool {
			return slices.ContainsFunc(differing, func(f fields.Field) bool { return selector.Picks(o.Built.ID(), f) })
		})
		released := c.toRelease(o)
		taken, err := c.choose(ctx, o, slices.DeleteFunc(differing, func(f fields.Field) bool {
			return fields.Contains(released, f.Path)
		}))
		if err != nil {
			return err
		}
		if released, err = c.releasable(ctx, o, released); err != nil {
			return err
		}
		c.write(o, taken, released)
		if why := o.Unexplained(); why != "" {
			c.report(finding.NotCaptured.At(o.Owner.Locate(o.Built), "%s is left: %s.", o.Built.ID(), why).
				WithFix("if the cluster is right, edit the file by hand"))
		}
	}
	for _, selector := range unused {
		c.Findings.Add(finding.SelectorUnused.At(finding.Position{},
			"The selector %s picks no field that differs.", selector))
	}
	return c.Err()
}

func (c *capture) leave(o *live.Object, f fields.Field, why, fix string) {
	found := finding.NotCaptured.At(o.Owner.Locate(o.Built), "In %s, %s is left: %s.", o.Built.ID(), o.Describe(f), why)
	c.report(withFix(found, fix))
}

func withFix(found finding.Finding, fix string) finding.Finding {
	if fix == "" {
		return found.WithoutFix()
	}
	return found.WithFix("%s", fix)
}

func (c *capture) report(found ...finding.Finding) { c.Findings.Add(c.target.AtUsersFiles(found)...) }
