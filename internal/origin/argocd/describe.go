package argocd

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (r *reader) describeApplications(ctx context.Context) {
	var left []string
	for _, a := range r.apps {
		described := origin.Application{
			Object: a.Object, Environment: r.environment(a.Object), Stays: a.aside != "", Why: a.why(),
			AwaitsParent: a.isOrphan && a.parent.aside == "",
			Files:        map[string]bool{},
			Resources:    r.resources(a),
		}
		if !a.isOff {
			described.Render = r.renderer(ctx, a)
			r.found.Inputs = append(r.found.Inputs, a.inputs(described.Environment)...)
			for _, s := range a.sources {
				r.describeSource(s, &described)
			}
		}
		if a.aside == "" && r.tree.IsFile(a.File) {
			r.found.Paths = append(r.found.Paths, a.File)
		}
		if a.aside != "" && !a.wasMigrated && !a.isOff && len(a.children) == 0 {
			left = append(left, a.name())
		}
		r.found.Applications = append(r.found.Applications, described)
	}
	if len(left) > 0 {
		r.found.NotCovered = append(r.found.NotCovered, "What is set aside stays with Argo CD: "+words.List(left)+".")
	}
	r.explainNothing()
}

// explainNothing says why there is no deployment. It blocks if that is only because the files do not tell what runs.
func (r *reader) explainNothing() {
	unsure := slices.IndexFunc(r.apps, func(a *application) bool { return a.isOff && a.aside != byExclude && !r.isFromCluster })
	orphan := slices.IndexFunc(r.apps, func(a *application) bool { return a.isOrphan })
	switch {
	case len(r.found.Deployments) > 0 || r.found.Blocks(r.found.Findings, r.Allow):
	case len(r.apps) == 0:
		r.found.NothingToDo = "there is no Argo CD Application in this repository. For those that are only in the cluster, " + askTheCluster()
	case unsure >= 0 && !slices.ContainsFunc(r.apps, func(a *application) bool { return a.wasMigrated || a.aside == byExclude }):
		r.found.Findings.Add(finding.ArgoUnsupported.At(r.apps[unsure].Position,
			"No parent leads to an Application that deploys anything, so the files do not tell what runs.").WithFix("%s", askTheCluster()))
	case orphan >= 0 && !slices.ContainsFunc(r.apps, func(a *application) bool { return a.wasMigrated }):
		r.found.Findings.Add(finding.ArgoUnsupported.At(r.apps[orphan].Position,
			"All that is left is below a parent that cannot be rendered, so the files do not tell what runs.").WithFix("%s", askTheCluster()))
	default:
		r.found.NothingToDo = "there is no Argo CD Application left to migrate in this repository"
	}
}

func (a *application) why() string {
	switch {
	case a.aside != "" || a.deploys():
		return a.aside
	case kube.IsArgoSet(a.Object):
		return "as the Applications that it generates"
	default:
		return "as the Applications that it holds"
	}
}

// inputs has one for all the sources that read one tree in one way, since a later one may replace an object of an earlier.
func (a *application) inputs(environment string) []origin.Input {
	type key struct {
		tree *filetree.Tree
		use  origin.Use
	}
	var inputs []origin.Input
	selections := map[key]map[string]treatment{}
	for _, s := range a.sources {
		selection := selections[key{s.tree, s.use}]
		if selection == nil && len(s.selection) > 0 {
			selection = map[string]treatment{}
			selections[key{s.tree, s.use}] = selection
			inputs = append(inputs, origin.Input{
				Environment: environment, DefaultNamespace: a.namespace(), Label: s.label(), Tree: s.tree, Use: s.use,
				Selects:  func(name string) bool { _, selected := selection[name]; return selected },
				SetAside: func(name string) bool { return a.aside != "" || selection[name] == skipped },
			})
		}
		maps.Copy(selection, s.selection)
	}
	return inputs
}

func (r *reader) describeSource(s *source, described *origin.Application) {
	a := s.app
	for _, name := range s.inputs {
		described.Files[name] = true
	}
	for name := range s.selection {
		described.Files[s.label()+name] = true
	}
	if a.aside != "" {
		return
	}
	r.found.Paths = append(r.found.Paths, s.inputs...)
	for _, release := range s.releases {
		r.found.Inputs = append(r.found.Inputs, origin.ChartInput(described.Environment, release)...)
		for _, name := range release.Chart.LocalFiles() {
			described.Files[name] = true
		}
	}
	if s.unread != "" {
		r.found.NotCovered = append(r.found.NotCovered, fmt.Sprintf("%s reads %s, so its objects are not compared.", a.name(), s.unread))
	}
	if s.kcl != nil {
		r.found.NotCovered = append(r.found.NotCovered,
			"KCL was not run for "+a.name()+". Its committed output is taken to be what Argo CD renders.")
	}
}

// renderer returns a function that renders an Application from another tree of this branch, with nothing left out.
func (r *reader) renderer(ctx context.Context, a *application) func(*filetree.Tree) []manifest.Object {
	if kube.IsArgoSet(a.Object) {
		return r.matcher(a)
	}
	return func(tree *filetree.Tree) []manifest.Object {
		var objects []manifest.Object
		for _, s := range a.sources {
			if !s.isLocal() || s.tool == helmTool {
				continue
			}
			again := newSource(&application{Object: a.Object}, s.spec, string(s.tool), s.at...)
			again.tree, again.dir = tree, s.dir
			r.render(ctx, again)
			objects = append(objects, again.objects...)
		}
		return kube.AsApplied(objects, r.scopes(a), a.namespace())
	}
}
