package finalize

import (
	"context"
	"path"
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/cutover"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/workspace"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// removeGuards deletes what is left in the old folders. They stay by default, since an agent configured in another project may read them.
func (f *finalization) removeGuards(ctx context.Context, repository workspace.Repository) {
	if !f.RemoveGuard {
		return
	}
	if old := f.cluster.Root.Dir; old != f.cluster.Dir && fluxapi.Mark(f.tree, old, fluxapi.BridgeTo) != "" {
		f.Findings.Add(finding.GuardKept.At(finding.Position{File: path.Join(old, write.KustomizationFile)},
			"Flux's root still needs this file, to find its new folder."))
	}
	for _, name := range f.tree.Paths() {
		if path.Base(name) == write.KustomizationFile && fluxapi.Mark(f.tree, path.Dir(name), fluxapi.SignpostTo) == f.cluster.Dir {
			f.Changes.Delete(name)
		}
	}
	for _, guard := range fluxapi.Guards(f.tree) {
		if slices.Contains(guard.Clusters, f.cluster.Dir) && slices.ContainsFunc(guard.Clusters, f.isUnfinalized) {
			f.Findings.Add(finding.GuardKept.At(finding.Position{File: guard.File}, "This guard also protects what is not finalized."))
		}
	}
	spent, kept, err := cutover.SpentGuards(ctx, repository, func(dir string) bool {
		return !f.isUnfinalized(dir)
	})
	f.Fail(err)
	f.Findings.Add(kept...)
	for _, name := range spent {
		f.Changes.Delete(name)
	}
}

func (f *finalization) isUnfinalized(dir string) bool {
	for _, name := range f.tree.Under(dir) {
		if file, err := kube.ReadFile(f.tree, name); err == nil {
			for _, object := range file.Objects {
				if object.Annotation(fluxapi.AdoptedFrom) != "" && object.Text("spec", "commonMetadata", "annotations", kube.FluxSSA) != "" {
					return true
				}
			}
		}
	}
	return false
}
