package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

const helpWidth = 80

// helpGroup is a heading of the help, and the names of the commands or flags below it, in order.
type helpGroup struct{ heading, names string }

func commandGroups() []helpGroup {
	return []helpGroup{
		{"The move to Flux, in this order", "migrate status finalize"},
		{"When you need them", "scan capture explain"},
		{"For any Flux repository", "check connect refactor"},
		{"Commands", "versions overlays helm bash zsh fish powershell"},
		{"Other commands", "completion help"},
	}
}

// flagGroups leaves out a command's own flags, which come after the first group's.
func flagGroups() []helpGroup {
	return []helpGroup{
		{"Everyday flags", "dry-run env context against"},
		{"What is migrated", "from agent exclude var applications config-from allow accept-loss fresh"},
		{"The Flux layout", "layout app clusters-dir apps-dir infrastructure-dir no-rewrite flux-version sops-secret " +
			"no-prune-protection drift-correction values-layers"},
		{"Where the result goes", "out no-push branch author message target-branch title draft label reviewer"},
		{"The repository, GitLab and the cluster", "base project gitlab-url ca-file source kubeconfig"},
		{"Output", "output summary color help version"},
	}
}

// Usage is the part of a command's help that follows its description.
func Usage(cmd *cobra.Command) string {
	line := cmd.UseLine()
	if cmd.HasSubCommands() {
		line = cmd.CommandPath() + " COMMAND"
	}
	paragraphs := []string{"Usage:\n  " + line + "\n"}
	if cmd.Example != "" {
		paragraphs = append(paragraphs, "Examples:\n"+cmd.Example+"\n")
	}
	return strings.Join(slices.Concat(paragraphs, commandParagraphs(cmd), flagParagraphs(cmd)), "\n")
}

func commandParagraphs(cmd *cobra.Command) []string {
	var paragraphs []string
	for _, group := range commandGroups() {
		var lines []string
		for name := range strings.FieldsSeq(group.names) {
			sub, exists := lists.Find(cmd.Commands(), func(sub *cobra.Command) bool { return sub.Name() == name })
			if exists {
				lines = append(lines, fmt.Sprintf("  %-10s  %s\n", name, sub.Short))
			}
		}
		if len(lines) > 0 {
			paragraphs = append(paragraphs, group.heading+":\n"+strings.Join(lines, ""))
		}
	}
	return paragraphs
}

func flagParagraphs(cmd *cobra.Command) []string {
	groups, flags := flagGroups(), cmd.Flags()
	// Only a command that plans a migration has enough of its flags to fill two groups.
	if flags.Lookup("from") == nil {
		groups = slices.Delete(groups, 1, 3)
	}
	if cmd.HasSubCommands() {
		groups = []helpGroup{{heading: "Flags"}}
	}
	flags.VisitAll(func(flag *pflag.Flag) {
		hasFlag := func(group helpGroup) bool { return slices.Contains(strings.Fields(group.names), flag.Name) }
		if !slices.ContainsFunc(groups, hasFlag) {
			groups[0].names += " " + flag.Name
		}
	})
	var paragraphs []string
	for _, group := range groups {
		members := pflag.NewFlagSet("", pflag.ContinueOnError)
		members.SortFlags = false
		for name := range strings.FieldsSeq(group.names) {
			if flag := flags.Lookup(name); flag != nil {
				members.AddFlag(flag)
			}
		}
		if members.HasFlags() {
			paragraphs = append(paragraphs, group.heading+":\n"+members.FlagUsagesWrapped(helpWidth))
		}
	}
	return paragraphs
}

// newHelp takes the place of cobra's, which ends well for a topic that does not exist.
func newHelp() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Show a command's flags and examples",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args) // What it does not find is left in rest.
			if err := noSuchCommand(topic, rest); err != nil {
				return err
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}

// noSuchCommand refuses an argument where only a command's name can stand.
func noSuchCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, isCode := finding.Code(args[0]).Rule(); isCode {
		return fmt.Errorf("%s is the code of a finding; run: agent2flux explain %[1]s", args[0])
	}
	return fmt.Errorf("unknown command %q.%s See %s --help", args[0],
		words.DidYouMean(args[0], lists.Map(cmd.Commands(), (*cobra.Command).Name)), cmd.CommandPath())
}

// aboutFlag adds the nearest right flag to an error about a wrong one.
func aboutFlag(cmd *cobra.Command, err error) error {
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown {
		if name, isNear := words.Closest(unknown.GetSpecifiedName(), names); isNear {
			return fmt.Errorf("%w; did you mean --%s?", err, name)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// showHelp is all that a command does which only holds others.
func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }
