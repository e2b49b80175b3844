package proof

import (
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/words"
)

// sameReleases checks that one HelmRelease adopts each release unchanged.
func (p *Proof) sameReleases(t Transition) {
	if len(t.Releases) == 0 {
		return
	}
	c := p.begin("same-releases", "Each Helm release keeps its name, namespace, chart, version and values")
	cluster, adopters := helm.NewIndex(t.After), map[helm.Key]int{}
	for _, ks := range t.After {
		for _, object := range ks.Objects {
			at := slices.IndexFunc(t.Releases, func(r helm.Release) bool { return r.Key() == helm.KeyOf(object) })
			if !kube.IsHelmRelease(object) || at < 0 {
				continue
			}
			release := t.Releases[at]
			adopters[release.Key()]++
			facts, err := cluster.Facts(object)
			if err != nil {
				c.fail(ks.Locate(object), "in %s, %s cannot be compared: %v.", t.Name, object.ID(), err)
			} else if differing := release.Facts().Differences(facts); len(differing) > 0 {
				c.fail(ks.Locate(object), "in %s, the release %s differs in %s.", t.Name, release.Key(), words.List(differing))
			}
		}
	}
	for _, release := range t.Releases {
		p.releases++
		p.Skip("The chart of %s in %s was not rendered. Its name, namespace, chart, version and values are compared.", release.Key(), t.Name)
		if count := adopters[release.Key()]; count != 1 {
			c.fail(release.Position, "in %s, the release %s would have %s, not one.", t.Name, release.Key(), words.Count(count, "HelmRelease"))
		}
	}
}

// servesARelease reports whether a new object is a HelmRelease that sameReleases checks, or a source or values written for one.
func (t Transition) servesARelease(change Change) bool {
	object := change.After
	switch {
	case len(t.Releases) == 0 || change.Before.Fields != nil || object.Annotation(fluxapi.AdoptedFrom) == "":
		return false
	case kube.IsHelmRelease(object):
		return slices.ContainsFunc(t.Releases, func(r helm.Release) bool { return r.Key() == helm.KeyOf(object) })
	default:
		return slices.Contains([]string{"HelmRepository", "GitRepository", "ConfigMap", "Secret"}, object.ID().Kind)
	}
}
