package build

import (
	"maps"
	"slices"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (c *walk) variablesIn(ks *Kustomization, from kustomizev1.SubstituteReference) (manifest.Object, bool) {
	holder, isKnown := c.objects[manifest.ID{
		GroupKind: manifest.GroupKind{Kind: from.Kind}, Namespace: ks.ID().Namespace, Name: from.Name,
	}]
	return holder, isKnown && !kube.IsEncrypted(holder) && ks.Parent.Target() == ""
}

func (c *walk) awaitsVariables(ks *Kustomization) bool {
	return c.FillsVariables && ks.Spec.PostBuild != nil &&
		slices.ContainsFunc(ks.Spec.PostBuild.SubstituteFrom, func(from kustomizev1.SubstituteReference) bool {
			_, isKnown := c.variablesIn(ks, from)
			return from.Kind == "ConfigMap" && !isKnown
		})
}

// fillVariables makes inline values of those that Git has, so that Spec's substituteFrom is left with what only
// the cluster knows.
func (c *walk) fillVariables(ks *Kustomization) {
	post := ks.Spec.PostBuild
	if !c.FillsVariables || post == nil {
		return
	}
	values := map[string]string{}
	post.SubstituteFrom = slices.DeleteFunc(post.SubstituteFrom, func(from kustomizev1.SubstituteReference) bool {
		holder, isKnown := c.variablesIn(ks, from)
		if !isKnown {
			return false
		}
		ks.filledFrom = append(ks.filledFrom, holder.ID())
		for name := range value.At[value.Map](holder.Fields, "data") {
			values[name] = holder.Text("data", name)
		}
		// Under these policies, the cluster's copy may have more keys.
		return kube.Asks(holder, kube.FluxSSA, "Merge") == nil && kube.Asks(holder, kube.FluxSSA, "IfNotPresent") == nil
	})
	maps.Copy(values, post.Substitute)
	post.Substitute = values
}

// VariablesLostIn returns the ConfigMaps in Git that fill in this Kustomization's variables, and that its
// counterpart at another revision needs and does not find.
func (ks *Kustomization) VariablesLostIn(other *Kustomization) []manifest.ID {
	return lists.Filter(ks.filledFrom, func(id manifest.ID) bool {
		return other.Spec.PostBuild != nil && !slices.Contains(other.filledFrom, id) &&
			slices.Contains(other.Spec.PostBuild.SubstituteFrom,
				kustomizev1.SubstituteReference{Kind: id.Kind, Name: id.Name})
	})
}

// AwaitsCluster reports whether the objects may have variables left that only the cluster can fill in.
func (ks *Kustomization) AwaitsCluster() bool {
	return ks.Spec.PostBuild != nil && len(ks.Spec.PostBuild.SubstituteFrom) > 0 ||
		!ks.IsRoot() && ks.Parent.AwaitsCluster()
}

// buildHolders runs the skipped builds that may yield a ConfigMap from which a waiting Kustomization takes variables.
func (c *walk) buildHolders(apps, waiting List) {
	for _, ks := range waiting {
		if !c.FillsVariables || ks.Spec.PostBuild == nil {
			continue
		}
		for _, from := range ks.Spec.PostBuild.SubstituteFrom {
			wanted := describe(from.Kind, ks.ID().Namespace, from.Name)
			for _, holder := range apps {
				if holder.mayHold(wanted) {
					holder.run(holder.skipped.job)
					c.remember(holder)
				}
			}
		}
	}
}
