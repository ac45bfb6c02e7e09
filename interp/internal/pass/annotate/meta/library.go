package meta

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Each use of a library's name is analysed as a copy of its definition, so `map` can be static
// in one place and dynamic in another. A copy that is dynamic, or needs no mark, is written as the name.

//go:embed models.rung
var modelsText string

type modelSet struct {
	definitions map[string]core.Expr
	// bound is the constructor of a static environment.
	bound *value.Constructor
}

var models = sync.OnceValue(func() modelSet {
	program := syntax.Parse(source.Decode(modelsText))
	syntax.Walk(program.Body, func(n *syntax.Node) bool {
		n.Span = source.Span{Start: source.LibraryOffset, End: source.LibraryOffset}
		return true
	})
	set := modelSet{map[string]core.Expr{}, program.Constructors["Bound"].Value}
	for _, binding := range core.Expand(program, core.Options{KeepLetRec: true}).(*core.LetRec).Bindings {
		set.definitions[binding.Name] = withOriginals(binding.Bound)
	}
	return set
})

// withOriginals makes each `original (f a b)` a Primitive of that name.
func withOriginals(e core.Expr) core.Expr {
	children := core.Children(e)
	if call, ok := e.(*core.App); ok && isName(call.Fun, "original") {
		original, rest := &core.Primitive{At: call.At}, call.Arg
		for inner, ok := rest.(*core.App); ok; inner, ok = rest.(*core.App) {
			original.Args, rest = slices.Insert(original.Args, 0, inner.Arg), inner.Fun
		}
		original.Op = core.PrimitiveOp(rest.(*core.Var).Name)
		return original
	}
	for i, child := range children {
		children[i] = withOriginals(child)
	}
	return core.Rebuild(e, children)
}

func isName(e core.Expr, name string) bool {
	variable, ok := e.(*core.Var)
	return ok && variable.Name == name
}

// isOriginal reports whether e is a model's call of the function that it stands in for.
func isOriginal(e core.Expr) bool {
	primitive, ok := e.(*core.Primitive)
	return ok && models().definitions[string(primitive.Op)] != nil
}

// memoryNames are always dynamic: their constructors are the library's own, and a memory is what a program changes as it runs.
var memoryNames = []string{"emptyMemory", "allocate", "store", "dereference"}

// copyOf is a closed form whose value is that of a library's name.
func (p *preparer) copyOf(name string) core.Expr {
	at := core.At{Start: source.LibraryOffset, End: source.LibraryOffset}
	name = library.Find(name).Name
	letrec := &core.LetRec{At: at, Body: &core.Var{At: at, Name: name}}
	for needed := []string{name}; len(letrec.Bindings) < len(needed); {
		next := needed[len(letrec.Bindings)]
		definition := models().definitions[next]
		if definition == nil {
			definition = library.Find(next).Value
		}
		letrec.Bindings = append(letrec.Bindings, core.Binding{At: at, Name: next, Bound: definition})
		for _, free := range resolve.Resolve(definition, resolve.Options{}).Free() {
			if !slices.Contains(needed, free.Name) {
				needed = append(needed, free.Name)
			}
		}
	}
	return p.form(resolve.Resolve(letrec, resolve.Options{}).Root, false)
}

// primitiveTypes has what each primitive is sure to take, and what it gives. One that is not here is always dynamic.
var primitiveTypes = map[core.PrimitiveOp]struct{ takes, gives kinds }{
	core.Chars:    {text | known, data},
	core.Ord:      {character | known, maybeZero},
	core.Chr:      {0, character},
	core.IsDigit:  {character | known, boolean},
	core.IsLetter: {character | known, boolean},
	core.IsSpace:  {character | known, boolean},
	core.ToInt:    {0, maybeZero},
	core.Show:     {anything, longText},
}
