// Package kube holds what agent2flux knows about the meaning of Kubernetes
// objects: what they need first, what they bring, and what their annotations ask for.
package kube

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/kube/addon"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// DependsOnAnnotation is how the agent's applier was told to order objects.
const DependsOnAnnotation = "config.kubernetes.io/depends-on"

// IsNamespace reports whether object is a Namespace.
func IsNamespace(object manifest.Object) bool { return object.Is("", "Namespace") }

// IsSecret reports whether object is a Secret.
func IsSecret(object manifest.Object) bool { return object.Is("", "Secret") }

// IsCRD reports whether object is a CustomResourceDefinition.
func IsCRD(object manifest.Object) bool {
	return object.Is("apiextensions.k8s.io", "CustomResourceDefinition")
}

// IsHelmChart reports whether object is a k3s or RKE2 HelmChart.
func IsHelmChart(object manifest.Object) bool { return object.Is("helm.cattle.io", "HelmChart") }

// IsHelmRelease reports whether object is a Flux HelmRelease.
func IsHelmRelease(object manifest.Object) bool {
	return object.Is("helm.toolkit.fluxcd.io", "HelmRelease")
}

// IsController reports whether object keeps pods running.
func IsController(object manifest.Object) bool {
	return object.Is("apps", "Deployment") || object.Is("apps", "StatefulSet") || object.Is("apps", "DaemonSet") ||
		IsHelmRelease(object) && !IsSuspendedRelease(object)
}

// IsSuspendedRelease reports whether object is a HelmRelease that will not become ready.
func IsSuspendedRelease(object manifest.Object) bool {
	return IsHelmRelease(object) && value.At[bool](object.Fields, "spec", "suspend")
}

// Chart returns the chart that object installs, or "".
func Chart(object manifest.Object) string {
	switch {
	case IsHelmChart(object):
		return cmp.Or(object.Text("spec", "chart"), object.ID().Name)
	case IsHelmRelease(object):
		return cmp.Or(object.Text("spec", "chart", "spec", "chart"), object.Text("spec", "chart", "spec", "url"),
			object.Text("spec", "chartRef", "name"))
	default:
		return ""
	}
}

// DependsOn parses the depends-on annotation.
func DependsOn(object manifest.Object) ([]manifest.ID, error) {
	annotation := object.Annotation(DependsOnAnnotation)
	if annotation == "" {
		return nil, nil
	}
	var ids []manifest.ID
	for reference := range strings.SplitSeq(annotation, ",") {
		parts := strings.Split(strings.TrimSpace(reference), "/")
		var id manifest.ID
		switch {
		case len(parts) == 3:
			id.Group, id.Kind, id.Name = parts[0], parts[1], parts[2]
		case len(parts) == 5 && parts[1] == "namespaces":
			id.Group, id.Namespace, id.Kind, id.Name = parts[0], parts[2], parts[3], parts[4]
		default:
			return nil, fmt.Errorf("%q is neither GROUP/KIND/NAME nor GROUP/namespaces/NAMESPACE/KIND/NAME", reference)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// Providers answers which objects of a cluster another one must wait for.
type Providers struct {
	objects sets.Set[manifest.ID]
	crds    map[manifest.GroupKind]manifest.ID
	charts  map[string][]manifest.ID
}

// NewProviders indexes objects, which carry their final namespaces.
func NewProviders(objects []manifest.Object) Providers {
	p := Providers{sets.Set[manifest.ID]{}, map[manifest.GroupKind]manifest.ID{}, map[string][]manifest.ID{}}
	for _, object := range objects {
		id := object.ID()
		p.objects.Insert(id)
		if IsCRD(object) {
			p.crds[manifest.GroupKind{
				Group: object.Text("spec", "group"), Kind: object.Text("spec", "names", "kind"),
			}] = id
		} else if chart := Chart(object); chart != "" {
			known, _ := addon.Named(chart)
			for group := range known.Groups {
				p.charts[group] = append(p.charts[group], id)
			}
		}
	}
	return p
}

// Needs lists the indexed objects that must exist before object: its Namespace,
// its CRD, the chart that brings its API group, and what it depends on by annotation.
func (p Providers) Needs(object manifest.Object) []manifest.ID {
	id := object.ID()
	candidates, _ := DependsOn(object) // A malformed annotation has its own finding.
	candidates = append(candidates, NamespaceID(id.Namespace), p.crds[id.GroupKind])
	if Chart(object) != "" {
		candidates = append(candidates, NamespaceID(object.Text("spec", "targetNamespace")))
	}
	var needs []manifest.ID
	for _, candidate := range append(candidates, p.charts[id.Group]...) {
		if p.objects.Has(candidate) && candidate != id {
			needs = append(needs, candidate)
		}
	}
	return needs
}

// OfKind returns the CRD of a kind, or else the one chart that is known to bring its group.
func (p Providers) OfKind(kind manifest.GroupKind) (provider manifest.ID, isCRD, found bool) {
	if crd, isDefined := p.crds[kind]; isDefined {
		return crd, true, true
	}
	if charts := p.charts[kind.Group]; len(charts) == 1 {
		return charts[0], false, true
	}
	return manifest.ID{}, false, false
}

// NamespaceID identifies the Namespace of this name.
func NamespaceID(name string) manifest.ID {
	return manifest.ID{GroupKind: manifest.GroupKind{Kind: "Namespace"}, Name: name}
}

// IsBuiltInNamespace reports whether Kubernetes creates a namespace itself, or reserves its name.
func IsBuiltInNamespace(name string) bool {
	return name == "default" || strings.HasPrefix(name, "kube-")
}

// IsKeptByHelm reports whether Helm leaves an object running when it leaves its release.
func IsKeptByHelm(object manifest.Object) bool {
	return object.Annotation("helm.sh/resource-policy") == "keep"
}
