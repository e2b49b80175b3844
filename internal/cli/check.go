package cli

import (
	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
)

func addPaths(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "path", nil, "a cluster's `DIR`, from the repository's root (repeatable; default: all that are found)")
}

func newCheck(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [REPO]",
		Short: "Build a Flux repository offline, and explain what is wrong",
		Long: `Build every cluster of a Flux repository as Flux would, and report each fault
with its file and line. It works on any Flux repository, changes nothing, and
exits 1 on a blocker.

With --against, it also shows what the change since that revision creates, changes,
deletes and restarts. If the change is a migration, it repeats its proof instead:
give it the flags that the migration had.`,
		Example: `  agent2flux check
  agent2flux check --against origin/main -o markdown
  agent2flux check --worktree --strict
  agent2flux check -o gitlab > gl-code-quality-report.json`,
		Args: cobra.MaximumNArgs(1),
	}
	session := newSession(cmd, system, "text", "json", "gitlab", "markdown", "yaml")
	var options lint.Options
	addPaths(cmd, &options.Paths)
	against := cmd.Flags().String("against", "", "review the change since this `REV`, or prove the migration from it")
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "exit 1 on a warning too, and when nothing was built")
	cmd.Flags().BoolVar(&session.options.WorkTree, "worktree", false, "read the files as they are on disk, not the last commit")
	flags := addMigrationFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		discover, shaping, err := flags.resolve(cmd.Context())
		if err != nil {
			return err
		}
		options.FluxVersion = shaping.FluxVersion
		return session.open(ctx, args, func(target *deliver.Target) error {
			session.activity.setStage("building the clusters")
			result, err := lint.Run(ctx, target, options)
			if err == nil && *against != "" {
				err = lint.Against(ctx, target, result, *against, discover, shaping)
			}
			if err != nil {
				return err
			}
			r := result.Report
			r.Findings = r.Findings.Settle(shaping.Allow)
			warnOfCheckout(target, r, result.Read)
			if session.output == "yaml" {
				session.activity.stop()
				if err := lint.WriteObjects(exact(system.Stdout), result.Clusters); err != nil {
					return err
				}
			}
			return session.show(r)
		})
	}
	return cmd
}
