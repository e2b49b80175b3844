// Package drift writes what a cluster has into Git, so that Flux does not undo it.
package drift

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	Environment string
	Connection  runbook.Cluster
	// Select, if set, chooses the fields. Otherwise those are taken that a person set.
	Select fields.Selectors
	// LeaveLive chooses the fields to take out of Git, so that the cluster keeps its own values.
	LeaveLive fields.Selectors
	Discover  origin.Discover
	Migration migration.Options
	// Flags name the repository in the commands that are printed.
	Flags []string
}

type capturing struct {
	Options
	*write.Writer
	client *kubeclient.Client
	target live.Target
	// tree has the edits so far.
	tree *filetree.Tree
	// wanted holds the objects as Flux must build them afterwards.
	wanted map[manifest.ID]manifest.Object
	proof  proof.Proof
}

// Result is a proven change, and the environment and the cluster that it is for.
type Result struct {
	Report      *report.Report
	Environment string
	Connection  runbook.Cluster
}

// Run works out and proves the changes. It writes nothing.
func Run(ctx context.Context, repository workspace.Repository, options Options) (Result, error) {
	c := &capturing{Options: options, Writer: write.NewWriter(), tree: repository.Base().Tree, wanted: map[manifest.ID]manifest.Object{}}
	targets, planned, err := live.FindTargets(ctx, repository, c.Discover, c.Migration)
	if err != nil {
		return Result{}, err
	}
	target, blocked, err := live.Choose(targets, planned, c.Environment)
	if err != nil || blocked != nil {
		return Result{Report: blocked}, err
	}
	c.target = target
	r := &report.Report{Title: "Write the live values of " + target.Name + " into Git", Commit: target.Base.Commit}
	c.client, r.Findings, err = target.Connect(ctx, c.Connection, c.Migration.Allow)
	if err != nil || r.Failed() {
		return Result{Report: r}, err
	}
	c.Findings.Add(r.Findings...)
	if err := c.takeAll(ctx); err != nil {
		return Result{}, err
	}
	if r.Changes, err = c.Changes.Diff(target.Base.Tree); err == nil && len(r.Changes) > 0 {
		r.Proof, err = c.prove(ctx, repository)
		c.writeRunbook(r)
	}
	r.Findings = c.Findings.Settle(nil)
	if r.Failed() {
		r.Changes, r.Runbook = nil, nil
	} else if len(r.Changes) == 0 {
		r.NothingToDo = target.Name + " has no live value that can be taken"
	}
	return Result{r, target.Name, c.client.Cluster}, err
}

func (c *capturing) takeAll(ctx context.Context) error {
	subjects, unknown, err := live.Compare(ctx, c.client, c.target.Apps(), secret.NewCluster())
	if err != nil {
		return err
	}
	c.Findings.Add(unknown...)
	unused := slices.Concat(c.Select, c.LeaveLive)
	for _, s := range subjects {
		differing := slices.Concat(s.Drifted, s.LiveOnly)
		if len(c.Select) > 0 {
			differing = append(differing, fields.OfOtherManagers(s.Applied, s.LiveOnly)...)
		}
		unused = slices.DeleteFunc(unused, func(selector fields.Selector) bool {
			return slices.ContainsFunc(differing, func(f fields.Field) bool { return selector.Picks(s.Built.ID(), f) })
		})
		released, _ := c.LeaveLive.Split(s.Built.ID(), s.Drifted)
		taken, err := c.choose(ctx, s, slices.DeleteFunc(differing, func(f fields.Field) bool { return fields.Contains(released, f.Path) }))
		if err != nil {
			return err
		}
		if released, err = c.releasable(ctx, s, released); err != nil {
			return err
		}
		c.write(s, taken, released)
		if why := s.Unexplained(); why != "" {
			c.report(finding.NotCaptured.At(s.Owner.Locate(s.Built), "%s is left: %s.", s.Built.ID(), why).
				WithFix("if the cluster is right, edit the file by hand"))
		}
	}
	for _, selector := range unused {
		c.Findings.Add(finding.SelectorUnused.At(finding.Position{}, "The selector %s picks no field that differs.", selector))
	}
	return c.Err()
}

func (c *capturing) leave(s *live.Subject, f fields.Field, why, fix string) {
	c.report(finding.NotCaptured.At(s.Owner.Locate(s.Built), "In %s, %s is left: %s.", s.Built.ID(), s.Describe(f), why).WithFix("%s", fix))
}

func (c *capturing) report(found ...finding.Finding) {
	if c.target.Planned {
		found = c.target.Migration.AtUsersFiles(found)
	}
	c.Findings.Add(found...)
}

func (c *capturing) writeRunbook(r *report.Report) {
	r.Intro = []runbook.Prose{runbook.Say("The %s cluster has these values already, so merging changes nothing there. "+
		"It keeps Flux from undoing them.", c.target.Name)}
	check := runbook.Command{"agent2flux", "status"}
	if c.target.Planned {
		check = append(check, c.target.Migration.Flags...)
	}
	r.Runbook = []runbook.Section{{Heading: "After the merge", Steps: []runbook.Step{{
		Text:     runbook.Say("Look again. The output ends with the next command."),
		Commands: []runbook.Command{{"git", "pull"}, c.client.Aimed(slices.Concat(check, []string{"--env=" + c.target.Name}, c.Flags))},
	}}}}
}
