package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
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
comes from GITLAB_TOKEN and needs the api scope.

No cluster is asked unless --context or --kubeconfig names one. The merge request
is a draft until each environment's cluster was asked, and would lose nothing.`,
		Example: `  agent2flux migrate --dry-run
  agent2flux migrate --context staging=stage-cluster --context prod=prod-cluster
  agent2flux migrate --out /tmp/migrated
  agent2flux migrate --agent staging --env staging=stage --draft
  agent2flux migrate --from argocd --env prod --context prod-cluster --dry-run`,
		Args: cobra.MaximumNArgs(1),
	}
	delivery := newDelivery(cmd, system)
	flags := addMigrationFlags(cmd)
	cmd.Flags().BoolVar(&flags.options.NoRewrite, "no-rewrite", false, "do not update moved paths in CODEOWNERS, CI, tools' rules and links")
	var clusters live.Clusters
	var accepted fields.Selectors
	cmd.Flags().StringVar(&clusters.Kubeconfig, "kubeconfig", "", "ask the cluster in this kubeconfig `FILE` what merging would do")
	cmd.Flags().StringArrayVar(&clusters.Contexts, "context", nil, "ask the cluster of this `[ENV=]CONTEXT` (repeatable)")
	addSelectors(cmd, &accepted, "accept-loss", "be ready to merge although Flux overwrites, restarts or deletes these")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		discover, options, err := flags.resolve(cmd.Context(), clusters.Connections()...)
		if err != nil {
			return err
		}
		options.Stage = delivery.activity.setStage
		return delivery.run(cmd.Context(), args, func(target *deliver.Target) (outcome, error) {
			options.Invocation = migration.Invocation{
				Flags: delivery.flags(), CAFile: delivery.options.CAFile, AuthorEmail: target.AuthorEmail(), Base: delivery.options.Base,
				TargetBranch: delivery.options.TargetBranch,
			}
			result, err := migration.Run(cmd.Context(), target, discover, options)
			if err != nil {
				return outcome{}, err
			}
			done := outcome{
				report: result.Report, branch: result.Discovery.Branch, read: result.Discovery.Paths, first: result.First,
				waysOn: migration.WaysOn(cmd.Context(), target, discover, options, result),
			}
			if len(result.Report.Changes) == 0 {
				return done, nil
			}
			warnOfBootstrap(cmd.Context(), target, result)
			clusters.Allow = options.Allow
			asked, err := live.OfMigration(cmd.Context(), target, result, clusters, live.Options{
				AcceptedLosses: accepted, Applications: options.Applications, Flags: slices.Concat(delivery.flags(), delivery.subject(args)),
			})
			done.whileDoubted = delivery.whileDoubted(result, asked, args)
			return done, err
		})
	}
	return cmd
}

func warnOfBootstrap(ctx context.Context, target *deliver.Target, result *migration.Result) {
	if !slices.ContainsFunc(result.Clusters, func(c fluxrepo.Cluster) bool { return !c.Root.Exists() }) {
		return
	}
	if obstacles := target.BootstrapObstacles(ctx); len(obstacles) > 0 {
		result.Report.Findings.Add(finding.BootstrapRefused.At(finding.Position{}, "flux bootstrap would fail: %s.", words.List(obstacles)))
	}
}

// whileDoubted leads from a draft to a merge request that is ready.
func (d delivery) whileDoubted(result *migration.Result, asked []*live.Result, args []string) runbook.Step {
	for _, cluster := range asked {
		if cluster.Remedy.Commands != nil {
			return cluster.Remedy
		}
	}
	var contexts []string
	for _, name := range result.Report.Unasked() {
		contexts = append(contexts, "--context="+name+"=CONTEXT")
	}
	switch {
	case len(contexts) == 0:
		return runbook.Step{Text: runbook.Say("Put right what is named above, and run this again. " +
			"If it is meant, name the objects with --accept-loss, or mark the merge request ready.")}
	case len(result.Clusters) == 1:
		look := slices.Concat([]string{"agent2flux", "status"}, result.Flags, d.flags(), d.subject(args))
		return runbook.Step{
			Text:     runbook.Say("With the cluster as kubectl's context, see what merging would do."),
			Commands: []runbook.Command{look},
		}
	default:
		return runbook.Step{
			Text:     runbook.Say("Have the clusters asked. Put the name of kubectl's context for each in place of CONTEXT."),
			Commands: []runbook.Command{d.again(contexts)},
		}
	}
}
