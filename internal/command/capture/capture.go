// Package capture writes what a cluster has into Git, so that Flux neither undoes nor erases it.
package capture

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Options are the user's choices.
type Options struct {
	Environment string
	Connection  kubeclient.Options
	// Select, if set, chooses the fields. Otherwise those are taken that a person set.
	Select    fields.Selectors
	Discover  origin.Discover
	Migration migrate.Options
	// Flags name the repository and the cluster in the commands that are printed.
	Flags []string
}

type capturing struct {
	Options
	*write.Writer
	client *kubeclient.Client
	target status.Target
	// tree has the edits so far.
	tree *filetree.Tree
	// wanted holds the objects as Flux must build them afterwards.
	wanted map[manifest.ID]manifest.Object
	proof  proof.Proof
}

// Run works out and proves the changes. It writes nothing. The environment's name comes with the report.
func Run(ctx context.Context, repository workspace.Repository, options Options) (*report.Report, string, error) {
	c := &capturing{Options: options, Writer: write.NewWriter(), tree: repository.Base().Tree, wanted: map[manifest.ID]manifest.Object{}}
	targets, planned, err := status.FindTargets(ctx, repository, c.Discover, c.Migration)
	if err != nil {
		return nil, "", err
	}
	target, blocked, err := status.Choose(targets, planned, c.Environment)
	if err != nil || blocked != nil {
		return blocked, "", err
	}
	c.target = target
	if c.client, err = kubeclient.Connect(ctx, c.Connection); err != nil {
		return nil, "", err
	}
	r := &report.Report{Title: "Write the live values of " + target.Name + " into Git", Commit: target.Base.Commit}
	if err := c.takeAll(ctx); err != nil {
		return nil, "", err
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
	return r, target.Name, err
}

func (c *capturing) takeAll(ctx context.Context) error {
	subjects, unknown, err := status.Compare(ctx, c.client, c.target.Apps())
	if err != nil {
		return err
	}
	c.Findings.Add(unknown...)
	unused := slices.Clone(c.Select)
	for _, s := range subjects {
		differing := slices.Concat(s.Drifted, s.Erased)
		unused = slices.DeleteFunc(unused, func(selector fields.Selector) bool {
			return slices.ContainsFunc(differing, func(f fields.Field) bool { return selector.Picks(s.Built.ID(), f) })
		})
		taken, err := c.choose(ctx, s, differing)
		if err != nil {
			return err
		}
		c.write(s, taken)
		if why := s.Unexplained(); why != "" {
			c.report(finding.NotCaptured.At(s.Owner.Locate(s.Built), "%s is left: %s.", s.Built.ID(), why).
				WithFix("if the cluster is right, edit the file by hand"))
		}
	}
	for _, selector := range unused {
		c.Findings.Add(finding.SelectorUnused.At(finding.Position{}, "--select %s picks no field that differs.", selector))
	}
	return c.Err()
}

func (c *capturing) leave(s *status.Subject, f fields.Field, why, fix string) {
	c.report(finding.NotCaptured.At(s.Owner.Locate(s.Built), "In %s, %s is left: %s.", s.Built.ID(), s.Describe(f), why).WithFix("%s", fix))
}

func (c *capturing) report(found ...finding.Finding) {
	if c.target.Planned {
		found = c.target.Migration.AtUsersFiles(found)
	}
	c.Findings.Add(found...)
}

func (c *capturing) writeRunbook(r *report.Report) {
	r.Intro = []report.Prose{report.Say("The %s cluster has these values already, so merging changes nothing there. "+
		"It keeps Flux from undoing or erasing them.", c.target.Name)}
	check := report.Command{"agent2flux", "status"}
	if c.target.Planned {
		check = append(check, c.target.Migration.Flags...)
	}
	r.Runbook = []report.Section{{Heading: "After the merge", Steps: []report.Step{{
		Text:     report.Say("Look again. The output ends with the next command."),
		Commands: []report.Command{{"git", "pull"}, slices.Concat(check, report.Command{"--env=" + c.target.Name}, c.Flags)},
	}}}}
}
