package cli

import (
	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/deliver"
)

func newMigrate(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate [REPO]",
		Short: "Plan and prove the move to Flux, and open a merge request",
		Long: `Plan a Flux layout for what the agents deploy, prove that Flux builds the same
objects from it, commit it on a branch and open a merge request.

REPO is a Git checkout (default: the one around the current folder), a Git URL,
or a plain folder. The work tree, the index and HEAD are never touched. The token
comes from GITLAB_TOKEN and needs the api scope.`,
		Example: `  agent2flux migrate --dry-run
  agent2flux migrate --out /tmp/migrated
  agent2flux migrate --agent staging --env staging=stage --draft
  agent2flux migrate --from argocd --env prod --dry-run`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	flags := addMigrationFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		discover, options, err := flags.resolve()
		if err != nil {
			return err
		}
		options.Stage = delivery.activity.setStage
		return delivery.run(cmd.Context(), args, func(target *deliver.Target) (outcome, error) {
			result, err := migrate.Run(cmd.Context(), target, discover, options)
			if err != nil {
				return outcome{}, err
			}
			return outcome{report: result.Report, branch: result.Discovery.Branch, read: result.Discovery.Paths, first: result.First}, nil
		})
	}
	return cmd
}
