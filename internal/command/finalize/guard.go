package finalize

import (
	"path"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
)

// removeGuards deletes what is left in the old folders. They stay by default, since an agent configured in another project may read them.
func (f *finalization) removeGuards() {
	if !f.RemoveGuard {
		return
	}
	if old := f.cluster.Root.Dir; old != f.cluster.Dir && fluxapi.Mark(f.tree, old, fluxapi.BridgeTo) != "" {
		f.Findings.Add(finding.GuardKept.At(finding.Position{File: path.Join(old, write.KustomizationFile)},
			"Flux's root still needs this file, to find its new folder."))
	}
	for _, name := range f.tree.Paths() {
		data, _ := f.tree.ReadFile(name) // A file that cannot be read is none of ours.
		guarded := fluxapi.Guarded(data)
		switch {
		case path.Base(name) == write.KustomizationFile && fluxapi.Mark(f.tree, path.Dir(name), fluxapi.SignpostTo) == f.cluster.Dir:
			f.Changes.Delete(name)
		case !slices.Contains(guarded, f.cluster.Dir):
		case slices.ContainsFunc(guarded, f.isUnfinalized):
			f.Findings.Add(finding.GuardKept.At(finding.Position{File: name}, "This guard also protects an environment that is not finalized."))
		default:
			f.Changes.Delete(name)
		}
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
