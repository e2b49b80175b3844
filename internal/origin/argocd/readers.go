package argocd

import (
	"path"
	"slices"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/workspace"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Readers returns the Applications and ApplicationSets in Git that may deploy from any revision of this repository.
func Readers(tree *filetree.Tree, project workspace.Project) []origin.Reader {
	r := &reader{tree: tree}
	r.search()
	var readers []origin.Reader
	for _, object := range r.declared {
		for _, spec := range sourceSpecs(object) {
			id, _ := project.PathIn(value.At[string](spec, "repoURL"))
			dir := value.At[string](spec, "path")
			if dir == "" || !project.MayBe(id) {
				continue
			}
			dir = fixedPart(dir)
			var inputs build.Inputs
			if _, isKustomized := build.KustomizationIn(tree, dir); isKustomized {
				inputs, _ = build.Reach(tree, kustomizev1.KustomizationSpec{Path: dir}) // A fault still leaves what it reached.
			}
			readers = append(readers, origin.Reader{Name: "the Argo CD " + object.ID().Kind + " " + object.ID().Name, Reads: func(name string) bool {
				return filetree.Within(name, dir) || slices.Contains(inputs.All(), name)
			}})
		}
	}
	return readers
}

// sourceSpecs returns the sources that an Application has, or that an ApplicationSet gives its own, with a generator's folders as paths.
func sourceSpecs(object manifest.Object) value.List {
	spec := value.At[value.Map](object.Fields, "spec")
	generators := gitGenerators(spec["generators"])
	if kube.IsArgoSet(object) {
		spec = value.At[value.Map](spec, "template", "spec")
	}
	specs := slices.Clone(value.At[value.List](spec, "sources"))
	if len(specs) == 0 && spec["source"] != nil {
		specs = value.List{spec["source"]}
	}
	if len(generators) > 0 {
		specs = slices.DeleteFunc(specs, func(source value.Value) bool { return strings.HasPrefix(value.At[string](source, "path"), "{{") })
	}
	for _, generator := range generators {
		for _, item := range slices.Concat(value.At[value.List](generator, "directories"), value.At[value.List](generator, "files")) {
			fixed := fixedPart(value.At[string](item, "path"))
			specs = append(specs, value.Map{"repoURL": generator["repoURL"], "targetRevision": generator["revision"], "path": fixed})
		}
	}
	return specs
}

// fixedPart returns the part of a path that comes before its first pattern or template.
func fixedPart(pattern string) string {
	if at := strings.IndexAny(pattern, "*?[{"); at >= 0 {
		return path.Dir(pattern[:at] + "x")
	}
	return path.Clean(pattern)
}
