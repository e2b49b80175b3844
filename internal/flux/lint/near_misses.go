package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// These rules find a source, a ConfigMap or a root that is almost right.

// forgetsRef reports whether a source of the root's own project lacks a ref, where master is not the usual branch.
func (l linter) forgetsRef(source manifest.Object) bool {
	return fluxapi.IsGitRepository(source) && build.SameProject(source, l.Root.Repository) && !hasRef(source) &&
		l.usualRef() != "" && l.usualRef() != "master"
}

func hasRef(source manifest.Object) bool {
	return len(value.At[value.Map](source.Fields, "spec", "ref")) > 0
}

// usualRef is what the root reads or, if that names nothing itself, the project's default branch.
func (l linter) usualRef() string {
	if !hasRef(l.Root.Repository) {
		return l.DefaultBranch
	}
	return cmp.Or(fluxapi.Follows(l.Root.Repository))
}

func (l linter) forgottenRefs(ks *build.Kustomization) {
	for _, object := range lists.Filter(ks.Objects, l.forgetsRef) {
		l.Add(finding.NotChecked.At(ks.Locate(object, "spec"),
			"%s has no ref, so Flux reads the branch master, and not %s.", object.ID(), l.usualRef()).
			WithFix("set spec.ref.branch").AsWarning())
	}
}

// registryType finds a HelmRepository whose type and URL disagree, which source-controller stalls.
func (l linter) registryType(ks *build.Kustomization) {
	for _, object := range ks.Objects {
		address, kind := object.Text("spec", "url"), object.Text("spec", "type")
		switch isRegistry := strings.HasPrefix(address, "oci://"); {
		case !object.Is(fluxapi.SourceGroup, "HelmRepository") || build.Unresolved(kind):
		case isRegistry && kind != "oci":
			l.Add(finding.FluxFieldInvalid.At(ks.Locate(object, "spec", "url"),
				"%s has an oci:// URL without type: oci, so Flux fetches nothing.", object.ID()).
				WithFix("set spec.type to oci"))
		case strings.HasPrefix(address, "http") && kind == "oci":
			l.Add(finding.FluxFieldInvalid.At(ks.Locate(object, "spec", "url"),
				"%s has type: oci without an oci:// URL, so Flux fetches nothing.", object.ID()).
				WithFix("start the URL with oci://, or remove spec.type"))
		}
	}
}

// variablesNearby finds a substituteFrom that just misses an object in Git. Any other may come from the cluster.
func (l linter) variablesNearby(ks *build.Kustomization) {
	if ks.Spec.PostBuild == nil || ks.Spec.KubeConfig != nil {
		return
	}
	for _, from := range ks.Spec.PostBuild.SubstituteFrom {
		id := fluxapi.ID("", from.Kind, ks.ID().Namespace, from.Name)
		if !from.Optional && l.lacks(id) && l.suggest(id) != "" {
			l.addAbsence(finding.VariableUndefined.At(ks.Position("spec", "postBuild", "substituteFrom"),
				"%s takes variables from %s, which nothing in %s defines.%s", ks.Name(), id, l.Name, l.suggest(id)).
				WithFix("correct the name, or put it in the namespace %s, the only one where Flux looks", id.Namespace).
				AsWarning())
		}
	}
}

// referencesNearby finds a Provider or an ImageRepository that is just missed. Any other may be kept out of Git.
func (l linter) referencesNearby(ks *build.Kustomization) {
	for _, object := range lists.Filter(ks.Objects, fluxapi.IsFlux) {
		for field, kind := range map[string]string{"providerRef": "Provider", "imageRepositoryRef": "ImageRepository"} {
			id := fluxapi.Reference(object, object.ID().Group, kind, "spec", field)
			if id.Name != "" && l.lacks(id) && l.suggest(id) != "" {
				l.addAbsence(finding.SourceMissing.At(ks.Locate(object, "spec", field),
					"%s names %s, which nothing in %s defines.%s", object.ID(), id, l.Name, l.suggest(id)).AsWarning())
			}
		}
	}
}

// rootListsItself finds a root whose folder holds its definition or its controllers, and whose build leaves those out.
func (l linter) rootListsItself() {
	root, definition := l.Root, l.Root.Definition.File
	if l.target != "" || root.Err != nil || definition == "" || !filetree.Within(definition, root.Dir()) {
		return
	}
	system := path.Dir(definition)
	isLeftOut := func(name string) bool {
		return root.Artifact.IsFile(name) && !slices.Contains(l.applying.Files(), name)
	}
	file, isFound := lists.Find([]string{definition, path.Join(system, fluxrepo.ComponentsFile)}, isLeftOut)
	// Flux Operator installs the controllers itself.
	if !isFound || file != definition && slices.ContainsFunc(l.applying.Objects(), fluxapi.IsInstance) {
		return
	}
	listing, entry := nearestListing(root.Artifact, file), file
	if !slices.Contains(root.Files(), listing) {
		listing, _ = build.KustomizationIn(root.Artifact, root.Dir())
		entry = system
	}
	if listing != "" {
		l.Add(finding.NotListed.At(root.At(finding.Position{File: listing, Line: 1}),
			"This does not lead to %s. If Flux applied that before, it prunes itself.", file).
			WithFix("add %s to the resources", filetree.Rel(path.Dir(listing), entry)))
	}
}
