package proof

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// RootFollows checks that a root which a migration points at its branch ends up there, whatever patches it.
func (p *Proof) RootFollows(t Transition, branch string) {
	c := p.begin(RootFollows, t.Name)
	root := t.After.Root
	if follows, pinned := fluxapi.Follows(root.Repository); follows != branch {
		p.fail(c.at(root.Locate(root.Repository, "spec", "ref"),
			"the root would still read %s.", cmp.Or(pinned, "the branch "+follows)).
			WithFix("remove the patch that sets the GitRepository's ref"))
	}
}

// fluxMayAct checks that the controllers see each new Kustomization and HelmRelease, and have an account to act as.
func (p *Proof) fluxMayAct(t Transition) {
	c := p.begin(FluxMayAct, t.Name)
	root, old := t.After.Root, sets.Set[manifest.ID]{}
	for _, object := range slices.Concat(t.Before.Objects(), t.Applied) {
		old.Insert(object.ID())
	}
	selectors, accounts := map[string][]string{}, map[string][]string{}
	for _, controller := range []string{fluxapi.KustomizeController, fluxapi.HelmController} {
		selectors[controller] = t.Root.Flags(root, controller, "--watch-label-selector")
		accounts[controller] = t.Root.Flags(root, controller, fluxapi.DefaultAccountFlag)
	}
	for _, ks := range t.After.All() {
		switch {
		case ks.IsRoot() || t.Before.Counterpart(ks) != nil || ks.Source() == root.Source():
		case value.At[bool](ks.Repository.Fields, "spec", "suspend"):
			p.fail(c.inSpec(ks, "sourceRef", "the source of %s is suspended.", ks.Name()))
		case ks.Local:
			p.Skip("%s in %s reads this branch through %s, whose access was not checked.",
				ks.Name(), t.Name, ks.Source())
		}
		for _, object := range ks.Objects {
			controller := map[string]string{
				"Kustomization": fluxapi.KustomizeController, "HelmRelease": fluxapi.HelmController,
			}[object.ID().Kind]
			if controller == "" || !fluxapi.IsFlux(object) || old.Has(object.ID()) {
				continue
			}
			for _, selector := range selectors[controller] {
				if !kube.Matches(selector, ks.WithCommonMetadata(object), "labels") {
					p.fail(c.at(t.Root.Position(),
						"%s watches only %s, and would never see %s.", controller, selector, object.ID()).
						WithFix("have the root patch that label into the objects that it applies"))
				}
			}
			account := object.Text("spec", "serviceAccountName")
			defaults := accounts[controller]
			switch {
			case account == "" && len(defaults) == 0:
			case account == "" && (root.Spec.ServiceAccountName != "" || object.ID().Namespace != root.ID().Namespace):
				p.fail(c.at(ks.Locate(object, "spec"),
					"%s names no serviceAccountName, so under lockdown it has no rights.", object.ID()))
			case account != fluxapi.KustomizeController || object.ID().Namespace != root.ID().Namespace:
				p.Skip("The rights of the account %s in %s were not checked.",
					cmp.Or(append([]string{account}, defaults...)...), t.Name)
			}
		}
	}
}
