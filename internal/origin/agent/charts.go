package agent

import (
	"context"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/command/migrate"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/gitlabagent"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

// readChart turns an item of gitops.charts into a release. ok is false if a finding blocks that.
func (o *origin) readChart(ctx context.Context, chart gitlabagent.Chart) (_ migrate.Release, ok bool) {
	findings := &o.reading.Findings
	r := helm.Release{
		Position: chart.Position, Name: chart.ReleaseName, Namespace: chart.Namespace, MaxHistory: &chart.MaxHistory, CreateNamespace: true,
		Chart: helm.Chart{Name: chart.Path, Tree: o.tree},
	}
	if !o.isLocal(chart.Location) {
		if !r.Chart.MoveTo(o.reach(ctx, chart.Position, chart.Location)) {
			return migrate.Release{}, false
		}
	}
	ok = r.CheckGitChart(findings)
	for _, values := range chart.Values {
		switch {
		case values.URL != "":
			ok = false
			findings.Add(finding.ChartValues.At(values.Position, "These values of %s come from a URL, which Flux cannot poll.", r.Name).
				WithFix("download the file, commit it, and write in place of this item: - file: {file: values/%s.yaml}", r.Name))
		case values.File == "":
			r.Layers = append(r.Layers, helm.Layer{Values: values.Inline})
		case o.isLocal(values.Location):
			o.reading.Paths = append(o.reading.Paths, values.File)
			ok = r.AddFile(o.tree, values.File, values.Position, findings) && ok
		case values.Location == chart.Location:
			ok = r.AddFile(r.Chart.Tree, values.File, values.Position, findings) && ok
		default:
			ok = false
			findings.Add(finding.ChartValues.At(values.Position, "%s is neither in this branch nor beside the chart, and Flux reads values from nowhere else.", values.File))
		}
	}
	return migrate.Release{Release: r, App: layout.Source{
		Name: r.Name, Position: chart.Position, Settings: layout.Settings{Prune: true, Timeout: layout.DefaultTimeout},
	}}, ok && r.CheckOrder(findings)
}

// belongsToAChart reports whether a file is part of a chart in this branch, or holds values for one.
func (o *origin) belongsToAChart(name string) bool {
	return slices.ContainsFunc(o.charts, func(chart gitlabagent.Chart) bool {
		isValues := slices.ContainsFunc(chart.Values, func(v gitlabagent.Values) bool { return v.File == name && o.isLocal(v.Location) })
		return isValues || helm.Owns(chart.Path, name) && o.isLocal(chart.Location)
	})
}

// isInAnyChart also finds the charts that no agent deploys.
func (o *origin) isInAnyChart(name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if o.tree.IsFile(path.Join(dir, "Chart.yaml")) {
			return true
		}
	}
	return false
}
