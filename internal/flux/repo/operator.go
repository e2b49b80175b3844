package repo

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/kustomize"

	"gitlab.com/agent2flux/agent2flux/internal/filetree"
	fluxapi "gitlab.com/agent2flux/agent2flux/internal/flux/api"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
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
		if instance.ID().Group == "fluxcd.controlplane.io" && instance.Text("spec", "sync", "kind") != "" {
			roots = append(roots, operated(instance))
		}
	}
	return roots, nil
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
	for _, patch := range root.operatorPatches() {
		// A patch for one of Flux's other objects finds nothing here, which may be an error.
		spec := kustomizev1.KustomizationSpec{Patches: []kustomize.Patch{patch}}
		if patched, err := build.Transform([]manifest.Object{root.Kustomization, root.Source}, spec); err == nil && len(patched) == 2 {
			root.Kustomization, root.Source = patched[0], patched[1]
		}
	}
	root.Dir = build.Dir(root.Kustomization.Text("spec", "path"))
	return root
}

func (r Root) isMultitenant() bool {
	return value.At[bool](r.Instance.Fields, "spec", "cluster", "multitenant")
}

func (r Root) operatorPatches() []kustomize.Patch {
	type instanceSpec struct {
		Kustomize struct {
			Patches []kustomize.Patch `json:"patches"`
		} `json:"kustomize"`
	}
	spec, _ := fluxapi.Spec[instanceSpec](*r.Instance) // The API server would not have taken patches of another form.
	return spec.Kustomize.Patches
}

var flagInPatch = regexp.MustCompile(`--[a-z-]+=[^\n"'\]}]*`)

// operatorArgs returns the flags that a FluxInstance adds. The controllers' manifests are not in the repository,
// so a flag in any patch is taken to reach each of them.
func (r Root) operatorArgs() []string {
	if r.Instance == nil {
		return nil
	}
	var args []string
	if r.isMultitenant() {
		args = append(args, fluxapi.DefaultAccountFlag+"="+cmp.Or(r.Instance.Text("spec", "cluster", "tenantDefaultServiceAccount"), "default"))
	}
	for _, patch := range r.operatorPatches() {
		for _, flag := range flagInPatch.FindAllString(patch.Patch, -1) {
			args = append(args, strings.TrimSpace(flag))
		}
	}
	return args
}
