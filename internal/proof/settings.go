package proof

import (
	"maps"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// sameSettings checks that Flux treats each object as the origin did.
func (p *Proof) sameSettings(t Transition) {
	if len(t.Applied)+len(t.Releases) == 0 {
		return // The settings of Flux's own Kustomizations are fields, which sameObjects compares.
	}
	c := p.begin(SameSettings, t.Name)
	applied := make(map[manifest.ID]manifest.Object, len(t.Applied))
	for _, object := range t.Applied {
		applied[t.asItRuns(object).ID()] = object
	}
	for _, ks := range t.newApps() {
		for _, field := range []string{"force", "kubeConfig"} {
			if set := value.Get(ks.Definition.Fields, "spec", field); set != nil && set != false {
				p.fail(c.inSpec(ks, field, "%s sets %s, and nothing did before.", ks.Name(), field))
			}
		}
		if ks.AdoptedFrom() != "" && !ks.Merges() {
			p.fail(c.inSpec(ks, "commonMetadata",
				"%s lacks ssa: Merge, so Flux would erase the fields that kubectl set.", ks.Name()))
		}
		differing := map[string][]string{}
		for _, object := range ks.Objects {
			before := applied[t.Scopes.Place(object, "").ID()]
			for _, setting := range t.differingSettings(ks, before, object) {
				differing[setting] = append(differing[setting], object.ID().String())
			}
			if kube.NeedsDecryption(object) {
				p.Skip("%s in %s is encrypted, and was compared as such.", object.ID(), t.Name)
			}
		}
		for _, setting := range slices.Sorted(maps.Keys(differing)) {
			p.fail(c.inSpec(ks, setting, "%s of %s differs from before for %s.", setting, ks.Name(),
				words.List(differing[setting])))
		}
	}
}

// inSpec returns a failure at a field of a Kustomization, or at its parent if a patch has changed that.
func (c check) inSpec(ks *build.Kustomization, field, format string, args ...any) finding.Finding {
	written, found := ks.Parent.AsWritten(ks.Definition)
	if found && !value.Equal(value.Get(written.Fields, "spec", field), value.Get(ks.Definition.Fields, "spec", field)) {
		return c.at(ks.Parent.Position(), format, args...).
			WithFix("narrow the patch under this Kustomization that sets %s", field)
	}
	return c.at(ks.Position("spec", field), format, args...)
}

// differingSettings names the fields of ks for which an object fares differently.
// before is empty for one that serves a release.
func (t Transition) differingSettings(ks *build.Kustomization, before, after manifest.Object) []string {
	var differing []string
	var postBuild value.Value
	if before.Exists() && t.rootSubstitutes(before) {
		postBuild = value.Get(t.After.Root.Definition.Fields, "spec", "postBuild")
	}
	// What is left of a variable in a build gets its value from the cluster.
	if build.HasVariables(after) && !value.Equal(value.Get(ks.Definition.Fields, "spec", "postBuild"), postBuild) {
		differing = append(differing, "postBuild")
	}
	if kube.IsEncrypted(after) && kube.NeedsDecryption(after) != (ks.Spec.Decryption != nil) {
		differing = append(differing, "decryption")
	}
	if !before.Exists() {
		if ks.Spec.Suspend {
			differing = append(differing, "suspend")
		}
		return differing
	}
	return append(differing, differingPolicy(ks, t.Policies[before.ID()], before, after)...)
}

// differingPolicy compares with each entry that applied the object, and accepts the settings of any.
func differingPolicy(ks *build.Kustomization, policies []origin.Policy, before, after manifest.Object) []string {
	ignored := kube.IgnoredPaths(value.At[value.List](ks.Definition.Fields, "spec", "ignore"), after)
	isProtected := func(object manifest.Object) bool { return kube.Asks(object, kube.FluxPrune, kube.Disabled) != nil }
	anyActive := slices.ContainsFunc(policies, func(policy origin.Policy) bool { return !policy.Suspend })
	var differing []string
	for _, policy := range policies {
		if policy.Suspend && anyActive {
			continue
		}
		differing = nil
		wasPruned := policy.Prune && !isProtected(before) && !kube.IsProtected(before)
		for setting, same := range map[string]bool{
			"prune": (ks.WillPrune() && !isProtected(after)) == wasPruned ||
				kube.HoldsData(after) && isProtected(after),
			"suspend": ks.Spec.Suspend == policy.Suspend,
			"ignore":  slices.Equal(ignored, kube.IgnoredPaths(policy.Ignore, before)),
		} {
			if !same {
				differing = append(differing, setting)
			}
		}
		if len(differing) == 0 {
			break
		}
	}
	return differing
}

// GoesOnMerging checks that some objects still have ssa: Merge, each for the reason given.
func (p *Proof) GoesOnMerging(t Transition, reasons map[manifest.ID]string) {
	for ks, object := range t.After.Apps.Applied() {
		why, isMeant := reasons[object.ID()]
		if !isMeant {
			continue
		}
		c := p.begin(GoesOnMerging, t.Name)
		if kube.Asks(ks.WithCommonMetadata(object), kube.FluxSSA, "Merge") == nil {
			p.fail(c.inSpec(ks, "patches", "%s loses ssa: Merge, although %s.", object.ID(), why))
		}
		p.Permit("ssa: Merge stays, since "+why, object.ID().String())
	}
}
