package agent

import (
	"context"
	"fmt"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// readConfigs takes them from the default branch, as the agent does, or from --config-from.
func (r *reader) readConfigs(ctx context.Context) ([]gitlabagent.Agent, error) {
	r.configs = r.Base()
	if r.offDefault() {
		remote, err := r.Read(ctx, "", "")
		if err != nil {
			return nil, fmt.Errorf("agent configs count only on the default branch, which cannot be read: %w", err)
		}
		r.configs = remote.Snapshot
	}
	if r.ConfigFrom == "" {
		return gitlabagent.ReadAgents(r.configs.Tree)
	}
	old, err := r.At(ctx, r.ConfigFrom)
	if err != nil {
		return nil, fmt.Errorf("--config-from: %w", err)
	}
	former, err := gitlabagent.ReadAgents(old.Tree)
	if err != nil {
		return nil, err
	}
	// An agent that stays goes on reading today's config.
	current, err := gitlabagent.ReadAgents(r.configs.Tree)
	return append(lists.Filter(former, r.isChosen), lists.Reject(current, r.isChosen)...), err
}
