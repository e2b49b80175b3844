// Package drift writes what a cluster has into Git, so that Flux does not undo it.
package drift

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Choice says which fields to take.
type Choice struct {
	// Select, if set, chooses the fields. Otherwise those are taken that a person set.
	Select fields.Selectors
	// LeaveLive chooses the fields to take out of Git, so that the cluster keeps its own values.
	LeaveLive fields.Selectors
}

// Capture is the edits that keep one cluster's live values.
type Capture struct {
	Choice
	*write.Writer
	client   *kubeclient.Client
	target   *cutover.Environment
	commands runbook.Invocation
	// tree has the edits so far.
	tree *filetree.Tree
	// wanted holds the objects as Flux must build them afterwards.
	wanted map[manifest.ID]manifest.Object
	proof  proof.Proof
}

// Take works out the edits. commands is for the fixes that it suggests.
func Take(ctx context.Context, from *cutover.Connection, choice Choice, commands runbook.Invocation) (*Capture, error) {
	c := &Capture{
		Choice: choice, Writer: write.NewWriter(), client: from.Client, target: from.Environment, commands: commands,
		tree: from.Tree(), wanted: map[manifest.ID]manifest.Object{},
	}
	return c, c.takeAll(ctx)
}

func (c *Capture) takeAll(ctx context.Context) error {
	objects, unknown, err := live.Compare(ctx, c.client, live.AppsOf(c.target.Build()), secret.NewCluster())
	if err != nil {
		return err
	}
	c.Findings.Add(unknown...)
	unused := slices.Concat(c.Select, c.LeaveLive)
	for _, o := range objects {
		differing := slices.Concat(o.Drifted, o.LiveOnly)
		if len(c.Select) > 0 {
			differing = append(differing, fields.OfOtherManagers(o.Applied, o.LiveOnly)...)
		}
		unused = slices.DeleteFunc(unused, func(selector fields.Selector) bool {
			return slices.ContainsFunc(differing, func(f fields.Field) bool { return selector.Picks(o.Built.ID(), f) })
		})
		released, _ := c.LeaveLive.Split(o.Built.ID(), o.Drifted)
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

func (c *Capture) leave(o *live.Object, f fields.Field, why, fix string) {
	found := finding.NotCaptured.At(o.Owner.Locate(o.Built), "In %s, %s is left: %s.", o.Built.ID(), o.Describe(f), why)
	c.report(withFix(found, fix))
}

func withFix(found finding.Finding, fix string) finding.Finding {
	if fix == "" {
		return found.WithoutFix()
	}
	return found.WithFix("%s", fix)
}

func (c *Capture) report(found ...finding.Finding) { c.Findings.Add(c.target.AtUsersFiles(found)...) }
