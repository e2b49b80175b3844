package manifest

import (
	"maps"
	"slices"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/kube/addon"
)

// Scopes tells namespaced kinds from cluster-scoped ones without a cluster to ask. The zero value is NewScopes(nil).
type Scopes struct {
	// clusterKinds lists them for each known group. "*" stands for all kinds.
	clusterKinds map[string][]string
	defined      map[GroupKind]bool
}

// NewScopes knows Kubernetes' own kinds, those of well-known add-ons, and the CRDs among objects.
func NewScopes(objects []Object) Scopes {
	s := Scopes{clusterKinds: builtInClusterKinds(), defined: map[GroupKind]bool{}}
	for _, known := range addon.All() {
		maps.Copy(s.clusterKinds, known.Groups)
	}
	for _, object := range objects {
		if object.Is("apiextensions.k8s.io", "CustomResourceDefinition") {
			kind := GroupKind{object.Text("spec", "group"), object.Text("spec", "names", "kind")}
			s.defined[kind] = object.Text("spec", "scope") != "Cluster"
		}
	}
	return s
}

// Namespaced reports a kind's scope. A kind that is not known counts as namespaced.
func (s Scopes) Namespaced(kind GroupKind) (namespaced, known bool) {
	if s.clusterKinds == nil {
		s = NewScopes(nil)
	}
	if namespaced, ok := s.defined[kind]; ok {
		return namespaced, true
	}
	clusterKinds, known := s.clusterKinds[kind.Group]
	return !slices.Contains(clusterKinds, kind.Kind) && !slices.Contains(clusterKinds, "*"), known
}

// Place returns the object as a cluster holds it: in its own namespace, else in fallback,
// or in none if it is cluster-scoped.
func (s Scopes) Place(object Object, fallback string) Object {
	id := object.ID()
	namespaced, _ := s.Namespaced(id.GroupKind)
	switch {
	case namespaced && id.Namespace == "" && fallback != "":
		return object.With(fallback, "metadata", "namespace")
	case !namespaced && id.Namespace != "":
		return object.Without("metadata", "namespace")
	default:
		return object
	}
}

func builtInClusterKinds() map[string][]string {
	kinds := strings.Fields
	return map[string][]string{
		"":                             kinds("Namespace Node PersistentVolume ComponentStatus"),
		"admissionregistration.k8s.io": kinds("*"),
		"apiextensions.k8s.io":         kinds("*"),
		"apiregistration.k8s.io":       kinds("*"),
		"apps":                         nil,
		"autoscaling":                  nil,
		"batch":                        nil,
		"certificates.k8s.io":          kinds("CertificateSigningRequest ClusterTrustBundle"),
		"coordination.k8s.io":          nil,
		"discovery.k8s.io":             nil,
		"events.k8s.io":                nil,
		"extensions":                   kinds("PodSecurityPolicy"),
		"flowcontrol.apiserver.k8s.io": kinds("*"),
		"networking.k8s.io":            kinds("IngressClass IPAddress ServiceCIDR"),
		"node.k8s.io":                  kinds("*"),
		"policy":                       kinds("PodSecurityPolicy"),
		"rbac.authorization.k8s.io":    kinds("ClusterRole ClusterRoleBinding"),
		"resource.k8s.io":              kinds("DeviceClass DeviceTaintRule ResourcePoolStatusRequest ResourceSlice"),
		"scheduling.k8s.io":            kinds("PriorityClass"),
		"storage.k8s.io":               kinds("CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass"),
		"storagemigration.k8s.io":      kinds("*"),
	}
}
