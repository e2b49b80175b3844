package migrate

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/mention"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/report"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func (in input) plan(clusters []cluster) (layout.Plan, finding.List, error) {
	in.stage("planning the layout")
	readByOthers := map[string]bool{}
	for _, b := range in.bystanders(clusters) {
		for _, ks := range b.before {
			for _, name := range ks.Inputs.All() {
				readByOthers[name] = true
			}
		}
	}
	request := layout.Input{
		Options: in.Layout, Tree: in.base,
		Pinned: func(name string) bool { return readByOthers[name] || in.found.Pinned(name) },
	}
	request.Options.InPlace = in.Layout.InPlace || in.found.InPlace
	for _, c := range clusters {
		request.Clusters = append(request.Clusters, c.Cluster)
	}
	plan, findings, err := layout.New(request)
	return plan, append(findings, in.mentionsOfMovedPaths(plan)...), err
}

func (in input) mentionsOfMovedPaths(plan layout.Plan) finding.List {
	search := mention.Search{Tree: in.base, Moves: map[string]string{}, Manifests: map[string]bool{}}
	removed := map[string]bool{}
	for _, name := range plan.Removed {
		removed[name] = true
	}
	for _, placed := range plan.Files {
		search.Manifests[placed.From] = true
		if removed[placed.From] && !placed.Offcut {
			search.Moves[placed.From] = placed.To
		}
	}
	search.Skip = func(name string) bool {
		return filetree.Within(name, ".gitlab/agents") || slices.ContainsFunc(in.flux.Roots, func(root fluxrepo.Root) bool {
			return root.Owns(in.base, name)
		})
	}
	if len(search.Moves) == 0 {
		return nil
	}
	return mention.Find(search)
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
