package lint

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// kindsComeFirst finds the custom resources that an empty cluster would never get, since what defines their kind comes after them.
func (c checker) kindsComeFirst() {
	graph, providers := build.NewGraph(c.Kustomizations()), kube.NewProviders(build.Objects(c.applying))
	owners := map[manifest.ID]*build.Kustomization{}
	for _, ks := range c.applying {
		for _, object := range ks.Objects {
			owners[object.ID()] = ks
		}
	}
	earlier := map[*build.Kustomization]map[*build.Kustomization]bool{}
	for _, ks := range c.applying {
		earlier[ks] = graph.Before(ks)
	}
	for _, ks := range c.applying {
		reported := map[manifest.ID]bool{}
		for _, object := range ks.Objects {
			namespace := kube.NamespaceID(object.ID().Namespace)
			if owner := owners[namespace]; earlier[owner][ks] && owner != ks && !reported[namespace] && !c.getsNamespaceOtherwise(namespace.Name) {
				reported[namespace] = true
				c.Add(finding.KindComesLater.At(ks.Locate(object), "%s needs %s, which %s applies only after %s.",
					object.ID(), namespace, owner.Name(), ks.Name()).WithFix("move the Namespace to a Kustomization that comes first"))
			}
			provider, isCRD, found := providers.OfKind(object.ID().GroupKind)
			if !found || reported[provider] {
				continue
			}
			reported[provider] = true
			switch owner := owners[provider]; {
			case earlier[owner][ks] && owner != ks:
				c.Add(finding.KindComesLater.At(ks.Locate(object, "kind"), "%s needs %s, which %s applies only after %s.",
					object.ID(), provider, owner.Name(), ks.Name()))
			case owner == ks && !isCRD:
				c.Add(finding.KindComesLater.At(ks.Locate(object, "kind"), "%s needs the chart of %s, which %s cannot apply without it.",
					object.ID(), provider, ks.Name()))
			}
		}
	}
}
