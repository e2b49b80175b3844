package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/migration"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/deliver"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
)

// recallOpen takes over the choices of the migration that awaits its merge, and that the command is about.
// environment is the one that the command looks at, or nil for a command that makes the migration again.
func (m *migrationFlags) recallOpen(target *deliver.Target, branch string, environment *string) error {
	if err := refuseOwnBranch(target); err != nil || m.isFresh || target.Base().Git == nil {
		return err
	}
	given := spell(m.flags)
	open := migration.OpenChoices(target.Base().Git, branch)
	choices, found := lists.Find(open, func(c migration.Choices) bool {
		hasSameAgents := slices.Equal(lists.SortedSet(c.Flags.Only("agent")), lists.SortedSet(given.Only("agent")))
		hasOtherOrigin := m.flags.Changed("from") && m.from != cmp.Or(c.Flags.Value("from"), "agent")
		switch {
		case hasOtherOrigin:
			return false
		case environment == nil || m.flags.Changed("agent"):
			return hasSameAgents
		default:
			return *environment == "" || slices.Contains(c.Environments, *environment)
		}
	})
	if !found && environment == nil && len(open) > 0 && len(open[0].Flags.Without("agent", "var")) > 0 {
		target.Progress("not taking the flags of %s, which is for other agents", open[0].Place)
	}
	// A command that only looks at a migration needs all its flags. One that makes it again accepts no risk unasked.
	m.borrowed = lists.Reject(choices.OthersRisks(target.User()), func(flag string) bool {
		return slices.Contains(given, flag)
	})
	if environment == nil && len(m.borrowed) > 0 {
		target.Progress("not taking %s from %s, since someone else has accepted that",
			runbook.Command(m.borrowed), choices.Place)
		choices.Flags = choices.Flags.Except(m.borrowed)
	}
	return m.adopt(target, choices)
}

// recallSince takes over the choices of a migration that the base has, and an earlier revision lacks.
// It reports whether any commit has them.
func (m *migrationFlags) recallSince(ctx context.Context, target *deliver.Target, revision string) (bool, error) {
	if m.isFresh || revision == "" || target.Base().Git == nil {
		return false, nil
	}
	earlier, err := target.At(ctx, revision)
	if err != nil {
		return false, nil //nolint:nilerr // The command itself tells of a revision that is not there.
	}
	choices, found := migration.ChoicesAt(earlier.Git, target.Base().Git.Commit)
	return found, m.adopt(target, choices)
}

// adopt sets each recorded flag that the command line does not overrule.
func (m *migrationFlags) adopt(target *deliver.Target, choices migration.Choices) error {
	given, named := spell(m.flags), maps.Clone(m.options.Environments)
	var taken []string
	for _, flag := range choices.Flags {
		name, value, hasValue := runbook.SplitFlag(flag)
		if name == "var" {
			m.recorded = append(m.recorded, value) // The cluster's values come before these.
			continue
		}
		deployer, glob, _ := strings.Cut(value, "=")
		isRenamed := slices.ContainsFunc(given.Only("app"), func(app string) bool {
			return strings.HasSuffix(app, "="+glob)
		})
		isAdded := slices.Contains([]string{"exclude", "allow"}, name) || name == "app" && !isRenamed ||
			name == "env" && named[deployer]+named[origin.Only] == ""
		if slices.Contains(given, flag) || len(given.Only(name)) > 0 && !isAdded {
			continue
		}
		if !hasValue {
			value = "true"
		}
		if err := m.flags.Set(name, value); err != nil {
			return fmt.Errorf("%s records a flag that cannot be used: %w; pass --fresh", choices.Place, err)
		}
		taken = append(taken, flag)
	}
	if len(taken) > 0 {
		target.Progress("taking %s from %s; --fresh leaves that out", runbook.Command(taken), choices.Place)
	}
	return nil
}
