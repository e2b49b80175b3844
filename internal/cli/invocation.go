package cli

import (
	"net/url"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// addGroup gives a command the flags that define adds to a set. The set then tells which of them were given.
func addGroup(cmd *cobra.Command, define func(*pflag.FlagSet)) *pflag.FlagSet {
	group := pflag.NewFlagSet("", pflag.ContinueOnError)
	group.SortFlags = false
	define(group)
	cmd.Flags().AddFlagSet(group)
	return group
}

// invocation describes the command line that was run.
func (s *session) invocation() runbook.Invocation {
	return runbook.Invocation{
		Command: strings.Fields(strings.TrimPrefix(s.cmd.CommandPath(), s.cmd.Root().CommandPath())),
		Given:   spell(s.cmd.Flags()), Repository: spell(s.repositoryFlags),
		Arguments: lists.Map(s.cmd.Flags().Args(), withoutLogin),
	}
}

// spell returns the flags of a set that were given, in the order of their definitions.
func spell(flags *pflag.FlagSet) runbook.Flags {
	var spelt runbook.Flags
	flags.VisitAll(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if repeatable, ok := flag.Value.(interface{ GetSlice() []string }); ok {
			values = repeatable.GetSlice()
		} else if !flag.Changed {
			return
		}
		if flag.NoOptDefVal != "" && values[0] == flag.NoOptDefVal {
			spelt = append(spelt, "--"+flag.Name)
		} else {
			spelt = append(spelt, runbook.Flag(flag.Name, lists.Map(values, withoutLogin)...)...)
		}
	})
	return spelt
}

func withoutLogin(arg string) string {
	if address, err := url.Parse(arg); err == nil && address.User != nil && strings.HasPrefix(address.Scheme, "http") {
		address.User = nil
		return address.String()
	}
	return arg
}
