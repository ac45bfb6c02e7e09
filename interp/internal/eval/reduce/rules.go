package reduce

import (
	"fmt"
	"strconv"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// rewrite has the rule for each form.
func (r *Rewriter) rewrite(n *syntax.Node) status {
	switch n.Form {
	case syntax.Integer, syntax.Boolean, syntax.String, syntax.Nil, syntax.List, syntax.Lambda:
		return isValue
	case syntax.Tuple, syntax.Cons, syntax.Construct:
		return r.inAll(n, r.argument)
	case syntax.Name:
		return r.lookup(n)
	case syntax.Apply:
		return r.apply(n)
	case syntax.Append:
		return r.append(n)
	case syntax.Let:
		return r.let(n)
	case syntax.LetRec:
		return r.lift(n)
	case syntax.Case:
		return r.choose(n)
	case syntax.While:
		return r.step(ruleWhile, build(n, syntax.If, n.Parts[0], build(n, syntax.Sequence, n.Last(), n), zero(n)))
	case syntax.Quote:
		return r.step(ruleExpand, plain(core.Tree(core.ExpandQuote(r.program, n.Last()))))
	case syntax.Binary:
		return r.operate(n)
	case syntax.Reset:
		return r.reset(n)
	case syntax.Sequence, syntax.If, syntax.And, syntax.Or, syntax.Not, syntax.Negate, syntax.Project,
		syntax.Print, syntax.Error, syntax.Abort, syntax.Shift, syntax.Callcc:
		if found := r.in(n, 0, r.weak); found != isValue {
			return found
		}
		return r.onValue(n, n.Parts[0])
	case syntax.Unit, syntax.Binding, syntax.Arm, syntax.Assign, syntax.For, syntax.Lift, syntax.Bracket, syntax.Escape, syntax.Run, syntax.Rest:
	}
	panic(fmt.Errorf("the form %d has no rule", n.Form))
}

// onValue has the rules for the forms that start by evaluating their first part.
func (r *Rewriter) onValue(n, v *syntax.Node) status {
	switch n.Form { //nolint:exhaustive // rewrite passes on no others
	case syntax.Sequence:
		return r.step(ruleSequence, n.Last())
	case syntax.If, syntax.And, syntax.Or:
		if v.Form != syntax.Boolean {
			return r.fail(n)
		}
		return r.branch(n, v)
	case syntax.Project:
		index, _ := strconv.Atoi(n.Text) // out of range, it is the largest
		if component := r.component(v, index); component != nil {
			return r.step(ruleProject, component)
		}
		return r.fail(n)
	case syntax.Print, syntax.Error:
		if r.scope.dormant {
			return isStuck
		}
		if found := r.in(n, 0, r.components); found != isValue {
			return found
		}
		return r.compute(rulePrint, n)
	case syntax.Abort:
		return r.abort(v)
	case syntax.Shift, syntax.Callcc:
		return r.capture(n, v)
	default:
		return r.compute(ruleOperator, n)
	}
}

func (r *Rewriter) branch(n, test *syntax.Node) status {
	switch {
	case n.Form != syntax.If && isTrue(test) == (n.Form == syntax.Or):
		return r.step(ruleOperator, test)
	case n.Form != syntax.If:
		return r.step(ruleOperator, n.Last())
	case isTrue(test):
		return r.step(ruleIf, n.Parts[1])
	case len(n.Parts) == 2:
		return r.step(ruleIf, zero(n))
	default:
		return r.step(ruleIf, n.Last())
	}
}

// tupleOf is the components of a tuple. Below meta a constructor is one, which starts with its tag.
func (r *Rewriter) tupleOf(v *syntax.Node) (components []*syntax.Node, isTuple bool) {
	if v.Form == syntax.Construct && !r.program.Meta && isComplete(v) && v.Ctor.Type.HasFields {
		return append([]*syntax.Node{tagOf(v)}, v.Parts...), true
	}
	return v.Parts, v.Form == syntax.Tuple
}

func tagOf(construct *syntax.Node) *syntax.Node {
	return leaf(construct, syntax.Integer, strconv.Itoa(construct.Ctor.Tag))
}

// component is counted from 1. It is nil if v has no such.
func (r *Rewriter) component(v *syntax.Node, index int) *syntax.Node {
	if components, isTuple := r.tupleOf(v); isTuple && index <= len(components) {
		return components[index-1]
	}
	return nil
}

func (r *Rewriter) operate(n *syntax.Node) status {
	found := r.inAll(n, r.weak)
	switch {
	case found != isValue || r.order == ByValue:
	case n.Op == value.Join && (!r.program.Meta || n.Parts[0].Form == syntax.String || n.Parts[1].Form == syntax.String):
		found = r.inAll(n, r.components)
	case n.Op.Class() == value.Equality:
		found, _ = r.compare(place{{n, 0}}, place{{n, 1}})
	}
	if found != isValue {
		return found
	}
	return r.compute(ruleOperator, n)
}

// place is a way down from the end of the path.
type place []frame

func (p place) part() *syntax.Node { return p[len(p)-1].form.Parts[p[len(p)-1].hole] }

// down is the place of a part of the form at p. It is good until the next call on p.
func (p place) down(hole int) place { return append(p, frame{p.part(), hole}) }

// at searches the form at a place.
func (r *Rewriter) at(p place, look func(*syntax.Node) status) status {
	depth := len(r.path)
	r.path = append(r.path, p...)
	found := look(p.part())
	if found != stepped {
		r.path = r.path[:depth]
	}
	return found
}

// compare evaluates two values as far as == looks, which is up to their first difference.
func (r *Rewriter) compare(left, right place) (found status, equal bool) {
	for _, side := range []place{left, right} {
		if found := r.at(side, r.weak); found != isValue {
			return found, false
		}
	}
	a, b := left.part(), right.part()
	if !isCompound(a) || !isCompound(b) || len(a.Parts) == 0 && len(b.Parts) == 0 {
		return isValue, r.equal(a, b)
	}
	as, aIsTuple := r.tupleOf(a)
	bs, bIsTuple := r.tupleOf(b)
	if aIsTuple != bIsTuple || len(as) != len(bs) || !aIsTuple && (a.Form != b.Form || a.Ctor != nil && a.Ctor.Value != b.Ctor.Value) {
		return isValue, false
	}
	for i := range as {
		if found, equal := r.compare(componentAt(left, as, i), componentAt(right, bs, i)); found != isValue || !equal {
			return found, false
		}
	}
	return isValue, true
}

// componentAt is the place of one of the components that tupleOf gave. A tag is in no term, and so stands alone.
func componentAt(p place, components []*syntax.Node, i int) place {
	if i -= len(components) - len(p.part().Parts); i < 0 {
		return place{{with(p.part(), components[0]), 0}}
	}
	return p.down(i)
}
