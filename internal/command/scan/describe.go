package scan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
)

// projectPaths gives each of the group's projects one spelling, by its id or its path in lower case.
type projectPaths map[string]string

func pathsOf(projects []gitlab.Project) projectPaths {
	paths := projectPaths{}
	for _, project := range projects {
		paths[strconv.Itoa(project.ID)] = project.Path
		paths[strings.ToLower(project.Path)] = project.Path
	}
	return paths
}

func describe(home gitlab.Project, agent gitlabagent.Agent, paths projectPaths) outcome.LegacyAgent {
	described := outcome.LegacyAgent{
		Project: home.Path, Archived: home.Archived, Name: agent.Name, Config: agent.ConfigPath,
	}
	locate := func(at gitlabagent.Location) (project, ref string) {
		project = cmp.Or(paths[strings.ToLower(at.Project)], at.Project, home.Path)
		described.Reads = append(described.Reads, project)
		return project, cmp.Or(at.Ref.Branch, at.Ref.Tag, at.Ref.Commit)
	}
	for _, entry := range agent.Entries {
		manifests := outcome.AgentManifests{Namespace: entry.DefaultNamespace}
		manifests.Project, manifests.Ref = locate(entry.Location)
		for _, glob := range entry.Globs {
			manifests.Globs = append(manifests.Globs, glob.Pattern)
		}
		described.Manifests = append(described.Manifests, manifests)
	}
	for _, chart := range agent.Charts {
		release := outcome.AgentChart{Release: chart.ReleaseName, Namespace: chart.Namespace, Path: chart.Path}
		release.Project, release.Ref = locate(chart.Location)
		described.Charts = append(described.Charts, release)
		for _, values := range chart.Values {
			if values.File != "" && values.Project != "" {
				locate(values.Location)
			}
		}
	}
	slices.Sort(described.Reads)
	described.Reads = slices.Compact(described.Reads)
	return described
}
