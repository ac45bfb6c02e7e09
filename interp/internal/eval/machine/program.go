package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Program is the result of a finished run as a program of its own: the code
// that it generated, after the definitions of the functions that crossed into
// it, or any other result lifted. It raises any error.
func (m *Machine) Program() core.Expr {
	w := programWriter{exporter: newExporter(m), state: map[code.Word]progress{}}
	result := m.Roots[RootResult]
	var body core.Expr
	if m.isCode(result) {
		body = w.closed(result)
	} else if function, isCode := m.holds(result); function || isCode {
		panic(value.NoProgram(m.place(), m.Glimpse(result)))
	} else {
		body = w.data(result, core.At(m.place()), nil)
	}
	w.defineCrossed(0)
	return resolve.Rename(w.around(body))
}

// programWriter writes the definitions of the values that crossed into code, and of those that they use.
type programWriter struct {
	*exporter
	state       map[code.Word]progress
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
func (w *programWriter) define(v code.Word, name string, use core.Expr) {
	stack.Guard()
	w.cyclic = w.cyclic || w.state[v] == writing
	if w.state[v] != unwritten {
		return
	}
	w.state[v] = writing
	bound := w.data(v, core.From(use), func(leaf code.Word) core.Expr { return w.leaf(leaf, use) })
	w.state[v], w.definitions = written, append(w.definitions, core.Binding{At: core.From(use), Name: name, Bound: bound})
}

func (w *programWriter) leaf(v code.Word, use core.Expr) core.Expr {
	switch kind := w.m.KindOf(v); {
	case kind == code.KindContinuation:
		panic(fault.New(fault.Stage, use.Span(), "code.needs-continuation", NameIn(use)))
	case kind == code.KindRef:
		panic(fault.New(fault.Stage, use.Span(), "code.needs-cell", NameIn(use)))
	case kind == code.KindClosure && w.m.Maker(v).InLibrary():
		return w.libraryCall(v, use)
	case kind == code.KindClosure:
		return w.substitute(w.m.Maker(v).Form, w.m.Field(v, 1), map[string]int{}, use)
	}
	known := len(w.crossed)
	tree := w.closed(v)
	w.defineCrossed(known)
	return &core.Bracket{At: core.From(use), Arg: tree}
}

// libraryCall is a function of the library by its name, with the arguments that it has been given.
func (w *programWriter) libraryCall(closure code.Word, use core.Expr) core.Expr {
	var arguments []core.Expr
	for env := w.m.Field(closure, 1); env != code.Void; env = w.m.Field(env, code.EnvParent) {
		argument := w.m.Field(env, code.EnvContent)
		arguments = append(arguments, w.data(argument, core.From(use), func(leaf code.Word) core.Expr { return w.leaf(leaf, use) }))
	}
	slices.Reverse(arguments)
	return callOf(core.From(use), library.At(w.m.Maker(closure).Form.Span()).Name, arguments...)
}

// substitute gives each variable that e finds in env the name of its definition.
func (w *programWriter) substitute(e core.Expr, env code.Word, bound map[string]int, use core.Expr) core.Expr {
	stack.Guard()
	if name, uses := core.UsedName(e); uses && bound[name] == 0 && w.m.cellOf(env, name) != code.Void {
		variable, reads := e.(*core.Var)
		if !reads {
			panic(needsAssigned(use, name))
		}
		return &core.Var{At: variable.At, Name: w.nameFor(w.m.cellOf(env, name), variable, use)}
	}
	count := func(names []string, change int) {
		for _, name := range names {
			bound[name] += change
		}
	}
	children, scopes := core.Children(e), core.Scopes(e)
	for i, child := range children {
		if len(scopes) > 0 && i == scopes[0].First {
			count(scopes[0].Names, 1)
		}
		children[i] = w.substitute(child, env, bound, use)
		if len(scopes) > 0 && i == scopes[0].Last {
			count(scopes[0].Names, -1)
			scopes = scopes[1:]
		}
	}
	return core.Rebuild(e, children)
}

func (w *programWriter) nameFor(cell code.Word, variable *core.Var, use core.Expr) string {
	if w.m.Maker(cell).Variable.IsAssigned() {
		panic(needsAssigned(use, variable.Name))
	}
	// A function is known by itself, so that it has one definition; anything else by its cell.
	content := w.m.Field(cell, code.EnvContent)
	if w.m.KindOf(content) == code.KindClosure {
		name := w.cross(content, variable)
		w.define(content, name, use)
		return name
	}
	if w.state[cell] == unwritten {
		w.names[cell], w.state[cell] = w.namer.Fresh(variable.Name), written
		bound := w.data(content, variable.At, func(leaf code.Word) core.Expr { return w.leaf(leaf, use) })
		w.definitions = append(w.definitions, core.Binding{At: variable.At, Name: w.names[cell], Bound: bound})
	}
	return w.names[cell]
}

func needsAssigned(use core.Expr, name string) *fault.Error {
	return fault.New(fault.Stage, use.Span(), "code.needs-assigned", NameIn(use), name)
}

// cellOf searches an environment by name.
func (m *Machine) cellOf(env code.Word, name string) code.Word {
	for env != code.Void && m.Maker(env).Variable.Name != name {
		env = m.Field(env, code.EnvParent)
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
