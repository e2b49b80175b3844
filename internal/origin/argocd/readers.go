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
	argoapi "gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api"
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
			id, _ := project.PathIn(spec.RepoURL)
			dir := spec.Path
			if dir == "" || !project.MayBe(id) {
				continue
			}
			dir = fixedPart(dir)
			var inputs build.Inputs
			if _, isKustomized := build.KustomizationIn(tree, dir); isKustomized {
				// A fault still leaves what it reached.
				inputs, _ = build.Reach(tree, kustomizev1.KustomizationSpec{Path: dir})
			}
			readers = append(readers, origin.Reader{
				Name: "the Argo CD " + object.ID().Kind + " " + object.ID().Name,
				Reads: func(name string) bool {
					return filetree.Within(name, dir) || slices.Contains(inputs.All(), name)
				},
			})
		}
	}
	return readers
}

// sourceSpecs returns the sources that an Application has, or that an ApplicationSet gives its own,
// with a generator's folders as paths. It passes over the fields that cannot be read.
func sourceSpecs(object manifest.Object) []argoapi.Source {
	written := object.Fields["spec"]
	var generators []argoapi.GitGenerator
	if kube.IsArgoSet(object) {
		set, _ := argoapi.ReadSet(object)
		written, generators = set.Template["spec"], argoapi.GitGenerators(set.Generators)
	}
	spec, _ := argoapi.Decode[argoapi.Spec](written)
	if len(spec.Sources) == 0 && spec.Source != nil {
		spec.Sources = []value.Map{spec.Source}
	}
	var sources []argoapi.Source
	for _, written := range spec.Sources {
		if source, _ := argoapi.ReadSource(written); len(generators) == 0 || !strings.HasPrefix(source.Path, "{{") {
			sources = append(sources, source)
		}
	}
	for _, generator := range generators {
		for _, pattern := range slices.Concat(generator.Directories, generator.Files) {
			sources = append(sources, generator.Source(fixedPart(pattern.Path)))
		}
	}
	return sources
}

// fixedPart returns the part of a path that comes before its first pattern or template.
func fixedPart(pattern string) string {
	if at := strings.IndexAny(pattern, "*?[{"); at >= 0 {
		return path.Dir(pattern[:at] + "x")
	}
	return path.Clean(pattern)
}
