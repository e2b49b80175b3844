package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
)

func newMigrate(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate [REPO]",
		Short: "Plan and prove the move to Flux, and open a merge request",
		Long: `Plan a Flux layout for what the agents deploy, prove that Flux builds the same
objects from it, commit it on a branch and open a merge request.

REPO is a Git checkout (default: the one around the current folder), a Git URL,
or a plain folder. The work tree, the index and HEAD are never touched. The
token comes from GITLAB_TOKEN and needs the api scope.

No cluster is asked unless --context or --kubeconfig names one. The merge
request then keeps what people have set there by hand. It is a draft until each
environment's cluster was asked, and would lose nothing.`,
		Example: `  agent2flux migrate --dry-run
  agent2flux migrate --context staging=stage-cluster --context prod=prod-cluster
  agent2flux migrate --out /tmp/migrated
  agent2flux migrate --agent staging --env staging=stage --draft
  agent2flux migrate --from argocd --env prod --context prod-cluster --dry-run
  agent2flux migrate --from ci --context prod-cluster --dry-run`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	flags := addMigrationFlags(cmd, nil)
	cmd.Flags().BoolVar(&flags.options.NoRewrite, "no-rewrite",
		false, "do not update moved paths in CODEOWNERS, CI, tools' rules and links")
	var options migrate.Options
	clusters := &options.Clusters
	cmd.Flags().StringVar(&clusters.Kubeconfig, "kubeconfig", "",
		"ask the cluster in this kubeconfig `FILE` what merging would do")
	cmd.Flags().StringArrayVar(&clusters.Contexts, "context",
		nil, "ask the cluster of this `[ENV=]CONTEXT` (repeatable)")
	addSelectors(cmd.Flags(), &options.AcceptedLosses, "accept-loss",
		"let Flux overwrite, restart or delete these")
	cmd.RunE = func(*cobra.Command, []string) error {
		return delivery.run("reading the repository",
			func(ctx context.Context, target *deliver.Target) (_ *outcome.Proposal, err error) {
				if err := flags.recallOpen(target, delivery.options.Branch, nil); err != nil {
					return nil, err
				}
				options.Discover, options.Migration, err = flags.resolve(delivery.session, clusters.List()...)
				if err != nil {
					return nil, err
				}
				options.Applications = flags.applications
				options.Migration.Tips = target.Tips
				options.IsPreview = delivery.options.DryRun
				options.Migration.Announce = delivery.activity.setStage
				options.Migration.Server = sync.OnceValue(func() workspace.Bootstrap { return target.Bootstrap(ctx) })
				return migrate.Run(ctx, target, options)
			})
	}
	return cmd
}
