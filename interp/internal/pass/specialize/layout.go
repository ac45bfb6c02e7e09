package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// node is a form that knows where its variables are kept.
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

// placer gives each variable a place in an environment, or among those that a closure captures.
type placer struct {
	binders  []*binder // by the index of the resolved variable; nil for a free name
	scope    *scope
	depth    int
	lambdas  int
	captures int
}

// layOut also counts the program's forms. The root is nil if they are too many, or if closures would capture too much.
func layOut(program core.Expr) (root *node, size int) {
	assigned := map[string]bool{}
	core.Walk(program, func(e core.Expr) bool {
		if assign, ok := e.(*core.Assign); ok {
			assigned[assign.Name] = true
		}
		size++
		return true
	})
	if size > mostForms {
		return nil, size
	}
	needsCell := func(b core.Binding) bool { return !core.Is[*core.Lam](b.Bound) || assigned[b.Name] }
	resolved := resolve.Resolve(program, resolve.Options{
		ExpandsLetRec: func(e *core.LetRec) bool { return slices.ContainsFunc(e.Bindings, needsCell) },
	})
	r := placer{binders: make([]*binder, len(resolved.Variables)), scope: new(scope)}
	if root = r.node(resolved.Root, ""); r.captures > mostCaptures {
		return nil, size
	}
	return root, size
}

// node lays out a form. A λ takes the name that it is bound to.
func (r *placer) node(e *resolve.Node, name string) *node {
	stack.Guard()
	n := &node{form: e.Form}
	switch form := e.Form.(type) {
	case *core.Const:
		n.constant = newConstant(form, form.Value)
	case *core.Var:
		n.address = r.address(r.binders[e.Use.Index], r.scope)
	case *core.Lam:
		n.lambdas = []*lambda{r.newLambda(e, name, &scope{outer: r.scope})}
		r.body(n.lambdas[0], e)
	case *core.Let:
		bound := r.node(e.Children[0], form.Name)
		n.binder = r.bind(e.Scopes[0].Variables[0])
		n.kids = []*node{bound, r.node(e.Children[1], "")}
		r.depth--
	case *core.LetRec:
		r.letRec(n, e)
	case *core.Assign:
		n.address, n.kids = r.address(r.binders[e.Use.Index], r.scope), []*node{r.node(e.Children[0], form.Name)}
	case *core.App, *core.Seq, *core.If, *core.While, *core.Binary, *core.Tuple, *core.Proj, *core.Print, *core.Error, core.Control:
		for _, child := range e.Children {
			n.kids = append(n.kids, r.node(child, ""))
		}
	case core.Staging, core.Meta:
		panic(core.Unexpected(form))
	}
	return n
}

func (r *placer) newLambda(e *resolve.Node, name string, in *scope) *lambda {
	r.lambdas++
	return &lambda{id: r.lambdas, form: e.Form.(*core.Lam), name: suggestion(name), scope: in}
}

func (r *placer) body(l *lambda, e *resolve.Node) {
	outer, depth := r.scope, r.depth
	r.scope, r.depth = l.scope, -1
	l.param = r.bind(e.Scopes[0].Variables[0])
	l.body = r.node(e.Children[0], l.name)
	r.scope, r.depth = outer, depth
}

// letRec is for one that binds only λs, to names that are never assigned. Any other has been expanded.
func (r *placer) letRec(n *node, e *resolve.Node) {
	shared, variables := &scope{outer: r.scope}, e.Scopes[0].Variables
	for i, v := range variables {
		l := r.newLambda(e.Children[i], v.Name, shared)
		r.bind(v).lambda = l
		n.lambdas = append(n.lambdas, l)
	}
	for i, l := range n.lambdas {
		r.body(l, e.Children[i])
	}
	n.kids = []*node{r.node(e.Children[len(variables)], "")}
	r.depth -= len(variables)
}

func (r *placer) bind(v *resolve.Variable) *binder {
	r.depth++
	r.binders[v.Index] = &binder{name: suggestion(v.Name), assigned: v.Assignments > 0, owner: r.scope, depth: r.depth}
	return r.binders[v.Index]
}

func (r *placer) address(b *binder, from *scope) address {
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
