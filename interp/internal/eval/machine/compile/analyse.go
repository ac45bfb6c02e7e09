package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// node is a form with what the compiler has learnt of it.
type node struct {
	form     core.Expr
	children []*node
	variable *variable   // the one that it reads or assigns; nil if nothing binds the name
	binds    []*variable // those that it binds, if they have one scope
	armBinds []*variable // for the body of an arm, those that its pattern binds
	function *function   // for a λ that starts one, and with variables in slots for a reset
	// recursion counts the lets, from this one, that are the expansion of a letrec of λs.
	recursion int
	assigns   bool // something inside is an assignment
}

// variable is a binder, and all that the compiler learns about it.
type variable struct {
	*code.Variable
	owner    *function
	captured bool // used by another function than its owner
	// definition is the library's, for one of its names.
	definition *node
	// matches is the type of the case on full whose subject it is.
	matches *value.Type

	// With variables in slots, and for the library:
	home     code.Operand // where it is in its owner's frame
	fixed    bool         // home is a constant, good in any frame
	inCell   bool         // home holds the cell
	function *function    // its value, if that is known
}

// function is code with a frame of its own. With variables in slots, `λx. λy. e` can be one function.
type function struct {
	// about is nil for the program and for a reset.
	about   *code.Function
	outer   *function
	lambdas []*node
	params  []*variable
	body    *node
	free    []*variable
	isFree  map[*variable]bool

	captures map[*variable]int32 // the field of its closure that holds each
	entry    *code.Instruction
	label    int // at which a call with one argument enters
}

// maxArity bounds the search along a chain of applications for a known function.
const maxArity = 16

// nearBinder is how far a dynamic lookup walks, inside its own function, before the table is quicker.
const nearBinder = 8

// analyser finds the functions of a program, and what each must capture.
type analyser struct {
	Options
	inSlots bool

	variables []*variable // by the index of the resolved one
	function  *function
	level     int
	quoted    bool
	skipLets  int // lets that are known not to start a recursion

	// captureBudget runs out where flat closures would take quadratic space.
	captureBudget int
	// distant lists the names that dynamic scope must look up in the table.
	distant []string
	// linked lists the library's definitions that are used, directly or not.
	linked []*variable
}

func newAnalyser(options Options, inSlots bool) *analyser {
	return &analyser{Options: options, inSlots: inSlots, function: &function{}, captureBudget: 10_000}
}

// program analyses a program, around which some variables may be bound already, the outermost first.
func (a *analyser) program(e core.Expr, around []*variable) *node {
	bound := map[string]*variable{}
	for _, v := range around {
		bound[v.Name] = v
	}
	return a.node(a.start(e, len(around), func(free *resolve.Variable) *variable {
		if v := bound[free.Name]; v != nil {
			v.Assignments += free.Assignments
			return v
		}
		if a.Meta && library.Has(free.Name) {
			return a.link(free.Name)
		}
		return nil
	}))
}

// start resolves a form that stands under so many environments, and gives its free names their variables.
func (a *analyser) start(e core.Expr, level int, find func(free *resolve.Variable) *variable) *resolve.Node {
	resolved := resolve.Resolve(e, resolve.Options{ExpandsLetRec: func(*core.LetRec) bool { return !a.Semantics.Strategy.Delays() }})
	variables := make([]*variable, len(resolved.Variables))
	for _, free := range resolved.Free() {
		variables[free.Index] = find(free)
	}
	a.variables, a.level = variables, level
	a.captureBudget += 4 * int(resolved.Root.End)
	return resolved.Root
}

func (a *analyser) node(e *resolve.Node) *node {
	stack.Guard()
	n := &node{form: e.Form}
	switch form := e.Form.(type) {
	case *core.Var:
		n.variable = a.use(e.Use)
	case *core.Assign:
		n.variable, n.assigns = a.use(e.Use), true
		n.add(a.named(e.Children[0], code.Function{Name: form.Name, Recursive: form.Ties}))
	case *core.Lam:
		a.lambda(n, e, code.Function{}, 1)
	case *core.Let:
		a.let(n, e, form)
	case *core.LetRec:
		n.binds = a.bind(e.Scopes[0])
		for i, binding := range form.Bindings {
			n.add(a.named(e.Children[i], code.Function{Name: binding.Name, Recursive: true}))
		}
		n.add(a.node(e.Children[len(form.Bindings)]))
		a.level -= len(n.binds)
	case *core.Case:
		a.arms(n, e)
	case *core.Reset:
		if !a.inSlots {
			a.addChildren(n, e)
			break
		}
		n.function = &function{outer: a.function, params: []*variable{{Variable: new(code.Variable)}}}
		a.function = n.function
		a.addChildren(n, e)
		a.function, n.function.body = n.function.outer, n.children[0]
	case *core.Bracket, *core.Escape:
		a.quoted = !a.quoted
		a.addChildren(n, e)
		a.quoted = !a.quoted
	case *core.Const, *core.App, *core.Seq, *core.If, *core.While, *core.Binary, *core.Tuple, *core.Proj, *core.Print, *core.Error,
		*core.Abort, *core.Shift, *core.Callcc, *core.Lift, *core.Run, *core.Construct, *core.Primitive:
		a.addChildren(n, e)
	}
	return n
}

