package proof

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Takes checks that Flux builds for a cluster what it did, except that the wanted objects take the place of their old forms.
func (p *Proof) Takes(name string, before, after []*build.Kustomization, wanted map[manifest.ID]manifest.Object) {
	t := Transition{Name: name, Before: before, After: after}
	if !p.builds(t) {
		return
	}
	c := p.begin("takes-live-values", "Flux builds the live values that were taken, and all else as before")
	p.compared += t.size()
	expected := build.Objects(before)
	for i, object := range expected {
		if captured, ok := wanted[object.ID()]; ok {
			expected[i] = captured
		}
	}
	for _, change := range Diff(expected, build.Objects(after)) {
		c.failWithFix(finding.Position{}, "choose other fields with --select, and commit this one yourself",
			"in %s, the result %s, against what was meant.", name, change.Says())
	}
}
