package cli

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// session is the part that every command with a REPO shares: opening it, and showing a report.
type session struct {
	system   System
	options  deliver.Options
	output   string
	summary  bool
	activity *activity
	// filter is set once the repository is open.
	filter report.Filter
}

func newSession(cmd *cobra.Command, system System, outputs ...string) *session {
	r := &session{system: system, activity: &activity{system: system}}
	r.options = deliver.Options{DryRun: true, Options: workspace.Options{Getenv: system.Getenv, Progress: r.activity.step}}
	flags, o := cmd.Flags(), &r.options
	flags.SortFlags = false
	addChoice(cmd, &r.output, "output", "o", "how to show the result", outputs...)
	flags.StringVar(&o.Base, "base", "", "the `REV` to read (default: HEAD)")
	flags.StringVar(&o.Project, "project", "", "this repository's GitLab `PROJECT` (default: from origin or GitLab CI)")
	flags.StringVar(&o.GitLabURL, "gitlab-url", "", "GitLab's web `URL` (default: from GitLab CI, GITLAB_HOST or origin)")
	flags.StringVar(&o.CAFile, "ca-file", "", "a PEM `FILE` with the CA of a private GitLab")
	o.Sources = map[string]string{}
	flags.Var(parsed{"PROJECT=DIR", func(text string) error {
		project, dir, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("write it as PROJECT=DIR")
		}
		o.Sources[project] = dir
		_, err := os.Stat(dir)
		return err
	}}, "source", "read another project from a local copy, not a clone (repeatable)")
	return r
}

// flags spells the ones that say where the repository and its GitLab are, for the commands that are printed.
func (r *session) flags() []string {
	o := r.options
	flags := given("project", o.Project, "gitlab-url", o.GitLabURL, "ca-file", o.CAFile)
	for _, project := range slices.Sorted(maps.Keys(o.Sources)) {
		flags = append(flags, "--source="+project+"="+o.Sources[project])
	}
	return flags
}

// clusterAllowance passes on the user's word that the cluster is the right one.
func clusterAllowance(allow []finding.Code) []string {
	if slices.Contains(allow, finding.WrongCluster) {
		return given("allow", string(finding.WrongCluster))
	}
	return nil
}

// subject spells the revision and the REPO that were read, for a command that is run next from the same place.
func (r *session) subject(args []string) []string {
	words := given("base", r.options.Base)
	for _, repo := range args {
		words = append(words, withoutLogin(repo))
	}
	return words
}

// given takes names and values in turn, and spells the flags that have a value.
func given(namesAndValues ...string) []string {
	var flags []string
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			flags = append(flags, "--"+pair[0]+"="+pair[1])
		}
	}
	return flags
}

func (r *session) open(ctx context.Context, args []string, use func(*deliver.Target) error) error {
	repo := ""
	if len(args) > 0 {
		repo = args[0]
	}
	r.activity.start("reading the repository")
	defer r.activity.stop()
	target, err := deliver.Open(ctx, repo, r.options)
	if err != nil {
		return err
	}
	r.filter = report.Filter{Mask: secret.InTree(target.Base().Tree, r.system.args), Program: r.system.name()}
	err = interruptible(ctx, cleanUpTime, func() error {
		err := use(target)
		if err != nil && !errors.Is(err, errAttention) && ctx.Err() == nil {
			return errors.New(r.filter.Mask(err.Error()))
		}
		return err
	})
	return errors.Join(err, target.Close())
}

func (r *session) show(result *report.Report) error {
	r.activity.stop()
	report.Apply(r.filter, result)
	var err error
	switch out := r.system.Stdout; r.output {
	case "json":
		err = report.WriteJSON(out, result)
	case "gitlab":
		err = report.WriteCodeQuality(out, result.Findings)
	case "markdown":
		var text string
		if text, err = report.Description(result); err == nil {
			_, err = io.WriteString(out, text)
		}
	case "yaml": // The objects have gone to stdout.
		err = report.WriteText(r.system.Stderr, result, report.TextOptions{Color: r.system.color(r.system.Stderr)})
	case "patch":
		err = errors.Join(report.WriteFindings(r.system.Stderr, result.Findings, r.system.color(r.system.Stderr)),
			report.WritePatch(exact(out), result.Changes))
	default:
		err = report.WriteText(out, result, report.TextOptions{
			Color: r.system.color(out), Diff: r.options.DryRun && !r.summary, Runbook: result.Delivery.MergeRequest == "",
		})
	}
	if err == nil && result.Failed() {
		return errAttention
	}
	return err
}
