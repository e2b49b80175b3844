package render

import (
	"cmp"
	"context"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Source is one source of an Application, and what it renders.
type Source struct {
	// Source has the overrides from its folder, once it is rendered. At leads from spec to it.
	argoapi.Source
	At   []string
	Tool argoapi.Tool
	app  *Application
	// Dir is empty for a chart in a Helm repository, and for a source that only lends its files to others.
	origin.Revision
	Dir string

	// Objects are all that Argo CD renders, as far as that is known. Files and Releases are what Flux gets.
	Objects  []manifest.Object
	Files    []layout.File
	Releases []helm.Release
	// Unread completes "It reads", for a source whose objects are not known.
	Unread string
	// Selected says of each file that it selects, here or in its remote, whether it is deployed.
	// Use is what it does with them.
	Selected map[string]bool
	Use      origin.Use
	// Inputs are the files of this branch that it reads.
	Inputs []string
	KCL    *KCLProgram
}

// NewSource returns a source of the Application, at a path below spec. tool is the cluster's word for it, if any.
func (a *Application) NewSource(spec argoapi.Source, tool argoapi.Tool, at ...string) *Source {
	return &Source{app: a, At: at, Source: spec, Tool: tool, Selected: map[string]bool{}}
}

// In returns the source as it would be in another tree of the same branch, yet to be rendered.
func (s *Source) In(tree *filetree.Tree) *Source {
	again := (&Application{Application: s.app.Application}).NewSource(s.Source, s.Tool, s.At...)
	again.Tree, again.Dir = tree, s.Dir
	return again
}

// IsLocal reports whether it is a folder of the branch that is being migrated.
func (s *Source) IsLocal() bool { return s.Tree != nil && s.Remote == nil && s.Dir != "" }

// IsUnrendered reports whether some of its objects are not known.
func (s *Source) IsUnrendered() bool {
	return s.Unread != "" || slices.ContainsFunc(s.Releases, func(r helm.Release) bool { return r.Rehearsal == nil })
}

func (s *Source) field(path ...string) []string { return slices.Concat(s.At, path) }

// Locate returns where one of its fields is written.
func (s *Source) Locate(path ...string) finding.Position { return s.app.InSpec(s.field(path...)...) }

// Refuse blocks on one of its fields.
func (s *Source) Refuse(key, format string, args ...any) { s.app.Refuse(s.field(key), format, args...) }

func (s *Source) reads(names ...string) {
	if s.Remote == nil {
		s.Inputs = append(s.Inputs, names...)
	}
}

// MayRender reports whether a file of this branch could be among its objects, were it to render.
func (s *Source) MayRender(name string) bool {
	return s.IsLocal() && s.Tool != argoapi.HelmTool && s.Tool != argoapi.DirectoryTool &&
		(filetree.Within(name, s.Dir) || slices.Contains(s.Inputs, name))
}

// Renderer renders the sources of one Argo CD.
type Renderer struct {
	// Plugins returns configManagementPlugins of argocd-cm.
	Plugins func() value.Value
	// IsListed is set when the Applications are the cluster's own list.
	IsListed bool
	Announce func(doing string)
}

// Render fills in a source that has been located. An error ends the command.
func (r Renderer) Render(ctx context.Context, s *Source) (err error) {
	switch {
	case s.IsRepositoryChart():
		s.readRepositoryChart()
	case s.Dir == "" || !s.chooseTool():
	case s.Tool == argoapi.PluginTool:
		s.readPlugin(r.Plugins())
	case s.Tool == argoapi.HelmTool:
		err = s.readGitChart(ctx, r.Announce)
	case s.Tree == nil:
		s.checkOverrides()
		s.leaveUnread("the repository " + s.Remote.URL)
	case s.Tool == argoapi.KustomizeTool:
		s.checkOverrides()
		s.readKustomization()
	default:
		s.readDirectory()
	}
	s.checkChartsForApplications(r.IsListed)
	for i, file := range s.Files {
		s.Files[i].Objects = lists.Reject(file.Objects, kube.IsArgoDeployer)
	}
	s.Files = slices.DeleteFunc(s.Files, func(file layout.File) bool { return len(file.Objects) == 0 && !file.Unread })
	if s.Tool != argoapi.HelmTool {
		for _, object := range s.Objects {
			s.app.checkAnnotations(object)
		}
	}
	return err
}

// chooseTool does as Argo CD does: the tool that is named, else the one that the files in the folder call for.
func (s *Source) chooseTool() bool {
	tree := cmp.Or(s.Tree, filetree.New(nil))
	has := func(name string) bool { return tree.IsFile(path.Join(s.Dir, name)) }
	if !s.readOverrideFiles(tree) {
		return false
	}
	named := s.Tools()
	_, isKustomized := build.KustomizationIn(tree, s.Dir)
	switch {
	case len(named) > 1:
		s.app.refuseUnless("remove one", s.At,
			"has settings for both %s and %s, so Argo CD cannot render it.", named[0], named[1])
		return false
	case len(named) == 1:
		s.Tool = named[0]
	case s.Tool == argoapi.PluginTool || s.Tree == nil:
		// Only the cluster knows which folders a plugin claims, and what is in a repository that is not read.
	case s.Tool == "" && (has("kcl.mod") || has("kcl.yaml")):
		s.Tool = argoapi.PluginTool
	case isKustomized:
		s.Tool = argoapi.KustomizeTool
	case has("Chart.yaml"):
		s.Tool = argoapi.HelmTool
	default:
		s.Tool = argoapi.DirectoryTool
	}
	return true
}

// LeaveOut drops the files that --exclude names from a plain folder, and what was found in them.
// It returns all that --exclude could have named.
func (s *Source) LeaveOut(excluded origin.Globs) (candidates []string) {
	if s.Tool != argoapi.DirectoryTool {
		return nil
	}
	dropped := sets.Set[string]{}
	for name := range s.Selected {
		candidates = append(candidates, name)
		if excluded.Match(name) {
			s.Selected[name] = false
			dropped.Insert(s.Label() + name)
		}
	}
	s.Files = slices.DeleteFunc(s.Files, func(file layout.File) bool {
		return dropped.Has(s.Label() + file.Content.Path)
	})
	s.app.Findings = slices.DeleteFunc(s.app.Findings, func(f finding.Finding) bool { return dropped.Has(f.File) })
	return candidates
}

// readOverrideFiles lays the folder's .argocd-source files over the source.
func (s *Source) readOverrideFiles(tree *filetree.Tree) bool {
	file := func(suffix string) string { return path.Join(s.Dir, ".argocd-source"+suffix+".yaml") }
	// Outside Argo CD's own namespace, an Application goes by both of its names.
	id, home := s.app.ID(), s.app.Status.ControllerNamespace
	own := file("-" + id.Namespace + "_" + id.Name)
	if home == id.Namespace || home == "" && !tree.IsFile(own) {
		own = file("-" + id.Name)
	}
	for _, name := range []string{file(""), own} {
		text, _ := tree.ReadFile(name) // Most folders have neither.
		overrides, err := helm.ParseValues(text)
		if err == nil && len(overrides) > 0 {
			s.Source, err = s.Overridden(overrides)
		}
		if err != nil {
			s.Refuse("path", "has a %s that is not valid: %v.", path.Base(name), err)
			return false
		}
	}
	return true
}
