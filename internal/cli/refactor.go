package cli

import (
	"context"
	"path"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/command/refactor"
	"gitlab.com/agent2flux/agent2flux/internal/flux/tidy"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

func newRefactor(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "refactor",
		Short: "Tidy a Flux repository, and prove that it deploys the same",
		Args:  noSuchCommand,
		RunE:  showHelp,
	}
	cmd.AddCommand(newRefactorVersions(system), newRefactorOverlays(system), newRefactorHelm(system))
	return cmd
}

func newRefactorVersions(system System) *cobra.Command {
	return refactoring(system, tidy.Versions, &cobra.Command{
		Use:   "versions [REPO]",
		Short: "Gather each app's image tags and chart versions in one place",
		Long: `Move container image tags to images: in each app's kustomization.yaml, and the
versions in HelmReleases and OCIRepositories to versions.yaml beside it. A
version moves with its comments and its repository, so that image automation and
Renovate still find it.`,
		Example: `  agent2flux refactor versions --dry-run`,
	})
}

func newRefactorOverlays(system System) *cobra.Command {
	var appsDir string
	cmd := &cobra.Command{
		Use:   "overlays [REPO]",
		Short: "Turn near-copies of an app into a base with small overlays",
		Long: `Store once, in a base beside them, what several environments hold as
near-copies. Each environment keeps only what differs. Where patches would be
harder to read than the copies, the app is left alone.`,
		Example: `  agent2flux refactor overlays --dry-run
  agent2flux refactor overlays --app shop`,
	}
	cmd.Flags().StringVar(&appsDir, "apps-dir", "apps",
		"the `DIR` that gets base/; unless it is given, a base lies beside its overlays")
	return refactoring(system, func() tidy.Refactoring {
		if !cmd.Flags().Changed("apps-dir") {
			return tidy.Overlays("")
		}
		return tidy.Overlays(path.Clean(appsDir))
	}, cmd)
}

func newRefactorHelm(system System) *cobra.Command {
	var options helm.Options
	var connection runbook.Cluster
	cmd := refactoring(system, func() tidy.Refactoring { return tidy.Helm(options, connection) }, &cobra.Command{
		Use:   "helm [REPO]",
		Short: "Turn k3s HelmCharts into HelmReleases that adopt their releases",
		Long: `Write a HelmRepository and a HelmRelease for each helm.cattle.io HelmChart, with
the same release name, namespace, chart, version and values. The HelmChart
stays, marked unmanaged. Once that is merged and applied, a second run removes
it. Given --context or --kubeconfig, that run first makes sure that Flux has
taken over.`,
		Example: `  agent2flux refactor helm --dry-run
  agent2flux refactor helm --drift-correction
  agent2flux refactor helm --context prod-cluster`,
	})
	cmd.Flags().StringVar(&connection.Kubeconfig, "kubeconfig", "",
		"the kubeconfig `FILE` of the cluster to ask before a HelmChart is removed")
	cmd.Flags().StringVar(&connection.Context, "context", "",
		"the kubeconfig's `CONTEXT` for that cluster; with neither flag, none is asked")
	addHelmFlags(cmd.Flags(), &options)
	return cmd
}

func addHelmFlags(flags *pflag.FlagSet, options *helm.Options) {
	flags.BoolVar(&options.DriftCorrection, "drift-correction",
		false, "have HelmReleases undo drift, not only warn of it")
	flags.BoolVar(&options.ValuesLayers, "values-layers",
		false, "give each HelmRelease a last, optional Secret RELEASE-values-override")
}

// refactoring completes a command. choose is called once the flags are parsed.
func refactoring(system System, choose func() tidy.Refactoring, cmd *cobra.Command) *cobra.Command {
	delivery := newDelivery(cmd, system)
	var options tidy.Options
	addPaths(cmd.Flags(), &options.Paths)
	addAllow(cmd.Flags(), &options.Allow, false)
	cmd.Flags().StringSliceVar(&options.Apps, "app", nil, "work only on the Kustomization of this `NAME` (repeatable)")
	cmd.Flags().StringArrayVar(&options.Exclude, "exclude", nil,
		"leave alone the Kustomization of this name, or the files that this `GLOB` matches (repeatable)")
	if cmd.Name() != "helm" {
		cmd.Flags().BoolVar(&options.Bundles, "bundles", false, "also edit files that look like an upstream release")
	}
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.RunE = func(*cobra.Command, []string) error {
		options.Invocation = delivery.invocation()
		return delivery.run("refactoring and proving",
			func(ctx context.Context, target *deliver.Target) (*outcome.Proposal, error) {
				return refactor.Run(ctx, target, choose(), options)
			})
	}
	return cmd
}
