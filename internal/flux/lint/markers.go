package lint

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/marker"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Markers finds the $imagepolicy markers that image automation will never update.
func Markers(tree *filetree.Tree, built build.List) finding.List {
	var found []marker.Marker
	for _, name := range tree.Paths() {
		if kube.IsYAML(name) {
			data := tree.Peek(name)
			found = append(found, marker.In(name, data)...)
		}
	}
	if len(found) == 0 {
		return nil
	}
	// Policies often run in one cluster and serve all, and a namespace may come from kustomize.
	policies := slices.Concat(kube.Search(tree, "ImagePolicy"), built.Objects())
	automations := marker.FindAutomations(tree)
	var findings finding.List
	for _, m := range found {
		names := func(policy manifest.Object) bool {
			id := policy.ID()
			return id == m.Policy ||
				id.Namespace == "" && id.GroupKind == m.Policy.GroupKind && id.Name == m.Policy.Name
		}
		switch {
		case m.Dead != "":
			findings.Add(finding.MarkerNeverUpdated.At(m.Position, "This marker will never be updated: %s.", m.Dead))
		case automations.Miss(m.File):
			findings.Add(finding.MarkerNeverUpdated.At(m.Position,
				"This marker will never be updated: no ImageUpdateAutomation's path covers the file.").
				WithFix("widen spec.update.path in %s", automations[0].Position))
		case !slices.ContainsFunc(policies, names):
			findings.Add(finding.MarkerNamesNoPolicy.At(m.Position,
				"This marker names %s, which is not in this repository.", m.Policy))
		}
	}
	return findings
}
