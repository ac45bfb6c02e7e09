// Package written tells a run of the machine in the words of the program as it was typed.
//
// Some steps are moves: a call with all its arguments, an arm, a round of a loop, a
// binding, an assignment, an operator, a return. The state after one has a box for each
// call. Both are read off the machine as it stands, so they depend on the step alone,
// and cost the same at any depth.
//
// The machine runs the core language. Program ties its forms back to the syntax tree,
// by their spans, and knows which of them only an expansion made.
package written

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Program is what can be known of a program's forms before it runs.
type Program struct {
	tree *syntax.Program
	// nodes has the outermost expression at each span.
	nodes map[source.Span]*syntax.Node
	// origins lacks the forms of the library and of generated code.
	origins map[core.Expr]*origin
	// armOf has the constructor that the arm at a span takes apart.
	armOf map[source.Span]string
	// binders has, for each name, the nodes that bind it, in the order of the text.
	binders  map[string][]*syntax.Node
	assigned map[string]bool
	enums    enums
	free     map[core.Expr]map[string]bool
}

// origin is where a form of the core language comes from.
type origin struct {
	// node is the expression with the form's span: what was typed for it, or the sugar that it is a part of.
	node *syntax.Node
	// expansion is true if the form was not typed, so that its steps are no moves unless it ends something.
	expansion bool
	// ends is what has been done once the form's step is taken. An If has one for each branch.
	ends [2]*ending
	// function is the innermost one around the form, or the one that it is a λ of.
	function *function
	// global is true for a binder whose scope is all the rest of the program.
	global bool
	// constant is true for literals, and for tuples and constructors of constants.
	constant bool
	// part is the name to which a projection that takes a pattern apart is bound.
	part string
}

// ending is a thing that was typed, and that takes the machine many steps.
type ending struct {
	// node is a case, a letrec, or a pattern that is a binder.
	node *syntax.Node
	// index counts the arm of a case or, for a letrec, how many bindings follow.
	index int
	// names is how many names were bound, and subject the made-up name of the value that was taken apart.
	names   int
	subject string
}

// function is a λ with those that are directly its body. One call gives arguments to them all.
type function struct {
	name    string
	lambdas []*core.Lam
	// constructor is true for one that lacks some of its fields.
	constructor bool
}

