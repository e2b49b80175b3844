package argocd

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/layout"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// application is one Application, and what its source renders.
type application struct {
	manifest.Object
	parent   *application
	excluded bool
	findings finding.List

	// source is spec.source, with the overrides from its folder.
	source value.Map
	// tree and dir are where it reads. remote is set unless that is the branch which is being migrated.
	tree   *filetree.Tree
	dir    string
	remote *layout.Remote

	// An Application renders files or a release. Its children are the Applications among the files' objects.
	files    []layout.File
	release  *helm.Release
	children []manifest.Object
	// built is set when kustomize makes the objects.
	built *build.Kustomization
	// selection holds the files that it selects, here or in its remote, and use what it does with them.
	selection map[string]treatment
	use       origin.Use
	// inputs are the files of this branch that it reads.
	inputs []string
	kcl    *origin.KCLProgram
}

// treatment says whether a selected file is deployed.
type treatment bool

const deployed, skipped treatment = true, false

func (a *application) isLocal() bool { return a.tree != nil && a.remote == nil }

// isWithin reports whether a is ancestor, or one of its descendants.
func (a *application) isWithin(ancestor *application) bool {
	return a != nil && (a == ancestor || a.parent.isWithin(ancestor))
}

func (a *application) text(path ...string) string { return value.At[string](a.source, path...) }

// refuse blocks on a field below spec.
func (a *application) refuse(field []string, format string, args ...any) {
	found := finding.ArgoUnsupported.At(a.Locate(append([]string{"spec"}, field...)...), format, args...)
	found.Message = a.ID().Name + " " + found.Message
	a.findings.Add(found.WithFix("migrate it by hand, and set it aside with --exclude %s", a.ID().Name))
}

// reportOtherKeys tells of the keys under a field that are set, and are not among the carried ones.
func (a *application) reportOtherKeys(fields value.Map, at []string, carried string, report func(field []string, key string)) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if fields[key] != nil && !slices.Contains(strings.Fields(carried), key) {
			report(kube.Below(at, key), key)
		}
	}
}

func (a *application) refuseKey(field []string, key string) {
	a.refuse(field, "sets %s, which has no exact counterpart in Flux.", key)
}

func (a *application) warnOfKey(field []string, key string) {
	a.findings.Add(finding.SettingDropped.At(a.Locate(append([]string{"spec"}, field...)...),
		"Flux has no counterpart for %s of %s.", key, a.ID().Name))
}

func (r *reader) open(ctx context.Context, object manifest.Object, parent *application) *application {
	a := &application{Object: object, parent: parent, source: value.At[value.Map](object.Fields, "spec", "source")}
	switch {
	case value.Get(object.Fields, "spec", "sources") != nil:
		a.refuse([]string{"sources"}, "has several sources.")
	case a.text("repoURL") == "" || destination(object) == "":
		a.refuse(nil, "has no source or no destination. If it is a patch, Argo CD gets more than this file says.")
	case parent == nil && isCustomised(r.tree, object.File):
		a.refuse(nil, "is listed by a kustomization that may change it, and no Application here renders that.")
	case a.text("chart") != "":
		a.readRepositoryChart()
	case r.found.ProjectUnknown:
	case r.locate(ctx, a):
		r.render(a)
	}
	return a
}

func isCustomised(tree *filetree.Tree, name string) bool {
	listing, ok := build.KustomizationIn(tree, path.Dir(name))
	k, _ := build.ReadKustomization(tree, listing) // No kustomization changes nothing.
	//nolint:staticcheck // Deprecated fields still work.
	return ok && len(k.Patches)+len(k.Replacements)+len(k.Components)+len(k.PatchesStrategicMerge) > 0
}

