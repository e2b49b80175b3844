package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// Scan is what is left of the agent's GitOps in a group.
type Scan struct {
	Group    string        `json:"group"`
	Projects int           `json:"projects"`
	Agents   []LegacyAgent `json:"agents"`
	Unknown  []Unknown     `json:"unknown"`
}

// LegacyAgent is an agent whose config has a gitops section.
type LegacyAgent struct {
	Project   string           `json:"project"`
	Archived  bool             `json:"archived"`
	Name      string           `json:"name"`
	Config    string           `json:"config"`
	Manifests []AgentManifests `json:"manifests"`
	Charts    []AgentChart     `json:"charts"`
	// Reads lists the projects that its manifests, charts and values come from.
	Reads []string `json:"reads"`
}

// AgentManifests is one item of gitops.manifest_projects.
type AgentManifests struct {
	Project   string   `json:"project"`
	Ref       string   `json:"ref"`
	Namespace string   `json:"namespace"`
	Globs     []string `json:"globs"`
}

// AgentChart is one item of gitops.charts.
type AgentChart struct {
	Project   string `json:"project"`
	Ref       string `json:"ref"`
	Namespace string `json:"namespace"`
	Release   string `json:"release"`
	Path      string `json:"path"`
}

// Unknown is a project, or a File in it, that could not be read or understood.
type Unknown struct {
	Project string `json:"project"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Reason  string `json:"reason"`
}

// WriteScanJSON writes a scan for programs.
func WriteScanJSON(w io.Writer, s *Scan) error {
	shown := *s
	shown.Unknown = orEmpty(s.Unknown)
	shown.Agents = mapped(s.Agents, func(agent LegacyAgent) LegacyAgent {
		agent.Charts, agent.Reads = orEmpty(agent.Charts), orEmpty(agent.Reads)
		agent.Manifests = mapped(agent.Manifests, func(manifests AgentManifests) AgentManifests {
			manifests.Globs = orEmpty(manifests.Globs)
			return manifests
		})
		return agent
	})
	return writeJSON(w, struct {
		Version int `json:"version"`
		Scan
	}{jsonVersion, shown})
}

// WriteScanText writes a scan for a terminal.
func WriteScanText(w io.Writer, s *Scan, color bool) error {
	p := palette{color}
	paragraphs := []string{agentTable(s.Agents)}
	incomplete := map[string]bool{}
	for _, unknown := range s.Unknown {
		incomplete[unknown.Project] = true
		heading := p.paint(yellow, "unknown") + "  " + words.Plain(unknown.Project)
		if unknown.File != "" {
			heading += "  " + words.Plain(finding.Position{File: unknown.File, Line: unknown.Line}.String())
		}
		paragraphs = append(paragraphs, heading+"\n"+wrap("  ", words.Plain(unknown.Reason), textWidth))
	}
	summary := fmt.Sprintf("Found %s with a gitops section in %s of %s.",
		words.Count(len(s.Agents), "agent"), words.Count(s.Projects, "project"), words.Plain(s.Group))
	verdict := p.success(summary)
	if len(incomplete) > 0 {
		verdict = p.failure(summary + " There may be more: " + words.Count(len(incomplete), "project") + " could not be read in full.")
	}
	return writeParagraphs(w, append(paragraphs, verdict))
}

// agentTable gives each agent as many rows as its longer list needs.
func agentTable(agents []LegacyAgent) string {
	if len(agents) == 0 {
		return ""
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "PROJECT\tAGENT\tDEPLOYS\tREADS")
	for _, agent := range agents {
		project, deploys := agent.Project, agent.deploys()
		if agent.Archived {
			project += " (archived)"
		}
		columns := [][]string{{project}, {agent.Name}, deploys, agent.Reads}
		for row := range max(len(deploys), len(agent.Reads)) {
			fmt.Fprint(table, "\n", strings.Join(mapped(columns, func(cells []string) string {
				if row >= len(cells) {
					return ""
				}
				return words.Plain(cells[row])
			}), "\t"))
		}
	}
	_ = table.Flush() // A strings.Builder never fails.
	return strings.Join(mapped(strings.Split(out.String(), "\n"), func(row string) string { return strings.TrimRight(row, " ") }), "\n")
}

func (a LegacyAgent) deploys() []string {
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
