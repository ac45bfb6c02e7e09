package reduce

import (
	"slices"
	"strconv"

	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

func takesApart(binder *syntax.Node) bool {
	return binder.Form != syntax.Name && binder.Form != syntax.Unit
}

// match adds what the names of a pattern stand for. By name, it first evaluates in place each part that it looks at.
func (r *Rewriter) match(pattern *syntax.Node, subject place, replacements terms) (found status, matches bool) {
	if !takesApart(pattern) || !r.program.Meta {
		return isValue, r.project(pattern, subject.part(), replacements)
	}
	if r.order != ByValue {
		if found := r.at(subject, r.weak); found != isValue {
			return found, false
		}
	}
	switch v := subject.part(); {
	case v.Form != pattern.Form || len(v.Parts) != len(pattern.Parts):
		return isValue, false
	case v.Form == syntax.Integer:
		return isValue, value.ToBig(value.ParseInteger(v.Text)).Cmp(value.ToBig(value.ParseInteger(pattern.Text))) == 0
	case v.Form == syntax.String || v.Form == syntax.Boolean:
		return isValue, v.Text == pattern.Text
	case v.Form == syntax.Construct && v.Ctor.Value != pattern.Ctor.Value:
		return isValue, false
	}
	return r.matchAll(pattern.Parts, subject.down, replacements)
}

func (r *Rewriter) matchAll(patterns []*syntax.Node, subject func(int) place, replacements terms) (found status, matches bool) {
	for i, pattern := range patterns {
		if found, matches := r.match(pattern, subject(i), replacements); found != isValue || !matches {
			return found, false
		}
	}
	return isValue, true
}

// project is match below meta, where a tuple of binders stands for projections.
func (r *Rewriter) project(binder, term *syntax.Node, replacements terms) (matches bool) {
	if binder.Form == syntax.Name {
		replacements[binder.Text] = term
	}
	for i, part := range binder.Parts {
		component := r.component(term, i+1)
		if component == nil && r.order == ByValue {
			return false
		}
		if component == nil {
			component = projection(term, i+1)
		}
		if !r.project(part, component, replacements) {
			return false
		}
	}
	return true
}

func projection(of *syntax.Node, index int) *syntax.Node {
	return with(leaf(of, syntax.Project, strconv.Itoa(index)), of)
}

// choose is the rule for case.
func (r *Rewriter) choose(n *syntax.Node) status {
	if !r.program.Meta {
		return r.chooseByTag(n)
	}
	if found := r.in(n, 0, r.weak); found != isValue {
		return found
	}
	arms := n.Parts[1:]
	for i, arm := range arms {
		replacements, depth := terms{}, len(r.path)
		found, matches := r.match(arm.Parts[0], place{{n, 0}}, replacements)
		switch later := arms[i+1:]; {
		case found == stepped && r.hasEffects && len(later) > 0 && !isWildcard(later[0].Parts[0]):
			// Each arm evaluates again what it looks at, so the later ones get a subject of their own.
			r.forget(depth)
			otherwise := build(n, syntax.Arm, name(n, "_"), with(n, slices.Concat(n.Parts[:1], later)...))
			return r.step(ruleSplit, with(n, n.Parts[0], arm, otherwise))
		case found != isValue:
			return found
		case matches:
			return r.step(ruleCase, r.substitute(arm.Last(), replacements))
		}
	}
	return r.fail(n)
}

func isWildcard(pattern *syntax.Node) bool {
	return pattern.Form == syntax.Unit || pattern.Form == syntax.Name && pattern.Text == "_"
}

// forget drops the step that was found inside the part so deep on the path.
func (r *Rewriter) forget(depth int) {
	r.path, r.printed, r.renamed = r.path[:depth], "", nil
}

// chooseByTag is the rule for case below meta, where it is sugar. By name it evaluates its
// subject at each test and each use of a field; where nothing can tell, once is enough.
func (r *Rewriter) chooseByTag(n *syntax.Node) status {
	subject, arms := n.Parts[0], n.Parts[1:]
	if r.order == ByValue || !r.hasEffects && len(arms) > 1 {
		if found := r.in(n, 0, r.weak); found != isValue {
			return found
		}
	}
	if first := arms[0].Parts[0].Ctor; subject.Form == syntax.Construct && isComplete(subject) && (first == nil || first.Type == subject.Ctor.Type) {
		taken := slices.IndexFunc(arms, func(arm *syntax.Node) bool { return arm.Parts[0].Ctor == nil || arm.Parts[0].Ctor == subject.Ctor })
		pattern, replacements := arms[taken].Parts[0], terms{}
		if _, matches := r.matchAll(pattern.Parts, place{{n, 0}}.down, replacements); !matches {
			return r.fail(n)
		}
		return r.step(ruleCase, r.substitute(arms[taken].Last(), replacements))
	}
	return r.step(ruleExpand, r.substitute(r.expandCase(n)))
}

// expandCase is the tests and projections that a case stands for, with a new name for its subject.
func (r *Rewriter) expandCase(n *syntax.Node) (expansion *syntax.Node, subject terms) {
	v := name(n, r.fresh("_v"))
	for _, arm := range slices.Backward(n.Parts[1:]) {
		pattern, body := arm.Parts[0], arm.Last()
		for i, field := range slices.Backward(pattern.Parts) {
			if !isWildcard(field) {
				body = build(arm, syntax.Let, build(arm, syntax.Binding, field, projection(v, i+2)), body)
			}
		}
		if expansion != nil {
			tag := v
			if pattern.Ctor.Type.HasFields {
				tag = projection(v, 1)
			}
			body = build(n, syntax.If, binary(n, value.Equal, tag, tagOf(pattern)), body, expansion)
		}
		expansion = body
	}
	return expansion, terms{v.Text: n.Parts[0]}
}
