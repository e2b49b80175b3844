package live

import (
	"context"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Connect reaches the target's cluster. The findings block if that is another environment's.
func (t Target) Connect(
	ctx context.Context, where runbook.Cluster, allow []finding.Code,
) (*kubeclient.Client, finding.List, error) {
	client, err := kubeclient.Connect(ctx, where)
	if err != nil {
		return nil, nil, err
	}
	identity, err := cutover.Identify(ctx, client, t.candidates())
	if err != nil {
		return nil, nil, err
	}
	return client, identity.Check(client, t.Name).Settle(allow), nil
}

// candidates are all the environments that the repository knows of, with those whose agents are migrated another time.
func (t Target) candidates() []cutover.Candidate {
	var candidates []cutover.Candidate
	var agents []origin.Agent
	for _, other := range t.All {
		candidates = append(candidates, cutover.CandidateOf(other.Cluster))
		if other.Planned {
			agents = other.Migration.Discovery.Agents
		}
	}
	for _, a := range agents {
		if !a.Stays || slices.ContainsFunc(candidates, func(c cutover.Candidate) bool { return c.Name == a.Environment }) {
			continue
		}
		candidates = append(candidates, cutover.Candidate{Name: a.Environment, Objects: func() (objects []manifest.Object) {
			for _, entry := range a.Entries {
				read, _ := entry.Read(t.Base.Tree, nil) // What cannot be read tells nothing.
				objects = append(objects, read.Objects(manifest.NewScopes(nil))...)
			}
			return objects
		}})
	}
	return candidates
}
