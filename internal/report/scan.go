package report

import (
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/outcome"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// WriteScanText writes a scan for a terminal.
func WriteScanText(w io.Writer, s *outcome.Scan, p Style) error {
	paragraphs := []string{p.agentTable(s.Agents), p.deployJobs(s.Pipelines)}
	incomplete := sets.Set[string]{}
	for _, unknown := range s.Unknown {
		incomplete.Insert(unknown.Project)
		heading := p.paint(yellow, "unknown") + "  " + words.Plain(unknown.Project)
		if unknown.File != "" {
			heading += "  " + words.Plain(finding.Position{File: unknown.File, Line: unknown.Line}.String())
		}
		paragraphs = append(paragraphs, heading+"\n"+p.wrap("  ", words.Plain(unknown.Reason)))
	}
	summary := fmt.Sprintf("Found %s with a gitops section in %s of %s.",
		words.Count(len(s.Agents), "agent"), words.Count(s.Projects, "project"), words.Plain(s.Group))
	if len(s.Pipelines) > 0 {
		summary += " Jobs deploy " + words.Count(len(s.Pipelines), "project") + "."
	}
	ending := p.success(summary)
	if len(incomplete) > 0 {
		ending = p.failure(
			summary + " There may be more: " + words.Count(len(incomplete), "project") + " could not be read in full.")
	}
	return writeParagraphs(w, append(paragraphs, ending))
}

func (p Style) deployJobs(pipelines []outcome.DeployJobs) string {
	items := lists.Map(pipelines, func(found outcome.DeployJobs) string {
		item := found.Project
		if found.Archived {
			item += " (archived)"
		}
		item += ": " + words.List(found.Jobs)
		if len(found.Contexts) > 0 {
			item += ", to " + words.List(found.Contexts)
		}
		return p.wrap("  - ", words.Plain(item))
	})
	if len(items) == 0 {
		return ""
	}
	return strings.Join(append([]string{"Deployed by jobs, which migrate --from ci can move:"}, items...), "\n")
}

// agentTable gives each agent as many rows as its longer list needs.
func (p Style) agentTable(agents []outcome.LegacyAgent) string {
	if len(agents) == 0 {
		return ""
	}
	rows := [][]string{{"PROJECT", "AGENT", "DEPLOYS", "READS"}}
	for _, agent := range agents {
		project, deploys := agent.Project, deployedBy(agent)
		if agent.Archived {
			project += " (archived)"
		}
		columns := [][]string{{project}, {agent.Name}, deploys, agent.Reads}
		for row := range max(len(deploys), len(agent.Reads)) {
			rows = append(rows, lists.Map(columns, func(cells []string) string {
				if row >= len(cells) {
					return ""
				}
				return words.Plain(cells[row])
			}))
		}
	}
	if lines := table(rows); lists.Every(lines, p.fits) || p.Width == 0 {
		return strings.Join(lines, "\n")
	}
	return strings.Join(lists.Map(agents, p.agentParagraph), "\n")
}

// agentParagraph says what an agent's rows do, where the table is too wide.
func (p Style) agentParagraph(a outcome.LegacyAgent) string {
	rest := ": agent " + a.Name
	if a.Archived {
		rest = " (archived)" + rest
	}
	return strings.Join([]string{
		p.heading(words.Plain(a.Project), words.Plain(rest)),
		p.wrap("  deploys ", words.Plain(strings.Join(deployedBy(a), ", "))),
		p.wrap("  reads   ", words.Plain(strings.Join(a.Reads, ", "))),
	}, "\n")
}

func deployedBy(a outcome.LegacyAgent) []string {
	var items []string
	add := func(item, project, ref string) {
		if len(a.Reads) > 1 {
			item += " from " + project
		}
		if ref != "" {
			item += " at " + ref
		}
		items = append(items, item)
	}
	for _, manifests := range a.Manifests {
		for _, glob := range manifests.Globs {
			add(glob, manifests.Project, manifests.Ref)
		}
	}
	for _, chart := range a.Charts {
		add("Helm release "+chart.Release, chart.Project, chart.Ref)
	}
	if len(items) == 0 {
		return []string{"nothing"}
	}
	return items
}
