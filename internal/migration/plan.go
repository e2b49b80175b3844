package migration

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func (in input) plan(clusters []cluster, pinned func(string) bool) (layout.Plan, finding.List, error) {
	in.stage("planning the layout")
	request := layout.Input{Options: in.Layout, Tree: in.base, Pinned: pinned}
	request.Options.InPlace = in.Layout.InPlace || in.found.InPlace
	for _, c := range clusters {
		request.Clusters = append(request.Clusters, c.Cluster)
	}
	// A spec.ignore turns the defaults off, so any cluster without it speaks for the rest.
	at := slices.IndexFunc(clusters, func(c cluster) bool { return c.repository().Text("spec", "ignore") == "" })
	request.Hidden = build.HiddenByDefault(in.base, clusters[max(at, 0)].repository())
	return layout.New(request)
}

// pinned returns a test for the paths that something goes on reading.
func (in input) pinned(clusters []cluster) func(string) bool {
	readByOthers := map[string]bool{}
	for _, b := range in.bystanders(clusters) {
		for _, ks := range b.before {
			for _, name := range ks.Files() {
				readByOthers[name] = true
			}
		}
	}
	return func(name string) bool { return readByOthers[name] || in.found.Pinned(name) }
}

func summarise(plan layout.Plan, clusters []cluster) []report.Environment {
	var environments []report.Environment
	for i, env := range plan.Environments {
		summary := report.Environment{Name: env.Name, Path: env.Dir, Agents: clusters[i].agents}
		for _, app := range env.Apps {
			row := report.App{Name: app.Name, Path: app.Dir, Objects: len(app.Objects), Prune: app.Settings.Prune}
			row.Suspended = app.Settings.Suspend || slices.ContainsFunc(app.Objects, kube.IsSuspendedRelease)
			if app.ConfigMap != nil {
				row.Objects++
			}
			if app.Remote != nil {
				row.Path = origin.Label(app.Remote) + row.Path
			}
			for _, dependency := range app.DependsOn {
				row.DependsOn = append(row.DependsOn, dependency.Name)
			}
			summary.Apps = append(summary.Apps, row)
			summary.Objects += row.Objects
		}
		environments = append(environments, summary)
	}
	return environments
}
