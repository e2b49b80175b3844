package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/command/status"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

func addClusterFlags(flags *pflag.FlagSet, o *runbook.Cluster) {
	flags.StringVar(&o.Kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` (default: KUBECONFIG, or ~/.kube/config)")
	flags.StringVar(&o.Context, "context", "",
		"the kubeconfig's `CONTEXT` for this environment's cluster (default: the current one)")
}

func newStatus(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [REPO]",
		Short: "Show what Flux would change in a cluster, and what it has adopted",
		Long: `Compare one cluster with Git, without changing it: the phase of the cutover,
what Flux would create, change or restart, which live fields Git lacks, and what
is adopted or left over. It ends with the next command, and exits 1 when
something needs attention.

Before the merge it compares with the planned migration, and takes the flags
that shape one. Those that the migration's branch records need not be given.`,
		Example: `  agent2flux status --env prod --context prod-cluster
  agent2flux status --env prod --wait 10m
  agent2flux status --env agent01=live -o json`,
		Args: cobra.MaximumNArgs(1),
	}
	session := newSession(cmd, system, "text", "json")
	var options status.Options
	addClusterFlags(cmd.Flags(), &options.Cluster)
	flags := addMigrationFlags(cmd, &options.Environment)
	addSelectors(cmd.Flags(), &options.AcceptedLosses, "accept-loss",
		"go on although Flux overwrites these live values")
	cmd.Flags().DurationVar(&options.Wait, "wait", 0,
		"after the merge, wait this `DURATION` for Flux to catch up, such as 10m")
	cmd.RunE = func(*cobra.Command, []string) error {
		return session.open(func(ctx context.Context, target *deliver.Target) (err error) {
			if err := flags.recallOpen(target, "", &options.Environment); err != nil {
				return err
			}
			cluster := runbook.NamedCluster{Cluster: options.Cluster, Environment: options.Environment}
			if options.Discover, options.Migration, err = flags.resolve(session, cluster); err != nil {
				return err
			}
			options.Applications = flags.applications
			session.activity.setStage("asking the cluster")
			options.Migration.Tips = target.Tips
			options.Migration.Server = sync.OnceValue(func() workspace.Bootstrap {
				target.ConnectIfAble(ctx)
				return target.Bootstrap(ctx)
			})
			options.Request = func(branch string) outcome.Request {
				target.ConnectIfAble(ctx)
				request := target.MergeRequest(ctx, branch)
				if request == outcome.NoRequest && target.IsBehind(ctx) {
					return outcome.BehindServer
				}
				return request
			}
			result, blocked, err := status.Run(ctx, target, options)
			switch {
			case err != nil:
				return err
			case blocked != nil:
				return session.show(blocked)
			}
			result.Add(target.Unread()...)
			return session.showStatus(result)
		})
	}
	return cmd
}

func (r *session) showStatus(s *outcome.Status) (err error) {
	r.activity.stop()
	report.Apply(r.filter, s)
	if r.output == "json" {
		err = report.WriteStatusJSON(r.system.Stdout, s)
	} else {
		err = report.WriteStatusText(r.system.Stdout, s, r.style(r.system.Stdout))
	}
	return attention(s.NeedsAttention(), err)
}
