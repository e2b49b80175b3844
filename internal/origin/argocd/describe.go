package argocd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/origin/argocd/appset"
	argorender "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (r *reader) describeApplications(ctx context.Context) {
	var left []string
	for _, a := range r.apps {
		described := origin.Application{
			Object: a.Object, Environment: r.environment(a), Stays: a.fate != migrated, Why: a.why(),
			AwaitsParent: a.fate == orphaned && a.parent.fate == migrated,
			Files:        map[string]bool{},
			Resources:    r.resources(a),
		}
		if !a.isOff {
			r.describeReading(ctx, a, &described)
			r.found.Inputs = append(r.found.Inputs, a.inputs(described.Environment)...)
			for _, s := range a.Sources {
				r.describeSource(a, s, &described)
			}
		}
		if a.fate == migrated && r.tree.IsFile(a.File) {
			r.found.Paths = append(r.found.Paths, a.File)
		}
		if a.fate != migrated && a.fate != migratedBefore && !a.isOff && len(a.children) == 0 {
			left = append(left, a.Name())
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
	unsure := slices.IndexFunc(r.apps, func(a *application) bool {
		return a.isOff && a.fate != excluded && !r.isFromCluster
	})
	orphan := slices.IndexFunc(r.apps, func(a *application) bool { return a.fate == orphaned })
	switch {
	case len(r.found.Deployments) > 0 || r.found.Blocks(r.found.Findings, r.Allow):
	case len(r.apps) == 0:
		r.found.NothingToDo = "there is no Argo CD Application in this repository. " +
			"For those that are only in the cluster, " + argorender.AskTheCluster()
	case unsure >= 0 && !slices.ContainsFunc(r.apps, func(a *application) bool {
		return a.fate == migratedBefore || a.fate == excluded
	}):
		r.found.Findings.Add(finding.ArgoUnsupported.At(r.apps[unsure].Position,
			"No parent leads to an Application that deploys anything, so the files do not tell what runs.").
			WithFix("%s", argorender.AskTheCluster()))
	case orphan >= 0 && !slices.ContainsFunc(r.apps, func(a *application) bool { return a.fate == migratedBefore }):
		r.found.Findings.Add(finding.ArgoUnsupported.At(r.apps[orphan].Position,
			"All that is left is below a parent that cannot be rendered, so the files do not tell what runs.").
			WithFix("%s", argorender.AskTheCluster()))
	default:
		r.found.NothingToDo = "there is no Argo CD Application left to migrate in this repository"
	}
}

// inputs has one for all the sources that read one tree in one way,
// since a later one may replace an object of an earlier.
func (a *application) inputs(environment string) []origin.Input {
	type key struct {
		tree *filetree.Tree
		use  origin.Use
	}
	var inputs []origin.Input
	selections := map[key]map[string]bool{}
	for _, s := range a.Sources {
		selection := selections[key{s.Tree, s.Use}]
		if selection == nil && len(s.Selected) > 0 {
			selection = map[string]bool{}
			selections[key{s.Tree, s.Use}] = selection
			inputs = append(inputs, origin.Input{
				Environment: environment, DefaultNamespace: a.Namespace(), Label: s.Label(), Tree: s.Tree, Use: s.Use,
				Selects:  func(name string) bool { _, selected := selection[name]; return selected },
				SetAside: func(name string) bool { return a.fate != migrated || !selection[name] },
			})
		}
		maps.Copy(selection, s.Selected)
	}
	return inputs
}

func (r *reader) describeSource(a *application, s *argorender.Source, described *origin.Application) {
	for _, name := range s.Inputs {
		described.Files[name] = true
	}
	for name := range s.Selected {
		described.Files[s.Label()+name] = true
	}
	if a.fate != migrated {
		return
	}
	r.found.Paths = append(r.found.Paths, s.Inputs...)
	for _, release := range s.Releases {
		r.found.Inputs = append(r.found.Inputs, origin.ChartInput(described.Environment, release)...)
		for _, name := range release.Chart.LocalFiles() {
			described.Files[name] = true
		}
	}
	if s.Unread != "" {
		r.found.NotCovered = append(r.found.NotCovered,
			fmt.Sprintf("%s reads %s, so its objects are not compared.", a.Name(), s.Unread))
	}
	if s.KCL != nil {
		r.found.NotCovered = append(r.found.NotCovered,
			"KCL was not run for "+a.Name()+". Its committed output is taken to be what Argo CD renders.")
	}
}

// describeReading says what Argo CD would make of another tree of this branch, with nothing left out.
func (r *reader) describeReading(ctx context.Context, a *application, described *origin.Application) {
	if a.IsSet() {
		set, _ := argoapi.ReadSet(a.Object) // expand has told of a fault.
		generators := lists.Filter(argoapi.GitGenerators(set.Generators), r.readsThisBranch)
		described.Matches = func(tree *filetree.Tree) []string {
			return lists.FlatMap(generators, func(g argoapi.GitGenerator) []string { return appset.Matches(tree, g) })
		}
		return
	}
	described.Render = func(tree *filetree.Tree) []manifest.Object {
		var objects []manifest.Object
		for _, s := range a.Sources {
			if s.IsLocal() && s.Tool != argoapi.HelmTool {
				again := s.In(tree)
				_ = r.renderer.Render(ctx, again) // Only a chart can end the command.
				objects = append(objects, again.Objects...)
			}
		}
		return kube.AsApplied(objects, r.scopes(a), a.Namespace())
	}
}

func (r *reader) readsThisBranch(generator argoapi.GitGenerator) bool {
	project, _ := r.Project().PathIn(generator.RepoURL)
	branch := cmp.Or(generator.Source("").TargetBranch(), r.Project().DefaultBranch, r.found.BaseBranch)
	return r.isThisProject(project) && branch == r.found.BaseBranch
}
