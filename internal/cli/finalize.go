package cli

import (
	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/finalize"
	"gitlab.com/agent2flux/agent2flux/internal/deliver"
)

func newFinalize(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "finalize [REPO]",
		Short: "Open the merge request that makes Flux the only owner",
		Long: `Once Flux has adopted an environment, make it the only owner, so that a field
deleted in Git is deleted in the cluster. That erases live fields which Git
lacks, so finalize asks the cluster first and blocks on any.

The way back to the agent ends with this merge. Once Flux has caught up,
--cleanup opens a last one, which leaves no trace of the migration.`,
		Example: `  agent2flux finalize --env prod --context prod-cluster --dry-run
  agent2flux finalize --env prod --app shop --accept-loss '*:*restartedAt'
  agent2flux finalize --env prod --cleanup`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	var options finalize.Options
	cmd.Flags().StringVar(&options.Environment, "env", "", "the environment's `NAME`")
	addClusterFlags(cmd, &options.Connection)
	addApplications(cmd, &options.Applications)
	cmd.Flags().StringSliceVar(&options.Apps, "app", nil, "finalize only this `APP` (repeatable)")
	addSelectors(cmd, &options.AcceptedLosses, "accept-loss", "let these live fields be erased")
	cmd.Flags().BoolVar(&options.Cleanup, "cleanup", false, "after finalize: remove the guard, Orphan, the marks and the controller's flag")
	cmd.Flags().BoolVar(&options.RemoveOrphan, "remove-orphan", false, "let deleting a Kustomization delete its objects")
	cmd.Flags().BoolVar(&options.RemoveGuard, "remove-guard", false, "delete the guard, and with it the old folders")
	addAllow(cmd, &options.Allow)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return delivery.run(cmd.Context(), args, func(target *deliver.Target) (outcome, error) {
			delivery.activity.setStage("asking the cluster and proving")
			options.Flags = delivery.flagsWith(options.Connection)
			r, environment, err := finalize.Run(cmd.Context(), target, options)
			return outcome{report: r, branch: "agent2flux/finalize-" + environment}, err
		})
	}
	return cmd
}
