package build

import (
	"path"
	"slices"
)

// Target names the other cluster that a kubeConfig sends its objects to. It is empty for the root's.
func (ks *Kustomization) Target() string {
	target := ""
	if ks.Parent != nil {
		target = ks.Parent.Target()
	}
	if ks.Spec.KubeConfig == nil {
		return target
	}
	config := func(ref, field string) string { return ks.Definition.Text("spec", "kubeConfig", ref, field) }
	return path.Join(target, ks.ID().Namespace, config("secretRef", "name"), config("secretRef", "key"), config("configMapRef", "name"))
}

// ByTarget groups Kustomizations by the cluster that they apply to, in the order of their first ones.
func ByTarget(kustomizations []*Kustomization) [][]*Kustomization {
	var groups [][]*Kustomization
	for _, ks := range kustomizations {
		at := slices.IndexFunc(groups, func(group []*Kustomization) bool { return group[0].Target() == ks.Target() })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], ks)
	}
	return groups
}
