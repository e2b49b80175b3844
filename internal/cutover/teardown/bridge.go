package teardown

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// dismantleBridge moves the root to the cluster's folder. The live root still reads the old
// one, so that keeps a list of the new files, among which is the root's new path.
func (t *Teardown) dismantleBridge() {
	old, dir := t.Environment.Root.Dir, t.Environment.Dir
	t.bridged = fluxapi.Mark(t.tree, old, fluxapi.BridgeTo) != "" && !t.needsBridge()
	if !t.bridged {
		return
	}
	listing := path.Join(old, write.KustomizationFile)
	held := fluxapi.Mark(t.tree, old, fluxapi.HeldIn)
	bridge, err := build.ReadKustomization(t.tree, listing)
	t.Fail(err)
	t.Changes.Delete(path.Join(held, write.KustomizationFile))
	var inside, outside []string
	for _, resource := range bridge.Resources {
		switch name := path.Join(old, resource); {
		case name == held:
		case filetree.Within(name, dir):
			inside = append(inside, name)
		case name == t.Environment.Root.SystemDir:
			inside = append(inside, t.moveSystem())
		default:
			outside = append(outside, name)
		}
	}
	if old == dir {
		t.Write(listing, "kustomization",
			write.Kustomization{Resources: write.Relative(old, slices.Concat(inside, outside))})
		return
	}
	if fluxapi.Mark(t.tree, dir, fluxapi.WayBackFrom) != "" {
		t.Changes.Delete(path.Join(dir, write.KustomizationFile))
	}
	if len(outside) > 0 {
		// What only the root applies stays where it is, since it may refer to its neighbours.
		former := t.requireFree(path.Join(dir, "former-root"))
		t.Write(path.Join(former, write.KustomizationFile), "kustomization",
			write.Kustomization{Resources: write.Relative(former, outside)})
		inside = append(inside, former)
	}
	t.Write(listing, "signpost", write.Listing{ClusterDir: dir, Resources: write.Relative(old, inside)})
}

func (t *Teardown) moveSystem() string {
	root := t.Environment.Root
	target := t.requireFree(path.Join(t.Environment.Dir, path.Base(root.SystemDir)))
	for _, name := range t.tree.Under(root.SystemDir) {
		data, err := t.tree.ReadFile(name)
		t.Fail(err)
		if name == root.Position().File {
			data = t.EditObjects(t.tree, name, func(object manifest.Object) manifest.Object {
				if !fluxapi.IsKustomization(object) {
					return object
				}
				return object.With(write.FluxPath(t.Environment.Dir), "spec", "path")
			})
		}
		t.Changes.Delete(name)
		t.Changes.Derive(name, path.Join(target, filetree.Rel(root.SystemDir, name)), data)
	}
	return target
}

func (t *Teardown) requireFree(dir string) string {
	if _, err := t.tree.Stat(dir); err == nil {
		t.Findings.Add(finding.FolderInUse.At(finding.Position{File: dir},
			"Flux's root needs this folder, and it exists already.").
			WithFix("remove or rename it"))
	}
	return dir
}
