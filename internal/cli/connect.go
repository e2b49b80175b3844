package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/connect"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
)

func newConnect(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connect [REPO]",
		Short: "Add commit statuses, a review job and the dashboard to GitLab",
		Long: `Open one merge request that has Flux give each commit a status in GitLab. With
--image, it adds a job that reviews each merge request. It works on any Flux
repository on GitLab, and a second run changes nothing.

--dashboard lends the agent's rights to the project's Developers. Once that is
merged, run it again to make a GitLab environment for each app.`,
		Example: `  agent2flux connect --env prod --dry-run
  agent2flux connect --env prod --image registry.example.com/agent2flux:1`,
		Args: cobra.MaximumNArgs(1),
	}
	var options connect.Options
	flags := cmd.Flags()
	flags.StringVar(&options.Environment, "env", "", "the `ENV` to connect, if there are several")
	flags.StringVar(&options.Image, "image", "", "an `IMAGE` with agent2flux, for the review job")
	flags.BoolVar(&options.Dashboard, "dashboard",
		false, "open the cluster to this project's Developers, for the dashboard")
	flags.StringVar(&options.Agent, "agent", "", "the `NAME` of the agent for --dashboard, where that is not clear")
	addFluxVersion(flags, &options.FluxVersion)
	flags.Lookup("flux-version").Usage = "the Flux that the cluster runs, if Git does not say"
	delivery := newDelivery(cmd, system)
	cmd.RunE = func(*cobra.Command, []string) error {
		if options.Agent != "" && !options.Dashboard {
			return errors.New("--agent has no effect without --dashboard; add that, or drop --agent")
		}
		return delivery.run("connecting and proving",
			func(ctx context.Context, target *deliver.Target) (*outcome.Proposal, error) {
				if delivery.options.DryRun {
					target.ConnectIfAble(ctx) // GitLab knows the project's id.
				}
				options.Invocation, options.CAFile, options.Server = delivery.invocation(), target.CAFile(),
					target.Server()
				return connect.Run(ctx, target, options)
			})
	}
	return cmd
}
