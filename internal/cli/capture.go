package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/drift"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
)

func newCapture(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capture [REPO]",
		Short: "Write a cluster's hand edits into Git, and open a merge request",
		Long: `Write live values into Git: the drift that adoption would undo, and the fields
that Git lacks. It takes what a person set, and lists the rest. It never writes
a Secret's data or a default. --leave-live keeps such a value another way: it
takes the field out of Git, so that Flux leaves it alone.

Before the merge it edits the files that are deployed today, and takes the flags
that shape the migration.`,
		Example: `  agent2flux capture --env prod --context prod-cluster --dry-run
  agent2flux capture --env prod --select Deployment/shop/web:spec.replicas`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	var options drift.Options
	addClusterFlags(cmd, &options.Connection)
	addSelectors(cmd, &options.Select, "select", "take just these fields, whoever set them")
	addSelectors(cmd, &options.LeaveLive, "leave-live", "take these fields out of Git, so that they keep their live values")
	flags := addMigrationFlags(cmd)
	flags.chooseEnvironment(cmd, &options.Environment)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Discover, options.Migration, err = flags.resolve(cmd.Context(), options.Connection); err != nil {
			return err
		}
		options.Flags = slices.Concat(delivery.flags(), clusterAllowance(options.Migration.Allow))
		return delivery.run(cmd.Context(), args, func(target *deliver.Target) (outcome, error) {
			delivery.activity.setStage("asking the cluster and proving")
			result, err := drift.Run(cmd.Context(), target, options)
			return outcome{
				report: result.Report, branch: "agent2flux/capture-" + result.Environment, aim: aimAt(options.Connection, result.Connection),
			}, err
		})
	}
	return cmd
}
