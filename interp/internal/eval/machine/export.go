package machine

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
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

	names map[word]string // of the binders in scope
	free  []word          // the names met outside their binders
	// crossed are the values that hold a function, which the code knows as crossedNames.
	crossed      []word
	crossedNames []string
	crossedAt    []core.Expr
}

func newExporter(m *Machine) *exporter { return &exporter{m: m, budget: -1, names: map[word]string{}} }

// closed is code that may be run or be the result.
func (x *exporter) closed(w word) core.Expr {
	code := x.code(w)
	if len(x.free) > 0 {
		panic(value.OpenCode(x.m.place(), x.m.maker(x.free[0]).variable.name))
	}
	return code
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

func (x *exporter) code(w word) core.Expr {
	m := x.m
	form := m.maker(w).form
	// A variable that held code stands for it.
	for _, spliced := form.(*core.Var); spliced && m.kindOf(m.field(w, 1)) == kindCode; _, spliced = form.(*core.Var) {
		w = m.field(w, 1)
		form = m.maker(w).form
	}
	at, fields := core.From(form), m.fields(w)
	if m.kindOf(w) == kindName {
		return &core.Var{At: at, Name: x.name(w)}
	}
	switch form := form.(type) {
	case *core.Var:
		if m.kindOf(fields[0]) == kindName {
			return x.within(at, func() core.Expr { return &core.Var{At: at, Name: x.name(fields[0])} })
		}
		if function, _ := m.holds(fields[0]); function {
			return x.within(at, func() core.Expr { return &core.Var{At: at, Name: x.cross(fields[0], form)} })
		}
		return x.data(fields[0], at, nil)
	case *core.Lift:
		return x.data(fields[0], at, nil)
	default:
		return x.within(at, func() core.Expr { return x.form(form, fields) })
	}
}

func (x *exporter) form(form core.Expr, fields []word) core.Expr {
	at := core.From(form)
	switch form := form.(type) {
	case *core.Assign:
		return &core.Assign{At: at, Value: x.code(fields[0]), Name: x.name(fields[1])}
	case *core.Lam:
		defer x.bind(fields[1])()
		return &core.Lam{At: at, Param: x.names[fields[1]], Body: x.code(fields[0])}
	case *core.Let:
		bound := x.code(fields[0])
		defer x.bind(fields[2])()
		return &core.Let{At: at, Name: x.names[fields[2]], Bound: bound, Body: x.code(fields[1])}
	case *core.LetRec:
		count := len(form.Bindings)
		bindings, names := make([]core.Binding, count), fields[count+1:]
		for _, name := range names {
			defer x.bind(name)()
		}
		for i, name := range names {
			bindings[i] = core.Binding{At: form.Bindings[i].At, Name: x.names[name], Bound: x.code(fields[i])}
		}
		return &core.LetRec{At: at, Bindings: bindings, Body: x.code(fields[count])}
	default:
		children := make([]core.Expr, len(fields))
		for i, field := range fields {
			children[i] = x.code(field)
		}
		return core.Rebuild(form, children)
	}
}

// bind names a binder anew, since a continuation can put the same one in the code twice.
func (x *exporter) bind(name word) (unbind func()) {
	outer, shadows := x.names[name]
	x.names[name] = x.namer.Fresh(x.m.maker(name).variable.name)
	return func() {
		if x.names[name] = outer; !shadows {
			delete(x.names, name)
		}
	}
}

func (x *exporter) name(name word) string {
	if _, bound := x.names[name]; !bound {
		x.bind(name)
		x.free = append(x.free, name)
	}
	return x.names[name]
}

func (x *exporter) cross(w word, use *core.Var) string {
	if _, known := x.names[w]; !known {
		x.names[w] = x.namer.Fresh(use.Name)
		x.crossed, x.crossedNames = append(x.crossed, w), append(x.crossedNames, x.names[w])
		x.crossedAt = append(x.crossedAt, use)
	}
	return x.names[w]
}

// data is the code of a value. Any function or code in it is left to other.
func (x *exporter) data(w word, at core.At, other func(word) core.Expr) core.Expr {
	return x.within(at, func() core.Expr {
		switch v := (object{m: x.m, word: w, brief: x.budget >= 0}).value().(type) {
		case tupleView:
			items := make([]core.Expr, v.Len())
			for i, component := range x.m.fields(w) {
				items[i] = x.data(component, at, other)
			}
			return &core.Tuple{At: at, Items: items, Ctor: v.Constructor()}
		case value.Sourced:
			return other(w)
		default:
			return &core.Const{At: at, Value: v}
		}
	})
}
