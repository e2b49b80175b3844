package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	"gitlab.com/agent2flux/agent2flux/internal/deliver"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func newMigrate(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate [REPO]",
		Short: "Plan and prove the move to Flux, and open a merge request",
		Long: `Plan a Flux layout for what the agents deploy, prove that Flux builds the same
objects from it, commit it on a branch and open a merge request.

REPO is a Git checkout (default: the one around the current folder), a Git URL,
or a plain folder. The work tree, the index and HEAD are never touched. The token
comes from GITLAB_TOKEN and needs the api scope. No cluster is asked unless
--context or --kubeconfig names one.`,
		Example: `  agent2flux migrate --dry-run
  agent2flux migrate --out /tmp/migrated
  agent2flux migrate --agent staging --env staging=stage --draft
  agent2flux migrate --from argocd --env prod --context prod-cluster --dry-run`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	flags := addMigrationFlags(cmd)
	cmd.Flags().BoolVar(&flags.options.NoRewrite, "no-rewrite", false, "do not update moved paths in CODEOWNERS, CI, tools' rules and links")
	kubeconfig := cmd.Flags().String("kubeconfig", "", "put what status says of the cluster in this kubeconfig `FILE` into the merge request")
	contexts := cmd.Flags().StringArray("context", nil, "do that for the cluster of this `[ENV=]CONTEXT` (repeatable)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		discover, options, err := flags.resolve(cmd.Context(), status.Connections(*kubeconfig, *contexts)...)
		if err != nil {
			return err
		}
		options.Stage = delivery.activity.setStage
		return delivery.run(cmd.Context(), args, func(target *deliver.Target) (outcome, error) {
			options.Invocation = migrate.Invocation{
				Flags: delivery.flags(), CAFile: delivery.options.CAFile, AuthorEmail: target.AuthorEmail(), Base: delivery.options.Base,
				TargetBranch: delivery.options.TargetBranch,
			}
			result, err := migrate.Run(cmd.Context(), target, discover, options)
			if err != nil {
				return outcome{}, err
			}
			if r := result.Report; len(r.Changes) > 0 {
				warnOfBootstrap(cmd.Context(), target, result)
				r.Clusters, err = status.OfMigration(cmd.Context(), target.Base(), result, *kubeconfig, *contexts)
			}
			return outcome{
				report: result.Report, branch: result.Discovery.Branch, read: result.Discovery.Paths, first: result.First,
				waysOn: migrate.WaysOn(cmd.Context(), target, discover, options, result),
			}, err
		})
	}
	return cmd
}

func warnOfBootstrap(ctx context.Context, target *deliver.Target, result *migrate.Result) {
	if !slices.ContainsFunc(result.Clusters, func(c fluxrepo.Cluster) bool { return !c.Root.Exists() }) {
		return
	}
	if obstacles := target.BootstrapObstacles(ctx); len(obstacles) > 0 {
		result.Report.Findings.Add(finding.BootstrapRefused.At(finding.Position{}, "flux bootstrap would fail: %s.", words.List(obstacles)))
	}
}
