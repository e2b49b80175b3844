package cli

import (
	"context"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/finalize"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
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
	var options finalize.Options
	cmd.Flags().StringVar(&options.Environment, "env", "", "the environment's `NAME`")
	addClusterFlags(cmd.Flags(), &options.Cluster)
	addApplications(cmd.Flags(), &options.Applications)
	cmd.Flags().StringSliceVar(&options.Only, "app", nil, "finalize only this `APP` (repeatable)")
	addSelectors(cmd.Flags(), &options.AcceptedLosses, "accept-loss", "erase these fields, which Git lacks")
	cmd.Flags().BoolVar(&delivery.isAgreed, "yes", false, "hand over without asking")
	cmd.Flags().BoolVar(&options.Cleanup, "cleanup", false, "after finalize: --remove-guard and --remove-orphan in one")
	cmd.Flags().BoolVar(&options.RemoveOrphan, "remove-orphan",
		false, "let deleting a Kustomization delete its objects")
	cmd.Flags().BoolVar(&options.RemoveGuard, "remove-guard",
		false, "delete the guards that an earlier finalize had to leave")
	addAllow(cmd.Flags(), &options.Allow, false)
	cmd.RunE = func(*cobra.Command, []string) error {
		options.Invocation = delivery.invocation()
		// A folder or a patch can be merged with no hand-over.
		options.SparesCluster = delivery.options.Out != "" || delivery.options.DryRun && delivery.output == "patch"
		return delivery.run("asking the cluster",
			func(ctx context.Context, target *deliver.Target) (*outcome.Proposal, error) {
				if err := refuseOwnBranch(target); err != nil {
					return nil, err
				}
				return finalize.Run(ctx, target, options)
			})
	}
	return cmd
}
