package transform

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/value"
)

// This file finds the values that flow together, by unification, as type inference does. It never fails:
// a type may hold numbers and functions alike, or itself.

// flowType is a set of values that may meet in one place.
type flowType struct {
	parent *flowType
	size   int
	parts  map[label]*flowType
	facts
}

// facts are what is known of some of a type's values.
type facts struct {
	holdsData    bool // they are no functions
	hasFunctions bool // they are λs of the program
	isForeign    bool // they come from an input
	isCalled     bool
	isInspected  bool // they, or a value that they are part of, are tested, printed, computed with or returned
	isPassedOut  bool // they are given to a function that the program did not make
}

func (a facts) or(b facts) facts {
	return facts{
		a.holdsData || b.holdsData, a.hasFunctions || b.hasFunctions, a.isForeign || b.isForeign,
		a.isCalled || b.isCalled, a.isInspected || b.isInspected, a.isPassedOut || b.isPassedOut,
	}
}

// label names a part of a value: a constructor's field, a tuple's component, or one of those below.
type label struct {
	ctor  *value.Constructor
	index int
}

var parameter, result, content = label{index: -1}, label{index: -2}, label{index: -3}

func noFunction() *flowType { return &flowType{facts: facts{holdsData: true}} }

// root is the one that stands for all those unified with t.
func (t *flowType) root() *flowType {
	for t.parent != nil {
		if t.parent.parent != nil {
			t.parent = t.parent.parent
		}
		t = t.parent
	}
	return t
}

func (t *flowType) part(l label) *flowType {
	if t = t.root(); t.parts == nil {
		t.parts = map[label]*flowType{}
	}
	if t.parts[l] == nil {
		t.parts[l] = &flowType{}
	}
	return t.parts[l]
}

func unify(a, b *flowType) *flowType {
	for pending := []*flowType{a, b}; len(pending) > 0; {
		a, b := pending[len(pending)-2].root(), pending[len(pending)-1].root()
		if pending = pending[:len(pending)-2]; a == b {
			continue
		}
		if a.size+len(a.parts) < b.size+len(b.parts) {
			a, b = b, a
		}
		b.parent, a.size, a.facts = a, a.size+b.size+1, a.or(b.facts)
		if a.parts == nil {
			a.parts, b.parts = b.parts, nil
		}
		for l, part := range b.parts {
			if a.parts[l] == nil {
				a.parts[l] = part
			} else {
				pending = append(pending, a.parts[l], part)
			}
		}
		b.parts = nil
	}
	return a
}

// flow has the types of a program.
type flow struct {
	*program
	inputs    map[string]bool
	variables map[string]*flowType
	// callees has the type of each λ and of the function in each application. For a use of the library, it is its own.
	callees map[core.Expr]*flowType
	answer  *flowType // of every delimiter
	// constructed has the type of each constructor that the program applies or matches.
	constructed []construction
	// What is true of these is true of their parts too, which are known only at the end.
	data, foreign, inspected []*flowType
}

type construction struct {
	*flowType
	ctor *value.Constructor
}

func followValues(p *program) *flow {
	f := &flow{program: p, variables: map[string]*flowType{}, callees: map[core.Expr]*flowType{}, answer: &flowType{}}
	f.inputs, _ = p.results()
	unify(f.answer, f.typeOf(p.body, f.variables))
	for input := range f.inputs {
		if t := f.variables[input].root(); t.isCalled && !t.hasFunctions {
			t.part(parameter).root().isPassedOut = true
			f.inspected = append(f.inspected, t.part(parameter))
		}
	}
	for t := range within(f.data, true) {
		t.holdsData = true
	}
	for t := range within(f.foreign, true) {
		t.isForeign, t.holdsData = true, true
	}
	// Whoever gets a function as the answer may call it, and look at what that gives.
	for t, seen := f.answer.root(), map[*flowType]bool{}; t != nil && !seen[t.root()]; t = t.root().parts[result] {
		seen[t.root()], f.inspected = true, append(f.inspected, t)
	}
	for t := range within(f.inspected, false) {
		t.isInspected = true
	}
	return f
}

// within is the set of some types and all their parts, with or without the parameters and results of functions.
func within(types []*flowType, intoFunctions bool) map[*flowType]bool {
	found := map[*flowType]bool{}
	for ; len(types) > 0; types = types[1:] {
		if t := types[0].root(); !found[t] {
			found[t] = true
			for l, part := range t.parts {
				if intoFunctions || l != parameter && l != result {
					types = append(types, part)
				}
			}
		}
	}
	return found
}

// plainData is for a value that has no function in it.
func (f *flow) plainData() *flowType {
	f.data = append(f.data, &flowType{})
	return f.data[len(f.data)-1]
}

