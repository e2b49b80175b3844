package scan

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
)

// projectsAtOnce hides most of the latency, and is still polite to a small GitLab.
const projectsAtOnce = 4

func readGroup(
	ctx context.Context, client *gitlab.Client, group string, progress func(done, total int),
) (*outcome.Scan, error) {
	projects, err := client.GroupProjects(ctx, group)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(projects, func(a, b gitlab.Project) int { return strings.Compare(a.Path, b.Path) })
	projects = slices.CompactFunc(projects, func(a, b gitlab.Project) bool { return a.ID == b.ID })

	// A rate limit that outlasts the retries ends all requests, and leaves the rest unknown.
	asking, stopAsking := context.WithCancelCause(ctx)
	defer stopAsking(nil)
	reader := projectReader{client: client, paths: pathsOf(projects), stopAsking: stopAsking}
	outcomes := make([]reading, len(projects))
	var (
		workers  errgroup.Group
		counting sync.Mutex
		done     int
	)
	workers.SetLimit(projectsAtOnce)
	for i, project := range projects {
		workers.Go(func() error {
			outcomes[i] = reader.read(asking, project)
			counting.Lock()
			defer counting.Unlock()
			done++
			progress(done, len(projects))
			return nil
		})
	}
	if err := errors.Join(workers.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	result := &outcome.Scan{Group: group, Projects: len(projects)}
	for _, found := range outcomes {
		result.Agents = append(result.Agents, found.agents...)
		result.Pipelines = append(result.Pipelines, found.pipelines...)
		result.Unknown = append(result.Unknown, found.unknown...)
	}
	return result, nil
}
