package agent

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/git"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// findDeleted looks in the history for the gitops section of each agent that has none,
// as GitLab's guide has the user delete it first.
func (r *reader) findDeleted(ctx context.Context, configs []gitlabagent.Agent) {
	if r.configs.Git == nil || r.ConfigFrom != "" {
		return
	}
	for _, config := range slices.Concat(configs, r.formerAgents(ctx, configs)) {
		if config.Deploys() || !r.isChosen(config) {
			continue
		}
		old, last, removal := r.lastDeploying(ctx, config)
		entries := lists.Filter(old.Entries, func(entry gitlabagent.Entry) bool {
			return r.Project().MayBe(entry.Project) && followsABranch(entry.Location)
		})
		deleted := origin.DeletedSection{
			Agent: config.Name, Config: config.ConfigPath, Commit: fmt.Sprintf("%.12s", last),
		}
		deleted.Reads = (&agent{local: entries}).reads
		if len(entries) > 0 && !r.isMigration(ctx, removal, deleted) {
			r.found.Deleted = append(r.found.Deleted, deleted)
		}
	}
}

// formerAgents returns those whose whole config is only in the history. An agent needs none.
func (r *reader) formerAgents(ctx context.Context, configs []gitlabagent.Agent) []gitlabagent.Agent {
	names, seen := sets.New[string](), git.Hash{}
	for past := range r.configs.Git.History(ctx) {
		if version := past.Version(gitlabagent.ConfigsDir); version != seen {
			names.Insert(past.List(version)...)
			seen = version
		}
	}
	for _, config := range configs {
		names.Delete(config.Name)
	}
	return lists.Map(sets.List(names), func(name string) gitlabagent.Agent {
		return gitlabagent.Agent{Name: name, ConfigPath: gitlabagent.ConfigPath(name)}
	})
}

// lastDeploying returns the newest version of a config that deploys anything, the last commit that had it,
// and the one after that.
func (r *reader) lastDeploying(
	ctx context.Context, config gitlabagent.Agent,
) (_ gitlabagent.Agent, last, removal git.Hash) {
	var seen git.Hash
	for past := range r.configs.Git.History(ctx) {
		version := past.Version(config.ConfigPath)
		if version.IsZero() && !seen.IsZero() {
			break
		}
		if version != seen {
			if old := gitlabagent.ParseConfig(config.ConfigPath, past.Read(version)); len(old.Entries) > 0 {
				return old, past.Hash, removal
			}
		}
		seen, removal = version, past.Hash
	}
	return gitlabagent.Agent{}, last, removal
}

// isMigration reports whether the commit that removed a section left a guard in its place.
func (r *reader) isMigration(ctx context.Context, commit git.Hash, section origin.DeletedSection) bool {
	snapshot, err := r.At(ctx, commit.String())
	return err == nil && slices.ContainsFunc(fluxapi.Guards(snapshot.Tree), func(guard fluxapi.Guard) bool {
		return section.Reads(guard.File)
	})
}
