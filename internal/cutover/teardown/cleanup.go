package teardown

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/helm"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func (t *Teardown) removeGuards() {
	for _, name := range t.Ending.Spent {
		t.Changes.Delete(name)
	}
}

// removeOverrides takes off kustomize-controller the flag with which an earlier release finalized.
func (t *Teardown) removeOverrides() {
	root := t.Environment.Root
	if !t.Ending.IsHandedOver ||
		!slices.ContainsFunc(t.Environment.MigratedApps(), func(ks *build.Kustomization) bool { return !ks.Merges() }) {
		return
	}
	if instance := root.Instance; instance != nil {
		t.Changes.Write(instance.File,
			t.EditObjects(t.tree, instance.File, func(object manifest.Object) manifest.Object {
				if object.ID() == instance.ID() {
					object.Fields = t.withoutOverrides(object.Fields, "spec", "kustomize", "patches")
				}
				return object
			}))
	} else if name, ok := build.KustomizationIn(t.tree, root.SystemDir); ok {
		t.Changes.Write(name, t.EditKustomization(t.tree, name, func(k value.Map) value.Map {
			return t.withoutOverrides(k, "patches")
		}))
	}
}

// withoutOverrides drops the patches that do nothing but override a former deployer.
func (t *Teardown) withoutOverrides(holder value.Map, list ...string) value.Map {
	isOther := func(operation value.Value) bool {
		return !slices.ContainsFunc(t.Environment.MigratedApps(), func(ks *build.Kustomization) bool {
			return value.At[string](operation, "value") == fluxapi.OverrideFlag+"="+ks.AdoptedFrom()
		})
	}
	patches := lists.Reject(value.At[value.List](holder, list...), func(patch value.Value) bool {
		operations, _, _ := yamledit.Decode([]byte(value.At[string](patch, "patch"))) // The root has built.
		return len(value.At[value.List](operations)) > 0 &&
			!slices.ContainsFunc(value.At[value.List](operations), isOther)
	})
	if len(patches) == 0 {
		return value.Without(holder, list...)
	}
	return value.With(holder, patches, list...)
}

// unmarkGenerators takes the mark off the ConfigMap that holds a release's values.
func (t *Teardown) unmarkGenerators(ks *build.Kustomization) {
	name, exists := build.KustomizationIn(t.tree, ks.Dir())
	if !exists || !ks.Local {
		return
	}
	t.Changes.Write(name, t.EditKustomization(t.tree, name, func(k value.Map) value.Map {
		if k["configMapGenerator"] == nil {
			return k
		}
		return value.With(k, value.WithEachChild(k["configMapGenerator"], func(generator value.Value) value.Value {
			return value.Without(value.At[value.Map](generator), "options", "annotations", fluxapi.AdoptedFrom)
		}), "configMapGenerator")
	}))
}

// removeMarks edits every file from which the cluster's Flux builds an object that agent2flux wrote.
func (t *Teardown) removeMarks() {
	if !t.Ending.MayLoseMarks {
		return
	}
	names := sets.Set[string]{}
	for _, ks := range t.Environment.Kustomizations() {
		for _, object := range ks.Objects {
			if object.Annotation(fluxapi.AdoptedFrom) == "" {
				continue
			}
			// refactor helm needs its marks for its second run.
			if object.Annotation(fluxapi.AdoptedFrom) == helm.K3sManager &&
				object.Annotation(kube.FluxPrune) == kube.Disabled {
				t.Findings.Add(finding.GuardKept.At(ks.Locate(object),
					"%s keeps its mark until its HelmChart is gone.", object.ID()).
					WithFix("run agent2flux refactor helm, and then delete the annotation"))
			} else if object.Is("", "ConfigMap") {
				t.unmarkGenerators(ks)
			} else if name := ks.Locate(object).File; ks.Local && t.tree.IsFile(name) {
				names.Insert(name)
			}
		}
	}
	for name := range names {
		t.Changes.Write(name, t.EditObjects(t.tree, name, func(object manifest.Object) manifest.Object {
			object = object.Without("metadata", "annotations", fluxapi.External)
			return object.Without("metadata", "annotations", fluxapi.AdoptedFrom)
		}))
	}
}
