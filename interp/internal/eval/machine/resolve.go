package machine

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// node is a form with its names resolved.
type node struct {
	form     core.Expr
	children []*node
	variable *variable   // the one that it reads or assigns; nil if no form around binds the name
	binds    []*variable // those that it binds
	function *function   // for a λ that starts one, and with variables in slots for a reset
	// recursion counts the lets, from this one, that are the expansion of a letrec of λs.
	recursion int
	assigns   bool // something inside is an assignment
}

// variable is a binder, and all that the compiler learns about it.
type variable struct {
	name   string
	binder core.Expr
	owner  *function
	level  int  // how many environments there are up to and with its own
	quoted bool // bound inside a bracket

	assignments int
	recursive   bool // one of those assignments only ties a letrec
	captured    bool // used by another function than its owner

	// With variables in slots:
	home     operand   // where it is in its owner's frame
	fixed    bool      // home is a constant, good in any frame
	inCell   bool      // home holds the cell
	function *function // its value, if that is known
}

func (v *variable) isAssigned() bool {
	return v.assignments > 1 || v.assignments == 1 && !v.recursive
}

// function is code with a frame of its own. With variables in slots, `λx. λy. e` can be one function.
type function struct {
	outer   *function
	lambdas []*node
	params  []*variable
	body    *node
	free    []*variable
	isFree  map[*variable]bool

	captures map[*variable]int32 // the field of its closure that holds each
	entry    *instruction
}

// maxArity bounds the search along a chain of applications for a known function.
const maxArity = 16

// nearBinder is how far a dynamic lookup walks, inside its own function, before the table is quicker.
const nearBinder = 8

// survey is what the choice of a compilation needs to know beforehand.
type survey struct {
	forms    int
	stages   bool            // there is a staging form
	captures bool            // there is a shift or a callcc, so a frame may be copied
	assigned map[string]bool // the names on the left of a :=
}

func surveyOf(program core.Expr) survey {
	s := survey{assigned: map[string]bool{}}
	core.Walk(program, func(e core.Expr) bool {
		s.forms++
		switch e := e.(type) {
		case *core.Bracket, *core.Lift, *core.Run:
			s.stages = true
		case *core.Shift, *core.Callcc:
			s.captures = true
		case *core.Assign:
			s.assigned[e.Name] = true
		}
		return true
	})
	return s
}

type resolver struct {
	survey
	inSlots, delays bool

	scope    map[string][]*variable
	function *function
	level    int
	quoted   bool
	skipLets int // lets that are known not to start a recursion

	// captureBudget runs out where flat closures would take quadratic space.
	captureBudget int
	// distant lists the names that dynamic scope must look up in the table.
	distant []string
}

func newResolver(s survey, inSlots, delays bool) *resolver {
	return &resolver{
		survey: s, inSlots: inSlots, delays: delays,
		scope: map[string][]*variable{}, function: &function{}, captureBudget: 4*s.forms + 10_000,
	}
}

func (r *resolver) resolve(e core.Expr) *node {
	stack.Guard()
	n := &node{form: e}
	switch e := e.(type) {
	case *core.Var:
		n.variable = r.use(e.Name)
	case *core.Assign:
		r.addNamed(n, e.Value)
		n.assigns = true
		if n.variable = r.use(e.Name); n.variable != nil {
			n.variable.assignments++
		}
	case *core.Lam:
		r.lambda(n, 1)
	case *core.Let:
		r.let(n, e)
	case *core.LetRec:
		if !r.delays && !r.quoted {
			return r.resolve(e.ByValue())
		}
		for _, binding := range e.Bindings {
			r.bind(n, binding.Name)
		}
		r.addChildren(n)
		r.unbind(n)
	case *core.Reset:
		if !r.inSlots {
			r.addChildren(n)
			break
		}
		n.function = &function{outer: r.function, params: []*variable{{}}}
		r.function = n.function
		r.addChildren(n)
		r.function, n.function.body = n.function.outer, n.children[0]
	case *core.Bracket, *core.Escape:
		r.quoted = !r.quoted
		r.addChildren(n)
		r.quoted = !r.quoted
	default:
		r.addChildren(n)
	}
	return n
}

func (r *resolver) addChildren(n *node) {
	for _, child := range core.Children(n.form) {
		n.add(r.resolve(child))
	}
}

func (n *node) add(child *node) {
	n.children = append(n.children, child)
	n.assigns = n.assigns || child.assigns
}

// addNamed adds a child that gets a name. If it is a function, its calls may pass several arguments at once.
func (r *resolver) addNamed(n *node, e core.Expr) {
	if _, isLambda := e.(*core.Lam); !isLambda || !r.inSlots {
		n.add(r.resolve(e))
		return
	}
	child := &node{form: e}
	r.lambda(child, maxArity)
	n.add(child)
}

func (r *resolver) lambda(n *node, arity int) {
	f := &function{outer: r.function}
	n.function, r.function = f, f
	for last := n; f.body == nil; {
		lam := last.form.(*core.Lam)
		f.lambdas, f.params = append(f.lambdas, last), append(f.params, r.bind(last, lam.Param))
		// An assigned parameter's cell is made when its own argument arrives, and later calls share it.
		if _, more := lam.Body.(*core.Lam); more && len(f.params) < arity && !r.assigned[lam.Param] {
			last = &node{form: lam.Body}
		} else {
			f.body = r.resolve(lam.Body)
			last.add(f.body)
		}
	}
	for _, lambda := range f.lambdas {
		r.unbind(lambda)
	}
	r.function = f.outer
}

func (r *resolver) let(n *node, e *core.Let) {
	if r.skipLets == 0 {
		var match *core.Recursion
		if match, r.skipLets = core.MatchRecursion(e); match != nil {
			n.recursion, r.skipLets = len(match.Lets), len(match.Lets)
		}
	}
	r.skipLets--
	r.addNamed(n, e.Bound)
	r.bind(n, e.Name)
	n.add(r.resolve(e.Body))
	r.unbind(n)
	for let, i := n, 0; i < n.recursion; let, i = let.children[1], i+1 {
		let.binds[0].recursive = true
	}
}

func (r *resolver) bind(n *node, name string) *variable {
	r.level++
	v := &variable{name: name, binder: n.form, owner: r.function, level: r.level, quoted: r.quoted}
	r.scope[name], n.binds = append(r.scope[name], v), append(n.binds, v)
	return v
}

func (r *resolver) unbind(n *node) {
	for _, v := range n.binds {
		r.scope[v.name] = r.scope[v.name][:len(r.scope[v.name])-1]
		r.level--
	}
}

func (r *resolver) use(name string) *variable {
	var v *variable
	if binders := r.scope[name]; len(binders) > 0 {
		v = binders[len(binders)-1]
	}
	if !v.isNear(r.function, r.level) {
		r.distant = append(r.distant, name)
	}
	if v == nil || !r.inSlots {
		return v
	}
	for f := r.function; f != v.owner && !f.isFree[v] && r.captureBudget > 0; f = f.outer {
		if f.isFree == nil {
			f.isFree = map[*variable]bool{}
		}
		v.captured, f.isFree[v], f.free = true, true, append(f.free, v)
		r.captureBudget--
	}
	return v
}

// isNear reports whether even dynamic scope is sure to find v a few environments up from level.
func (v *variable) isNear(from *function, level int) bool {
	return v != nil && v.owner == from && level-v.level < nearBinder
}
