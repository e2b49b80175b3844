package runbook

import (
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Flags are spelt as --name=value, or as --name for a switch that is on.
type Flags []string

// Flag spells a flag once for each value that is not empty.
func Flag[T ~string](name string, values ...T) Flags {
	var flags Flags
	for _, value := range values {
		if value != "" {
			flags = append(flags, "--"+name+"="+string(value))
		}
	}
	return flags
}

// Only returns the flags of these names.
func (f Flags) Only(names ...string) Flags {
	return lists.Filter(f, func(flag string) bool { return slices.Contains(names, nameOf(flag)) })
}

// Without returns the flags of other names.
func (f Flags) Without(names ...string) Flags {
	return lists.Reject(f, func(flag string) bool { return slices.Contains(names, nameOf(flag)) })
}

// Value returns the last value of a flag, or "".
func (f Flags) Value(name string) (value string) {
	for _, flag := range f.Only(name) {
		_, value, _ = strings.Cut(flag, "=")
	}
	return value
}

// Except returns the flags that are not among some others.
func (f Flags) Except(others Flags) Flags {
	return lists.Reject(f, func(flag string) bool { return slices.Contains(others, flag) })
}

// SplitFlag takes a spelt flag apart. A switch has no value.
func SplitFlag(flag string) (name, value string, hasValue bool) {
	return strings.Cut(strings.TrimPrefix(flag, "--"), "=")
}

func nameOf(flag string) string {
	name, _, _ := SplitFlag(flag)
	return name
}

// Invocation is a run of agent2flux. Every command of ours that is printed is made from it.
type Invocation struct {
	// Command, Given and Arguments are the command line that was run.
	Command   []string
	Given     Flags
	Arguments []string
	// Repository holds the given flags that say where the repository and its GitLab are.
	Repository Flags
	// Migration holds those that shape a migration. A command needs them until that is merged.
	Migration Flags
	// Borrowed are those of them with which someone else has accepted a risk. No printed command passes them on.
	Borrowed Flags
	// Cluster is where commands are sent.
	Cluster Cluster
}

// On returns the invocation with its commands sent to a cluster.
func (i Invocation) On(cluster Cluster) Invocation {
	i.Cluster = cluster
	return i
}

// Merged returns the invocation for a repository that has the migration in it.
// Of the migration's flags, only the user's word on which cluster this is still counts.
func (i Invocation) Merged() Invocation {
	trust := Flag("allow", finding.WrongCluster)[0]
	i.Migration = lists.Filter(i.Given, func(flag string) bool { return flag == trust })
	return i
}

// InAnyCheckout returns the invocation for a merge request's reader, who has another folder and revision.
func (i Invocation) InAnyCheckout() Invocation {
	i.Given, i.Arguments = i.Given.Without("base", "accept-loss"), nil
	i.Migration = i.Migration.Without("var") // By then, the cluster knows better.
	return i
}

// WithBase returns the invocation for another revision.
func (i Invocation) WithBase(revision string) Invocation {
	i.Given = slices.Concat(i.Given.Without("base"), Flag("base", revision))
	return i
}

// Status returns the command that looks at an environment. An empty name stands for the only one.
func (i Invocation) Status(environment string, more ...string) Command {
	return i.forEnvironment("status", environment, slices.Concat(more, i.Given.Only("accept-loss")))
}

// Capture returns the command that writes an environment's live values into Git.
func (i Invocation) Capture(environment string, more ...string) Command {
	return i.forEnvironment("capture", environment, more)
}

// Finalize returns the command that makes Flux an environment's only owner.
func (i Invocation) Finalize(environment string, more ...string) Command {
	return i.Merged().forEnvironment("finalize", environment, more)
}

// Migrate returns the command that opens the merge request for all environments, and asks the cluster of one.
func (i Invocation) Migrate(environment string, more ...string) Command {
	i.Cluster.Context = environment + "=" + i.Cluster.Context
	return i.forEnvironment("migrate", "", slices.Concat(more, i.Given.Only("accept-loss")))
}

// Connect returns the command that has an environment's Flux report to GitLab.
func (i Invocation) Connect(environment string) Command {
	return i.On(Cluster{}).line([]string{"connect"}, slices.Concat(Flag("env", environment), i.Repository), nil)
}

// RefactorHelm returns the command that converts k3s HelmCharts, or removes those that are converted.
func (i Invocation) RefactorHelm() Command {
	return i.line([]string{"refactor", "helm"}, i.Repository, nil)
}

// Again returns the command that was run, with more flags and without others.
func (i Invocation) Again(more Flags, without ...string) Command {
	if i.Cluster != (Cluster{}) {
		without = append(without, "kubeconfig", "context")
	}
	return i.line(i.Command, i.Given.Without(without...), more)
}

func (i Invocation) forEnvironment(command, environment string, more Flags) Command {
	// The last --env AGENT=NAME chooses its environment too.
	choice := lists.Filter(i.Migration.Only("env"), func(flag string) bool {
		return strings.HasSuffix(flag, "="+environment)
	})
	shaping := i.Migration.Except(choice).Except(i.Borrowed)
	if len(choice) == 0 {
		choice = Flag("env", environment)
	}
	flags := slices.Concat(shaping, choice, more, i.Repository, i.Given.Only("base"))
	return i.line([]string{command}, flags, nil)
}

// line puts REPO between the two lists of flags, unless it could pass for a flag itself.
func (i Invocation) line(command []string, flags, more Flags) Command {
	start := slices.Concat(Command{"agent2flux"}, command, Command(flags))
	if slices.ContainsFunc(i.Arguments, func(argument string) bool { return strings.HasPrefix(argument, "-") }) {
		return slices.Concat(i.Cluster.Aimed(append(start, more...)), Command{"--"}, i.Arguments)
	}
	return i.Cluster.Aimed(slices.Concat(start, i.Arguments, Command(more)))
}
