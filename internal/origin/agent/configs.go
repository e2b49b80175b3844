package agent

import (
	"context"
	"fmt"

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
	return gitlabagent.ReadAgents(old.Tree)
}