// typeOf is the type of e. The variables are the program's, or those of one use of the library.
func (f *flow) typeOf(e core.Expr, variables map[string]*flowType) *flowType {
	stack.Guard()
	of := func(e core.Expr) *flowType { return f.typeOf(e, variables) }
	named := func(name string) *flowType { return f.variable(name, variables) }
	inspect := func(e core.Expr) *flowType {
		t := of(e)
		f.inspected = append(f.inspected, t)
		return t
	}
	switch e := e.(type) {
	case *core.Var:
		if f.quotes[e.Name] != nil {
			return f.plainData()
		}
		if f.inLibrary(e.Name) != nil && !e.Span().InLibrary() { // Each use has a type of its own, as `map` has in ML.
			f.callees[e] = f.variable(e.Name, map[string]*flowType{})
			return f.callees[e]
		}
		return named(e.Name)
	case *core.Lam:
		t := &flowType{}
		if f.inputs[e.Param] {
			f.foreign = append(f.foreign, named(e.Param))
			unify(f.answer, of(e.Body))
		} else {
			unify(named(e.Param), t.part(parameter))
			unify(of(e.Body), t.part(result))
			t.root().hasFunctions = true
		}
		f.callees[e] = t
		return t
	case *core.App:
		fun := of(e.Fun)
		unify(of(e.Arg), fun.part(parameter))
		f.callees[e], fun.root().isCalled = fun, true
		return fun.part(result)
	case *core.Let:
		unify(named(e.Name), of(e.Bound))
		return of(e.Body)
	case *core.LetRec:
		for _, binding := range e.Bindings {
			unify(named(binding.Name), of(binding.Bound))
		}
		return of(e.Body)
	case *core.Assign:
		unify(named(e.Name), of(e.Value))
		return noFunction()
	case *core.Seq:
		of(e.First)
		return of(e.Second)
	case *core.If:
		inspect(e.Cond)
		return unify(of(e.Then), of(e.Else))
	case *core.Case:
		subject, t := of(e.Subject), &flowType{}
		for _, arm := range e.Arms {
			f.match(arm.Pattern, subject, named)
			unify(t, of(arm.Body))
		}
		return t
	case *core.Tuple:
		return f.compound(nil, mapped(e.Items, of))
	case *core.Construct:
		return f.compound(e.Ctor, mapped(e.Fields, of))
	case *core.Proj:
		t := of(e.Of).root()
		t.isInspected = true
		return t.part(label{index: e.Index})
	case *core.Primitive:
		return f.primitive(e.Op, mapped(e.Args, inspect))
	case *core.Reset:
		return unify(f.answer, of(e.Arg))
	case *core.Shift:
		k := e.Arg.(*core.Lam)
		unify(f.answer, of(k.Body))
		unify(f.answer, named(k.Param).part(result))
		return named(k.Param).part(parameter)
	case *core.Callcc:
		k := e.Arg.(*core.Lam)
		return unify(of(k.Body), named(k.Param).part(parameter))
	case *core.Error, *core.Abort:
		inspect(core.Children(e)[0])
		return &flowType{}
	case *core.Const, *core.Binary, *core.While, *core.Print:
		mapped(core.Children(e), inspect)
		return noFunction()
	case core.Staging:
	}
	panic(core.Unexpected(e))
}

func (f *flow) variable(name string, variables map[string]*flowType) *flowType {
	if variables[name] == nil {
		variables[name] = &flowType{}
		if definition := library.Find(name); f.tree.Meta && definition != nil {
			unify(variables[name], f.typeOf(f.distinguished(definition), variables))
		}
	}
	return variables[name]
}

// labelOf names a field or a component, counted from 0. Below meta, a constructor makes a tuple that starts with its number.
func (f *flow) labelOf(ctor *value.Constructor, i int) label {
	if ctor != nil && !f.tree.Meta {
		return label{index: i + 2}
	}
	return label{ctor, i + 1}
}

func (f *flow) compound(ctor *value.Constructor, parts []*flowType) *flowType {
	t := noFunction()
	if ctor != nil {
		f.constructed = append(f.constructed, construction{t, ctor})
	}
	for i, part := range parts {
		unify(part, t.part(f.labelOf(ctor, i)))
	}
	if ctor != nil && !f.tree.Meta {
		unify(noFunction(), t.part(label{index: 1}))
	}
	return t
}

func (f *flow) match(pattern *core.Pattern, t *flowType, named func(string) *flowType) {
	stack.Guard()
	if pattern.Kind == core.NamePattern {
		unify(named(pattern.Name), t)
	} else if pattern.Looks() {
		t.root().isInspected = true
	}
	if pattern.Ctor != nil {
		f.constructed = append(f.constructed, construction{t, pattern.Ctor})
	}
	for i, part := range pattern.Parts {
		f.match(part, t.part(f.labelOf(pattern.Ctor, i)), named)
	}
}

func (f *flow) primitive(op core.PrimitiveOp, args []*flowType) *flowType {
	t := noFunction()
	switch op {
	case core.Ref:
		unify(args[0], t.part(content))
	case core.Get:
		return args[0].part(content)
	case core.Set:
		unify(args[1], args[0].part(content))
	case core.Chars:
		return f.plainData()
	case core.Misuse:
		return &flowType{}
	case core.Ord, core.Chr, core.IsDigit, core.IsLetter, core.IsSpace, core.ToInt, core.Show:
	}
	return t
}
