package layout

import (
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/resolve"
)

// largest is the most forms that a program may have, and the most variables that all its λs may capture.
const largest = 1_500_000

// Of lays out a program that was expanded with KeepLetRec. It gives nil for one that is too large.
func Of(program core.Expr, meta bool) *Program {
	assigned, shared := map[string]bool{}, &linker{meta: meta, linked: map[*library.Definition]*Literal{}}
	core.Walk(program, func(e core.Expr) bool {
		if assign, ok := e.(*core.Assign); ok && !assigned[assign.Name] {
			assigned[assign.Name] = true
			if meta && library.Has(assign.Name) { // The program assigns a copy, and the library keeps its own.
				program = &core.Let{At: assign.At, Name: assign.Name, Bound: &core.Var{At: assign.At, Name: assign.Name}, Body: program}
			}
		}
		shared.Forms++
		return true
	})
	if shared.Forms > largest {
		return nil
	}
	needsCell := func(b core.Binding) bool { return !core.Is[*core.Lam](b.Bound) || assigned[b.Name] }
	resolved := resolve.Resolve(program, resolve.Options{
		ExpandsLetRec: func(e *core.LetRec) bool { return slices.ContainsFunc(e.Bindings, needsCell) },
	})
	if shared.Root = shared.placer(resolved, nil).node(resolved.Root, position{}); shared.captures > largest {
		return nil
	}
	return &shared.Program
}

// linker is what the program and the library's definitions share while they are laid out.
type linker struct {
	Program
	meta              bool
	linked            map[*library.Definition]*Literal
	lambdas, captures int
}

func (l *linker) literal(form core.Expr) *Literal {
	l.Literals++
	return &Literal{Index: l.Literals - 1, Form: form}
}

// link lays out a definition of the library, once.
func (l *linker) link(d *library.Definition) *Literal {
	if l.linked[d] == nil {
		l.linked[d] = l.literal(d.Value)
		resolved := resolve.Resolve(d.Value, resolve.Options{})
		if root := l.placer(resolved, d).node(resolved.Root, position{name: d.Owner()}); root.Lambdas != nil {
			l.linked[d].Lambda = root.Lambdas[0]
		}
	}
	return l.linked[d]
}

// placer gives each variable a place in an environment, or among those that a closure captures.
type placer struct {
	*linker
	definition *library.Definition // nil for the program
	binders    []*Binder           // by the index of the resolved variable; nil for a free name
	scope      *Scope
	depth      int
}

func (l *linker) placer(resolved *resolve.Program, d *library.Definition) *placer {
	return &placer{linker: l, definition: d, binders: make([]*Binder, len(resolved.Variables)), scope: new(Scope)}
}

// position is where a form stands.
type position struct {
	// name is what a λ here is called.
	name string
	// returned is set if the value becomes the function's result, or a part of it, without being looked at.
	returned bool
	inArm    bool
}

func (r *placer) node(e *resolve.Node, at position) *Node {
	stack.Guard()
	n := &Node{Form: e.Form, InArm: at.inArm}
	operand, result := position{inArm: at.inArm}, position{returned: at.returned, inArm: at.inArm}
	switch form := e.Form.(type) {
	case *core.Const:
		n.Literal = r.literal(form)
	case *core.Var:
		r.variable(n, e.Use, !at.returned)
	case *core.Lam:
		n.Lambdas = []*Lambda{r.newLambda(e, at.name, &Scope{outer: r.scope})}
		r.body(n.Lambdas[0], e)
	case *core.Let:
		operand.name = form.Name
		n.Kids = []*Node{r.node(e.Children[0], operand)}
		r.under(n, e.Scopes[0].Variables, e.Children[1], result)
	case *core.LetRec:
		r.letRec(n, e, result)
	case *core.Assign:
		operand.name = form.Name
		n.Address, n.Kids = r.address(r.binders[e.Use.Index], r.scope, true), r.nodes(e.Children, operand)
	case *core.Case:
		n.Kids = r.nodes(e.Children[:1], operand)
		r.arms(n, e, position{returned: at.returned, inArm: true})
	case *core.Seq, *core.If:
		n.Kids = append(r.nodes(e.Children[:1], operand), r.nodes(e.Children[1:], result)...)
	case *core.Construct:
		if n.Kids = r.nodes(e.Children, result); len(n.Kids) == 0 {
			n.Literal = r.literal(form)
		}
	case *core.Tuple:
		n.Kids = r.nodes(e.Children, result)
	case *core.App, *core.While, *core.Binary, *core.Proj, *core.Print, *core.Error, core.Control, *core.Primitive:
		n.Kids = r.nodes(e.Children, operand)
	case core.Staging:
		panic(core.Unexpected(form))
	}
	return n
}

