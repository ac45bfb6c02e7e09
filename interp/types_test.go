package interp_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestCallersCanNameEveryTypeOfRequestsAndResponses(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "types.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	aliased := map[string]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		if spec, ok := n.(*ast.TypeSpec); ok && spec.Assign.IsValid() && spec.Name.IsExported() {
			aliased[types.ExprString(spec.Type)] = true
		}
		return true
	})
	reached := map[reflect.Type]bool{}
	reach(reflect.TypeFor[interp.Request](), reached)
	reach(reflect.TypeFor[interp.Response](), reached)
	for typ := range reached {
		if strings.Contains(typ.PkgPath(), "/internal/") && !aliased[typ.String()] {
			t.Errorf("types.go has no alias for %s", typ)
		}
		delete(aliased, typ.String())
	}
	for name := range aliased {
		t.Errorf("types.go exports %s, which no request or response holds", name)
	}
}

// reach collects the types that a caller can get at from a value of one type.
func reach(typ reflect.Type, reached map[reflect.Type]bool) {
	if reached[typ] {
		return
	}
	reached[typ] = true
	for method := range typ.Methods() {
		reach(method.Type, reached)
	}
	switch kind := typ.Kind(); {
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array:
		reach(typ.Elem(), reached)
	case kind == reflect.Map:
		reach(typ.Key(), reached)
		reach(typ.Elem(), reached)
	case kind == reflect.Func:
		for parameter := range typ.Ins() {
			reach(parameter, reached)
		}
		for result := range typ.Outs() {
			reach(result, reached)
		}
	case kind == reflect.Struct:
		for field := range typ.Fields() {
			if field.IsExported() {
				reach(field.Type, reached)
			}
		}
	}
}
