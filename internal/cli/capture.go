package cli

import (
	"context"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/capture"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

func newCapture(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capture [REPO]",
		Short: "Write a cluster's hand edits into Git, in a merge request",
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
	var options capture.Options
	addClusterFlags(cmd.Flags(), &options.Cluster)
	addSelectors(cmd.Flags(), &options.Select, "select", "take just these fields, whoever set them")
	addSelectors(cmd.Flags(), &options.LeaveLive, "leave-live",
		"take these fields out of Git, so that they keep their live values")
	flags := addMigrationFlags(cmd, &options.Environment)
	cmd.RunE = func(*cobra.Command, []string) error {
		return delivery.run("asking the cluster",
			func(ctx context.Context, target *deliver.Target) (_ *outcome.Proposal, err error) {
				if err := flags.recallOpen(target, "", &options.Environment); err != nil {
					return nil, err
				}
				options.Discover, options.Migration, err = flags.resolve(delivery.session,
					runbook.NamedCluster{Cluster: options.Cluster, Environment: options.Environment})
				if err != nil {
					return nil, err
				}
				return capture.Run(ctx, target, options)
			})
	}
	return cmd
}
