package migration

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func (a *attempt) makePlan(pinned func(string) bool) error {
	a.announce("planning the layout")
	request := layout.Input{
		Project: a.projectPath(), Options: a.Layout, Tree: a.base, Pinned: pinned, Stays: a.found.Stays,
	}
	request.Options.InPlace = a.Layout.InPlace || a.found.InPlace
	for _, c := range a.clusters {
		request.Clusters = append(request.Clusters, layout.Cluster{
			Name: c.name, Dir: c.dir, Scopes: c.scopes, Sources: c.sources, Flux: c.flux,
			Deployers: lists.Map(c.deployments, func(d origin.Deployment) string { return d.Name }),
		})
	}
	// A spec.ignore turns the defaults off, so any cluster without it speaks for the rest.
	at := slices.IndexFunc(a.clusters, func(c *cluster) bool { return c.repository().Text("spec", "ignore") == "" })
	request.Hidden = build.HiddenByDefault(a.base, a.clusters[max(at, 0)].repository())
	plan, findings, err := layout.New(request)
	a.plan = plan
	a.findings.Add(findings...)
	return err
}

// pinned returns a test for the paths that something goes on reading.
func (a *attempt) pinned() func(string) bool {
	readByOthers := sets.New(lists.FlatMap(a.bystanders(), func(b bystander) []string {
		return b.before.All().Files()
	})...)
	return func(name string) bool { return readByOthers.Has(name) || a.found.Pinned(name) }
}
