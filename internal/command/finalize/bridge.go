package finalize

import (
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/fluxapi"
	"gitlab.com/agent2flux/agent2flux/internal/generated"
	"gitlab.com/agent2flux/agent2flux/internal/render"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// dismantleBridge moves the root to the cluster's folder. The live root still reads the old
// one, so that keeps a list of the new files, among which is the root's new path.
func (f *finalization) dismantleBridge() {
	old, dir := f.env.Root.Dir, f.env.Dir
	if f.bridged = generated.Mark(f.tree, old, generated.BridgeTo) != ""; !f.bridged {
		return
	}
	listing, held := path.Join(old, generated.KustomizationFile), generated.Mark(f.tree, old, generated.HeldIn)
	bridge, err := render.ReadKustomization(f.tree, listing)
	f.Fail(err)
	f.Changes.Delete(path.Join(held, generated.KustomizationFile))
	var inside, outside []string
	for _, resource := range bridge.Resources {
		switch name := path.Join(old, resource); {
		case name == held:
		case filetree.Within(name, dir):
			inside = append(inside, name)
		case name == f.env.Root.SystemDir:
			inside = append(inside, f.moveSystem())
		default:
			outside = append(outside, name)
		}
	}
	if old == dir {
		f.Write(listing, "kustomization", generated.Kustomization{Resources: generated.Relative(old, slices.Concat(inside, outside))})
		return
	}
	if f.wayBack = generated.Mark(f.tree, dir, generated.WayBackFrom) != ""; f.wayBack {
		f.Changes.Delete(path.Join(dir, generated.KustomizationFile))
	}
	if len(outside) > 0 {
		// What only the root applies stays where it is, since it may refer to its neighbours.
		former := f.requireFree(path.Join(dir, "former-root"))
		f.Write(path.Join(former, generated.KustomizationFile), "kustomization", generated.Kustomization{Resources: generated.Relative(former, outside)})
		inside = append(inside, former)
	}
	f.Write(listing, "signpost", generated.Listing{ClusterDir: dir, Resources: generated.Relative(old, inside)})
}

func (f *finalization) moveSystem() string {
	root := f.env.Root
	target := f.requireFree(path.Join(f.env.Dir, path.Base(root.SystemDir)))
	for _, name := range f.tree.Under(root.SystemDir) {
		data, err := f.tree.ReadFile(name)
		f.Fail(err)
		if name == root.Position().File {
			data = f.EditObjects(f.tree, name, func(object manifest.Object) manifest.Object {
				if !fluxapi.IsKustomization(object) {
					return object
				}
				return object.With(generated.FluxPath(f.env.Dir), "spec", "path")
			})
		}
		f.Changes.Delete(name)
		f.Changes.Derive(name, path.Join(target, filetree.Rel(root.SystemDir, name)), data)
	}
	return target
}

func (f *finalization) requireFree(dir string) string {
	if _, err := f.tree.Stat(dir); err == nil {
		f.Findings.Add(finding.FolderInUse.At(finding.Position{File: dir}, "Flux's root needs this folder, and it exists already.").WithFix("remove or rename it"))
	}
	return dir
}
