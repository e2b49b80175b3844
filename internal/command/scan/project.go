package scan

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// reading is what one project adds to the result.
type reading struct {
	agents    []outcome.LegacyAgent
	pipelines []outcome.DeployJobs
	unknown   []outcome.Unknown
}

type projectReader struct {
	client     *gitlab.Client
	paths      projectPaths
	stopAsking context.CancelCauseFunc
}

func (r projectReader) read(ctx context.Context, project gitlab.Project) reading {
	configs, unread := r.download(ctx, project)
	found := reading{unknown: unread}
	if len(unread) == 0 {
		if jobs, err := r.readPipeline(ctx, project); err != nil {
			found.unknown = append(found.unknown, r.failure(ctx, project, pipeline.File, err))
		} else if len(jobs.Jobs) > 0 {
			found.pipelines = append(found.pipelines, jobs)
		}
	}
	agents, err := gitlabagent.ReadAgents(filetree.FromStrings(configs))
	if err != nil {
		found.unknown = append(found.unknown, outcome.Unknown{Project: project.Path, Reason: err.Error()})
	}
	for _, agent := range agents {
		for _, fault := range agent.Findings {
			if hidesMeaning(fault) {
				found.unknown = append(found.unknown, outcome.Unknown{
					Project: project.Path, File: fault.File, Line: fault.Line,
					Reason: fault.Message, //nolint:forbidigo // It is only shown.
				})
			}
		}
		deploys := len(agent.Entries)+len(agent.Charts) > 0
		if deploys ||
			!slices.ContainsFunc(agent.Findings, hidesMeaning) && hasSection([]byte(configs[agent.ConfigPath])) {
			found.agents = append(found.agents, describe(project, agent, r.paths))
		}
	}
	return found
}

// download fetches every YAML file among the agents, since a gitops section may be in a misnamed one.
func (r projectReader) download(
	ctx context.Context, project gitlab.Project,
) (configs map[string]string, unread []outcome.Unknown) {
	fail := func(file string, err error) { unread = append(unread, r.failure(ctx, project, file, err)) }
	files, err := r.client.FilesUnder(ctx, project, gitlabagent.ConfigsDir)
	if err != nil {
		fail("", err)
	}
	configs = map[string]string{}
	for _, file := range files {
		if extension := strings.ToLower(path.Ext(file.Path)); extension != ".yaml" && extension != ".yml" {
			continue
		}
		if data, err := r.client.ReadFile(ctx, project, file); err != nil {
			fail(file.Path, err)
		} else {
			configs[file.Path] = string(data)
		}
	}
	return configs, unread
}

// failure tells of a request that failed. After a rate limit, no more are made.
func (r projectReader) failure(ctx context.Context, project gitlab.Project, file string, err error) outcome.Unknown {
	if gitlab.IsRateLimit(err) {
		r.stopAsking(err)
	} else if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return outcome.Unknown{Project: project.Path, File: file, Reason: err.Error()}
}

// hidesMeaning reports whether a finding leaves it open what a config deploys.
// Any blocker may, unless it is known not to.
func hidesMeaning(fault finding.Finding) bool {
	understood := []finding.Code{
		finding.DuplicateProject, finding.OrphanPolicyLost, finding.ProjectIDUnquoted, finding.ResourceFilter,
	}
	return fault.Severity == finding.Blocker && !slices.Contains(understood, fault.Code)
}

// hasSection also sees a gitops section that lists nothing.
func hasSection(config []byte) bool {
	without, _, err := gitlabagent.RemoveGitOps(config)
	return err != nil || !bytes.Equal(without, config)
}
