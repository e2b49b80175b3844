package migration

import (
	"cmp"
	"context"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/naming"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// addReleases writes each release's objects, for the planner to place like any others.
// They live in Flux's namespace, beside the source and credentials that they use.
func (a *attempt) addReleases(ctx context.Context, c *cluster) error {
	taken, first := sets.New(c.flux.Source), map[helm.Key]finding.Position{}
	for _, object := range append(c.before.Objects(), c.applied...) {
		if fluxapi.IsFlux(object) && !fluxapi.IsKustomization(object) && object.ID().Namespace == c.flux.Namespace {
			taken.Insert(object.ID().Name)
		}
	}
	w := write.NewWriter()
	for i, r := range c.releases {
		rehearsed, aboutChart, err := a.rehearse(ctx, r.Release)
		if err != nil {
			return err
		}
		r.Release, c.releases[i].Release = rehearsed, rehearsed
		c.findings.Add(aboutChart.About(r.Key())...)
		if a.found.Manager == kube.AgentManager && !a.Helm.DriftCorrection {
			c.findings.Add(finding.DriftNotCorrected.At(r.Position,
				"The agent undid changes to the objects of %s every five minutes. "+
					"Flux will only report them.", r.Key()))
		}
		if other, twice := first[r.Key()]; twice {
			c.findings.Add(finding.ConflictingObjects.At(r.Position, "The release %s is also defined in %s.",
				r.Key(), other).
				About(r.Key()))
		}
		first[r.Key()] = r.Position
		home := helm.Home{
			Namespace: c.flux.Namespace, Source: c.flux.Source, Manager: a.found.Manager,
			ServiceAccount: c.flux.ServiceAccount,
		}
		home.Name = naming.Free(r.App.Name, func(name string) bool { return !taken.Has(name) })
		taken.Insert(home.Name)
		c.helmReleases = append(c.helmReleases, fluxapi.ID(fluxapi.HelmGroup, "HelmRelease", home.Namespace, home.Name))
		var source []byte
		if repository := r.Chart.Repository; repository != nil {
			home.Source = home.Name
			source = repository.Write(w, home, nil)
		} else if remote := r.Chart.Remote; remote != nil {
			home.Source = home.Name + "-chart"
			source = w.Render("git-repository", write.GitRepository{
				Name: home.Source, Namespace: home.Namespace, Manager: home.Manager, Remote: remote,
			})
		}
		text, valuesFiles := r.Write(w, home, a.Helm)
		file, err := manifest.Parse("release.yaml", append(source, text...))
		if err := cmp.Or(w.Err(), err); err != nil {
			return err
		}
		app := r.App
		app.Files = []layout.File{origin.GeneratedFile(file, r.Position)}
		app.ConfigMap = valuesFiles
		c.sources = append(c.sources, app)
	}
	return nil
}
