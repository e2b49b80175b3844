package agent

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mostTrials bounds the commits that are read whole.
// Those that keep a file on which the agent fails are skipped unread.
const mostTrials = 30

// attempt is what came of an agent's sync of one commit.
type attempt struct {
	// applied is empty if the agent had nothing to sync yet.
	applied []manifest.Object
	failed  bool
	// culprits are the files that fail by themselves.
	culprits []string
}

// lastSync returns nil unless the agent cannot apply this commit.
func (r *reader) lastSync(ctx context.Context, a *agent) *origin.LastSync {
	if r.Base().Git == nil || a.follows != "" || r.ConfigFrom != "" || !a.mayFail() {
		return nil
	}
	if now := r.attempt(a, r.tree); now.failed {
		return r.lookBack(ctx, a, now)
	}
	return nil
}

// mayFail saves reading the files again for an agent that has no trouble with them.
func (a *agent) mayFail() bool {
	if a.Findings.Has(finding.PastLimits) {
		return false // The limits are not the agent's.
	}
	return len(a.local) > 0 && (a.Findings.Blocked() || a.mayFailToSync)
}

func (r *reader) lookBack(ctx context.Context, a *agent, last attempt) *origin.LastSync {
	// tried is the commit that last is about, and failing the oldest that is known to fail.
	var tried, failing git.Past
	trials := 0
	for past := range r.Base().Git.History(ctx) {
		if tried.Hash.IsZero() {
			tried = past
		}
		isSame := func(name string) bool { return past.Version(name) == tried.Version(name) }
		if past == tried || isSame(a.ConfigPath) && slices.ContainsFunc(last.culprits, isSame) {
			failing = past
			continue
		}
		snapshot, err := r.At(ctx, past.Hash.String())
		trials++
		if err != nil || trials > mostTrials {
			break
		}
		last, tried = r.attempt(a, snapshot.Tree), past
		if len(snapshot.Git.Missed()) > 0 {
			break
		}
		if !last.failed && len(last.applied) > 0 {
			return &origin.LastSync{Config: a.ConfigPath, Past: past, Applied: last.applied}
		}
		failing = past
	}
	return &origin.LastSync{Config: a.ConfigPath, Past: failing}
}

// attempt syncs a tree as the agent does, which knows no --exclude.
func (r *reader) attempt(a *agent, tree *filetree.Tree) attempt {
	var result attempt
	entries := a.local
	if !r.offDefault() {
		configs, err := gitlabagent.ReadAgents(tree)
		at := slices.IndexFunc(configs, func(config gitlabagent.Agent) bool { return config.Name == a.Name })
		if err != nil || at < 0 || len(configs[at].Entries) == 0 || configs[at].Findings.Blocked() {
			return attempt{failed: true, culprits: []string{a.ConfigPath}}
		}
		entries = lists.Filter(configs[at].Entries, func(e gitlabagent.Entry) bool { return r.isLocal(e.Location) })
	}
	scopes := r.found.Scopes[a.environment]
	for _, entry := range entries {
		read, err := entry.Read(tree, nil)
		result.failed = result.failed || err != nil || failsTheSync(read, scopes)
		result.applied = append(result.applied, read.Objects(scopes)...)
		for _, f := range read.Findings {
			if stopsTheAgent(f) && entry.Match(f.File) {
				result.culprits = append(result.culprits, f.File)
			}
		}
	}
	return result
}
