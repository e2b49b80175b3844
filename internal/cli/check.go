package cli

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/command/check"
	"gitlab.com/agent2flux/agent2flux/internal/proof"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
)

func addPaths(flags *pflag.FlagSet, paths *[]string) {
	flags.StringArrayVar(paths, "path",
		nil, "a cluster's `DIR`, from the repository's root (repeatable; default: all that are found)")
}

func newCheck(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [REPO]",
		Short: "Build a Flux repository offline, and explain what is wrong",
		Long: `Build every cluster of a Flux repository as Flux would, and report each fault
with its file and line. It works on any Flux repository, changes nothing, and
exits 1 on a blocker.

With --against, it also shows what the change since that revision creates,
changes, deletes and restarts. If the change is a migration, it repeats its
proof instead, with the flags that its commit records.`,
		Example: `  agent2flux check
  agent2flux check --against origin/main -o markdown
  agent2flux check --worktree --strict
  agent2flux check -o gitlab > gl-code-quality-report.json`,
		Args: cobra.MaximumNArgs(1),
	}
	session := newSession(cmd, system, "text", "json", "gitlab", "markdown", "yaml")
	var options check.Options
	addPaths(cmd.Flags(), &options.Paths)
	cmd.Flags().StringVar(&options.Against, "against", "",
		"review the change since this `REV`, or prove the migration from it")
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "exit 1 on a warning too, and when nothing was built")
	cmd.Flags().BoolVar(&session.options.WorkTree, "worktree",
		false, "read the files as they are on disk, not the last commit")
	flags := addMigrationFlags(cmd, nil)
	cmd.RunE = func(*cobra.Command, []string) error {
		return session.open(func(ctx context.Context, target *deliver.Target) error {
			isRecorded, err := flags.recallSince(ctx, target, options.Against)
			if err != nil {
				return err
			}
			if options.Discover, options.Migration, err = flags.resolve(session); err != nil {
				return err
			}
			options.Sources = slices.Sorted(maps.Keys(session.options.Sources))
			options.BuildsAll = session.output == "yaml"
			session.activity.setStage("building the clusters")
			result, err := check.Run(ctx, target, options)
			if err != nil {
				return err
			}
			if result.Proof.Result == proof.Failed && !isRecorded {
				target.Progress("no commit gave this proof the migration's flags and live values, as after a squash; " +
					"pass the flags, or check its branch")
			}
			result.Add(aboutCheckout(target, &result.Proof, result.Kustomizations().Files())...)
			return attention(result.Failed(), session.showAudit(result))
		})
	}
	return cmd
}

func (s *session) showAudit(result check.Result) error {
	s.activity.stop()
	report.Apply(s.filter, result.Audit)
	switch out := s.system.Stdout; s.output {
	case "json":
		return report.WriteAuditJSON(out, result.Audit)
	case "gitlab":
		return report.WriteCodeQuality(out, result.Findings)
	case "markdown":
		text, err := report.AuditMarkdown(result.Audit)
		if err == nil {
			_, err = io.WriteString(out, text)
		}
		return err
	case "yaml":
		if err := check.WriteObjects(exact(out), result.Clusters); err != nil {
			return err
		}
		return report.WriteAuditText(s.system.Stderr, result.Audit, s.style(s.system.Stderr))
	default:
		return report.WriteAuditText(out, result.Audit, s.style(out))
	}
}
