package calls

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/derive"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// binding is outer[name := content].
type binding struct{ outer, name, content value.Value }

// bindingOf takes apart the library's environments and, in an interpreter, the usual ways to write one.
func (w *writer) bindingOf(v value.Value) (b binding, ok bool) {
	if s, hasParts := v.(inspect.Structure); hasParts && notationOf(s) == value.AsEnvironment && s.Len() == 3 {
		return binding{s.At(0), s.At(1), s.At(2)}, true
	}
	if !w.interprets || w.subjects[typeOf(v)] || w.isTree(v) {
		return b, false
	}
	if f, isClosure := v.(inspect.Closure); isClosure {
		return testedBinding(f)
	}
	return chainedBinding(v)
}

// testedBinding reads `λy. if y == x then v else env y`.
func testedBinding(f inspect.Closure) (b binding, ok bool) {
	lambda := f.Lambda()
	choice, isIf := lambda.Body.(*core.If)
	if !isIf {
		return b, false
	}
	test, isBinary := choice.Cond.(*core.Binary)
	rest, isCall := choice.Else.(*core.App)
	isParameter := func(e core.Expr) bool { return core.Is[*core.Var](e) && e.(*core.Var).Name == lambda.Param }
	if !isBinary || test.Op != value.Equal || !isCall || !isParameter(rest.Arg) || !isParameter(test.Left) && !isParameter(test.Right) {
		return b, false
	}
	name := test.Right
	if isParameter(name) {
		name = test.Left
	}
	b = binding{f.Sees(rest.Fun), f.Sees(name), f.Sees(choice.Then)}
	return b, b.outer != nil && b.content != nil && b.name != nil && b.name.Kind() == value.StrKind
}

// chainedBinding reads a list of pairs of a name and a value, or a constructor or a tuple of a name, a value and the rest.
func chainedBinding(v value.Value) (b binding, ok bool) {
	s, hasParts := v.(inspect.Structure)
	if !hasParts || s.Len() != 2 && s.Len() != 3 {
		return b, false
	}
	parts := partsOf(s)
	isRest := func(part value.Value) bool { return continues(s, part) }
	entry := slices.DeleteFunc(slices.Clone(parts), isRest)
	if len(entry) != len(parts)-1 {
		return b, false
	}
	if pair, isPair := entry[0].(inspect.Structure); len(entry) == 1 && isPair && pair.Kind() == value.TupleKind && pair.Len() == 2 {
		entry = partsOf(pair)
	}
	if len(entry) != 2 || entry[0].Kind() != value.StrKind {
		return b, false
	}
	return binding{parts[slices.IndexFunc(parts, isRest)], entry[0], entry[1]}, true
}

func partsOf(s inspect.Structure) []value.Value {
	parts := make([]value.Value, s.Len())
	for i := range parts {
		parts[i] = s.At(i)
	}
	return parts
}

// continues reports whether a part of s could be the rest of its chain: another like it, or the end.
func continues(s inspect.Structure, part value.Value) bool {
	if s.Maker() == nil {
		next, hasParts := part.(inspect.Structure)
		return part.Kind() == value.NilKind ||
			hasParts && next.Maker() == nil && next.Len() == s.Len() && (s.Len() == 3 || next.At(0).Kind() == value.TupleKind)
	}
	ctor := value.MakerOf(part)
	return ctor == s.Maker() || ctor != nil && ctor.Type == s.Maker().Type && ctor.Fields == 0 && len(ctor.Type.Constructors) == 2
}

// isEmpty reports whether a value, where an environment belongs, binds nothing.
func isEmpty(v value.Value) bool {
	if f, isClosure := v.(inspect.Closure); isClosure {
		return core.Is[*core.Error](f.Lambda().Body)
	}
	ctor := value.MakerOf(v)
	return v.Kind() == value.NilKind || ctor != nil && ctor.Fields == 0
}

// environment is a value that has a binding, as the legend wants it.
type environment struct {
	w *writer
	binding
}

// environment is a part of a phrase for the rest of a chain of bindings.
func (w *writer) environment(v value.Value) any {
	b, binds := w.bindingOf(v)
	switch {
	case isEmpty(v):
		return "∅"
	case !binds:
		return written{w, v}
	case w.environments[v] != nil:
	case w.bindingsLeft == 0:
		return "…"
	default:
		w.bindingsLeft--
		w.environments[v] = &environment{w, b}
	}
	return w.environments[v]
}

func (e *environment) Innermost() (derive.Binding, bool) {
	name := value.Brief(e.name, nameWidth)
	if text, isText := e.name.(value.Str); isText && value.IsName(string(text)) {
		name = string(text)
	}
	return derive.Binding{Name: derive.OneLine(name), Content: written{e.w, e.content}, Outer: e.w.environment(e.outer)}, true
}
