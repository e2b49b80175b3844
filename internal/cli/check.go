package cli

import (
	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/check"
	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/deliver"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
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

With --against, it also repeats a migration's proof against the revision before
it. Give it the flags that the migration had.`,
		Example: `  agent2flux check
  agent2flux check --against main
  agent2flux check -o gitlab > gl-code-quality-report.json`,
		Args: cobra.MaximumNArgs(1),
	}
	session := newSession(cmd, system, "text", "json", "gitlab")
	var options check.Options
	addPaths(cmd, &options.Paths)
	against := cmd.Flags().String("against", "", "prove that Flux builds what was deployed from this `REV`")
	flags := addMigrationFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		discover, migration, err := flags.resolve()
		if err != nil {
			return err
		}
		options.FluxVersion = migration.FluxVersion
		return session.open(ctx, args, func(target *deliver.Target) error {
			session.activity.setStage("building the clusters")
			r, files, err := check.Run(ctx, target, options)
			if err == nil && *against != "" {
				var failures finding.List
				r.Proof, failures, err = migrate.ProveAgainst(ctx, target, *against, discover, migration)
				r.Findings.Add(failures...)
			}
			if err != nil {
				return err
			}
			r.Findings = r.Findings.Settle(migration.Allow)
			warnOfCheckout(target, r, files)
			return session.show(r)
		})
	}
	return cmd
}
