package transform_test

import (
	"slices"
	"testing"

	"github.com/rung/rung/interp/internal/lang/library"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// The checkers in this file read the printed program, and share no code with the passes.

// formFault says why a program does not have the form that a pass should have given it, or is "".
func formFault(pass string, before, after *syntax.Program) string {
	c := &checker{meta: after.Meta, inputs: map[string]bool{}}
	walk(before.Body, top, func(_ *syntax.Node, at position) {
		if at.scope != nil && at.arity == isInput {
			for s := at.scope; s != nil && s.arity == isInput; s = s.outer {
				c.inputs[s.name] = true
			}
		}
	})
	switch pass {
	case "anf":
		c.checkANF(after.Body)
	case "cps":
		c.checkCPS(before.Body, after.Body)
	case "defun":
		c.checkFirstOrder(after.Body)
	}
	return c.fault
}

type checker struct {
	meta bool
	// inputs are the parameters of the λ that the program was, which is a function that no pass changes.
	inputs map[string]bool
	fault  string
}

func (c *checker) refuse(why string, n *syntax.Node) {
	if c.fault == "" {
		c.fault = why + ": " + syntax.Line(n)
	}
}

// callOf takes `f a b` apart. Any other form is a head with no arguments.
func callOf(n *syntax.Node) (head *syntax.Node, args []*syntax.Node) {
	for ; n.Form == syntax.Apply; n = n.Parts[0] {
		args = append(args, n.Last())
	}
	slices.Reverse(args)
	return n, args
}

func is(n *syntax.Node, forms ...syntax.Form) bool { return slices.Contains(forms, n.Form) }

func count(n *syntax.Node, counts func(*syntax.Node) bool) (found int) {
	syntax.Walk(n, func(n *syntax.Node) bool {
		if counts(n) {
			found++
		}
		return n.Form != syntax.Quote
	})
	return found
}

func has(n *syntax.Node, forms ...syntax.Form) bool {
	return count(n, func(n *syntax.Node) bool { return is(n, forms...) }) > 0
}

// scope maps each name to how many parameters its definition has: 0 for a plain variable, and isInput for one of the program's own.
type scope struct {
	name  string
	arity int
	outer *scope
}

const isInput = -1

func (s *scope) find(name string) *scope {
	for s != nil && s.name != name {
		s = s.outer
	}
	return s
}

func (s *scope) with(binders []*syntax.Node, arity int) *scope {
	for _, binder := range binders {
		syntax.Walk(binder, func(n *syntax.Node) bool {
			if n.Form == syntax.Name {
				s = &scope{n.Text, arity, s}
			}
			return true
		})
	}
	return s
}

// position says where a form stands.
type position struct {
	*scope
	// isTail: its value is that of the function around it. isResult: it is that of the program, or of the λ that the program is.
	isTail, isResult bool
}

// walk visits each expression. A call is one expression, whose head is visited only if it is no name.
func walk(n *syntax.Node, at position, visit func(*syntax.Node, position)) {
	visit(n, at)
	inner := func(n *syntax.Node, s *scope) { walk(n, position{scope: s}, visit) }
	last := func(n *syntax.Node, s *scope) { walk(n, position{s, at.isTail, at.isResult}, visit) }
	switch {
	case is(n, syntax.Quote):
	case is(n, syntax.Apply):
		head, args := callOf(n)
		if head.Form != syntax.Name {
			inner(head, at.scope)
		}
		for _, arg := range args {
			inner(arg, at.scope)
		}
	case is(n, syntax.Lambda) && at.isResult:
		walk(n.Last(), position{at.with(n.Leading(), isInput), true, true}, visit)
	case is(n, syntax.Lambda):
		walk(n.Last(), position{at.with(n.Leading(), 0), true, false}, visit)
	case is(n, syntax.Let, syntax.LetRec):
		inside, outside := at.scope, at.scope
		for _, binding := range n.Leading() {
			inside = inside.with(binding.Parts[:1], len(binding.Binders()))
		}
		if n.Form == syntax.LetRec {
			outside = inside
		}
		for _, binding := range n.Leading() {
			walk(binding.Last(), position{scope: outside.with(binding.Binders(), 0), isTail: len(binding.Binders()) > 0}, visit)
		}
		last(n.Last(), inside)
	case is(n, syntax.Case):
		inner(n.Parts[0], at.scope)
		for _, arm := range n.Parts[1:] {
			last(arm.Last(), at.with(arm.Leading(), 0))
		}
	case is(n, syntax.If, syntax.Sequence, syntax.And, syntax.Or):
		inner(n.Parts[0], at.scope)
		for _, branch := range n.Parts[1:] {
			last(branch, at.scope)
		}
	default:
		for _, part := range n.Parts {
			inner(part, at.scope)
		}
	}
}

var top = position{isTail: true, isResult: true}

func (c *checker) checkANF(program *syntax.Node) {
	walk(program, top, func(n *syntax.Node, _ position) {
		operands := n.Parts
		switch {
		case is(n, syntax.Lambda, syntax.Let, syntax.LetRec, syntax.Sequence, syntax.While, syntax.Reset, syntax.Quote):
			operands = nil
		case is(n, syntax.If, syntax.Case):
			operands = n.Parts[:1]
		case is(n, syntax.Construct):
			operands = n.Fields()
		case is(n, syntax.Apply):
			head, args := callOf(n)
			operands = append(args, head)
		}
		for _, operand := range operands {
			if len(operand.Parts) > 0 && !is(operand, syntax.Lambda, syntax.Quote) {
				c.refuse("an operand is no name, literal or λ", n)
			}
		}
	})
}

func isRedex(n *syntax.Node) bool { return n.Form == syntax.Apply && n.Parts[0].Form == syntax.Lambda }

func (c *checker) checkCPS(before, after *syntax.Node) {
	hasDelimiter := has(before, syntax.Shift, syntax.Reset)
	if count(after, isRedex) > count(before, isRedex) {
		c.refuse("there is an administrative redex", after)
	}
	walk(after, top, func(n *syntax.Node, at position) {
		switch {
		case is(n, syntax.While, syntax.For, syntax.Shift, syntax.Reset, syntax.Callcc), is(n, syntax.Abort) && !hasDelimiter:
			c.refuse("a loop or a control operator is left", n)
		case is(n, syntax.Lambda) && !at.isResult && len(n.Parts) == 2:
			c.checkNoEta(n.Parts[0], n.Last(), at)
		case is(n, syntax.Let) && len(n.Parts[0].Parts) == 3:
			c.checkNoEta(n.Parts[0].Parts[1], n.Parts[0].Last(), at)
		case is(n, syntax.Apply) && !at.isTail && !hasDelimiter:
			head, _ := callOf(n)
			if bound := at.find(head.Text); head.Form != syntax.Name || bound != nil && bound.arity != isInput && !c.inputs[head.Text] {
				c.refuse("a call is no tail call", n)
			}
		}
	})
}

func (c *checker) checkNoEta(param, body *syntax.Node, at position) {
	head, args := callOf(body)
	if len(args) == 1 && is(param, syntax.Name) && is(head, syntax.Name) && is(args[0], syntax.Name) &&
		args[0].Text == param.Text && head.Text != param.Text && at.find(head.Text) != nil && at.find(head.Text).arity != isInput {
		c.refuse("a continuation only passes its value on", body)
	}
}

// checkFirstOrder wants each function to have a name, and to be called with all its arguments.
func (c *checker) checkFirstOrder(program *syntax.Node) {
	continuations := map[*syntax.Node]bool{} // the λ of a shift or a callcc is part of that form
	walk(program, top, func(n *syntax.Node, at position) {
		head, args := callOf(n)
		arity, bound := 0, at.find(head.Text)
		if bound != nil {
			arity = bound.arity
		} else if c.meta && library.Has(head.Text) {
			arity = len(library.Find(head.Text).Params)
		}
		switch {
		case is(n, syntax.Shift, syntax.Callcc):
			continuations[n.Last()] = true
		case is(n, syntax.Lambda) && (at.isResult || c.inputs[n.Parts[0].Text]):
		case is(n, syntax.Lambda) && !continuations[n], isRedex(n), is(n, syntax.Construct) && len(n.Fields()) < len(n.Ctor.Fields):
			c.refuse("a function is a value", n)
		case is(head, syntax.Name) && len(args) < arity && !at.isResult:
			c.refuse("a function lacks arguments", n)
		}
	})
}

func TestTheCheckersRefuseWhatIsNotInTheirForm(t *testing.T) {
	for pass, wrong := range map[string][]string{
		"anf": {"1 + 2 * 3", "f (g 1)", "if 1 < 2 then 3 else 4", "λx. [x, x + 1]", "print (1 + 2)"},
		"cps": {
			"letrec fact n k = k (n * fact (n - 1) (λv. v)) in fact 3 λv. v", "let f x k = k x in let y = f 1 λv. v in y",
			"let f x k = k x in λk. f 1 λv. f v", "(λv. v) 1", "while false do 1", "abort 1", "callcc λk. 1",
		},
		"defun": {"[λx. x]", "let f x = x in [f]", "let f x y = x in let g = f 1 in 2", "#lang meta\nmap fst []", "#lang meta\n[Just]"},
	} {
		for _, program := range wrong {
			if formFault(pass, parse("0"), parse(program)) == "" {
				t.Errorf("%s passes as %s", program, pass)
			}
		}
	}
}
