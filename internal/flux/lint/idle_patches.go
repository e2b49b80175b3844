package lint

import (
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// idlePatches finds the patches for one named object that match nothing. Any other is a general rule.
func (l linter) idlePatches(ks *build.Kustomization) {
	if ks.Err != nil || ks.IsRoot() && l.IsAssumed { // Its patches may be for what flux bootstrap is yet to write.
		return
	}
	for _, p := range patchesOf(ks) {
		name := value.At[string](p.target, "name")
		isTarget := func(object manifest.Object) bool { return kube.Selects(p.target, object) }
		if name == "" || strings.ContainsAny(name, `*+?|[({\$^`) || slices.ContainsFunc(ks.Written(), isTarget) {
			continue
		}
		at, isOwn := p.targetPosition(ks)
		if !isOwn || p.matchesIn(ks) {
			continue
		}
		found := finding.PatchMatchesNothing.At(at, "Nothing that %s builds has all of this patch's target: %s.",
			ks.Name(), p.describeTarget())
		if slices.ContainsFunc(ks.Objects, isTarget) {
			found = found.WithSentence("Patches come before the namespace, prefix, suffix and labels are set.").
				WithFix("write the target as the object stands in its file")
		}
		l.Add(found)
	}
}

func (p patch) describeTarget() string {
	return strings.Join(lists.Map(slices.Sorted(maps.Keys(p.target)), func(key string) string {
		return key + " " + value.At[string](p.target, key)
	}), ", ")
}

// targetPosition is false for a patch that is there for many builds: a component's, or one from a parent's patch.
func (p patch) targetPosition(ks *build.Kustomization) (at finding.Position, isOwn bool) {
	target := kube.Below(p.item, "target")
	if p.listing == "" {
		written := ks.Definition
		if !ks.IsRoot() {
			written, _ = ks.Parent.AsWritten(ks.Definition)
		}
		return ks.Position(target...), value.Equal(value.Get(written.Fields, target...), p.target)
	}
	k, root := decodeListing(ks, p.listing)
	at = ks.At(finding.Position{File: p.listing, Line: yamledit.Line(root, target...)})
	return at, value.At[string](k, "kind") != types.ComponentKind
}

// matchesIn asks kustomize itself: it builds again, with a patch in this one's place that fails on any object.
func (p patch) matchesIn(ks *build.Kustomization) bool {
	probe := value.Map{"target": p.target, "patch": `[{"op": "test", "path": "/kind", "value": "no such kind"}]`}
	return rebuild(ks, p.listing, func(k value.Map) value.Map { return value.With(k, probe, p.item...) }) != nil
}
