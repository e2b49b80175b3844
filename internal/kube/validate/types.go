package validate

import (
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// shape is a Go type, with all that the tables say about it.
type shape struct {
	t             reflect.Type
	decodesItself bool
	// elem is set for a list or a map, and fields for a struct.
	elem     *shape
	fields   map[string]*field
	required []string
	rules    []rule
}

type field struct {
	facts
	shape *shape
	// keepsZero is set for a pointer or a field without omitempty, whose 0 is not the same as leaving it out.
	keepsZero bool
	isPointer bool
	rule      rule
}

// typeSet makes shapes when they are first needed.
type typeSet struct {
	mu     sync.Mutex
	shapes map[reflect.Type]*shape
	facts  map[string]facts
	rules  rules
}

func newTypeSet() *typeSet {
	return &typeSet{shapes: map[reflect.Type]*shape{}, facts: allFacts(), rules: allRules()}
}

// ofKind returns the shape of a built-in kind, or nil.
func (ts *typeSet) ofKind(o manifest.Object) *shape {
	kind := schema.FromAPIVersionAndKind(o.APIVersion(), o.Text("kind"))
	if t, found := scheme.Scheme.AllKnownTypes()[kind]; found {
		return ts.of(t)
	}
	if kind == apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition") {
		return ts.of(reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]())
	}
	return nil
}

func (ts *typeSet) of(t reflect.Type) *shape {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.build(t)
}

func (ts *typeSet) build(t reflect.Type) *shape {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if s, found := ts.shapes[t]; found {
		return s
	}
	s := &shape{t: t, decodesItself: reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())}
	ts.shapes[t] = s
	switch {
	case s.decodesItself || t == reflect.TypeFor[[]byte]():
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		s.elem = ts.build(t.Elem())
	case t.Kind() == reflect.Struct:
		s.fields = map[string]*field{}
		ts.addFields(s, t)
	}
	return s
}

// addFields adds the fields of t, which is the shape's type or is embedded in it.
func (ts *typeSet) addFields(s *shape, t reflect.Type) {
	if whole := ts.rules[typeName(t)]; whole != nil {
		s.rules = append(s.rules, whole)
	}
	for declared := range t.Fields() {
		name, options, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if declared.Anonymous && name == "" {
			ts.addFields(s, declared.Type)
			continue
		}
		if name == "" || name == "-" {
			continue
		}
		isPointer := declared.Type.Kind() == reflect.Pointer
		isOmitted := strings.Contains(options, "omit")
		f := &field{
			facts: ts.facts[typeName(s.t)+"."+name], shape: ts.build(declared.Type),
			rule: ts.rules[typeName(t)+"."+name],
		}
		f.isPointer, f.keepsZero = isPointer, isPointer || !isOmitted
		s.fields[name] = f
		if f.required {
			s.required = append(s.required, name)
		}
	}
}

func (s *shape) names() []string { return slices.Sorted(maps.Keys(s.fields)) }

// typeName gives the form that the tables use, such as core/v1.Container.
func typeName(t reflect.Type) string {
	dir, version := path.Split(t.PkgPath())
	return path.Base(dir) + "/" + version + "." + t.Name()
}
