package proof

import (
	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// BridgeHolds checks that a root which was among the manifests can delete none of them.
func (p *Proof) BridgeHolds(t Transition) {
	c := p.begin("bridge-holds", "The bridge builds, holds every object of the old root, and does not prune")
	root := t.After[0]
	if root.Err != nil {
		c.fail(root.Position(), "in %s, the bridge does not build.", t.Name)
		return
	}
	if root.Spec.Prune {
		c.fail(root.Position("spec", "prune"), "in %s, the root still prunes.", t.Name)
	}
	var owned []manifest.Object
	for _, object := range t.Applied {
		if filetree.Within(object.File, root.Dir()) && t.Before[0].Artifact.IsFile(object.File) {
			owned = append(owned, t.asItRuns(object))
		}
	}
	if lost := Diff(owned, root.Held).Removed().Names(); len(lost) > 0 {
		c.fail(root.Position(), "in %s, the bridge does not hold %s.", t.Name, words.List(lost))
	}
}

// SignpostLeads checks that a root which still reads its old folder finds there just what its new one has.
func (p *Proof) SignpostLeads(t Transition) {
	c := p.begin("signpost-leads", "The root's old folder gives it the same objects as its new one")
	old, root := t.Before[0], t.After[0]
	objects, _, err := build.Run(root.Artifact, old.Spec)
	if err != nil {
		c.fail(old.Position(), "in %s, the old folder does not build: %v.", t.Name, err)
	} else if differing := Diff(root.Objects, objects).Names(); len(differing) > 0 {
		c.fail(old.Position(), "in %s, the two differ in %s.", t.Name, words.List(differing))
	}
}
