// Package resolve finds the binder that each name means under lexical scope.
// The machine's compiler, the specialiser and renaming all start from its tree.
package resolve

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
)

// Node is a form with its names resolved.
type Node struct {
	Form     core.Expr
	Children []*Node
	// Use is the variable that the form reads or assigns, if it does.
	Use *Variable
	// Scopes are those of core.Scopes.
	Scopes []Scope
	// The form and those inside it have the numbers from Index up to End, in the order of the text.
	Index, End int32
}

// Scope is some variables that a form binds, and the first and the last of its children that see them.
type Scope struct {
	Variables   []*Variable
	First, Last int
}

// Variable is one binding of a name, or a name that the program leaves free.
type Variable struct {
	Name string
	// Binder is nil for a free name.
	Binder *Node
	Uses   []*Node
	// Assignments is how many of the uses assign it.
	Assignments int
	// Index is its place in the program's Variables.
	Index int
}

// Program is a form and all its variables.
type Program struct {
	Root *Node
	// Variables are in the order in which their scopes start. That of a free name starts at its first use.
	Variables []*Variable
}

// Options say how a program is resolved.
type Options struct {
	// ExpandsLetRec chooses the letrecs outside brackets that are replaced by their meaning by value. It may be nil.
	ExpandsLetRec func(*core.LetRec) bool
}

// Resolve resolves every name in e.
func Resolve(e core.Expr, options Options) *Program {
	r := resolver{Options: options, visible: map[string][]*Variable{}}
	r.Root = r.node(e, false)
	return &r.Program
}

type resolver struct {
	Options
	Program
	visible map[string][]*Variable // innermost last
	forms   int32
}

func (r *resolver) node(e core.Expr, inBracket bool) *Node {
	stack.Guard()
	if letRec, ok := e.(*core.LetRec); ok && !inBracket && r.ExpandsLetRec != nil && r.ExpandsLetRec(letRec) {
		e = letRec.ByValue()
	}
	n := &Node{Form: e, Index: r.forms}
	r.forms++
	if name, uses := core.UsedName(e); uses {
		r.use(n, name)
	}
	inBracket = core.Is[*core.Bracket](e) || inBracket && !core.Is[*core.Escape](e)
	children, scopes := core.Children(e), core.Scopes(e)
	n.Children = make([]*Node, len(children))
	for i, child := range children {
		if len(scopes) > 0 && i == scopes[0].First {
			r.bind(n, scopes[0])
		}
		n.Children[i] = r.node(child, inBracket)
		if len(scopes) > 0 && i == scopes[0].Last {
			r.unbind(scopes[0])
			scopes = scopes[1:]
		}
	}
	n.End = r.forms
	return n
}

func (r *resolver) use(n *Node, name string) {
	if len(r.visible[name]) == 0 {
		r.declare(name, nil)
	}
	n.Use = r.visible[name][len(r.visible[name])-1]
	n.Use.Uses = append(n.Use.Uses, n)
	if core.Is[*core.Assign](n.Form) {
		n.Use.Assignments++
	}
}

func (r *resolver) declare(name string, binder *Node) *Variable {
	v := &Variable{Name: name, Binder: binder, Index: len(r.Variables)}
	r.Variables, r.visible[name] = append(r.Variables, v), append(r.visible[name], v)
	return v
}

func (r *resolver) bind(n *Node, scope core.Scope) {
	variables := make([]*Variable, len(scope.Names))
	for i, name := range scope.Names {
		variables[i] = r.declare(name, n)
	}
	n.Scopes = append(n.Scopes, Scope{variables, scope.First, scope.Last})
}

func (r *resolver) unbind(scope core.Scope) {
	for _, name := range scope.Names {
		r.visible[name] = r.visible[name][:len(r.visible[name])-1]
	}
}

// Free lists the names that the program uses and does not bind.
func (p *Program) Free() []*Variable {
	var free []*Variable
	for _, v := range p.Variables {
		if v.Binder == nil {
			free = append(free, v)
		}
	}
	return free
}

// Respell is the program with another name for each variable.
func (p *Program) Respell(name func(*Variable) string) core.Expr { return respell(p.Root, name) }

func respell(n *Node, name func(*Variable) string) core.Expr {
	stack.Guard()
	var names []string
	if n.Use != nil {
		names = append(names, name(n.Use))
	}
	for _, scope := range n.Scopes {
		for _, v := range scope.Variables {
			names = append(names, name(v))
		}
	}
	children := make([]core.Expr, len(n.Children))
	for i, child := range n.Children {
		children[i] = respell(child, name)
	}
	return core.Respell(n.Form, children, names)
}