func (a *analyser) addChildren(n *node, e *resolve.Node) {
	for _, child := range e.Children {
		n.add(a.node(child))
	}
}

func (n *node) add(child *node) {
	n.children = append(n.children, child)
	n.assigns = n.assigns || child.assigns
}

// named analyses a form that gets a name. If it is a function, its calls may pass several arguments at once.
func (a *analyser) named(e *resolve.Node, about code.Function) *node {
	if !core.Is[*core.Lam](e.Form) {
		return a.node(e)
	}
	n, arity := &node{form: e.Form}, 1
	if a.inSlots {
		arity = maxArity
	}
	a.lambda(n, e, about, arity)
	return n
}

func (a *analyser) lambda(n *node, e *resolve.Node, about code.Function, arity int) {
	if about.Lambda = e.Form; a.function.continuesIn(e.Form.(*core.Lam)) {
		about = *a.function.about
		about.Params = slices.Clip(about.Params)
	}
	f := &function{about: &about, outer: a.function}
	n.function, a.function = f, f
	for last := n; f.body == nil; e = e.Children[0] {
		last.binds = a.bind(e.Scopes[0])
		param := last.binds[0]
		f.lambdas, f.params, about.Params = append(f.lambdas, last), append(f.params, param), append(about.Params, param.Variable)
		// An assigned parameter's cell is made when its own argument arrives, and later calls share it.
		if body := e.Children[0]; core.Is[*core.Lam](body.Form) && len(f.params) < arity && param.Assignments == 0 {
			last = &node{form: body.Form}
		} else {
			f.body = a.node(body)
			last.add(f.body)
		}
	}
	if a.inSlots {
		about.InSlots = len(f.params)
	}
	a.function, a.level = f.outer, a.level-len(f.params)
}

// continuesIn reports whether a λ inside f only takes the next parameter of the function that the user wrote.
func (f *function) continuesIn(inner *core.Lam) bool {
	if f.about == nil || len(f.about.Params) >= maxArity {
		return false
	}
	outer := f.lambdas[len(f.lambdas)-1].form.(*core.Lam)
	return outer.Body == inner || outer.Typed != nil && inner.Typed != nil && outer.Typed.Parts[1] == inner.Typed.Parts[0]
}

func (a *analyser) let(n *node, e *resolve.Node, form *core.Let) {
	if a.skipLets == 0 {
		var match *core.Recursion
		if match, a.skipLets = core.MatchRecursion(form); match != nil {
			n.recursion, a.skipLets = len(match.Lets), len(match.Lets)
		}
	}
	a.skipLets--
	n.add(a.named(e.Children[0], code.Function{Name: form.Name}))
	n.binds = a.bind(e.Scopes[0])
	n.binds[0].matches = form.Matches
	n.add(a.node(e.Children[1]))
	a.level--
	for let, i := n, 0; i < n.recursion; let, i = let.children[1], i+1 {
		let.binds[0].Recursive = true
	}
}

func (a *analyser) arms(n *node, e *resolve.Node) {
	scopes := e.Scopes
	for i, child := range e.Children {
		var binds []*variable
		if len(scopes) > 0 && scopes[0].First == i {
			binds, scopes = a.bind(scopes[0]), scopes[1:]
		}
		n.add(a.node(child))
		n.children[i].armBinds = binds
		a.level -= len(binds)
	}
}

func (a *analyser) bind(scope resolve.Scope) []*variable {
	bound := make([]*variable, len(scope.Variables))
	for i, v := range scope.Variables {
		a.level++
		about := &code.Variable{Name: v.Name, Binder: v.Binder.Form, Level: a.level, Quoted: a.quoted, Assignments: v.Assignments}
		bound[i] = &variable{Variable: about, owner: a.function}
		a.variables[v.Index] = bound[i]
	}
	return bound
}

func (a *analyser) use(resolved *resolve.Variable) *variable {
	v := a.variables[resolved.Index]
	if !v.isNear(a.function, a.level) {
		a.distant = append(a.distant, resolved.Name)
	}
	if v == nil || v.inLibrary() || !a.inSlots {
		return v
	}
	for f := a.function; f != v.owner && !f.isFree[v] && a.captureBudget > 0; f = f.outer {
		if f.isFree == nil {
			f.isFree = map[*variable]bool{}
		}
		v.captured, f.isFree[v], f.free = true, true, append(f.free, v)
		a.captureBudget--
	}
	return v
}

// isNear reports whether even dynamic scope is sure to find v a few environments up from level.
func (v *variable) isNear(from *function, level int) bool {
	return v != nil && v.owner == from && level-v.Level < nearBinder
}
