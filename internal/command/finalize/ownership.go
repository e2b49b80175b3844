package finalize

import (
	"cmp"
	"path"
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/flux/write"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (f *finalization) version() fluxapi.Version {
	return *cmp.Or(f.cluster.Root.Version, &fluxapi.Version{})
}

// removeProtections edits the migrated Kustomizations.
func (f *finalization) removeProtections() {
	var files []string
	for _, ks := range f.cluster.MigratedApps() {
		if name := ks.Position().File; f.tree.IsFile(name) && !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	for _, name := range files {
		f.Changes.Write(name, f.EditObjects(f.tree, name, f.withoutProtections))
	}
}

func (f *finalization) withoutProtections(object manifest.Object) manifest.Object {
	if !fluxapi.IsKustomization(object) || object.Annotation(fluxapi.AdoptedFrom) == "" || !f.isChosen(object.ID().Name) {
		return object
	}
	object = object.Without("spec", "commonMetadata", "annotations", kube.FluxSSA)
	if object.Annotation(fluxapi.PruneAtFinalize) != "" {
		object = object.Without("metadata", "annotations", fluxapi.PruneAtFinalize).With(true, "spec", "prune")
		if f.cluster.Root.Version != nil && f.version().HasOrphan() {
			object = object.With("Orphan", "spec", "deletionPolicy")
		}
	}
	if f.RemoveOrphan {
		object = object.Without("spec", "deletionPolicy")
	}
	return object
}

// overrideManagers has kustomize-controller take over the fields that the old deployer still co-owns.
func (f *finalization) overrideManagers() {
	root := f.cluster.Root
	var operations value.List
	_, container := root.Controller(f.cluster.Kustomizations()[0], fluxapi.KustomizeController)
	for _, flag := range f.missingFlags() {
		operations = append(operations, value.Map{"op": "add", "path": "/" + path.Join(container...) + "/args/-", "value": flag})
	}
	if len(operations) == 0 {
		return
	}
	patch, err := write.Patch(value.Map{"kind": "Deployment", "name": fluxapi.KustomizeController}, operations)
	f.Fail(err)
	patches := []value.Map{patch}
	if instance := root.Instance; instance != nil {
		f.Changes.Write(instance.File, f.EditObjects(f.tree, instance.File, func(object manifest.Object) manifest.Object {
			if object.ID() == instance.ID() {
				object.Fields = write.Append(object.Fields, patches, "spec", "kustomize", "patches")
			}
			return object
		}))
	} else if name, ok := build.KustomizationIn(f.tree, root.SystemDir); ok {
		f.Changes.Write(name, f.EditKustomization(f.tree, name, func(k value.Map) value.Map { return write.Append(k, patches, "patches") }))
	} else {
		f.Write(path.Join(root.SystemDir, write.KustomizationFile), "kustomization", write.Kustomization{
			Resources: write.Relative(root.SystemDir, build.Scan(f.tree, root.SystemDir)), Patches: value.List{patch},
		})
	}
}

func (f *finalization) missingFlags() []string {
	overridden := f.cluster.Root.Flags(f.cluster.Kustomizations()[0], fluxapi.KustomizeController, fluxapi.OverrideFlag)
	var missing []string
	for _, ks := range f.cluster.MigratedApps() {
		if manager := ks.AdoptedFrom(); !slices.Contains(overridden, manager) {
			missing, overridden = append(missing, fluxapi.OverrideFlag+"="+manager), append(overridden, manager)
		}
	}
	return missing
}
