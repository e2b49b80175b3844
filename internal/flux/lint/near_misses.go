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
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// These rules find a source, a ConfigMap or a root that is almost right.

// forgetsRef reports whether a Kustomization reads the root's own project through a source without a ref.
func (l linter) forgetsRef(ks *build.Kustomization) bool {
	return ks.Artifact == nil && fluxapi.IsGitRepository(ks.Repository) &&
		build.SameProject(ks.Repository, l.Root.Repository) && value.Get(ks.Repository.Fields, "spec", "ref") == nil
}

func (l linter) reportForgottenRef(ks *build.Kustomization) {
	branch, pinned := fluxapi.Follows(l.Root.Repository)
	for owner, object := range l.applying.Applied() {
		if object.ID() == ks.Source() {
			l.Add(finding.NotChecked.At(owner.Locate(object, "spec"),
				"%s has no ref, so %s reads the branch master, and not the default branch. The root reads %s.",
				object.ID(), ks.Name(), cmp.Or(branch, pinned)).
				WithFix("set spec.ref.branch").AsWarning())
		}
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

// rootListsItself finds a root whose folder holds its definition, and whose kustomization leaves that out.
func (l linter) rootListsItself() {
	root, file := l.Root, l.Root.Definition.File
	if l.target != "" || root.Err != nil || file == "" || !filetree.Within(file, root.Dir()) ||
		slices.Contains(l.applying.Files(), file) {
		return
	}
	if listing, isListed := build.KustomizationIn(root.Artifact, root.Dir()); isListed {
		l.Add(finding.NotListed.At(root.At(finding.Position{File: listing, Line: 1}),
			"This does not lead to %s. If Flux applied that before, it prunes its own root and controllers.", file).
			WithFix("add %s to the resources", filetree.Rel(root.Dir(), path.Dir(file))))
	}
}
