package reduce

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/syntax"
)

func (r *Rewriter) apply(n *syntax.Node) status {
	callee, argument := n.Parts[0], r.argument
	if isContinuation(callee) {
		argument = r.weak
	}
	if found := r.in(n, 0, r.weak); found != isValue {
		return found
	}
	if found := r.in(n, 1, argument); found != isValue {
		return found
	}
	switch {
	case callee.Form == syntax.Lambda:
		return r.bind(n, ruleBeta, callee.Parts[0], place{{n, 1}}, function(callee, callee.Leading()[1:], callee.Last()))
	case callee.Form == syntax.Construct && !isComplete(callee):
		return r.step(ruleConstruct, with(callee, append(slices.Clone(callee.Parts), n.Last())...))
	case callee.Form == syntax.Name || callee.Form == syntax.Apply:
		return r.callByName(n)
	case isContinuation(callee):
		return r.resume(callee, n.Last())
	default:
		return r.fail(n)
	}
}

func (r *Rewriter) let(n *syntax.Node) status {
	binding := n.Parts[0]
	if len(binding.Binders()) > 0 {
		return r.step(ruleLet, r.substitute(n.Last(), terms{defined(binding): function(binding, binding.Binders(), binding.Last())}))
	}
	bound := place{{n, 0}, {binding, 1}}
	if found := r.at(bound, r.argument); found != isValue {
		return found
	}
	return r.bind(n, ruleLet, binding.Parts[0], bound, n.Last())
}

// bind is the step from n to a body, in which a binder stands for what is at a place.
func (r *Rewriter) bind(n *syntax.Node, rule RuleName, binder *syntax.Node, bound place, body *syntax.Node) status {
	replacements := terms{}
	found, matches := r.match(binder, bound, replacements)
	switch {
	case found != isValue:
		return found
	case !matches:
		return r.fail(n)
	default:
		return r.step(rule, r.substitute(body, replacements))
	}
}

// spine is the function at the head of a call, and the places of its arguments.
func spine(call *syntax.Node) (head *syntax.Node, arguments []place) {
	var way place
	for head = call; head.Form == syntax.Apply; head = head.Parts[0] {
		arguments, way = append(arguments, append(slices.Clip(way), frame{head, 1})), append(way, frame{head, 0})
	}
	slices.Reverse(arguments)
	return head, arguments
}

// clause is one way to call a function.
type clause struct {
	parameters []*syntax.Node
	body       *syntax.Node
}

func clausesOf(bindings []*syntax.Node) (clauses []clause) {
	if len(bindings) > 1 {
		for _, binding := range bindings {
			clauses = append(clauses, clause{binding.Binders(), binding.Last()})
		}
		return clauses
	}
	// A pattern can fail before the next argument is evaluated, so the call takes none after it.
	parameters, body := bindings[0].Function()
	taken := 1 + slices.IndexFunc(parameters[:len(parameters)-1], takesApart)
	if taken == 0 {
		taken = len(parameters)
	}
	return []clause{{parameters[:taken], function(bindings[0], parameters[taken:], body)}}
}

// callByName calls a function of a letrec or of the library. Until it has all its arguments, the call is a value.
func (r *Rewriter) callByName(n *syntax.Node) status {
	head, arguments := spine(n)
	m := r.meaningOf(head.Text)
	if m.library != nil {
		return r.callLibrary(n, m.library, arguments)
	}
	clauses := clausesOf(m.clauses)
	if len(arguments) < len(clauses[0].parameters) {
		return isValue
	}
	for _, c := range clauses {
		replacements, depth := terms{}, len(r.path)
		found, matches := r.matchAll(c.parameters, func(i int) place { return arguments[i] }, replacements)
		switch {
		case found == stepped && r.hasEffects && len(clauses) > 1:
			r.forget(depth)
			return r.unfoldClauses(n, head, clauses, arguments)
		case found != isValue:
			return found
		case matches:
			return r.unfold(head, ruleCall, c.body, replacements)
		}
	}
	return r.fail(n)
}

// unfoldClauses turns a call into the case that its clauses mean.
func (r *Rewriter) unfoldClauses(n, head *syntax.Node, clauses []clause, arguments []place) status {
	tuple := func(items []*syntax.Node) *syntax.Node { return with(leaf(n, syntax.Tuple, "⟨"), items...) }
	replacements, subjects := terms{}, make([]*syntax.Node, len(arguments))
	for i, argument := range arguments {
		subjects[i] = name(n, r.fresh("_a"))
		replacements[subjects[i].Text] = argument.part()
	}
	parts := []*syntax.Node{tuple(subjects)}
	for _, c := range clauses {
		parts = append(parts, build(c.body, syntax.Arm, tuple(c.parameters), c.body))
	}
	return r.unfold(head, ruleExpand, build(n, syntax.Case, parts...), replacements)
}
