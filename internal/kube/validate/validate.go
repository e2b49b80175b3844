// Package validate finds, without a cluster, the fields that the API server would reject or that Flux would alter.
// A cluster test holds it against the real server. Where supported Kubernetes versions disagree, it reports nothing.
package validate

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Kind says what becomes of a field.
type Kind int

const (
	// Invalid is a value that the server rejects.
	Invalid Kind = iota + 1
	// Unknown is a field, or an enum value of a built-in kind, that the schema lacks. A newer Kubernetes may know it.
	Unknown
	// Missing is a required field that is absent. At best the object is a partial one, which patches a live object.
	Missing
	// Reset is an absent field that Flux sends with a value. That matters only if the object patches a live one.
	Reset
	// ServerSet is metadata that only the server may write.
	ServerSet
	// Stripped is a status that Flux strips, and that the server would have stored.
	Stripped
	// Rewritten is a field that is written again at every reconcile.
	Rewritten
)

// Required is the Problem of a field that is simply absent.
const Required = "is required."

// Fault is a field that would not reach the cluster as it is written.
type Fault struct {
	Kind Kind
	// Path has map keys and list indexes, as manifest.Object.Locate takes them.
	Path []string
	// Problem completes a sentence about the field. It never quotes a value, which may be secret.
	Problem string
	// Altered is set where Flux changes the field before it sends the object:
	// it drops an Unknown one or a status, or sends a Missing one as empty.
	Altered bool
	// Relative is set where the field is wrong only in view of others.
	Relative bool

	// Unsure is set where the schema is that of an older Flux than the cluster's.
	Unsure bool
	// WantsText is set where the field must be a string, and is none.
	WantsText bool
	// shown is Path without a key that may hold a Secret's value.
	shown []string
}

// Field returns the path with dots.
func (f Fault) Field() string {
	if f.shown != nil {
		return strings.Join(f.shown, ".")
	}
	return strings.Join(f.Path, ".")
}

// Validator checks the objects of one cluster. It is safe for concurrent use.
type Validator struct {
	types *typeSet
	crds  map[manifest.GroupKind]customKind
	// fluxMinor is the cluster's version of Flux 2, or 0 if that is unknown.
	fluxMinor int
	// served holds the Services whose endpoints are among the objects.
	served sets.Set[manifest.ID]
}

// New knows Kubernetes' kinds, the CRDs among objects, and Flux's own where those lack them.
func New(objects []manifest.Object) *Validator {
	v := &Validator{
		types: newTypeSet(), crds: map[manifest.GroupKind]customKind{}, served: sets.Set[manifest.ID]{},
	}
	for _, object := range objects {
		id := object.ID()
		service := manifest.ID{GroupKind: manifest.GroupKind{Kind: "Service"}, Namespace: id.Namespace, Name: id.Name}
		switch {
		case kube.IsCRD(object):
			v.crds[manifest.GroupKind{
				Group: object.Text("spec", "group"), Kind: object.Text("spec", "names", "kind"),
			}] = newCustomKind(object)
		case object.Is("", "Endpoints"):
			v.served.Insert(service)
		case object.Is("discovery.k8s.io", "EndpointSlice"):
			service.Name = object.Text("metadata", "labels", "kubernetes.io/service-name")
			v.served.Insert(service)
		}
	}
	return v
}

// ForFlux returns a validator that has the schemas of Flux 2.minor, and not the newest.
func (v Validator) ForFlux(minor int) *Validator {
	v.fluxMinor = minor
	return &v
}

// Check returns an object's faults in the order of their paths, at most one for a field.
// For a kind without a schema, only the metadata is checked.
func (v *Validator) Check(o manifest.Object) []Fault {
	in := &inspection{Validator: v, object: o, id: o.ID(), encrypted: kube.IsEncrypted(o)}
	root := &node{inspection: in, val: o.Fields}
	builtIn := v.types.ofKind(o)
	custom, isDefined := v.crds[in.id.GroupKind]
	checkMetadata(root.at("metadata"), builtIn != nil)
	switch {
	case builtIn != nil:
		checkBuiltIn(root, builtIn)
	case isDefined:
		custom.check(root)
	case fluxKinds()[in.id.Group] != nil:
		known := len(in.faults)
		checkFlux(root, fluxSchemas()[in.id.GroupKind])
		for i := known; i < len(in.faults); i++ {
			in.faults[i].Unsure = v.isPastTable()
		}
	}
	checkRewritten(root)

	slices.SortFunc(in.faults, func(a, b Fault) int {
		return cmp.Or(slices.CompareFunc(a.Path, b.Path, compareSteps), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Problem, b.Problem))
	})
	faults := slices.CompactFunc(in.faults, func(a, b Fault) bool { return slices.Equal(a.Path, b.Path) })
	markAltered(o, faults)
	for i, fault := range faults {
		faults[i].shown = secret.FieldPath(o.Fields, fault.Path)
	}
	return faults
}

// compareSteps puts the list index 2 before 10.
func compareSteps(a, b string) int {
	digits := func(step string) int {
		if strings.Trim(step, "0123456789") != "" {
			return 0
		}
		return len(step)
	}
	return cmp.Or(cmp.Compare(digits(a), digits(b)), cmp.Compare(a, b))
}

func checkRewritten(root *node) {
	annotations := root.at("metadata", "annotations")
	if applied := annotations.at(corev1.LastAppliedConfigAnnotation); applied.isSet() {
		applied.report(Rewritten, "is kubectl's own note, which Flux removes and writes again at every reconcile.")
	}
	revision := annotations.at("deployment.kubernetes.io/revision")
	if revision.isSet() && root.object.Is("apps", "Deployment") {
		revision.report(Rewritten, "is set by Kubernetes, so Flux writes it again at every reconcile.")
	}
	_, hasRules := root.at("rules").val.(value.List)
	if hasRules && root.has("aggregationRule") && root.object.Is("rbac.authorization.k8s.io", "ClusterRole") {
		root.at("rules").report(Rewritten,
			"is filled in by Kubernetes for an aggregated role, so Flux writes it again at every reconcile.")
	}
}
