package migration

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// A migration's commit records the flags that shaped it, so that nobody has to give them again.
const (
	environmentTrailer = "Agent2flux-Environment"
	flagTrailer        = "Agent2flux-Flag"
)

// Choices are those of a migration that is not merged yet.
type Choices struct {
	// Place is the branch or the commit that has them.
	Place        string
	Environments []string
	Flags        runbook.Flags

	commit *git.Commit
}

// OthersRisks returns the flags with which someone other than this user has accepted a risk.
func (c Choices) OthersRisks(user git.Identity) runbook.Flags {
	if c.commit == nil || c.commit.IsBy(user) {
		return nil
	}
	return c.Flags.Only("allow", "no-prune-protection")
}

// escapeWord makes one word of a text, for a trailer. What stays escaped could be a mention or a reference to GitLab.
func escapeWord(text string) string {
	plain := strings.NewReplacer("%3D", "=", "%2F", "/", "%2A", "*", "%2C", ",", "%5B", "[", "%5D", "]")
	return plain.Replace(url.QueryEscape(text))
}

// trailers returns the lines that record the choices of a result.
func (r *Result) trailers() []string {
	var lines []string
	for _, c := range r.Clusters {
		lines = append(lines, environmentTrailer+": "+c.Name)
	}
	values := runbook.Flag("var", lists.Map(r.Discovery.Values, origin.Variable.String)...)
	for _, flag := range slices.Concat(lists.Filter(r.Invocation.Migration.Without("var"), isLasting), values) {
		lines = append(lines, flagTrailer+": "+escapeWord(flag))
	}
	return lines
}

// isLasting is false for a flag that speaks of one person's machine or cluster.
func isLasting(flag string) bool {
	return !strings.HasPrefix(flag, "--applications=") && flag != runbook.Flag("allow", finding.WrongCluster)[0]
}

// ChoicesAt returns those of the migration at or shortly before a commit, unless the base has that migration.
func ChoicesAt(base *git.Tree, tip git.Hash) (Choices, bool) {
	commit, isAwaited := base.Awaited(tip, environmentTrailer)
	if !isAwaited {
		return Choices{}, false
	}
	choices := Choices{
		Place: fmt.Sprintf("the commit %.8s", commit.Hash), Environments: commit.Trailers(environmentTrailer),
		commit: commit,
	}
	for _, escaped := range commit.Trailers(flagTrailer) {
		if flag, err := url.QueryUnescape(escaped); err == nil && isLasting(flag) {
			choices.Flags = append(choices.Flags, flag)
		}
	}
	return choices, true
}

// OpenChoices returns those of each migration that awaits its merge, the newest first.
// It looks at the branch that is named, or else at all that have a default name.
func OpenChoices(base *git.Tree, branch string) []Choices {
	// Branches that cannot be listed have no choices to give.
	local, _ := base.Repo().Branches()
	remote, _ := base.Repo().RemoteBranches()
	var all []Choices
	for _, branches := range []git.Branches{local, remote} {
		for _, name := range slices.Sorted(maps.Keys(branches)) {
			if name != branch && (branch != "" || !strings.HasPrefix(name, "agent2flux/migrate")) {
				continue
			}
			if choices, found := ChoicesAt(base, branches[name]); found {
				choices.Place = "the branch " + name
				all = append(all, choices)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Choices) int { return b.commit.When().Compare(a.commit.When()) })
	return all
}
