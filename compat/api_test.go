package compat_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// apiLines lists what pkg/ exports, one feature to a line, as Go's own api/ folder does.
func apiLines(t *testing.T) []string {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "../pkg/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("pkg/ does not load: %v", err)
	}
	var lines []string
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, features("api "+p.Name+"."+name, object)...)
			}
		}
	}
	return lines
}

func features(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s %s = %s", name, spell(object.Type()), object.Val())}
	case *types.TypeName:
		return typeFeatures(name, object.Type())
	default:
		return []string{name + " " + spell(object.Type())}
	}
}

func typeFeatures(name string, t types.Type) []string {
	var lines []string
	if fields, isStruct := t.Underlying().(*types.Struct); isStruct {
		lines = append(lines, name+" struct")
		for i := range fields.NumFields() {
			field := fields.Field(i)
			if field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s.%s %s %s", name, field.Name(), spell(field.Type()), fields.Tag(i))))
			}
			if field.Exported() && field.Embedded() {
				lines = append(lines, name+" embeds "+field.Name())
			}
		}
	} else {
		lines = append(lines, name+" "+spell(t.Underlying()))
	}
	if types.Comparable(t) {
		lines = append(lines, name+" is comparable")
	}
	const byPointer = " by pointer"
	for receiver, of := range map[string]types.Type{"": t, byPointer: types.NewPointer(t)} {
		for method := range types.NewMethodSet(of).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, name+"."+method.Obj().Name()+receiver+" "+spell(method.Type()))
			}
		}
	}
	return lines
}

// spell writes a type without its parameters' names, which no caller depends on.
func spell(t types.Type) string {
	signature, isFunc := t.(*types.Signature)
	if !isFunc {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var items []string
		for item := range tuple.Variables() {
			items = append(items, spell(item.Type()))
		}
		return strings.Join(items, ", ")
	}
	parameters := list(signature.Params())
	if signature.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", parameters, list(signature.Results()))
}
