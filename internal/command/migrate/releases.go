package migrate

import (
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/naming"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Release is a Helm release, and the app that it becomes.
type Release struct {
	helm.Release
	// App has no files yet.
	App layout.Source
	// id is that of its HelmRelease, once that is written.
	id manifest.ID
}

// addReleases writes each release's objects, for the planner to place like any others.
// They live in Flux's namespace, beside the source and credentials that they use.
func (m *migration) addReleases(c *Cluster) error {
	taken, first := map[string]bool{c.Flux.Source: true}, map[helm.Key]finding.Position{}
	for _, object := range append(build.Objects(c.Before), c.Applied...) {
		if fluxapi.IsFlux(object) && !fluxapi.IsKustomization(object) && object.ID().Namespace == c.Flux.Namespace {
			taken[object.ID().Name] = true
		}
	}
	w := write.NewWriter()
	for i := range c.Releases {
		r := &c.Releases[i]
		if other, twice := first[r.Key()]; twice {
			m.findings.Add(finding.ConflictingObjects.At(r.Position, "The release %s is also defined in %s.", r.Key(), other))
		}
		first[r.Key()] = r.Position
		home := helm.Home{Namespace: c.Flux.Namespace, Source: c.Flux.Source, Manager: m.Reading.Manager}
		home.Name = naming.Free(r.App.Name, func(name string) bool { return !taken[name] })
		taken[home.Name], r.id = true, fluxapi.ID(fluxapi.HelmGroup, "HelmRelease", home.Namespace, home.Name)
		var source []byte
		if repository := r.Chart.Repository; repository != nil {
			home.Source = home.Name
			source = repository.Write(w, home)
		} else if remote := r.Chart.Remote; remote != nil {
			home.Source = home.Name + "-chart"
			source = w.Render("git-repository", write.GitRepository{Name: home.Source, Namespace: home.Namespace, Manager: home.Manager, Remote: remote})
		}
		text, valuesFiles := r.Write(w, home, m.Helm)
		file, err := manifest.Parse("release.yaml", append(source, text...))
		if w.Fail(err); w.Err() != nil {
			return w.Err()
		}
		app := r.App
		app.Files, app.ConfigMap = append(app.Files, Generated(file, r.Position)), valuesFiles
		c.Sources = append(c.Sources, app)
	}
	return nil
}

// Generated offers the planner a file that is not in the repository. Findings about it point to its cause.
func Generated(file *manifest.File, cause finding.Position) layout.File {
	for i := range file.Objects {
		file.Objects[i].Position = cause
	}
	return layout.File{Content: file, Objects: file.Objects, Generated: true}
}
