package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// session is the part that every command with a REPO shares: opening it, and showing a report.
type session struct {
	cmd    *cobra.Command
	system System
	// repositoryFlags say where the repository and its GitLab are.
	repositoryFlags *pflag.FlagSet
	options         deliver.Options
	output, color   string
	summary         bool
	activity        *activity
	// filter is set once the repository is open.
	filter report.Filter
}

func newSession(cmd *cobra.Command, system System, outputs ...string) *session {
	s := &session{cmd: cmd, system: system, activity: &activity{system: system}}
	s.options = deliver.Options{
		DryRun: true, Options: workspace.Options{Getenv: system.Getenv, Progress: s.activity.step},
	}
	flags, o := cmd.Flags(), &s.options
	flags.SortFlags = false
	addChoice(flags, &s.output, "output", "o", "how to show the result", outputs...)
	addColor(flags, &s.color)
	flags.StringVar(&o.Base, "base", "", "the `REV` to read (default: HEAD)")
	s.repositoryFlags = addGroup(cmd, func(flags *pflag.FlagSet) { addRepositoryFlags(flags, o) })
	return s
}

func addRepositoryFlags(flags *pflag.FlagSet, o *deliver.Options) {
	flags.StringVar(&o.Project, "project", "", "this repository's GitLab `PROJECT` (default: from origin or GitLab CI)")
	flags.StringVar(&o.GitLabURL, "gitlab-url", "",
		"GitLab's web `URL` (default: from GitLab CI, GITLAB_HOST or origin)")
	flags.StringVar(&o.CAFile, "ca-file", "", "a PEM `FILE` with the CA of a private GitLab")
	o.Sources = map[string]string{}
	flags.Var(parse("PROJECT=DIR", func(text string) error {
		project, dir, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("write it as PROJECT=DIR")
		}
		o.Sources[project] = dir
		_, err := os.Stat(dir)
		return err
	}), "source", "read another project from a local copy, not a clone (repeatable)")
}

func (s *session) open(use func(context.Context, *deliver.Target) error) error {
	ctx := s.cmd.Context()
	s.activity.start("reading the repository")
	defer s.activity.stop()
	target, err := deliver.Open(ctx, s.cmd.Flags().Arg(0), s.options)
	if err != nil {
		return err
	}
	s.filter = report.Filter{Mask: secret.InTree(target.Base().Tree, s.system.args), Program: s.system.name()}
	err = interruptible(ctx, cleanUpTime, func() error {
		err := use(ctx, target)
		if err != nil && !errors.Is(err, errAttention) && ctx.Err() == nil {
			return errors.New(s.filter.Mask(err.Error()))
		}
		return err
	})
	return errors.Join(err, target.Close())
}

// refuseOwnBranch stops a command that would take a migration's branch for the one that Flux is to follow.
func refuseOwnBranch(target *deliver.Target) error {
	branch := target.Base().Branch
	if !strings.HasPrefix(branch, "agent2flux/migrate") {
		return nil
	}
	return fmt.Errorf("%s is the migration's own branch; run this on the one that it is merged into, as after: %s",
		branch, runbook.Command{"git", "switch", cmp.Or(target.Project().DefaultBranch, "main")})
}

// aboutCheckout says where the checkout differs from the files that were read.
// The proof cannot speak for those that it lacks.
func aboutCheckout(target *deliver.Target, verdict *proof.Verdict, read []string) finding.List {
	findings := target.Unread()
	if len(findings) > 0 && verdict.Result != proof.NotRun {
		verdict.Skip("This clone lacks %s, which could not be searched.", words.Count(len(findings), "file"))
	}
	for _, name := range target.Uncommitted(read) {
		findings.Add(finding.UncommittedEdits.At(finding.Position{File: name},
			"This file has uncommitted edits, which are not part of the result."))
	}
	return findings
}

func (s *session) style(w io.Writer) report.Style { return s.system.style(w, s.color) }

func (s *session) show(p *outcome.Proposal) error {
	s.activity.stop()
	report.Apply(s.filter, p)
	var err error
	switch out := s.system.Stdout; s.output {
	case "json":
		err = report.WriteJSON(out, p)
	case "patch":
		if p.Caution != "" {
			s.activity.step(p.Caution)
		}
		err = errors.Join(report.WriteFindings(s.system.Stderr, p.Findings, s.style(s.system.Stderr)),
			report.WritePatch(exact(out), p.Changes))
	default:
		options := report.TextOptions{
			Style: s.style(out), Diff: s.options.DryRun && !s.summary,
			Runbook: p.Delivery.MergeRequest == "" && !s.summary, IsBrief: s.summary || p.Delivery.MergeRequest != "",
		}
		if options.Diff {
			options.Page = s.system.pager(s.cmd.Context())
		}
		err = report.WriteText(out, p, options)
	}
	return attention(p.Failed(), err)
}

// attention ends a command whose outcome has been shown.
func attention(isNeeded bool, err error) error {
	if err == nil && isNeeded {
		return errAttention
	}
	return err
}
