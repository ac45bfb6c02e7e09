package meta

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/pass/annotate"
)

// writer writes the two-level program.
type writer struct {
	*analysis
	// prelude defines the copies of the library that have marks in them, and copies has the name of each by its text.
	prelude block
	copies  map[string]string
	// learnt says that a function was found to be serious, or to insert, and its calls may have been written otherwise.
	learnt bool
}

func (a *analysis) write() core.Expr {
	const patience = 10
	for round := 0; ; round++ {
		if round == patience { // It is always safe to suppose the worst.
			for _, f := range a.producers {
				f.serious, f.inserts = f.kind == function && f.result.code != nil, f.kind == function && f.result.code == nil
			}
		}
		w := writer{analysis: a, copies: map[string]string{}}
		if program := w.program(); !w.learnt {
			return program
		}
	}
}

// program takes the static arguments after the definitions that do not need them.
func (w *writer) program() core.Expr {
	var b block
	last := w.form(w.root, &b, true)
	inner := slices.IndexFunc(b, func(b binding) bool { return b.dynamic || b.inserts || w.usesKnown(b) })
	if inner < 0 {
		inner = len(b)
	}
	last = b[inner:].aroundCode(last)
	for _, name := range slices.Backward(w.call.known) {
		last.Expr = &core.Lam{Param: name, Body: last.Expr}
	}
	return slices.Concat(w.prelude, b[:inner]).aroundCode(last).Expr
}

func (w *writer) usesKnown(b binding) bool {
	return len(w.call.known) > 0 && contains(b.around(&core.Var{}), func(e core.Expr) bool {
		variable, ok := e.(*core.Var)
		return ok && slices.Contains(w.call.known, variable.Name)
	})
}

func contains(e core.Expr, is func(core.Expr) bool) (found bool) {
	core.Walk(e, func(e core.Expr) bool {
		found = found || is(e)
		return !found
	})
	return found
}

// whole writes n with the bindings that it needs.
func (w *writer) whole(n *node, asCode bool) piece {
	var b block
	last := w.form(n, &b, asCode)
	if asCode || n.slot.code != nil {
		return b.aroundCode(last)
	}
	return w.aroundValue(b, last)
}

func (w *writer) operand(n *node, b *block) core.Expr { return w.operandOf(w.form(n, b, false), b) }

// form writes n, and adds to the block what must come before it. It gives code if that is asked for, or if n's slot holds code.
func (w *writer) form(n *node, b *block, asCode bool) piece {
	stack.Guard()
	asCode = asCode || n.slot.code != nil
	if n.dynamic != nil {
		return w.dynamicForm(n, n.dynamic)
	}
	var static piece
	switch e := n.Expr.(type) {
	case *core.Const:
		static.Expr = e
	case *core.Var:
		return w.variable(n, asCode)
	case *core.Lam:
		body, f := w.whole(n.parts[0], n.made.result.code != nil), n.made
		w.learnt = w.learnt || body.serious && !f.serious || body.inserts && !f.inserts
		f.serious, f.inserts = f.serious || body.serious, f.inserts || body.inserts
		static.Expr = core.Rebuild(e, []core.Expr{body.Expr})
	case *core.App:
		callee := n.parts[0].slot
		f := w.operand(n.parts[0], b)
		argument := w.named(parameterName(callee.producers), w.form(n.parts[1], b, paramCode(callee) != nil), b)
		static.Expr = core.Rebuild(e, []core.Expr{f, argument})
		for _, f := range callee.producers {
			static.serious, static.inserts = static.serious || f.serious, static.inserts || f.inserts
		}
	case *core.Let, *core.Seq:
		w.let(n, b)
		return w.form(n.parts[1], b, asCode)
	case *core.LetRec:
		w.letrec(n, e, b)
		return w.form(n.parts[len(e.Bindings)], b, asCode)
	case *core.If:
		test := w.operand(n.parts[0], b)
		yes, no := w.whole(n.parts[1], asCode), w.whole(n.parts[2], asCode)
		return piece{core.Rebuild(e, []core.Expr{test, yes.Expr, no.Expr}), yes.serious || no.serious, yes.inserts || no.inserts}
	case *core.Case:
		return w.match(n, e, b, asCode)
	case *core.Tuple, *core.Construct:
		if asCode {
			return w.dynamicForm(n, nil)
		}
		static.Expr = w.staticForm(n, b)
	case *core.Proj:
		if static.Expr = w.staticForm(n, b); n.slot.mayHoldValue() {
			return w.throughVariable(static.Expr, b)
		}
	case *core.Binary, *core.Primitive:
		if isOriginal(e) {
			return w.failure(w.dynamicForm(n, nil).Expr, asCode)
		}
		static.Expr = w.staticForm(n, b)
	case *core.Error, *core.Abort:
		return w.failure(w.dynamicForm(n, because(n, "failure")).Expr, asCode)
	case *core.Assign, *core.While, *core.Print, *core.Reset, *core.Shift, *core.Callcc, core.Staging:
		panic(core.Unexpected(e))
	}
	if asCode && n.slot.code == nil {
		return w.lift(w.operandOf(static, b), n.slot, b)
	}
	return static
}

