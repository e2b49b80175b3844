package teardown

import (
	"slices"

	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// mayCleanUp blocks until finalize is merged, and while a manifest would be forgotten along with the guard.
func (f *finalization) mayCleanUp() bool {
	for _, stray := range f.target.Strays {
		f.Findings.Add(stray.Finding())
	}
	if slices.ContainsFunc(f.cluster.MigratedApps(), func(ks *build.Kustomization) bool { return ks.Merges() && !ks.Spec.Suspend }) {
		f.Findings.Add(finding.NotFinalized.At(finding.Position{File: f.cluster.Dir}, "%s is not finalized yet.", f.cluster.Name))
		return false
	}
	return true
}

func (f *finalization) removeGuards() {
	for _, name := range f.ending.Spent {
		f.Changes.Delete(name)
	}
}

// removeOverrides takes off kustomize-controller the flag with which an earlier release finalized.
func (f *finalization) removeOverrides() {
	root := f.cluster.Root
	if !f.ending.IsHandedOver || !slices.ContainsFunc(f.cluster.MigratedApps(), func(ks *build.Kustomization) bool { return !ks.Merges() }) {
		return
	}
	if instance := root.Instance; instance != nil {
		f.Changes.Write(instance.File, f.EditObjects(f.tree, instance.File, func(object manifest.Object) manifest.Object {
			if object.ID() == instance.ID() {
				object.Fields = f.withoutOverrides(object.Fields, "spec", "kustomize", "patches")
			}
			return object
		}))
	} else if name, ok := build.KustomizationIn(f.tree, root.SystemDir); ok {
		f.Changes.Write(name, f.EditKustomization(f.tree, name, func(k value.Map) value.Map { return f.withoutOverrides(k, "patches") }))
	}
}

// withoutOverrides drops the patches that do nothing but override a former deployer.
func (f *finalization) withoutOverrides(holder value.Map, list ...string) value.Map {
	isOther := func(operation value.Value) bool {
		return !slices.ContainsFunc(f.cluster.MigratedApps(), func(ks *build.Kustomization) bool {
			return value.At[string](operation, "value") == fluxapi.OverrideFlag+"="+ks.AdoptedFrom()
		})
	}
	patches := slices.DeleteFunc(slices.Clone(value.At[value.List](holder, list...)), func(patch value.Value) bool {
		operations, _, _ := yamledit.Decode([]byte(value.At[string](patch, "patch"))) // The root has built.
		return len(value.At[value.List](operations)) > 0 && !slices.ContainsFunc(value.At[value.List](operations), isOther)
	})
	if len(patches) == 0 {
		return value.Without(holder, list...)
	}
	return value.With(holder, patches, list...)
}

// unmarkGenerators takes the mark off the ConfigMap that holds a release's values.
func (f *finalization) unmarkGenerators(ks *build.Kustomization) {
	name, exists := build.KustomizationIn(f.tree, ks.Dir())
	if !exists || !ks.Local {
		return
	}
	f.Changes.Write(name, f.EditKustomization(f.tree, name, func(k value.Map) value.Map {
		if k["configMapGenerator"] == nil {
			return k
		}
		return value.With(k, value.WithEachChild(k["configMapGenerator"], func(generator value.Value) value.Value {
			return value.Without(value.At[value.Map](generator), "options", "annotations", fluxapi.AdoptedFrom)
		}), "configMapGenerator")
	}))
}

// removeMarks edits every file from which the cluster's Flux builds an object that agent2flux wrote.
func (f *finalization) removeMarks() {
	if !f.ending.MayLoseMarks {
		return
	}
	names := map[string]bool{}
	for _, ks := range f.cluster.Kustomizations() {
		for _, object := range ks.Objects {
			if object.Annotation(fluxapi.AdoptedFrom) == "" {
				continue
			}
			// refactor helm needs its marks for its second run.
			if object.Annotation(fluxapi.AdoptedFrom) == helm.K3sManager && object.Annotation(kube.FluxPrune) == kube.Disabled {
				f.Findings.Add(finding.GuardKept.At(ks.Locate(object), "%s keeps its mark until its HelmChart is gone.", object.ID()).
					WithFix("run agent2flux refactor helm, and then delete the annotation"))
			} else if object.Is("", "ConfigMap") {
				f.unmarkGenerators(ks)
			} else if name := ks.Locate(object).File; ks.Local && f.tree.IsFile(name) {
				names[name] = true
			}
		}
	}
	for name := range names {
		f.Changes.Write(name, f.EditObjects(f.tree, name, func(object manifest.Object) manifest.Object {
			object = object.Without("metadata", "annotations", fluxapi.External)
			return object.Without("metadata", "annotations", fluxapi.AdoptedFrom)
		}))
	}
}
