package compat_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// apiLines lists the names in pkg/ that its examples use, each with its type. The rest of pkg/ is free to change.
func apiLines(t *testing.T) []string {
	const mode = packages.NeedName | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedSyntax
	loaded, err := packages.Load(&packages.Config{Mode: mode, Tests: true}, "../pkg/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("pkg/ does not load: %v", err)
	}
	var lines []string
	for _, p := range loaded {
		for name, object := range p.TypesInfo.Uses {
			if isInExample(p, name) && object.Pkg() != nil && object.Exported() &&
				strings.Contains(object.Pkg().Path(), "/agent2flux/pkg/") {
				lines = append(lines, fmt.Sprintf("api %s.%s %s", object.Pkg().Name(), object.Name(), describe(object)))
			}
		}
	}
	return lines
}

func isInExample(p *packages.Package, name *ast.Ident) bool {
	return filepath.Base(p.Fset.File(name.Pos()).Name()) == "example_test.go"
}

// describe leaves out the names of parameters, which no caller depends on.
func describe(object types.Object) string {
	spell := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	signature, isFunc := object.Type().(*types.Signature)
	if !isFunc {
		return "is a " + spell(object.Type())
	}
	list := func(tuple *types.Tuple) string {
		var items []string
		for item := range tuple.Variables() {
			items = append(items, spell(item.Type()))
		}
		return strings.Join(items, ", ")
	}
	text := fmt.Sprintf("is a func(%s) (%s)", list(signature.Params()), list(signature.Results()))
	if receiver := signature.Recv(); receiver != nil {
		text += " of " + spell(receiver.Type())
	}
	return text
}