func (w *writer) staticForm(n *node, b *block) core.Expr {
	children := make([]core.Expr, len(n.parts))
	for i, part := range n.parts {
		children[i] = w.operand(part, b)
	}
	if built, ok := n.Expr.(*core.Construct); ok && built.Ctor == models().bound {
		return &core.Tuple{At: built.At, Items: children, Round: true}
	}
	return withCalls(core.Rebuild(n.Expr, children))
}

// withCalls writes a primitive as the call of the library that it is, so that renaming sees the name.
func withCalls(e core.Expr) core.Expr {
	primitive, ok := e.(*core.Primitive)
	if !ok {
		return e
	}
	e = &core.Var{At: primitive.At, Name: string(primitive.Op)}
	for _, argument := range primitive.Args {
		e = &core.App{At: primitive.At, Fun: e, Arg: argument}
	}
	return e
}

// dynamicForm writes n in a bracket. There each part is in its place, so none needs a let.
func (w *writer) dynamicForm(n *node, why *annotate.Cause) piece {
	if n.writtenDynamic = why; n.isCalledByName() {
		return piece{Expr: bracket(n.Expr)}
	}
	children := make([]core.Expr, len(n.parts))
	for i, part := range n.parts {
		children[i] = w.whole(part, true).Expr
	}
	code := annotate.Bracket(core.Rebuild(n.Expr, children)).(*core.Bracket)
	code.Arg = withCalls(code.Arg)
	return piece{Expr: code, serious: len(children) > 0}
}

func bracket(e core.Expr) core.Expr { return &core.Bracket{At: core.From(e), Arg: e} }

// failure is for code that never gives a value. Where a static one is wanted, the code takes the place of all that was to follow.
func (w *writer) failure(code core.Expr, asCode bool) piece {
	if asCode {
		return piece{Expr: code, serious: true}
	}
	return shift(w.Fresh("_"), code)
}

func (w *writer) lift(e core.Expr, s *slot, b *block) piece {
	switch {
	case core.Is[*core.Const](e) || core.Is[*core.Var](e):
		return piece{Expr: bracket(e)}
	case s.kinds&known != 0: // A static argument may hold a function, which only a variable can take into code.
		return w.throughVariable(e, b)
	}
	return piece{Expr: &core.Lift{At: core.From(e), Arg: e}}
}

// throughVariable makes code of a value, and leaves code as it is.
func (w *writer) throughVariable(e core.Expr, b *block) piece {
	at, name := core.From(e), w.Fresh("t")
	b.bind(&core.Let{At: at, Name: name, Bound: e}, false, false)
	return piece{Expr: bracket(&core.Var{At: at, Name: name})}
}

func (w *writer) variable(n *node, asCode bool) piece {
	e, v := n.Expr, n.variable
	switch {
	case v == nil && len(n.parts) > 0:
		e = &core.Var{At: core.From(e), Name: w.libraryCopy(n)}
	case v != nil && v.written != nil:
		return piece{Expr: v.written}
	}
	if n.writtenDynamic = n.slot.code; asCode && n.slot.code == nil || n.slot.mayHoldValue() || v != nil && v.isHelper {
		e = bracket(e)
	}
	return piece{Expr: e, serious: v != nil && w.assigned[v.name]}
}

// let binds the first part of a let or a `;`.
func (w *writer) let(n *node, b *block) {
	v := n.variable
	assigned := v != nil && w.assigned[v.name]
	first := w.form(n.parts[0], b, assigned)
	if v != nil && v.inPlace {
		v.written = w.operandOf(first, b)
		return
	}
	if n.writtenDynamic = nil; assigned {
		n.writtenDynamic = v.slot.code
	} else if first.serious {
		n.writtenDynamic = n.parts[0].slot.code
	}
	if v != nil && v.isHelper {
		first = piece{Expr: n.parts[0].Expr}
	}
	b.bind(core.Rebuild(n.Expr, []core.Expr{first.Expr, nil}), assigned || first.serious, first.inserts)
}

func (w *writer) letrec(n *node, e *core.LetRec, b *block) {
	children := make([]core.Expr, len(n.parts))
	for i := range e.Bindings {
		children[i] = w.whole(n.parts[i], false).Expr
	}
	if n.writtenDynamic = n.parts[0].dynamic; w.variables[e.Bindings[0].Name].isHelper {
		b.bind(e, false, false)
	} else {
		b.bind(core.Rebuild(e, children), n.writtenDynamic != nil, false)
	}
}

// libraryCopy is the name under which the copy for n is defined: the library's own, if that does the same.
func (w *writer) libraryCopy(n *node) string {
	var definitions block
	name, original := w.form(n.parts[0], &definitions, false), n.Expr.(*core.Var).Name
	whole := definitions.aroundCode(name).Expr
	isModel := original == "extendEnv" || original == "lookupEnv"
	if !isModel && !contains(whole, func(e core.Expr) bool { return core.Is[core.Staging](e) || core.Is[core.Control](e) }) {
		return original
	}
	text := core.Text(resolve.Rename(whole))
	if w.copies[text] == "" {
		w.copies[text], w.prelude = name.Expr.(*core.Var).Name, append(w.prelude, definitions...)
	}
	return w.copies[text]
}
