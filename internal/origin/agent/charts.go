package agent

import (
	"context"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// readChart turns an item of gitops.charts into a release. ok is false if a finding blocks that.
func (r *reader) readChart(ctx context.Context, chart gitlabagent.Chart) (_ origin.Release, ok bool) {
	findings := &r.found.Findings
	release := helm.Release{
		Position: chart.Position, Name: chart.ReleaseName, Namespace: chart.Namespace, MaxHistory: &chart.MaxHistory,
		CreateNamespace: true,
		Chart:           helm.Chart{Name: chart.Path, Tree: r.tree},
	}
	if !r.isLocal(chart.Location) {
		remote := r.reach(ctx, chart.Position, chart.Location)
		if remote.Tree == nil {
			return origin.Release{}, false
		}
		release.Chart.Tree, release.Chart.Remote = remote.Tree, remote.Remote
	}
	ok = release.CheckGitChart(findings)
	findings.Add(chartFailures(chart, release.Chart.Tree)...)
	for _, values := range chart.Values {
		switch {
		case values.URL != "":
			ok = false
			findings.Add(finding.ChartValues.At(values.Position,
				"These values of %s come from a URL, which Flux cannot poll.", release.Name).
				WithFix("download the file, commit it, and write in place of this item: - file: {file: values/%s.yaml}",
					release.Name))
		case values.File == "":
			release.Layers = append(release.Layers, helm.Layer{Values: values.Inline})
		case r.isLocal(values.Location):
			r.found.Paths = append(r.found.Paths, values.File)
			ok = release.AddFile(r.tree, values.File, values.Position, findings) && ok
		case values.Location == chart.Location:
			ok = release.AddFile(release.Chart.Tree, values.File, values.Position, findings) && ok
		default:
			ok = false
			findings.Add(finding.ChartValues.At(values.Position,
				"%s is neither in this branch nor beside the chart, and Flux reads values from nowhere else.",
				values.File))
		}
	}
	return origin.Release{Release: release, App: layout.Source{
		Name: release.Name, Position: chart.Position,
		Settings: layout.Settings{Prune: true, Timeout: layout.DefaultTimeout},
	}}, ok && release.CheckOrder(findings)
}

// chartFailures finds what made the agent refuse a chart that Flux would deploy.
func chartFailures(chart gitlabagent.Chart, tree *filetree.Tree) finding.List {
	var findings finding.List
	reject := func(at finding.Position, fix, problem string) {
		findings.Add(finding.ChartRejected.At(at, "%s, so Flux might deploy %s as it never ran.",
			problem, chart.ReleaseName).WithFix("%s", fix))
	}
	if chart.Project == "" {
		reject(chart.Position, "add the project's path as source.project.id",
			"The agent rejects a config with a chart that names no project")
	}
	if chart.MaxHistory == 0 {
		reject(chart.Position, "set max_history to 1 or more", "The agent rejects a config with max_history: 0")
	}
	for _, values := range chart.Values {
		if strings.Contains("/"+path.Dir(values.File), "/.") && path.Dir(values.File) != "." {
			reject(values.Position, "move the file, or take it off the list",
				"The agent never found "+values.File+", which is in a dot folder")
		}
	}
	if names := render.Unvendored(tree, chart.Path); len(names) > 0 {
		reject(chart.Position, "run helm dependency build, and commit the chart's charts/ folder",
			"The agent fetched no dependencies, and the chart's charts/ folder lacks "+words.List(names))
	}
	return findings
}

// belongsToAChart reports whether a file is part of a chart in this branch, or holds values for one.
func (r *reader) belongsToAChart(name string) bool {
	return slices.ContainsFunc(r.charts, func(chart gitlabagent.Chart) bool {
		isValues := slices.ContainsFunc(chart.Values, func(v gitlabagent.Values) bool {
			return v.File == name && r.isLocal(v.Location)
		})
		return isValues || kube.ChartOwns(chart.Path, name) && r.isLocal(chart.Location)
	})
}

// isLeftToHelm reports whether an entry selects a file along with the Chart.yaml of its chart, as a broad glob does.
// The agent cannot decode a Chart.yaml, so whatever runs of that chart is Helm's. The Chart.yaml itself is still read,
// and is the blocker which says that the agent was not syncing.
func isLeftToHelm(entry gitlabagent.Entry, tree *filetree.Tree, name string) bool {
	chart := kube.ChartOf(tree, name)
	return chart != "" && chart != name && entry.Match(chart)
}

// aboutCharts tells of the files of charts that an entry selects, where no agent deploys the chart itself.
func (r *reader) aboutCharts(s gitlabagent.Selection, tree *filetree.Tree) finding.List {
	var findings finding.List
	var charts []string
	for _, name := range s.Skipped {
		if r.isSkippedForHelm(s.Entry, tree, name) {
			charts = append(charts, kube.ChartOf(tree, name))
		}
	}
	slices.Sort(charts)
	for _, chart := range slices.Compact(charts) {
		findings.Add(finding.ChartInGlob.At(finding.Position{File: chart, Line: 1},
			"A glob selects files of this chart. They stay in the chart, and Flux does not deploy them.").
			WithFix("go on deploying the chart with Helm, or write a HelmRelease for it"))
	}
	for _, file := range s.Files {
		if len(file.Objects) > 0 && kube.IsChartTemplate(tree, file.Path) {
			findings.Add(finding.ChartTemplateSelected.At(file.Objects[0].Position,
				"A glob selects this template of a chart. If Helm deploys the chart, Flux would fight it over %s.",
				file.Objects[0].ID()))
		}
	}
	return findings
}

// isSkippedForHelm reports whether isLeftToHelm is the only reason to leave a file out.
func (r *reader) isSkippedForHelm(entry gitlabagent.Entry, tree *filetree.Tree, name string) bool {
	return isLeftToHelm(entry, tree, name) && !r.Exclude.Match(name) && !r.belongsToAChart(name)
}
