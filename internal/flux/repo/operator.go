package repo

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	yamledit "gitlab.com/agent2flux/agent2flux/internal/yaml/edit"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// findOperated returns the roots that Flux Operator makes for the FluxInstances in a tree.
func findOperated(tree *filetree.Tree) ([]Root, error) {
	instances, unreadable := kube.SearchAll(tree, "FluxInstance")
	for _, err := range unreadable {
		data, _ := tree.ReadFile(err.File) // The search has read it.
		if bytes.Contains(data, []byte("sync:")) && !kube.IsChartTemplate(tree, err.File) {
			return nil, fmt.Errorf("%w; fix this FluxInstance, which says where Flux runs", err)
		}
	}
	var roots []Root
	for _, instance := range instances {
		if isSyncingInstance(instance) {
			roots = append(roots, withPacked(tree, operated(asBuilt(tree, instance))))
		}
	}
	return roots, nil
}

func isSyncingInstance(object manifest.Object) bool {
	return fluxapi.IsInstance(object) && object.Text("spec", "sync", "kind") != ""
}

// asBuilt returns a FluxInstance after the patches of the Kustomization that applies it, if its own root leads to that.
func asBuilt(tree *filetree.Tree, instance manifest.Object) manifest.Object {
	for _, object := range operated(instance).Build(build.Walker{Tree: tree, Outlines: true}).Objects() {
		if id := object.ID(); id.GroupKind == instance.ID().GroupKind && id.Name == instance.ID().Name {
			instance.Fields = object.Fields
		}
	}
	return instance
}

func operated(instance manifest.Object) Root {
	sync := func(field string) string { return instance.Text("spec", "sync", field) }
	namespace := cmp.Or(instance.ID().Namespace, fluxapi.System)
	name := cmp.Or(sync("name"), namespace)
	root := implied(build.Dir(sync("path")), namespace, name)
	root.Instance = &instance
	root.Version = fluxapi.NewestIn(instance.Text("spec", "distribution", "version"))
	root.Kustomization = root.Kustomization.With(sync("kind"), "spec", "sourceRef", "kind")
	if root.isMultitenant() {
		root.Kustomization = root.Kustomization.With(fluxapi.KustomizeController, "spec", "serviceAccountName")
	}
	root.Source = manifest.Object{Fields: value.Map{
		"apiVersion": fluxapi.SourceGroup + "/v1", "kind": sync("kind"),
		"metadata": value.Map{"name": name, "namespace": namespace},
		"spec":     value.Map{"interval": "1m", "url": sync("url"), "ref": value.Map{"name": sync("ref")}},
	}}
	if secret := sync("pullSecret"); secret != "" {
		root.Source = root.Source.With(secret, "spec", "secretRef", "name")
	}
	objects := []manifest.Object{
		root.Kustomization, root.Source, root.standIn(fluxapi.KustomizeController),
		root.standIn(fluxapi.HelmController),
	}
	for _, patch := range root.operatorPatches() {
		// A patch for another of Flux's objects, or for a field that a stand-in lacks,
		// is an error here and none in the cluster.
		spec := kustomizev1.KustomizationSpec{Patches: []kustomize.Patch{patch}}
		if patched, err := build.Transform(objects, spec); err == nil && len(patched) == len(objects) {
			objects = patched
		}
	}
	root.Kustomization, root.Source, root.operatedControllers = objects[0], objects[1], objects[2:]
	root.Dir = build.Dir(root.Kustomization.Text("spec", "path"))
	return root
}

func (r Root) isMultitenant() bool {
	return value.At[bool](r.Instance.Fields, "spec", "cluster", "multitenant")
}

// operatorPatches makes a patch of each JSON operation, so that one which fails on a stand-in takes no other with it.
func (r Root) operatorPatches() []kustomize.Patch {
	type instanceSpec struct {
		Kustomize struct {
			Patches []kustomize.Patch `json:"patches"`
		} `json:"kustomize"`
	}
	spec, _ := fluxapi.Spec[instanceSpec](*r.Instance) // The API server would not have taken patches of another form.
	var patches []kustomize.Patch
	for _, patch := range spec.Kustomize.Patches {
		decoded, _, _ := yamledit.Decode([]byte(patch.Patch)) // Anything but a list stays whole.
		operations, isList := decoded.(value.List)
		if !isList {
			patches = append(patches, patch)
		}
		for _, operation := range operations {
			text, _ := json.Marshal(value.List{operation}) // What was decoded encodes.
			patches = append(patches, kustomize.Patch{Target: patch.Target, Patch: string(text)})
		}
	}
	return patches
}

// standIn has as much of a controller's Deployment as a patch needs to select it and to add a flag.
func (r Root) standIn(controller string) manifest.Object {
	args := value.List{"--watch-all-namespaces=true"}
	if r.isMultitenant() {
		args = append(args, fluxapi.DefaultAccountFlag+"="+
			cmp.Or(r.Instance.Text("spec", "cluster", "tenantDefaultServiceAccount"), "default"))
	}
	labels := value.Map{"app.kubernetes.io/part-of": "flux", "app.kubernetes.io/component": controller}
	return manifest.Object{Fields: value.Map{
		"apiVersion": "apps/v1", "kind": "Deployment",
		"metadata": value.Map{"name": controller, "namespace": r.Kustomization.ID().Namespace, "labels": labels},
	}}.With(value.List{value.Map{"name": "manager", "args": args}}, "spec", "template", "spec", "containers")
}
