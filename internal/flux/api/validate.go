package api

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	automationv1 "github.com/fluxcd/image-automation-controller/api/v1"
	reflectorv1 "github.com/fluxcd/image-reflector-controller/api/v1"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	notificationv1 "github.com/fluxcd/notification-controller/api/v1"
	notificationv1beta3 "github.com/fluxcd/notification-controller/api/v1beta3"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"gitlab.com/agent2flux/agent2flux/internal/words"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// Fault is a field that the API server would refuse.
type Fault struct {
	Path []string
	// Missing marks a required field that is absent.
	Missing bool
	// Problem completes a sentence about the field.
	Problem string
}

// Field returns the path with dots.
func (f Fault) Field() string { return strings.Join(f.Path, ".") }

func specTypes() map[string]reflect.Type {
	return map[string]reflect.Type{
		KustomizeGroup + "/v1 Kustomization":     reflect.TypeFor[kustomizev1.KustomizationSpec](),
		HelmGroup + "/v2 HelmRelease":            reflect.TypeFor[helmv2.HelmReleaseSpec](),
		SourceGroup + "/v1 GitRepository":        reflect.TypeFor[sourcev1.GitRepositorySpec](),
		SourceGroup + "/v1 HelmRepository":       reflect.TypeFor[sourcev1.HelmRepositorySpec](),
		SourceGroup + "/v1 OCIRepository":        reflect.TypeFor[sourcev1.OCIRepositorySpec](),
		SourceGroup + "/v1 HelmChart":            reflect.TypeFor[sourcev1.HelmChartSpec](),
		ImageGroup + "/v1 ImageRepository":       reflect.TypeFor[reflectorv1.ImageRepositorySpec](),
		ImageGroup + "/v1 ImagePolicy":           reflect.TypeFor[reflectorv1.ImagePolicySpec](),
		ImageGroup + "/v1 ImageUpdateAutomation": reflect.TypeFor[automationv1.ImageUpdateAutomationSpec](),
		notificationGroup + "/v1 Receiver":       reflect.TypeFor[notificationv1.ReceiverSpec](),
		notificationGroup + "/v1beta3 Alert":     reflect.TypeFor[notificationv1beta3.AlertSpec](),
		notificationGroup + "/v1beta3 Provider":  reflect.TypeFor[notificationv1beta3.ProviderSpec](),
		SourceGroup + "/v1 Bucket":               reflect.TypeFor[sourcev1.BucketSpec](),
	}
}

// Validate holds an object against Flux's own type for it. known is false for a kind or version that has none here.
func Validate(object manifest.Object) (faults []Fault, known bool) {
	if !IsFlux(object) {
		return nil, false
	}
	spec, known := specTypes()[object.APIVersion()+" "+object.ID().Kind]
	if !known {
		return nil, false
	}
	for _, key := range slices.Sorted(maps.Keys(object.Fields)) {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status", "sops"}, key) {
			faults = append(faults, Fault{Path: []string{key}, Problem: "is not a field at the top level."})
		}
	}
	return append(faults, validate([]string{"spec"}, object.Fields["spec"], spec)...), true
}

func validate(path []string, val value.Value, t reflect.Type) []Fault {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	decodesItself := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	fields, isMap := val.(value.Map)
	items, isList := val.(value.List)
	var faults []Fault
	switch {
	case t.Kind() == reflect.Struct && !decodesItself && (isMap || val == nil):
		return validateStruct(path, fields, t)
	case t.Kind() == reflect.Slice && isList:
		for i, item := range items {
			faults = append(faults, validate(append(slices.Clone(path), strconv.Itoa(i)), item, t.Elem())...)
		}
	default:
		if text, err := json.Marshal(val); err != nil || json.Unmarshal(text, reflect.New(t).Interface()) != nil {
			faults = append(faults, Fault{Path: path, Problem: "must be " + describe(t) + "."})
		}
	}
	return faults
}

type structField struct {
	t        reflect.Type
	required bool
}

func validateStruct(path []string, fields value.Map, t reflect.Type) []Fault {
	declared := structFields(t)
	names := slices.Sorted(maps.Keys(declared))
	var faults []Fault
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		at := append(slices.Clone(path), key)
		if field, ok := declared[key]; !ok {
			faults = append(faults, Fault{Path: at, Problem: "is not a field that Flux knows." + words.DidYouMean(key, names)})
		} else if fields[key] != nil {
			faults = append(faults, validate(at, fields[key], field.t)...)
		}
	}
	for _, name := range names {
		if declared[name].required && fields[name] == nil {
			faults = append(faults, Fault{Path: append(slices.Clone(path), name), Missing: true, Problem: "is required."})
		}
	}
	return faults
}

// structFields takes a field without omitempty to be required, as the generator of Flux's CRDs does.
func structFields(t reflect.Type) map[string]structField {
	fields := map[string]structField{}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" {
			maps.Copy(fields, structFields(field.Type))
		} else {
			fields[name] = structField{field.Type, !strings.Contains(options, "omit")}
		}
	}
	return fields
}

func describe(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[metav1.Duration]():
		return "a duration such as 5m"
	case t.Kind() == reflect.String:
		return "a string, in quotes if it looks like a number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice:
		return "a list"
	case t.Kind() == reflect.Map:
		return "a mapping of strings"
	case t.Kind() == reflect.Struct:
		return "a mapping"
	default:
		return "a whole number"
	}
}
