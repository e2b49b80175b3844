package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/teardown"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
)

func newFinalize(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "finalize [REPO]",
		Short: "Open the merge request that makes Flux the only owner",
		Long: `Once Flux has adopted an environment, make it the only owner, so that a field
deleted in Git is deleted in the cluster.

First comes the hand-over, which takes the old deployer out of the bookkeeping
of the adopted objects. It erases and restarts nothing, but it ends the way
back, so it asks first. The merge request then turns pruning on, and removes
the marks of the migration. --dry-run and --out never write to a cluster.`,
		Example: `  agent2flux finalize --env prod --context prod-cluster --dry-run
  agent2flux finalize --env prod --context prod-cluster --yes
  agent2flux finalize --env prod --accept-loss 'Deployment/shop/web:*DEBUG*'`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	var options teardown.Options
	cmd.Flags().StringVar(&options.Environment, "env", "", "the environment's `NAME`")
	addClusterFlags(cmd, &options.Connection)
	addApplications(cmd, &options.Applications)
	cmd.Flags().StringSliceVar(&options.Apps, "app", nil, "finalize only this `APP` (repeatable)")
	addSelectors(cmd, &options.AcceptedLosses, "accept-loss", "erase these fields, which Git lacks")
	yes := cmd.Flags().Bool("yes", false, "hand over without asking")
	cmd.Flags().BoolVar(&options.Cleanup, "cleanup", false, "after finalize: --remove-guard and --remove-orphan in one")
	cmd.Flags().BoolVar(&options.RemoveOrphan, "remove-orphan", false, "let deleting a Kustomization delete its objects")
	cmd.Flags().BoolVar(&options.RemoveGuard, "remove-guard", false, "delete the guards that an earlier finalize had to leave")
	addAllow(cmd, &options.Allow)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return delivery.run(cmd.Context(), args, func(target *deliver.Target) (outcome, error) {
			delivery.activity.setStage("asking the cluster and proving")
			options.Flags = slices.Concat(delivery.flags(), clusterAllowance(options.Allow))
			// A folder or a patch can be merged with no hand-over.
			options.SparesCluster = delivery.options.Out != "" || delivery.options.DryRun && delivery.output == "patch"
			result, err := teardown.Run(cmd.Context(), target, options)
			done := outcome{
				report: result.Report, branch: "agent2flux/finalize-" + result.Environment, aim: aimAt(options.Connection, result.Connection),
			}
			if result.HandOver != nil {
				done.handOver = &handOver{write: result.HandOver, isAgreed: *yes}
			}
			return done, err
		})
	}
	return cmd
}
