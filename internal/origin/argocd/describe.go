package argocd

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (r *reader) describeApplications() {
	for _, a := range r.apps {
		described := origin.Application{
			Object: a.Object, Environment: r.environment(a.Object), Stays: a.excluded,
			UsesChartRepository: a.release != nil && a.release.Chart.Repository != nil,
		}
		if a.isLocal() && a.release == nil {
			described.KCL = a.kcl
			described.Render = func(tree *filetree.Tree) []manifest.Object { return r.renderAfresh(a, tree) }
		}
		r.found.Applications = append(r.found.Applications, described)
		r.found.Inputs = append(r.found.Inputs, a.input(described.Environment)...)
		if why := a.notCovered(); why != "" {
			r.found.NotCovered = append(r.found.NotCovered, why)
		}
	}
}

func (a *application) input(environment string) []origin.Input {
	if a.release != nil && !a.excluded {
		return origin.ChartInput(environment, *a.release)
	}
	if len(a.selection) == 0 {
		return nil
	}
	return []origin.Input{{
		Environment: environment, DefaultNamespace: a.namespace(), Label: a.label(), Tree: a.tree, Use: a.use,
		Selects:  func(name string) bool { _, selected := a.selection[name]; return selected },
		SetAside: func(name string) bool { return a.excluded || a.selection[name] == skipped },
	}}
}

func (a *application) notCovered() string {
	switch name := a.ID().Name; {
	case a.excluded:
		return name + " is set aside, or was migrated before."
	case a.kcl != nil:
		return "KCL was not run for " + name + ". Its committed output is taken to be what Argo CD renders."
	default:
		return ""
	}
}

// renderAfresh renders an Application from a tree, with nothing left out.
func (r *reader) renderAfresh(a *application, tree *filetree.Tree) []manifest.Object {
	again := &application{Object: a.Object, source: a.source, tree: tree, dir: a.dir}
	(&reader{tree: r.tree}).render(again)
	return append(again.rendered(r.scopes(a)), again.children...)
}

// Readers returns the Applications in Git that may deploy from any revision of this repository.
func Readers(tree *filetree.Tree, project workspace.Project) []origin.Reader {
	var readers []origin.Reader
	for _, object := range (&reader{tree: tree}).search("Application") {
		id, _ := project.PathIn(object.Text("spec", "source", "repoURL"))
		dir := object.Text("spec", "source", "path")
		if dir == "" || !project.MayBe(id) {
			continue
		}
		a := application{dir: path.Clean(dir)}
		_, inputs, _ := a.build(tree) // A failed build still lists what it reached.
		readers = append(readers, origin.Reader{Name: "the Argo CD Application " + object.ID().Name, Reads: func(name string) bool {
			return filetree.Within(name, a.dir) || slices.Contains(inputs.All(), name)
		}})
	}
	return readers
}
