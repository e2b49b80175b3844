package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"gitlab.com/agent2flux/agent2flux/internal/command/explain"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

func newExplain(system System) *cobra.Command {
	var color string
	cmd := &cobra.Command{
		Use:       "explain [CODE]",
		Short:     "Show a finding's cause, an example and its fix",
		Long:      `Show what the code of a finding means. Without a code, list them all.`,
		Example:   `  agent2flux explain duplicate-object`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: explain.Codes(),
		RunE: func(_ *cobra.Command, args []string) error {
			style := system.style(system.Stdout, color)
			style.Width = min(cmp.Or(style.Width, helpWidth), helpWidth)
			if len(args) == 0 {
				return report.WriteCodes(system.Stdout, finding.Rules(), style)
			}
			rule, example, err := explain.Run(args[0])
			if err != nil {
				return err
			}
			return report.WriteExplanation(system.Stdout, rule, example, style)
		},
	}
	addColor(cmd.Flags(), &color)
	return cmd
}
