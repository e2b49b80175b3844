package proof

import (
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Takes checks that Flux builds for a cluster what it did, except that the wanted objects take the place
// of their old forms.
func (p *Proof) Takes(name string, before, after build.Cluster, wanted map[manifest.ID]manifest.Object) {
	t := Transition{Name: name, Before: before, After: after}
	if !p.builds(t) {
		return
	}
	c := p.begin(TakesLiveValues, name)
	p.compared += t.size()
	expected := before.Objects()
	for i, object := range expected {
		if captured, ok := wanted[object.ID()]; ok {
			expected[i] = captured
		}
	}
	for _, change := range Diff(expected, after.Objects()) {
		p.fail(c.at(finding.Position{},
			"the result %s, against what was meant.", change.Says()).
			WithFix("choose other fields with --select, and commit this one yourself"))
	}
}
