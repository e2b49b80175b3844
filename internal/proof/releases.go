package proof

import (
	"context"
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// sameReleases checks that one HelmRelease adopts each release unchanged.
func (p *Proof) sameReleases(ctx context.Context, t Transition) {
	if len(t.Releases) == 0 {
		return
	}
	c := p.begin(SameReleases, t.Name)
	cluster, adopters := helm.NewIndex(t.After), map[helm.Key]int{}
	for ks, object := range t.After.All().Applied() {
		before, isAdopter := lists.Find(t.Releases, func(r helm.Release) bool { return r.Key() == helm.KeyOf(object) })
		if !isAdopter || !kube.IsHelmRelease(object) {
			continue
		}
		key := before.Key()
		adopters[key]++
		after, err := cluster.Read(object)
		if err != nil {
			p.fail(c.at(ks.Locate(object), "%s cannot be compared: %v.", object.ID(), err).About(key))
		} else if differing := before.Facts().Differences(after.Facts()); len(differing) > 0 {
			p.fail(c.at(ks.Locate(object), "the release %s differs in %s.", key, words.List(differing)).About(key))
		} else if problem := p.sameRender(ctx, t.Name, before, after, object); problem != "" {
			failure := c.at(ks.Locate(object), "Flux's render of %s %s.", key, problem).About(key)
			if slices.ContainsFunc(before.Layers, func(layer helm.Layer) bool { return layer.FromSet }) {
				failure = failure.WithFix(
					"set forceString on each parameter of a million or more, which Flux prints as 1e+06")
			}
			p.fail(failure)
		}
	}
	for _, release := range t.Releases {
		p.releases++
		if count := adopters[release.Key()]; count != 1 {
			p.fail(c.at(release.Position, "the release %s would have %s, not one.",
				release.Key(), words.Count(count, "HelmRelease")).
				About(release.Key()))
		}
	}
}

// sameRender says how a HelmRelease's render differs from the origin's, or returns "".
func (p *Proof) sameRender(
	ctx context.Context, environment string, before, after helm.Release, helmRelease manifest.Object,
) string {
	rehearsal := before.Rehearsal
	if rehearsal == nil {
		risk := "run hooks, renew random values and restart pods; agent2flux status tells from the running release"
		if before.NoHistory {
			risk = "renew random values, reset ignored fields and restart pods"
		}
		p.Skip("The chart of %s in %s was not rendered, so only its name, version and values are compared. "+
			"Adoption may %s.",
			before.Key(), environment, risk)
		return ""
	}
	repeated, err := rehearsal.Repeat(ctx, after)
	var adopted render.Output
	if err == nil {
		adopted, err = rehearsal.Adopt(ctx, after)
	}
	if err != nil {
		return "fails: " + err.Error()
	}
	differing := Diff(rehearsal.Running.Objects, repeated.Objects)
	unsure := Unstable(before, adopted)
	switch {
	case len(differing) > 0 && before.HasValuesFiles() && !after.FollowsCommits:
		unsure = append(unsure, differing...) // No HelmRelease avoids that suffix, and a finding has said so.
	case len(differing) > 0:
		return differing[0].Says()
	}
	if before.NoHistory && len(adopted.Hooks) > 0 &&
		!value.At[bool](helmRelease.Fields, "spec", "install", "disableHooks") {
		return "runs the install hook " + adopted.Hooks[0].ID().String() + " again"
	}
	names := lists.SortedSet(unsure.Names())
	if len(names) > 0 {
		p.Skip("In %s, the chart of %s does not render %s the same each time.",
			environment, before.Key(), words.List(names))
	}
	if before.NoHistory && adopted.LooksElsewhere {
		p.Skip("In %s, the chart of %s looks up objects in the cluster, which Flux finds and Argo CD did not.",
			environment, before.Key())
	}
	p.rendered = append(p.rendered, renderedChart{
		environment, before.Key(), Counts{Proven: max(0, len(repeated.Objects)-len(names)), NotCovered: len(names)},
	})
	return ""
}

// renderedChart counts the objects of a release whose chart was rendered on both sides.
type renderedChart struct {
	environment string
	release     helm.Key
	objects     Counts
}

// Unstable returns what differs between the origin's last render of a release and Flux's first, for no change in Git.
// Hooks stay in the cluster too, and an upgrade replaces them.
func Unstable(r helm.Release, adopted render.Output) Changes {
	changes := Diff(withoutNulls(r.Rehearsal.Running.Objects), withoutNulls(adopted.Objects))
	if r.NoHistory {
		return changes
	}
	return append(changes, slices.DeleteFunc(Diff(r.Rehearsal.Running.Hooks, adopted.Hooks), func(change Change) bool {
		return !kube.IsSecret(change.After) || !change.Before.Exists()
	})...)
}

// withoutNulls drops what the server takes for absent, and the maps that this empties.
func withoutNulls(objects []manifest.Object) []manifest.Object {
	var prune func(value.Value) value.Value
	prune = func(node value.Value) value.Value {
		node = value.WithEachChild(node, prune)
		if kept, isMap := node.(value.Map); isMap {
			maps.DeleteFunc(kept, func(_ string, child value.Value) bool { return child == nil })
			if len(kept) == 0 {
				return nil
			}
		}
		return node
	}
	pruned := slices.Clone(objects)
	for i, object := range objects {
		pruned[i].Fields = value.At[value.Map](prune(object.Fields))
	}
	return pruned
}

// servesARelease reports whether a new object is a HelmRelease that sameReleases checks,
// or a source or values written for one.
func (t Transition) servesARelease(change Change) bool {
	object := change.After
	switch {
	case len(t.Releases) == 0 || change.Before.Exists() || object.Annotation(fluxapi.AdoptedFrom) == "":
		return false
	case kube.IsHelmRelease(object):
		return slices.ContainsFunc(t.Releases, func(r helm.Release) bool { return r.Key() == helm.KeyOf(object) })
	default:
		return slices.Contains([]string{"HelmRepository", "GitRepository", "ConfigMap", "Secret"}, object.ID().Kind)
	}
}
