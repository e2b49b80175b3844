package lint

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// kindsComeFirst finds the custom resources that an empty cluster would never get,
// since what defines their kind comes after them.
func (l linter) kindsComeFirst() {
	providers := kube.NewProviders(l.applying.Objects())
	owners := map[manifest.ID]*build.Kustomization{}
	for ks, object := range l.applying.Applied() {
		owners[object.ID()] = ks
	}
	earlier := map[*build.Kustomization]sets.Set[*build.Kustomization]{}
	for _, ks := range l.applying {
		earlier[ks] = l.AppliedBefore(ks)
	}
	for _, ks := range l.applying {
		reported := sets.Set[manifest.ID]{}
		for _, object := range ks.Objects {
			namespace := kube.NamespaceID(object.ID().Namespace)
			if owner := owners[namespace]; earlier[owner].Has(ks) && owner != ks && !reported.Has(namespace) &&
				!l.getsNamespaceOtherwise(namespace.Name) {
				reported.Insert(namespace)
				l.Add(finding.KindComesLater.At(ks.Locate(object), "%s needs %s, which %s applies only after %s.",
					object.ID(), namespace, owner.Name(), ks.Name()).
					WithFix("move the Namespace to a Kustomization that comes first"))
			}
			provider, isCRD, found := providers.OfKind(object.ID().GroupKind)
			if !found || reported.Has(provider) {
				continue
			}
			reported.Insert(provider)
			switch owner := owners[provider]; {
			case earlier[owner].Has(ks) && owner != ks:
				l.addUnlessPrepared(finding.KindComesLater.At(ks.Locate(object, "kind"),
					"%s needs %s, which %s applies only after %s.",
					object.ID(), provider, owner.Name(), ks.Name()))
			case owner == ks && !isCRD:
				l.addUnlessPrepared(finding.KindComesLater.At(ks.Locate(object, "kind"),
					"%s needs the chart of %s, which %s cannot apply without it.",
					object.ID(), provider, ks.Name()))
			}
		}
	}
}

func (l linter) addUnlessPrepared(found finding.Finding) {
	if l.IsPrepared {
		found = found.WithSentence("The repository's helmfile probably installs that kind beforehand.").WithoutFix()
	}
	l.Add(found)
}

// HasHelmfile reports whether a Flux repository has one, as those do that install their CRDs ahead of Flux.
func HasHelmfile(tree *filetree.Tree) bool {
	return slices.ContainsFunc(tree.Paths(), func(name string) bool { return strings.Contains("/"+name, "/helmfile") })
}
