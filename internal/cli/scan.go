package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/scan"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

func newScan(system System) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan GROUP",
		Short: "List the agents in a GitLab group that still have a gitops section",
		Long: `List every agent in a GitLab group and its subgroups that still has a gitops
section, with what it deploys and which projects it reads. List the projects
whose jobs deploy with kubectl or Helm too. It changes nothing, and GITLAB_TOKEN
needs only the scope read_api.

It exits 1 when a project or a config could not be read.`,
		Example: `  agent2flux scan platform --gitlab-url https://gitlab.example.com
  agent2flux scan platform/clusters -o json   # in GitLab CI`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var output, color string
	options := scan.Options{Getenv: system.Getenv}
	flags := cmd.Flags()
	flags.SortFlags = false
	addChoice(flags, &output, "output", "o", "how to show the result", "text", "json")
	addColor(flags, &color)
	flags.StringVar(&options.GitLabURL, "gitlab-url", "", "GitLab's web `URL` (default: CI_SERVER_URL, or GITLAB_HOST)")
	flags.StringVar(&options.CAFile, "ca-file", "", "a PEM `FILE` with the CA of a private GitLab")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		line := system.newStatusLine()
		line.show("Listing the projects")
		options.Progress = func(done, total int) { line.show(fmt.Sprintf("Read %d of %d projects", done, total)) }
		result, err := scan.Run(cmd.Context(), args[0], options)
		line.clear()
		if err != nil {
			return err
		}
		if output == "json" {
			err = report.WriteScanJSON(system.Stdout, result)
		} else {
			err = report.WriteScanText(system.Stdout, result, system.style(system.Stdout, color))
		}
		return attention(len(result.Unknown) > 0, err)
	}
	return cmd
}
