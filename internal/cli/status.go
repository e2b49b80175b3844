package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/cutover/live"
	"gitlab.com/agent2flux/agent2flux/internal/flux/lint"
	"gitlab.com/agent2flux/agent2flux/internal/kube/fields"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

func addClusterFlags(cmd *cobra.Command, o *runbook.Cluster) {
	cmd.Flags().StringVar(&o.Kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` (default: KUBECONFIG, or ~/.kube/config)")
	cmd.Flags().StringVar(&o.Context, "context", "", "the kubeconfig's `CONTEXT` for this environment's cluster (default: the current one)")
}

func newStatus(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [REPO]",
		Short: "Show what Flux would change in a cluster, and what it has adopted",
		Long: `Compare one cluster with Git, without changing it: the phase of the cutover, what
Flux would create, change or restart, which live fields Git lacks, and what is
adopted or left over. It ends with the next command, and exits 1 when something
needs attention.

Before the merge it compares with the planned migration, and takes the flags
that shape one.`,
		Example: `  agent2flux status --env prod --context prod-cluster
  agent2flux status --env prod --wait 10m
  agent2flux status --env agent01=live -o json`,
		Args: cobra.MaximumNArgs(1),
	}
	session := newSession(cmd, system, "text", "json")
	var where runbook.Cluster
	addClusterFlags(cmd, &where)
	flags := addMigrationFlags(cmd)
	var environment string
	flags.chooseEnvironment(cmd, &environment)
	var accepted fields.Selectors
	addSelectors(cmd, &accepted, "accept-loss", "go on although Flux overwrites these live values")
	wait := cmd.Flags().Duration("wait", 0, "after the merge, wait this `DURATION` for Flux to catch up, such as 10m")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		discover, options, err := flags.resolve(ctx, where)
		if err != nil {
			return err
		}
		return session.open(ctx, args, func(repository *deliver.Target) error {
			options.CAFile = session.options.CAFile
			targets, planned, err := live.FindTargets(ctx, repository, discover, options)
			if err != nil {
				return err
			}
			target, blocked, err := live.Choose(targets, planned, environment)
			if err != nil {
				return err
			}
			if blocked != nil {
				return session.show(blocked)
			}
			session.activity.setStage("asking the cluster")
			client, aboutIdentity, err := target.Connect(ctx, where, options.Allow)
			if err != nil {
				return err
			}
			if aboutIdentity.Blocked() {
				return session.show(&report.Report{Commit: target.Base.Commit, Findings: aboutIdentity})
			}
			printed := slices.Concat(session.flags(), session.subject(args))
			if !target.Planned { // The flags of a migration have it already.
				printed = append(printed, clusterAllowance(options.Allow)...)
			}
			result, err := live.Inspect(ctx, client, target, live.Options{
				Wait: *wait, Applications: options.Applications, AcceptedLosses: accepted, Flags: printed,
			})
			if err != nil {
				return err
			}
			if !target.Planned {
				for _, found := range lint.TooNew(target.Cluster, options.FluxVersion) {
					result.Findings.Add(found.AsWarning())
				}
				result.Findings.Add(lint.UnsafeReverts(ctx, repository, target.Cluster)...)
			}
			result.Findings = slices.Concat(result.Findings, aboutIdentity, repository.Unread()).Settle(nil)
			return session.showStatus(result.Status)
		})
	}
	return cmd
}

func (r *session) showStatus(s *report.Status) (err error) {
	r.activity.stop()
	report.Apply(r.filter, s)
	if r.output == "json" {
		err = report.WriteStatusJSON(r.system.Stdout, s)
	} else {
		err = report.WriteStatusText(r.system.Stdout, s, r.system.color(r.system.Stdout))
	}
	if err == nil && s.NeedsAttention() {
		return errAttention
	}
	return err
}
