// Package teardown edits Git so that the safety nets of a migration come down, as far as a cutover allows.
package teardown

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Request says what may come down in one environment.
type Request struct {
	Environment *cutover.Environment
	Ending      cutover.Ending
	// HandOver is done, or will be before the changes are merged.
	HandOver cutover.HandOver
	// IsChosen reports the apps to finalize, and IsAdopted those that need the bridge no longer.
	IsChosen, IsAdopted func(*build.Kustomization) bool
	RemoveOrphan        bool
}

// Teardown is the edits for one request.
type Teardown struct {
	Request
	*write.Writer
	// tree has the changes of the steps so far.
	tree *filetree.Tree
	// merging says of each object that keeps ssa: Merge why it does.
	merging map[manifest.ID]string
	// bridged is set when a bridge is taken down.
	bridged bool
	// After is what Flux builds once the changes are merged. Prove sets it.
	After build.Cluster
}

// Write works out the edits.
func Write(request Request) (_ *Teardown, err error) {
	base := request.Environment.Tree()
	t := &Teardown{Request: request, Writer: write.NewWriter(), tree: base, merging: map[manifest.ID]string{}}
	for _, step := range []func(){
		t.startPruning, t.stopMerging, t.removeOrphan, t.enableHooks,
		t.removeOverrides, t.removeGuards, t.removeMarks, t.dismantleBridge,
	} {
		step()
		if t.tree, err = t.Apply(base); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// needsBridge reports whether any app is left as it is.
func (t *Teardown) needsBridge() bool {
	return slices.ContainsFunc(t.Environment.MigratedApps(), func(ks *build.Kustomization) bool {
		return ks.Merges() && !t.IsAdopted(ks)
	})
}