// New studies a program, of which expr is the expansion.
func New(tree *syntax.Program, expr core.Expr) *Program {
	p := &Program{
		tree: tree, nodes: map[source.Span]*syntax.Node{}, origins: map[core.Expr]*origin{},
		armOf: map[source.Span]string{}, binders: map[string][]*syntax.Node{},
		assigned: map[string]bool{}, free: map[core.Expr]map[string]bool{},
	}
	syntax.Walk(tree.Body, func(n *syntax.Node) bool {
		if n.Form != syntax.Binding && n.Form != syntax.Arm && p.nodes[n.Span] == nil {
			p.nodes[n.Span] = n
		}
		if n.Form == syntax.Arm && n.Parts[0].Form == syntax.Construct {
			p.armOf[n.Span] = n.Parts[0].Ctor.Name
		}
		for _, name := range syntax.Variables(n.Binders()...) {
			p.binders[name.Text] = append(p.binders[name.Text], name)
		}
		return n.Form != syntax.Quote
	})
	for _, names := range p.binders {
		slices.SortFunc(names, func(a, b *syntax.Node) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	}
	p.study(expr, nil, true)
	p.enums = p.findEnums(expr)
	return p
}

// HasSugar reports whether the machine runs other forms than those that were typed.
func HasSugar(tree *syntax.Program) bool {
	found := tree.Meta
	sugar := []syntax.Form{syntax.Construct, syntax.Case, syntax.LetRec, syntax.For, syntax.And, syntax.Or, syntax.Not, syntax.Negate}
	syntax.Walk(tree.Body, func(n *syntax.Node) bool {
		binds := n.Form == syntax.Lambda || n.Form == syntax.Binding
		found = found || slices.Contains(sugar, n.Form) || n.Form == syntax.If && len(n.Parts) == 2 ||
			binds && (len(n.Parts) > 2 || n.Parts[0].Form == syntax.Tuple)
		return !found
	})
	return found
}

var unknown origin

func (p *Program) origin(e core.Expr) *origin {
	if o := p.origins[e]; o != nil {
		return o
	}
	return &unknown
}

// note is the origin of a form, to be filled in.
func (p *Program) note(e core.Expr) *origin {
	if p.origins[e] == nil {
		p.origins[e] = &origin{node: p.nodes[e.Span()]}
	}
	return p.origins[e]
}

func (o *origin) is(form syntax.Form) bool { return o.node != nil && o.node.Form == form }

// madeUp reports whether an expansion invented a name.
func (p *Program) madeUp(name string) bool {
	name = core.BaseName(name)
	return name != "_" && strings.HasPrefix(name, "_") && !p.tree.Names[name]
}

func (p *Program) study(e core.Expr, in *function, global bool) {
	stack.Guard()
	o := p.note(e)
	o.global = global && !o.is(syntax.For)
	o.expansion = o.expansion || o.is(syntax.For) || o.is(syntax.Case) && !p.tree.Meta
	if lambda, ok := e.(*core.Lam); ok {
		in = p.studyFunction(lambda)
	}
	o.function = in
	o.expansion = o.expansion || core.Is[*core.App](e) && o.is(syntax.Construct)
	if let, ok := e.(*core.Let); ok {
		p.studyLet(let)
	}
	if group, ok := e.(*core.LetRec); ok {
		for _, binding := range group.Bindings {
			p.name(binding.Bound, binding.Name)
		}
	}
	if assign, ok := e.(*core.Assign); ok && !assign.Ties {
		p.assigned[assign.Name] = true
	}

	children := core.Children(e)
	o.constant = core.Is[*core.Const](e) || core.Is[*core.Tuple](e) || core.Is[*core.Construct](e)
	goesOn := core.Is[*core.Let](e) || core.Is[*core.LetRec](e) || core.Is[*core.Seq](e) || core.Is[*core.Case](e) && o.is(syntax.Let)
	for i, child := range children {
		p.study(child, in, o.global && goesOn && i == len(children)-1)
		o.constant = o.constant && p.origins[child].constant
	}
}

func (p *Program) name(bound core.Expr, name string) {
	if core.Is[*core.Lam](bound) && !p.note(bound).is(syntax.Construct) && name != "_" && !p.madeUp(name) {
		p.note(bound).function = &function{name: name}
	}
}

func (p *Program) studyFunction(lambda *core.Lam) *function {
	o := p.note(lambda)
	f := o.function
	if f == nil {
		f = &function{constructor: lambda.Typed == nil && o.is(syntax.Construct)}
	}
	f.lambdas = append(f.lambdas, lambda)
	last, names, body := p.unpacking(lambda.Body)
	if match, ok := body.(*core.Case); ok && match.Written == core.AsParameter {
		body = match.Arms[0].Body
		p.note(match).expansion = core.Is[*core.Lam](body)
	}
	if inner, ok := body.(*core.Lam); ok && (inner.Typed == nil) == (lambda.Typed == nil) {
		p.note(inner).function = f
	} else if last != nil {
		p.note(last).ends[0] = &ending{node: lambda.Typed.Parts[0], names: names, subject: lambda.Param}
	}
	return f
}

// unpacking passes the lets that take a tuple apart, and gives the last of them, their number and their body.
func (p *Program) unpacking(e core.Expr) (last *core.Let, names int, body core.Expr) {
	for {
		let, ok := e.(*core.Let)
		if !ok || p.wholeOf(let.Bound) == "" {
			return last, names, e
		}
		p.note(let).expansion, p.note(let.Bound).expansion, p.note(let.Bound).part = true, true, let.Name
		last, names, e = let, names+1, let.Body
	}
}

// wholeOf is the made-up name of which e takes a component, or "".
func (p *Program) wholeOf(e core.Expr) string {
	if projection, ok := e.(*core.Proj); ok {
		if whole, ok := projection.Of.(*core.Var); ok && p.madeUp(whole.Name) {
			return whole.Name
		}
	}
	return ""
}

func (p *Program) studyLet(let *core.Let) {
	switch o := p.note(let); {
	case o.is(syntax.Case) && p.madeUp(let.Name) && p.wholeOf(let.Bound) == "":
		p.studyArms(let, o.node)
	case o.is(syntax.LetRec) && !o.expansion:
		p.studyTies(let, o.node)
	case o.is(syntax.Let) && p.madeUp(let.Name):
		last, names, _ := p.unpacking(let.Body)
		if o.expansion = true; last == nil {
			last = let
		}
		p.note(last).ends[0] = &ending{node: o.node.Parts[0].Parts[0], names: names, subject: let.Name}
	default:
		p.name(let.Bound, let.Name)
	}
}

// studyArms finds, in the expansion of a case, the last step before each arm's body.
func (p *Program) studyArms(let *core.Let, node *syntax.Node) {
	before, rest := &p.note(let).ends[0], let.Body
	for i := range node.Parts[1:] {
		taken, body := before, rest
		if test, ok := rest.(*core.If); ok && i < len(node.Parts)-2 {
			ends := &p.note(test).ends
			taken, body, before, rest = &ends[0], test.Then, &ends[1], test.Else
		}
		last, names, _ := p.unpacking(body)
		if last != nil {
			taken = &p.note(last).ends[0]
		}
		*taken = &ending{node: node, index: i, names: names, subject: let.Name}
	}
}

// studyTies goes through the expansion of a letrec by value. Functions that follow each other are defined in one move.
func (p *Program) studyTies(first *core.Let, node *syntax.Node) {
	var rest core.Expr = first
	count := len(node.Functions())
	for range count {
		p.note(rest).expansion = true
		rest = rest.(*core.Let).Body
	}
	var previous *origin
	for i := range count {
		sequence := rest.(*core.Seq)
		tie := sequence.First.(*core.Assign)
		p.name(tie.Value, tie.Name)
		o, done := p.note(tie), &ending{node: node, index: count - 1 - i, names: 1}
		o.node, o.expansion, o.ends[0] = nil, true, done
		if !core.Is[*core.Lam](tie.Value) {
			o = nil
		} else if previous != nil {
			done.names, previous.ends[0] = previous.ends[0].names+1, nil
		}
		previous, rest = o, sequence.Second
	}
}
