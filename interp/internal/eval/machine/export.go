package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// exporter turns code on the heap into forms, in which every binder has a unique name.
type exporter struct {
	m     *Machine
	namer core.Namer
	// budget is how many more forms a glimpse shows; it is negative for the whole.
	budget       int
	forms, depth int

	names map[code.Word]string // of the binders in scope
	free  []code.Word          // the names met outside their binders
	// crossed are the values that hold a function, which the code knows as crossedNames.
	crossed      []code.Word
	crossedNames []string
	crossedAt    []core.Expr
}

func newExporter(m *Machine) *exporter {
	return &exporter{m: m, budget: -1, names: map[code.Word]string{}}
}

// closed is code that may be run or be the result.
func (x *exporter) closed(w code.Word) core.Expr {
	tree := x.tree(w)
	if len(x.free) > 0 {
		panic(value.OpenCode(x.m.place(), x.m.Maker(x.free[0]).Variable.Name))
	}
	return tree
}

// within counts one form, and gives the ellipsis in its place if a glimpse has no room for it.
func (x *exporter) within(at core.At, build func() core.Expr) core.Expr {
	stack.Guard()
	switch x.forms++; {
	case x.budget == 0:
		return &core.Var{At: at, Name: "…"}
	case x.budget > 0:
		x.budget--
	case x.forms > value.MaxCodeForms:
		panic(value.TooMuchCode(x.m.place()))
	case x.depth >= fault.MaxNesting:
		panic(value.TooDeepCode(x.m.place()))
	default:
		x.m.checkMemory(x.forms * value.BytesPerForm / wordBytes)
	}
	x.depth++
	e := build()
	x.depth--
	return e
}

func (x *exporter) tree(w code.Word) core.Expr {
	m := x.m
	for m.standsForCode(w) {
		w = m.Field(w, 1)
	}
	form := m.Maker(w).Form
	at, fields := core.From(form), m.Fields(w)
	if m.KindOf(w) == code.KindName {
		return &core.Var{At: at, Name: x.name(w)}
	}
	if core.Is[*core.Lift](form) {
		return x.data(fields[0], at, nil)
	}
	variable, isVariable := form.(*core.Var)
	switch {
	case !isVariable:
		return x.within(at, func() core.Expr { return x.form(form, fields) })
	case len(fields) == 0: // a name of the library
		return x.within(at, func() core.Expr { return variable })
	case m.KindOf(fields[0]) == code.KindName:
		return x.within(at, func() core.Expr { return &core.Var{At: at, Name: x.name(fields[0])} })
	}
	if function, _ := m.holds(fields[0]); function {
		return x.within(at, func() core.Expr { return &core.Var{At: at, Name: x.cross(fields[0], variable)} })
	}
	return x.data(fields[0], at, nil)
}

// standsForCode reports whether w is the code of a variable that held code.
func (m *Machine) standsForCode(w code.Word) bool {
	return core.Is[*core.Var](m.Maker(w).Form) && len(m.Fields(w)) > 0 && m.KindOf(m.Field(w, 1)) == code.KindCode
}

// form reads an object of code: the code of the form's children, then the names that it binds or assigns.
func (x *exporter) form(form core.Expr, fields []code.Word) core.Expr {
	children, scopes := core.Children(form), core.Scopes(form)
	binders := fields[len(children):]
	var names []string
	var unbinds []func()
	for i := range children {
		if len(scopes) > 0 && i == scopes[0].First {
			for _, binder := range binders[len(names):][:len(scopes[0].Names)] {
				unbinds = append(unbinds, x.bind(binder))
				names = append(names, x.names[binder])
			}
		}
		children[i] = x.tree(fields[i])
		if len(scopes) > 0 && i == scopes[0].Last {
			for _, unbind := range unbinds {
				unbind()
			}
			scopes, unbinds = scopes[1:], nil
		}
	}
	if core.Is[*core.Assign](form) {
		names = []string{x.name(binders[0])}
	}
	return core.Respell(form, children, names)
}

// bind names a binder anew, since a continuation can put the same one in the code twice.
func (x *exporter) bind(name code.Word) (unbind func()) {
	outer, shadows := x.names[name]
	x.names[name] = x.namer.Fresh(x.m.Maker(name).Variable.Name)
	return func() {
		if x.names[name] = outer; !shadows {
			delete(x.names, name)
		}
	}
}

func (x *exporter) name(name code.Word) string {
	if _, bound := x.names[name]; !bound {
		x.bind(name)
		x.free = append(x.free, name)
	}
	return x.names[name]
}

func (x *exporter) cross(w code.Word, use *core.Var) string {
	if _, known := x.names[w]; !known {
		x.names[w] = x.namer.Fresh(use.Name)
		x.crossed, x.crossedNames = append(x.crossed, w), append(x.crossedNames, x.names[w])
		x.crossedAt = append(x.crossedAt, use)
	}
	return x.names[w]
}

// data is the code of a value. Any function, cell or code in it is left to other.
func (x *exporter) data(w code.Word, at core.At, other func(code.Word) core.Expr) core.Expr {
	parts := func(words []code.Word) []core.Expr {
		forms := make([]core.Expr, len(words))
		for i, part := range words {
			forms[i] = x.data(part, at, other)
		}
		return forms
	}
	return x.within(at, func() core.Expr {
		switch v := (object{m: x.m, word: w, brief: x.budget >= 0}).value().(type) {
		case value.Data:
			var fields []code.Word
			if w.IsPointer() {
				fields = x.m.Fields(w)
			}
			return x.constructed(at, v.Maker(), fields, parts)
		case tupleView:
			return &core.Tuple{At: at, Items: parts(x.m.Fields(w)), Ctor: v.Constructor(), Round: v.IsRound()}
		case value.Sourced, cellView:
			return other(w)
		default:
			return &core.Const{At: at, Value: v}
		}
	})
}

// constructed writes an environment or a memory with the library's functions, since its constructors are private.
func (x *exporter) constructed(at core.At, ctor *value.Constructor, fields []code.Word, parts func([]code.Word) []core.Expr) core.Expr {
	switch ctor.Type.Notation {
	case value.AsEnvironment:
		if len(fields) == 0 {
			return callOf(at, "emptyEnv")
		}
		return callOf(at, "extendEnv", parts(fields)...)
	case value.AsMemory:
		memory := callOf(at, "emptyMemory")
		for pending := slices.Clone(fields[min(1, len(fields)):]); len(pending) > 0 && x.budget != 0; pending = pending[1:] {
			if pending[0].IsPointer() { // Cells address value even odd
				cells := x.m.Fields(pending[0])
				memory, pending = callOf(at, "store", append([]core.Expr{memory}, parts(cells[:2])...)...), append(pending, cells[2:]...)
			}
		}
		return memory
	case value.ByConstructor, value.AsList:
	}
	return &core.Construct{At: at, Ctor: ctor, Fields: parts(fields)}
}

// callOf applies one of the library's names.
func callOf(at core.At, name string, arguments ...core.Expr) core.Expr {
	var call core.Expr = &core.Var{At: at, Name: name}
	for _, argument := range arguments {
		call = &core.App{At: at, Fun: call, Arg: argument}
	}
	return call
}
