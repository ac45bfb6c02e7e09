package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Program is the result of a finished run as a program of its own: the code
// that it generated, after the definitions of the functions that crossed into
// it, or any other result lifted. It raises any error.
func (m *Machine) Program() core.Expr {
	w := programWriter{exporter: newExporter(m), state: map[word]progress{}}
	result := m.roots[rootResult]
	var body core.Expr
	if m.isCode(result) {
		body = w.closed(result)
	} else if function, code := m.holds(result); function || code {
		panic(value.NotLiftable(m.place(), m.glimpse(result)))
	} else {
		body = w.data(result, core.At(m.place()), nil)
	}
	w.defineCrossed(0)
	return resolve.Rename(w.around(body))
}

// programWriter writes the definitions of the values that crossed into code, and of those that they use.
type programWriter struct {
	*exporter
	state       map[word]progress
	definitions []core.Binding // each after those that it uses, but for cycles
	cyclic      bool
}

type progress uint8

const (
	unwritten progress = iota
	writing
	written
)

func (w *programWriter) defineCrossed(from int) {
	for i := from; i < len(w.crossed); i++ {
		w.define(w.crossed[i], w.crossedNames[i], w.crossedAt[i])
	}
}

// define writes a definition of v, for the sake of a use of a variable.
func (w *programWriter) define(v word, name string, use core.Expr) {
	stack.Guard()
	w.cyclic = w.cyclic || w.state[v] == writing
	if w.state[v] != unwritten {
		return
	}
	w.state[v] = writing
	bound := w.data(v, core.From(use), func(leaf word) core.Expr { return w.leaf(leaf, use) })
	w.state[v], w.definitions = written, append(w.definitions, core.Binding{At: core.From(use), Name: name, Bound: bound})
}

func (w *programWriter) leaf(v word, use core.Expr) core.Expr {
	switch w.m.kindOf(v) {
	case kindClosure:
		return w.substitute(w.m.maker(v).form, w.m.field(v, 1), map[string]int{}, use)
	case kindContinuation:
		panic(fault.New(fault.Stage, use.Span(), "code.needs-continuation", nameIn(use)))
	default:
		known := len(w.crossed)
		code := w.closed(v)
		w.defineCrossed(known)
		return &core.Bracket{At: core.From(use), Arg: code}
	}
}

// substitute gives each variable that e finds in env the name of its definition.
func (w *programWriter) substitute(e core.Expr, env word, bound map[string]int, use core.Expr) core.Expr {
	stack.Guard()
	var binds []string
	firstInScope := 0
	switch e := e.(type) {
	case *core.Var:
		if cell := w.m.cellOf(env, e.Name); bound[e.Name] == 0 && cell != void {
			return &core.Var{At: e.At, Name: w.nameFor(cell, e, use)}
		}
	case *core.Assign:
		if bound[e.Name] == 0 && w.m.cellOf(env, e.Name) != void {
			panic(needsAssigned(use, e.Name))
		}
	case *core.Lam:
		binds = []string{e.Param}
	case *core.Let:
		binds, firstInScope = []string{e.Name}, 1
	case *core.LetRec:
		for _, binding := range e.Bindings {
			binds = append(binds, binding.Name)
		}
	}
	children := core.Children(e)
	for i, child := range children {
		if i == firstInScope {
			for _, name := range binds {
				bound[name]++
			}
		}
		children[i] = w.substitute(child, env, bound, use)
	}
	for _, name := range binds {
		bound[name]--
	}
	return core.Rebuild(e, children)
}

func (w *programWriter) nameFor(cell word, variable *core.Var, use core.Expr) string {
	if w.m.maker(cell).variable.isAssigned() {
		panic(needsAssigned(use, variable.Name))
	}
	// A function is known by itself, so that it has one definition; anything else by its cell.
	content := w.m.field(cell, envContent)
	if w.m.kindOf(content) == kindClosure {
		name := w.cross(content, variable)
		w.define(content, name, use)
		return name
	}
	if w.state[cell] == unwritten {
		w.names[cell], w.state[cell] = w.namer.Fresh(variable.Name), written
		bound := w.data(content, variable.At, func(leaf word) core.Expr { return w.leaf(leaf, use) })
		w.definitions = append(w.definitions, core.Binding{At: variable.At, Name: w.names[cell], Bound: bound})
	}
	return w.names[cell]
}

func needsAssigned(use core.Expr, name string) *fault.Error {
	return fault.New(fault.Stage, use.Span(), "code.needs-assigned", nameIn(use), name)
}

// cellOf searches an environment by name.
func (m *Machine) cellOf(env word, name string) word {
	for env != void && m.maker(env).variable.name != name {
		env = m.field(env, envParent)
	}
	return env
}

// around puts the definitions before body: as lets, and those that may lie on a cycle as one letrec.
func (w *programWriter) around(body core.Expr) core.Expr {
	at := core.From(body)
	var lets, recursive []core.Binding
	for _, definition := range w.definitions {
		if w.cyclic && len(resolve.FreeUses(definition.Bound)) > 0 {
			recursive = append(recursive, definition)
		} else {
			lets = append(lets, definition)
		}
	}
	if len(recursive) > 0 {
		body = &core.LetRec{At: at, Bindings: recursive, Body: body}
	}
	for _, let := range slices.Backward(lets) {
		body = &core.Let{At: at, Name: let.Name, Bound: let.Bound, Body: body}
	}
	return body
}
