package proof

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// BridgeHolds checks that a root which was among the manifests can delete none of them.
func (p *Proof) BridgeHolds(t Transition) {
	c := p.begin(BridgeHolds, t.Name)
	root := t.After.Root
	if root.Err != nil {
		p.fail(c.at(root.Position(), "the bridge does not build."))
		return
	}
	if root.Spec.Prune {
		p.fail(c.at(root.Position("spec", "prune"), "the root still prunes."))
	}
	var owned []manifest.Object
	for _, object := range t.Applied {
		if filetree.Within(object.File, root.Dir()) && t.Before.Root.Artifact.IsFile(object.File) {
			owned = append(owned, t.asItRuns(object))
		}
	}
	if lost := Diff(owned, root.Held).Removed().Names(); len(lost) > 0 {
		p.fail(c.at(root.Position(), "the bridge does not hold %s.", words.List(lost)))
	}
}

// SignpostLeads checks that a root which still reads its old folder finds there just what its new one has.
func (p *Proof) SignpostLeads(t Transition) {
	c := p.begin(SignpostLeads, t.Name)
	old, root := t.Before.Root, t.After.Root
	objects, _, err := build.Run(root.Artifact, old.Spec)
	if err != nil {
		p.fail(c.at(old.Position(), "the old folder does not build: %v.", err))
	} else if differing := Diff(root.Objects, objects).Names(); len(differing) > 0 {
		p.fail(c.at(old.Position(), "the two differ in %s.", words.List(differing)))
	}
}
