package transform

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// K-normal form: every operand is a name, a literal or a λ. Any other gets a name, in the order of evaluation.
//
//	⟦a + b⟧                           = let t1 = ⟦a⟧ in let t2 = ⟦b⟧ in t1 + t2
//	⟦if a then b else c⟧              = let t = ⟦a⟧ in if t then ⟦b⟧ else ⟦c⟧
//	let x = (let y = a in b) in c     = let y = a in let x = b in c
type normaliser struct {
	*program
	temporaries
	functions map[string][]*core.Lam
}

func kNormalForm(p *program) core.Expr {
	n := &normaliser{p, temporaries{names: &p.names}, p.namedFunctions()}
	if p.chosen != nil {
		return n.chosenIn(p.body)
	}
	return n.renumbered(func() core.Expr { return n.block(p.body) })
}

// chosenIn normalises the chosen functions in e, and leaves the rest.
func (n *normaliser) chosenIn(e core.Expr) core.Expr {
	stack.Guard()
	if lam, ok := e.(*core.Lam); ok && n.chosen[lam.Param] {
		return n.block(lam)
	}
	return rebuilt(e, n.chosenIn)
}

// block is e in normal form, with the lets that it needs.
func (n *normaliser) block(e core.Expr) core.Expr {
	var before chain
	last := n.simple(e, &before)
	return before.around(last)
}

func (n *normaliser) arm(e core.Expr) core.Expr {
	return n.branch(func() core.Expr { return n.block(e) })
}

// simple is e as one operation on atoms. What must happen first is added to before.
func (n *normaliser) simple(e core.Expr, before *chain) core.Expr {
	stack.Guard()
	switch e := e.(type) {
	case *core.Const, *core.Var:
		return e
	case *core.Lam:
		return withBody([]*core.Lam{e}, n.renumbered(func() core.Expr { return n.block(bodyOf(e)) }))
	case *core.Let:
		before.let(e.At, e.Name, n.simple(e.Bound, before))
		return n.simple(e.Body, before)
	case *core.LetRec:
		functions := mapped(e.Bindings, func(binding core.Binding) core.Expr { return n.block(binding.Bound) })
		before.add(func(rest core.Expr) core.Expr { return core.Rebuild(e, append(functions, rest)) })
		return n.simple(e.Body, before)
	case *core.Seq:
		before.statement(e.At, n.simple(e.First, before))
		return n.simple(e.Second, before)
	case *core.If:
		return &core.If{At: e.At, Cond: n.atom(e.Cond, before), Then: n.arm(e.Then), Else: n.arm(e.Else)}
	case *core.Case:
		return n.match(e, before)
	case *core.While, *core.Reset: // Their parts are not operands: they run again, or under a delimiter.
		return rebuilt(e, n.block)
	case *core.App:
		return n.call(e, before)
	case *core.Construct:
		return n.construct(e, before)
	case *core.Assign, *core.Binary, *core.Tuple, *core.Proj, *core.Print, *core.Error, *core.Abort, *core.Shift, *core.Callcc:
		return core.Rebuild(e, n.atoms(core.Children(e), before))
	case core.Staging, *core.Primitive:
	}
	panic(core.Unexpected(e))
}

func (n *normaliser) match(e *core.Case, before *chain) core.Expr {
	subject := e.Subject
	switch e.Written {
	case core.AsLet:
		subject = n.simple(subject, before)
		before.add(func(rest core.Expr) core.Expr { return core.Rebuild(e, []core.Expr{subject, rest}) })
		return n.simple(e.Arms[0].Body, before)
	case core.AsCase:
		subject = n.atom(subject, before)
	case core.AsParameter, core.AsClauses: // The subject is the function's parameters.
	}
	return core.Rebuild(e, append([]core.Expr{subject}, mapped(core.Children(e)[1:], n.arm)...))
}

// call keeps `f a b` in one piece, unless `f a` may do something before b is evaluated, or is known to be a whole call.
func (n *normaliser) call(e *core.App, before *chain) core.Expr {
	fun, apps := spine(e)
	lams := n.functions[nameOf(fun)]
	if definition := n.inLibrary(nameOf(fun)); definition != nil {
		lams = curried(definition.Value)
	}
	count := min(max(1, idleParameters(lams)), len(apps))
	for {
		for count < len(apps) && count != len(lams) && isAtom(apps[count].Arg) {
			count++
		}
		at := apps[count-1].At
		atoms := n.atoms(append([]core.Expr{fun}, arguments(apps[:count])...), before)
		call := application(at, atoms[0], atoms[1:]...)
		if count == len(apps) {
			return call
		}
		fun, apps, lams, count = n.name(call, before), apps[count:], nil, 1
	}
}

// construct takes `[a, b]` as one operation, as it was written.
func (n *normaliser) construct(e *core.Construct, before *chain) core.Expr {
	if e.Ctor != value.Cons {
		return core.Rebuild(e, n.atoms(e.Fields, before))
	}
	var cells []*core.Construct
	var operands []core.Expr
	var rest core.Expr = e
	for cell, ok := e, true; ok && cell.Ctor == value.Cons; cell, ok = rest.(*core.Construct) {
		cells, operands, rest = append(cells, cell), append(operands, cell.Fields[0]), cell.Fields[1]
	}
	end, _ := rest.(*core.Construct)
	atoms := n.atoms(append(operands, rest), before)
	list := atoms[len(cells)]
	for i := len(cells) - 1; i >= 0; i-- {
		if list = core.Rebuild(cells[i], []core.Expr{atoms[i], list}); i > 0 && (end == nil || end.Ctor != value.EmptyList) {
			list = n.name(list, before)
		}
	}
	return list
}

// atoms names the operands that need it. A variable does too, if a later operand could change it, or should not run as it is unbound.
func (n *normaliser) atoms(operands []core.Expr, before *chain) []core.Expr {
	lastNamed, lastEffect := -1, -1
	for i, operand := range operands {
		if !isAtom(operand) {
			lastNamed = i
		}
		if !n.isQuiet(operand) {
			lastEffect = i
		}
	}
	atoms := make([]core.Expr, len(operands))
	for i, operand := range operands {
		atoms[i] = n.atom(operand, before)
		if !n.isValue(atoms[i]) && (i < lastEffect || i < lastNamed && !isBound(nameOf(atoms[i]))) {
			atoms[i] = n.name(atoms[i], before)
		}
	}
	return atoms
}

func (n *normaliser) atom(e core.Expr, before *chain) core.Expr {
	if e = n.simple(e, before); isAtom(e) {
		return e
	}
	return n.name(e, before)
}

func (n *normaliser) name(e core.Expr, before *chain) core.Expr {
	name := n.temporary("t")
	before.let(core.From(e), name, e)
	return variable(core.From(e), name)
}

func isAtom(e core.Expr) bool {
	constructor, isConstructor := e.(*core.Construct)
	return core.Is[*core.Const](e) || core.Is[*core.Var](e) || core.Is[*core.Lam](e) || isConstructor && len(constructor.Fields) == 0
}
