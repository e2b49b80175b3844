package argocd

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// tool is what renders a source. The values are those of status.sourceType.
type tool string

const (
	helmTool      tool = "Helm"
	kustomizeTool tool = "Kustomize"
	directoryTool tool = "Directory"
	pluginTool    tool = "Plugin"
)

// source is spec.source, or an item of spec.sources.
type source struct {
	app *application
	// at leads from spec to it, and spec is what is there, with the overrides from its folder.
	at   []string
	spec value.Map
	tool tool
	// dir is empty for a chart in a Helm repository, and for a source that only lends its files to others.
	revision
	dir string

	// objects are all that Argo CD renders, as far as that is known. files and releases are what Flux gets.
	objects  []manifest.Object
	files    []layout.File
	releases []helm.Release
	// unread completes "It reads", for a source whose objects are not known.
	unread string
	// selection holds the files that it selects, here or in its remote, and use what it does with them.
	selection map[string]treatment
	use       origin.Use
	// inputs are the files of this branch that it reads.
	inputs []string
	kcl    *kclProgram
}

// treatment says whether a selected file is deployed.
type treatment bool

const deployed, skipped treatment = true, false

// newSource drops the empty settings of a tool, as Argo CD does before it chooses one.
func newSource(a *application, spec value.Value, sourceType string, at ...string) *source {
	s := &source{app: a, at: at, spec: value.Map{}, tool: tool(sourceType), selection: map[string]treatment{}}
	for key, val := range value.At[value.Map](spec) {
		if !isZero(val) || key == "plugin" && val != nil {
			s.spec[key] = val
		}
	}
	return s
}

func (s *source) isLocal() bool { return s.tree != nil && s.remote == nil && s.dir != "" }

func (s *source) isUnrendered() bool {
	return s.unread != "" || slices.ContainsFunc(s.releases, func(r helm.Release) bool { return r.Rehearsal == nil })
}

func (s *source) text(path ...string) string { return value.At[string](s.spec, path...) }

func (s *source) field(path ...string) []string { return slices.Concat(s.at, path) }

func (s *source) locate(path ...string) finding.Position { return s.app.locate(s.field(path...)) }

func (s *source) refuse(key, format string, args ...any) { s.app.refuse(s.field(key), format, args...) }

func (s *source) reads(names ...string) {
	if s.remote == nil {
		s.inputs = append(s.inputs, names...)
	}
}

// label is what findings put before the paths of its files.
func (s *source) label() string {
	if s.remote == nil {
		return ""
	}
	return origin.Label(s.remote)
}

// mayRender reports whether a file of this branch could be among its objects, were it to render.
func (s *source) mayRender(name string) bool {
	return s.isLocal() && s.tool != helmTool && s.tool != directoryTool && (filetree.Within(name, s.dir) || slices.Contains(s.inputs, name))
}

func (s *source) applied(scopes manifest.Scopes) []manifest.Object {
	var objects []manifest.Object
	for _, file := range s.files {
		objects = append(objects, file.Objects...)
	}
	return kube.AsApplied(objects, scopes, s.app.namespace())
}

func (r *reader) render(ctx context.Context, s *source) {
	switch {
	case s.isRepositoryChart():
		s.readRepositoryChart()
	case s.dir == "" || !s.chooseTool():
	case s.tool == pluginTool:
		r.readPlugin(s)
	case s.tool == helmTool:
		r.err = cmp.Or(r.err, s.readGitChart(ctx, r.Announce))
	case s.tree == nil:
		s.leaveUnread("the repository " + s.remote.URL)
	case s.tool == kustomizeTool:
		s.readKustomization()
	default:
		s.readDirectory()
	}
	s.checkChartsForApplications(r.isFromCluster)
	for i, file := range s.files {
		s.files[i].Objects = slices.DeleteFunc(slices.Clone(file.Objects), kube.IsArgoDeployer)
	}
	s.files = slices.DeleteFunc(s.files, func(file layout.File) bool { return len(file.Objects) == 0 && !file.Unread })
	if s.tool != helmTool {
		for _, object := range s.objects {
			s.app.checkAnnotations(object)
		}
	}
}

// chooseTool does as Argo CD does: the tool that is named, else the one that the files in the folder call for.
func (s *source) chooseTool() bool {
	tree := cmp.Or(s.tree, filetree.New(nil))
	has := func(name string) bool { return tree.IsFile(path.Join(s.dir, name)) }
	if !s.readOverrideFiles(tree) {
		return false
	}
	named := slices.DeleteFunc([]tool{helmTool, kustomizeTool, directoryTool, pluginTool}, func(t tool) bool {
		return s.spec[strings.ToLower(string(t))] == nil
	})
	_, isKustomized := build.KustomizationIn(tree, s.dir)
	switch {
	case len(named) > 1:
		s.app.findings.Add(s.app.blocker(s.at, "has settings for both %s and %s, so Argo CD cannot render it.", named[0], named[1]).
			WithFix("remove one, or set it aside with --exclude %s", s.app.name()))
		return false
	case len(named) == 1:
		s.tool = named[0]
	case s.tool == pluginTool || s.tree == nil:
		// Only the cluster knows which folders a plugin claims, and what is in a repository that is not read.
	case s.tool == "" && (has("kcl.mod") || has("kcl.yaml")):
		s.tool = pluginTool
	case isKustomized:
		s.tool = kustomizeTool
	case has("Chart.yaml"):
		s.tool = helmTool
	default:
		s.tool = directoryTool
	}
	return true
}

// leaveOut drops the files that --exclude names from a plain folder, and what was found in them.
func (s *source) leaveOut(excluded origin.Globs, found *origin.Discovery) {
	if s.tool != directoryTool {
		return
	}
	dropped := map[string]bool{}
	for name := range s.selection {
		if found.Excluded = append(found.Excluded, name); excluded.Match(name) {
			s.selection[name], dropped[s.label()+name] = skipped, true
		}
	}
	s.files = slices.DeleteFunc(s.files, func(file layout.File) bool { return dropped[s.label()+file.Content.Path] })
	s.app.findings = slices.DeleteFunc(s.app.findings, func(f finding.Finding) bool { return dropped[f.File] })
}
