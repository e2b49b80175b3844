package validate

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/client-go/kubernetes/scheme"
)

// A misspelt key would turn its rule off without a word.
func TestEveryKeyOfTheTablesNamesATypeOrAField(t *testing.T) {
	types := newTypeSet()
	types.of(reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]())
	for _, kind := range scheme.Scheme.AllKnownTypes() {
		types.of(kind)
	}
	known := map[string]bool{}
	for goType, s := range types.shapes {
		if s.fields == nil {
			continue
		}
		known[typeName(goType)] = true
		for name := range s.fields {
			known[typeName(goType)+"."+name] = true
		}
		for declared := range goType.Fields() {
			if declared.Anonymous {
				known[typeName(declared.Type)] = true
				for name := range types.of(declared.Type).fields {
					known[typeName(declared.Type)+"."+name] = true
				}
			}
		}
	}
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(types.rules)), maps.Keys(types.facts)) {
		if !known[key] {
			t.Errorf("%s is neither a type nor a field", key)
		}
	}
}
