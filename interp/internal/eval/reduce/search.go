package reduce

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// status is what the search for a redex found in a part of the term.
type status uint8

const (
	isValue status = iota
	// isStuck is a part that waits for a name with no value, or whose effect must not happen here. Only Normal has those.
	isStuck
	stepped
)

// search is the state of the search for one redex.
type search struct {
	// path leads from the whole term to the part that is being looked at: it is the evaluation context.
	path []frame
	// scope is that of the innermost root.
	scope *scope
	// inResult is true while the components of the program's result are evaluated.
	inResult bool
	// settled keeps normal order from searching a stuck part again for each form around it.
	settled map[visit]status
	waits   bool // the program's result, or a component of it, is stuck
	taken   map[string]bool

	// Once a step is found, the path ends at its redex.
	rule          RuleName
	redex, result *syntax.Node
	printed       string
	renamed       []Renaming
}

// frame is a form with a hole at one of its parts.
type frame struct {
	form *syntax.Node
	hole int
}

type visit struct {
	part    *syntax.Node
	dormant bool
}

// in searches a part of n. If that finds no step, the path is as it was.
func (r *Rewriter) in(n *syntax.Node, part int, look func(*syntax.Node) status) status {
	stack.Guard()
	r.path = append(r.path, frame{n, part})
	found := look(n.Parts[part])
	if found != stepped {
		r.path = r.path[:len(r.path)-1]
	}
	return found
}

// inAll searches the parts of n from left to right, up to one that is no value.
func (r *Rewriter) inAll(n *syntax.Node, look func(*syntax.Node) status) status {
	for i := range n.Parts {
		if found := r.in(n, i, look); found != isValue {
			return found
		}
	}
	return isValue
}

// step says that the part at the end of the path is the redex.
func (r *Rewriter) step(rule RuleName, result *syntax.Node) status {
	return r.stepAt(len(r.path), rule, result)
}

// stepAt says that the redex is the part so deep on the path.
func (r *Rewriter) stepAt(depth int, rule RuleName, result *syntax.Node) status {
	r.path = r.path[:depth]
	r.rule, r.redex, r.result = rule, r.term, result
	if depth > 0 {
		r.redex = r.path[depth-1].form.Parts[r.path[depth-1].hole]
	}
	return stepped
}

// plug puts a term in the hole of the path from a depth on. It puts a copy, which can be told from any other part.
func (r *Rewriter) plug(depth int, term *syntax.Node) (whole, copied *syntax.Node) {
	copied = with(term, term.Parts...)
	whole = copied
	for _, f := range slices.Backward(r.path[depth:]) {
		whole = withPart(f.form, f.hole, whole)
	}
	return whole, copied
}

// whole searches n, and then what its value leaves unevaluated: its components and, in normal order, everything.
func (r *Rewriter) whole(n *syntax.Node) status {
	found := r.weak(n)
	if found == stepped || r.order == ByValue {
		return found
	}
	if found == isValue && isCompound(n) {
		wasInResult := r.inResult
		defer func() { r.inResult = wasInResult }()
		r.inResult = true
		return r.inEach(n, r.whole)
	}
	r.waits = r.waits || found == isStuck && !r.scope.dormant
	if r.order == Normal {
		return r.under(n)
	}
	return found
}

// inEach searches all the parts of n, stuck or not.
func (r *Rewriter) inEach(n *syntax.Node, look func(*syntax.Node) status) status {
	for i := range n.Parts {
		if r.in(n, i, look) == stepped {
			return stepped
		}
	}
	return isValue
}

// under searches the parts of a function or of a stuck form, each as a dormant root.
func (r *Rewriter) under(n *syntax.Node) status {
	outer, first := r.scope, 0
	defer func() { r.scope = outer }()
	if n.Form == syntax.Lambda || n.Form == syntax.Arm || n.Form == syntax.Binding {
		first = len(n.Parts) - 1
	}
	for i := first; i < len(n.Parts) && !isContinuation(n); i++ {
		look := r.root
		if form := n.Parts[i].Form; form == syntax.Arm || form == syntax.Binding {
			look = r.under
		}
		r.scope = &scope{outer: outer, dormant: true}
		if i == len(n.Parts)-1 {
			r.scope.bound = syntax.Variables(n.Binders()...)
		}
		if r.in(n, i, look) == stepped {
			return stepped
		}
	}
	return isValue
}

// components evaluates a value all the way down, as print does.
func (r *Rewriter) components(n *syntax.Node) status {
	if found := r.weak(n); found != isValue || r.order == ByValue || !isCompound(n) {
		return found
	}
	return r.inAll(n, r.components)
}

// weak searches n until it is a value. By name, the components of that stay unevaluated.
func (r *Rewriter) weak(n *syntax.Node) status {
	if r.order != Normal {
		return r.rewrite(n)
	}
	key := visit{n, r.scope.dormant}
	found, known := r.settled[key]
	if !known {
		found = r.rewrite(n)
	}
	if found == isStuck {
		r.settled[key] = found
	}
	return found
}

// argument searches what only by value evaluates before it is bound or stored.
func (r *Rewriter) argument(n *syntax.Node) status {
	if r.order == ByValue {
		return r.weak(n)
	}
	return isValue
}
