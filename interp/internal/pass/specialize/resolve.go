package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// node is a form whose variables have been resolved.
type node struct {
	form     core.Expr
	kids     []*node
	constant *constant // of a Const
	address  address   // of a Var or an Assign
	binder   *binder   // of a Let
	lambdas  []*lambda // the one of a Lam, or those of a LetRec
}

type binder struct {
	name     string
	assigned bool
	owner    *scope
	depth    int     // in its owner's environment
	lambda   *lambda // what a letrec binds it to
}

// lambda is the code of a closure.
type lambda struct {
	id    int
	form  *core.Lam
	name  string
	param *binder
	body  *node
	scope *scope
}

// scope is a λ, or all the λs of one letrec. These share what they capture, and
// each rebuilds the others from that, so no closure contains itself.
type scope struct {
	outer    *scope
	captured []*binder
	sources  []address // where the captured variables are found outside
	index    map[*binder]int
}

type addressKind uint8

const (
	unbound addressKind = iota
	local
	captured
	sibling
)

type address struct {
	kind   addressKind
	index  int
	lambda *lambda
}

type resolver struct {
	visible       map[string][]*binder
	assignedNames map[string]bool
	scope         *scope
	depth         int
	lambdas       int
	captures      int
}

// resolve also counts the program's forms. The root is nil if they are too many, or if closures would capture too much.
func resolve(program core.Expr) (root *node, size int) {
	r := resolver{visible: map[string][]*binder{}, assignedNames: map[string]bool{}, scope: new(scope)}
	core.Walk(program, func(e core.Expr) bool {
		if assign, ok := e.(*core.Assign); ok {
			r.assignedNames[assign.Name] = true
		}
		size++
		return true
	})
	if size > mostForms {
		return nil, size
	}
	if root = r.node(program, ""); r.captures > mostCaptures {
		return nil, size
	}
	return root, size
}

// node resolves e. A λ takes the name that it is bound to.
func (r *resolver) node(e core.Expr, name string) *node {
	stack.Guard()
	n := &node{form: e}
	switch e := e.(type) {
	case *core.Const:
		n.constant = newConstant(e, e.Value)
	case *core.Var:
		n.address = r.address(r.innermost(e.Name), r.scope)
	case *core.Lam:
		n.lambdas = []*lambda{r.newLambda(e, name, &scope{outer: r.scope})}
		r.body(n.lambdas[0])
	case *core.Let:
		bound := r.node(e.Bound, e.Name)
		n.binder = r.bind(e.Name)
		n.kids = []*node{bound, r.node(e.Body, "")}
		r.unbind(e.Name)
	case *core.LetRec:
		return r.letRec(e)
	case *core.Assign:
		target := r.innermost(e.Name)
		if target != nil {
			target.assigned = true
		}
		n.address, n.kids = r.address(target, r.scope), []*node{r.node(e.Value, e.Name)}
	default:
		for _, child := range core.Children(e) {
			n.kids = append(n.kids, r.node(child, ""))
		}
	}
	return n
}

func (r *resolver) newLambda(form *core.Lam, name string, in *scope) *lambda {
	r.lambdas++
	return &lambda{id: r.lambdas, form: form, name: suggestion(name), scope: in}
}

func (r *resolver) body(l *lambda) {
	outer, depth := r.scope, r.depth
	r.scope, r.depth = l.scope, -1
	l.param = r.bind(l.form.Param)
	l.body = r.node(l.form.Body, l.name)
	r.unbind(l.form.Param)
	r.scope, r.depth = outer, depth
}

func (r *resolver) letRec(e *core.LetRec) *node {
	if slices.ContainsFunc(e.Bindings, r.needsCell) {
		return r.node(withCells(e), "")
	}
	n, shared := &node{form: e}, &scope{outer: r.scope}
	for _, binding := range e.Bindings {
		l := r.newLambda(binding.Bound.(*core.Lam), binding.Name, shared)
		r.bind(binding.Name).lambda = l
		n.lambdas = append(n.lambdas, l)
	}
	for _, l := range n.lambdas {
		r.body(l)
	}
	n.kids = []*node{r.node(e.Body, "")}
	for _, binding := range e.Bindings {
		r.unbind(binding.Name)
	}
	return n
}

func (r *resolver) needsCell(binding core.Binding) bool {
	_, isLambda := binding.Bound.(*core.Lam)
	return !isLambda || r.assignedNames[binding.Name]
}

// withCells is what a letrec means in general: each name starts as nil and is then assigned.
func withCells(e *core.LetRec) core.Expr {
	expanded := e.Body
	for _, binding := range slices.Backward(e.Bindings) {
		assign := &core.Assign{At: core.From(binding.Bound), Name: binding.Name, Value: binding.Bound}
		expanded = &core.Seq{At: e.At, First: assign, Second: expanded}
	}
	for _, binding := range slices.Backward(e.Bindings) {
		expanded = &core.Let{At: e.At, Name: binding.Name, Bound: &core.Const{At: e.At, Value: value.Nil{}}, Body: expanded}
	}
	return expanded
}

func (r *resolver) bind(name string) *binder {
	r.depth++
	b := &binder{name: suggestion(name), owner: r.scope, depth: r.depth}
	r.visible[name] = append(r.visible[name], b)
	return b
}

func (r *resolver) unbind(name string) {
	r.depth--
	r.visible[name] = r.visible[name][:len(r.visible[name])-1]
}

func (r *resolver) innermost(name string) *binder {
	if binders := r.visible[name]; len(binders) > 0 {
		return binders[len(binders)-1]
	}
	return nil
}

func (r *resolver) address(b *binder, from *scope) address {
	switch {
	case b == nil || r.captures > mostCaptures:
		return address{kind: unbound}
	case b.owner == from:
		return address{kind: local, index: b.depth}
	case b.lambda != nil && b.lambda.scope == from:
		return address{kind: sibling, lambda: b.lambda}
	}
	if _, known := from.index[b]; !known {
		stack.Guard()
		if from.index == nil {
			from.index = map[*binder]int{}
		}
		r.captures++
		from.index[b] = len(from.captured)
		from.captured, from.sources = append(from.captured, b), append(from.sources, r.address(b, from.outer))
	}
	return address{kind: captured, index: from.index[b]}
}