// identifyProject takes a single Git URL to be this repository, where nothing else tells.
func (r *reader) identifyProject(declared []manifest.Object) {
	var paths []string
	var first finding.Position
	for _, object := range declared {
		project, _ := r.Project().PathIn(object.Text("spec", "source", "repoURL"))
		if object.Text("spec", "source", "chart") == "" && project != "" && !r.HasSource(project) && !slices.Contains(paths, project) {
			paths, first = append(paths, project), cmp.Or(first, object.Position)
		}
	}
	if r.Project().Path == "" {
		r.found.AssumeProject(first, paths)
	}
}

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,40}$`)

// locate finds the revision and folder of a Git source.
func (r *reader) locate(ctx context.Context, a *application) bool {
	project, sameGitLab := r.Project().PathIn(a.text("repoURL"))
	unknownHost := r.Project().GitLabURL == ""
	if here := r.Project().Is(project) || project == r.found.Project; here && project != "" {
		project = "" // Its SSH host may differ from the web one.
	} else if !sameGitLab && !unknownHost || project == "" {
		a.refuse([]string{"source", "repoURL"}, "reads a repository that is not on your GitLab, which agent2flux does not fetch.")
		return false
	}
	ref, ok := r.resolve(ctx, a, project)
	if !ok {
		return false
	}
	a.tree = r.tree
	if project != "" || ref.Tag != "" || ref.Commit != "" ||
		cmp.Or(ref.Branch, r.Project().DefaultBranch, r.found.BaseBranch) != r.found.BaseBranch {
		var chart helm.Chart
		if !chart.MoveTo(r.ReadRemote(ctx, a.Locate("spec", "source"), project, ref, &a.findings)) {
			a.tree = nil
			return false
		}
		a.tree, a.remote = chart.Tree, chart.Remote
	}
	a.dir = path.Clean(a.text("path"))
	if !fs.ValidPath(a.dir) || !a.tree.IsDir(a.dir) {
		a.findings.Add(finding.PathMissing.At(a.Locate("spec", "source", "path"),
			"%s reads the folder %s, which is not in the repository.", a.ID().Name, a.dir))
		return false
	}
	return true
}

// resolve tells a branch from a tag or a commit, which targetRevision does not.
func (r *reader) resolve(ctx context.Context, a *application, project string) (layout.Ref, bool) {
	revision := strings.TrimPrefix(a.text("targetRevision"), "refs/heads/")
	if revision == "" || revision == "HEAD" {
		return layout.Ref{}, true
	}
	at := a.Locate("spec", "source", "targetRevision")
	if project == "" && r.Base().Commit == "" && cmp.Or(r.found.BaseBranch, revision) == revision {
		r.found.BaseBranch = revision
		a.findings.Add(finding.BranchAssumed.At(at, "These files are taken to be those of the branch %s.", revision))
		return layout.Ref{Branch: revision}, true
	}
	found, err := r.Read(ctx, project, revision)
	switch {
	case err != nil:
		a.findings.Add(finding.SourceUnreadable.At(at,
			"The targetRevision of %s is no branch, tag or commit that can be read: %v.", a.ID().Name, err).
			WithFix("if it is a range, name the tag that is deployed; " +
				"otherwise set GITLAB_TOKEN, or give a local checkout with --source PROJECT=DIR"))
		return layout.Ref{}, false
	case found.Branch != "" || found.Commit == "":
		return layout.Ref{Branch: cmp.Or(found.Branch, revision)}, true
	case commitHash.MatchString(revision) && strings.HasPrefix(found.Commit, revision):
		return layout.Ref{Commit: found.Commit}, true
	default:
		return layout.Ref{Tag: strings.TrimPrefix(revision, "refs/tags/")}, true
	}
}

// render chooses the tool as Argo CD does: the one that is named, else by the files in the folder.
func (r *reader) render(a *application) {
	a.selection = map[string]treatment{}
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + a.ID().Name + ".yaml"} {
		text, _ := a.tree.ReadFile(path.Join(a.dir, name)) // Most folders have neither.
		overrides, err := helm.ParseValues(text)
		if err != nil {
			a.refuse([]string{"source", "path"}, "has a %s that is not valid: %v.", name, err)
		}
		a.source = helm.Merge(a.source, overrides)
	}
	has := func(name string) bool { return a.tree.IsFile(path.Join(a.dir, name)) }
	named := func(tool string) bool { return a.source[tool] != nil }
	_, kustomized := build.KustomizationIn(a.tree, a.dir)
	switch anyNamed := named("helm") || named("kustomize") || named("directory"); {
	case named("plugin") || !anyNamed && (has("kcl.mod") || has("kcl.yaml")):
		r.readPlugin(a)
	case named("helm") || !anyNamed && has("Chart.yaml"):
		a.readGitChart()
	case named("kustomize") || !anyNamed && kustomized:
		a.readKustomization()
	default:
		r.readDirectory(a)
	}
	a.separateChildren()
}

// separateChildren takes Argo CD's own objects from the files, and blocks on hooks.
func (a *application) separateChildren() {
	for i, file := range a.files {
		a.files[i].Objects = slices.DeleteFunc(slices.Clone(file.Objects), func(object manifest.Object) bool {
			if kube.IsArgoApplication(object) {
				a.children = append(a.children, object)
			}
			return kube.IsArgoApplication(object) || object.Is(group, "ApplicationSet")
		})
		for _, object := range a.files[i].Objects {
			a.checkAnnotations(object)
		}
	}
	a.files = slices.DeleteFunc(a.files, func(file layout.File) bool { return len(file.Objects) == 0 })
}

func (a *application) checkAnnotations(object manifest.Object) {
	for _, hook := range []string{"argocd.argoproj.io/hook", "helm.sh/hook"} {
		if object.Annotation(hook) != "" {
			a.findings.Add(finding.ArgoUnsupported.At(object.Locate("metadata", "annotations", hook),
				"%s of %s is a hook, which Flux would apply as an ordinary object.", object.ID(), a.ID().Name))
		}
	}
	if wave(object) != 0 {
		a.findings.Add(finding.OrderWithinApp.At(object.Position,
			"%s has a sync wave within %s. Flux applies the app's objects together.", object.ID(), a.ID().Name))
	}
	for _, option := range kube.SyncOptions(object) {
		if !slices.Contains([]string{"Prune=false", "Delete=false", "ServerSideApply=true"}, option) {
			a.findings.Add(finding.SettingDropped.At(object.Position, "Flux has no counterpart for the sync option %s of %s.", option, object.ID()))
		}
	}
}