func (r *placer) nodes(children []*resolve.Node, at position) []*Node {
	nodes := make([]*Node, len(children))
	for i, child := range children {
		nodes[i] = r.node(child, at)
	}
	return nodes
}

func (r *placer) variable(n *Node, v *resolve.Variable, used bool) {
	if v.Binder == nil && r.meta && (r.definition != nil || library.Has(v.Name)) {
		n.Literal = r.link(library.Find(v.Name))
	} else {
		n.Address = r.address(r.binders[v.Index], r.scope, used)
	}
}

// under adds a child to n that sees some new variables.
func (r *placer) under(n *Node, variables []*resolve.Variable, child *resolve.Node, at position) {
	binders := make([]*Binder, len(variables))
	for i, v := range variables {
		binders[i] = r.bind(v)
	}
	n.Binders, n.Kids = append(n.Binders, binders), append(n.Kids, r.node(child, at))
	r.depth -= len(variables)
}

func (r *placer) arms(n *Node, e *resolve.Node, at position) {
	r.nameSubjects(e)
	scopes := e.Scopes
	for i, body := range e.Children[1:] {
		var variables []*resolve.Variable
		if len(scopes) > 0 && scopes[0].First == 1+i {
			variables, scopes = scopes[0].Variables, scopes[1:]
		}
		r.under(n, variables, body, at)
	}
}

// nameSubjects gives the parameters of a function in clauses, which sugar made up, the first names that its clauses have for them.
func (r *placer) nameSubjects(e *resolve.Node) {
	for _, arm := range e.Form.(*core.Case).Arms {
		subjects, patterns := e.Children[:1], []*core.Pattern{arm.Pattern}
		if core.Is[*core.Tuple](subjects[0].Form) && arm.Pattern.Kind == core.TuplePattern {
			subjects, patterns = subjects[0].Children, arm.Pattern.Parts
		}
		for i, subject := range subjects[:min(len(subjects), len(patterns))] {
			if !core.Is[*core.Var](subject.Form) || patterns[i].Kind != core.NamePattern {
				continue
			}
			if b := r.binders[subject.Use.Index]; b != nil && b.Name == "" {
				b.Name = Suggestion(patterns[i].Name)
			}
		}
	}
}

func (r *placer) newLambda(e *resolve.Node, name string, in *Scope) *Lambda {
	r.lambdas++
	return &Lambda{ID: r.lambdas, Form: e.Form.(*core.Lam), Name: Suggestion(name), Scope: in, Library: r.definition}
}

func (r *placer) body(l *Lambda, e *resolve.Node) {
	outer, depth := r.scope, r.depth
	r.scope, r.depth = l.Scope, -1
	l.Param = r.bind(e.Scopes[0].Variables[0])
	l.Param.IsParameter = true
	l.Body = r.node(e.Children[0], position{name: l.Name, returned: true})
	r.scope, r.depth = outer, depth
}

// letRec is for one that binds only λs, to names that are never assigned. Any other has been expanded.
func (r *placer) letRec(n *Node, e *resolve.Node, at position) {
	shared, variables := &Scope{outer: r.scope}, e.Scopes[0].Variables
	for i, v := range variables {
		l := r.newLambda(e.Children[i], v.Name, shared)
		r.bind(v).Lambda = l
		n.Lambdas = append(n.Lambdas, l)
	}
	for i, l := range n.Lambdas {
		r.body(l, e.Children[i])
	}
	n.Kids = []*Node{r.node(e.Children[len(variables)], at)}
	r.depth -= len(variables)
}

func (r *placer) bind(v *resolve.Variable) *Binder {
	r.depth++
	r.binders[v.Index] = &Binder{Name: Suggestion(v.Name), Assigned: v.Assignments > 0, Order: v.Index, owner: r.scope, depth: r.depth}
	return r.binders[v.Index]
}

func (r *placer) address(b *Binder, from *Scope, used bool) Address {
	switch {
	case b == nil || r.captures > largest:
		return Address{Kind: Unbound}
	case b.owner == from:
		return Address{Kind: Local, Index: b.depth}
	case b.Lambda != nil && b.Lambda.Scope == from:
		return Address{Kind: Sibling, Lambda: b.Lambda}
	}
	if _, known := from.index[b]; !known {
		stack.Guard()
		if from.index == nil {
			from.index = map[*Binder]int{}
		}
		r.captures++
		from.index[b] = len(from.Captures)
		from.Captures = append(from.Captures, Capture{Binder: b, Source: r.address(b, from.outer, true)})
	}
	capture := &from.Captures[from.index[b]]
	capture.Used = capture.Used || used
	return Address{Kind: Captured, Index: from.index[b]}
}

// Suggestion is a source name as a name for the residual, which should not show those that sugar made up.
func Suggestion(name string) string {
	if strings.HasPrefix(name, "_") {
		return ""
	}
	return name
}
