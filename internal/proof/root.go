package proof

import (
	"cmp"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// RootFollows checks that a root which a migration points at its branch ends up there, whatever patches it.
func (p *Proof) RootFollows(t Transition, branch string) {
	c := p.begin("root-follows", "Flux's root follows the migrated branch")
	root := t.After[0]
	if follows, pinned := fluxapi.Follows(root.Repository); follows != branch {
		c.failWithFix(root.Locate(root.Repository, "spec", "ref"), "remove the patch that sets the GitRepository's ref",
			"in %s, the root would still read %s.", t.Name, cmp.Or(pinned, "the branch "+follows))
	}
}

// fluxMayAct checks that the controllers see each new Kustomization and HelmRelease, and have an account to act as.
func (p *Proof) fluxMayAct(t Transition) {
	c := p.begin("flux-may-act", "Flux's controllers watch the new objects, and have an account for them")
	root, old := t.After[0], map[manifest.ID]bool{}
	for _, object := range slices.Concat(build.Objects(t.Before), t.Applied) {
		old[object.ID()] = true
	}
	selectors, accounts := map[string][]string{}, map[string][]string{}
	for _, controller := range []string{fluxapi.KustomizeController, fluxapi.HelmController} {
		selectors[controller] = t.Root.Flags(root, controller, "--watch-label-selector")
		accounts[controller] = t.Root.Flags(root, controller, fluxapi.DefaultAccountFlag)
	}
	for _, ks := range t.After {
		switch {
		case ks.Parent == nil || t.before(ks.ID()) != nil || ks.Source() == root.Source():
		case value.At[bool](ks.Repository.Fields, "spec", "suspend"):
			c.failInSpec(ks, "sourceRef", "in %s, the source of %s is suspended.", t.Name, ks.Name())
		case ks.Local:
			p.Skip("%s in %s reads this branch through %s, whose access was not checked.", ks.Name(), t.Name, ks.Source())
		}
		for _, object := range ks.Objects {
			controller := map[string]string{"Kustomization": fluxapi.KustomizeController, "HelmRelease": fluxapi.HelmController}[object.ID().Kind]
			if controller == "" || !fluxapi.IsFlux(object) || old[object.ID()] {
				continue
			}
			for _, selector := range selectors[controller] {
				if !kube.Matches(selector, ks.WithCommonMetadata(object), "labels") {
					c.failWithFix(t.Root.Position(), "have the root patch that label into the objects that it applies",
						"in %s, %s watches only %s, and would never see %s.", t.Name, controller, selector, object.ID())
				}
			}
			account := object.Text("spec", "serviceAccountName")
			defaults := accounts[controller]
			switch {
			case account == "" && len(defaults) == 0:
			case account == "" && (root.Spec.ServiceAccountName != "" || object.ID().Namespace != root.ID().Namespace):
				c.fail(ks.Locate(object, "spec"), "in %s, %s names no serviceAccountName, so under lockdown it has no rights.", t.Name, object.ID())
			case account != fluxapi.KustomizeController || object.ID().Namespace != root.ID().Namespace:
				p.Skip("The rights of the account %s in %s were not checked.", cmp.Or(append([]string{account}, defaults...)...), t.Name)
			}
		}
	}
}
