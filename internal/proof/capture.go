package proof

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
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

// LiveValue is a field that a migration gives the value which a cluster has, and not the one that its origin had.
type LiveValue struct {
	Environment, Object, Field string
	// Digest stands for that value, which is in Git.
	Digest string
}

// LiveValues returns the fields in which an object is wanted otherwise than it was built.
func LiveValues(environment string, built, wanted manifest.Object) []LiveValue {
	return lists.Map(value.Compare(built.Fields, wanted.Fields), func(d value.Difference) LiveValue {
		return liveValue(environment, built.ID(), d)
	})
}

func liveValue(environment string, id manifest.ID, d value.Difference) LiveValue {
	sum := sha256.Sum256([]byte(value.JSON(d.B)))
	return LiveValue{environment, id.String(), d.Field, hex.EncodeToString(sum[:4])}
}

// IsRemoval reports whether the field has left Git.
func (v LiveValue) IsRemoval() bool {
	return v.Digest == liveValue("", manifest.ID{}, value.Difference{}).Digest
}

// isLiveAnywhere reports whether each difference of an object is a live value of some environment.
func (p *Proof) isLiveAnywhere(change Change) bool {
	return lists.Every(value.Compare(change.Before.Fields, change.After.Fields), func(d value.Difference) bool {
		return slices.ContainsFunc(p.Live, func(v LiveValue) bool {
			return v == liveValue(v.Environment, change.ID(), d)
		})
	})
}
