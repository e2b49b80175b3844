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
func (f *finalization) dismantleBridge() {
	old, dir := f.cluster.Root.Dir, f.cluster.Dir
	f.bridged = fluxapi.Mark(f.tree, old, fluxapi.BridgeTo) != "" && !f.leavesApps()
	if !f.bridged {
		return
	}
	listing, held := path.Join(old, write.KustomizationFile), fluxapi.Mark(f.tree, old, fluxapi.HeldIn)
	bridge, err := build.ReadKustomization(f.tree, listing)
	f.Fail(err)
	f.Changes.Delete(path.Join(held, write.KustomizationFile))
	var inside, outside []string
	for _, resource := range bridge.Resources {
		switch name := path.Join(old, resource); {
		case name == held:
		case filetree.Within(name, dir):
			inside = append(inside, name)
		case name == f.cluster.Root.SystemDir:
			inside = append(inside, f.moveSystem())
		default:
			outside = append(outside, name)
		}
	}
	if old == dir {
		f.Write(listing, "kustomization", write.Kustomization{Resources: write.Relative(old, slices.Concat(inside, outside))})
		return
	}
	if fluxapi.Mark(f.tree, dir, fluxapi.WayBackFrom) != "" {
		f.Changes.Delete(path.Join(dir, write.KustomizationFile))
	}
	if len(outside) > 0 {
		// What only the root applies stays where it is, since it may refer to its neighbours.
		former := f.requireFree(path.Join(dir, "former-root"))
		f.Write(path.Join(former, write.KustomizationFile), "kustomization", write.Kustomization{Resources: write.Relative(former, outside)})
		inside = append(inside, former)
	}
	f.Write(listing, "signpost", write.Listing{ClusterDir: dir, Resources: write.Relative(old, inside)})
}

func (f *finalization) moveSystem() string {
	root := f.cluster.Root
	target := f.requireFree(path.Join(f.cluster.Dir, path.Base(root.SystemDir)))
	for _, name := range f.tree.Under(root.SystemDir) {
		data, err := f.tree.ReadFile(name)
		f.Fail(err)
		if name == root.Position().File {
			data = f.EditObjects(f.tree, name, func(object manifest.Object) manifest.Object {
				if !fluxapi.IsKustomization(object) {
					return object
				}
				return object.With(write.FluxPath(f.cluster.Dir), "spec", "path")
			})
		}
		f.Changes.Delete(name)
		f.Changes.Derive(name, path.Join(target, filetree.Rel(root.SystemDir, name)), data)
	}
	return target
}

func (f *finalization) requireFree(dir string) string {
	if _, err := f.tree.Stat(dir); err == nil {
		f.Findings.Add(finding.FolderInUse.At(finding.Position{File: dir}, "Flux's root needs this folder, and it exists already.").
			WithFix("remove or rename it"))
	}
	return dir
}
