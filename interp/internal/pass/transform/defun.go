package transform

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Defunctionalisation, after Reynolds. Each family of functions becomes a type, with an apply of its own.
//
//	⟦λx. e⟧    = C y z,  where y and z are its free variables, and apply (C y z) x = ⟦e⟧
//	⟦f a⟧      = apply ⟦f⟧ ⟦a⟧,  unless f is a known function
type defunctionaliser struct {
	*hoisting
	constructors map[*function]*value.Constructor
	types        map[*family]*dataType
	// aliases has the parameters of the clause being written that its apply's own stand for.
	aliases map[string]string
}

// dataType is a family as a data declaration.
type dataType struct {
	*value.Type
	apply string
	// members has a function for each constructor, and fields what its declaration calls its free variables.
	members []*function
	fields  [][]string
}

func defunctionalise(p *program) (core.Expr, []*dataType) {
	d := &defunctionaliser{
		hoisting:     hoist(analyse(p, Defun, (*callGraph).chooseForDefun)),
		constructors: map[*function]*value.Constructor{}, types: map[*family]*dataType{},
	}
	namer := newTypeNamer(d.callGraph)
	for _, u := range d.units {
		d.arrange(u, namer)
	}
	var declared []*dataType
	for _, f := range d.families {
		if f.transformed {
			d.types[f] = d.declare(f, namer)
			declared = append(declared, d.types[f])
		}
	}
	d.describeFields(declared)
	return d.writeLevels(), declared
}

// arrange puts a unit's free variables in the order of their binders, continuations last. In a pattern they must start with a small letter.
func (d *defunctionaliser) arrange(u *unit, namer *typeNamer) {
	rank := func(name string) int {
		if isContinuationName(name) {
			return namer.order[name] + len(namer.order)
		}
		return namer.order[name]
	}
	slices.SortFunc(u.free, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	for _, name := range u.free {
		if base := core.BaseName(name); syntax.IsCapitalised(base) {
			if base = withFirst(unicode.ToLower, base); !syntax.IsName(base) || syntax.IsCapitalised(base) {
				base = "_" + base
			}
			d.spell(name, base)
		}
	}
}

// declare gives each function of a family a constructor. Identities share the first, and the wrappers of one name share one too.
func (d *defunctionaliser) declare(f *family, namer *typeNamer) *dataType {
	name, apply := namer.nameFamily(f)
	t, shared := &dataType{Type: value.NewType(name), apply: d.Fresh(apply)}, map[string]*value.Constructor{}
	isNoIdentity := func(f *function) bool { return !isIdentity(f) }
	identities := slices.DeleteFunc(slices.Clone(f.members), isNoIdentity)
	for _, member := range append(identities, slices.DeleteFunc(slices.Clone(f.members), isIdentity)...) {
		key, free := d.sharedAs(member), d.units[member].free
		if key == "" || shared[key] == nil {
			shared[key] = t.Add(namer.nameFunction(member), len(free))
			t.members = append(t.members, member)
		}
		d.constructors[member] = shared[key]
	}
	return t
}

// sharedAs is the same for functions that are sure to be equal, and "" for the others.
func (d *defunctionaliser) sharedAs(f *function) string {
	if isIdentity(f) {
		return "λ"
	}
	if len(d.units[f].free) == 0 {
		return nameOf(d.unwrapped(f.lams[0], false))
	}
	return ""
}

func isIdentity(f *function) bool { return nameOf(f.lams[0].Body) == f.lams[0].Param }

// writeLevels writes the levels, each after the functions that were placed before it.
func (d *defunctionaliser) writeLevels() core.Expr {
	var levels chain
	for i, level := range d.levels {
		at, own := core.From(level), d.functionsOf(level)
		bindings := mapped(d.placed[i], func(u *unit) core.Binding { return d.define(u, at) })
		if core.Is[*core.Let](level) && len(bindings) == 1 && len(own) == 1 && d.placed[i][0].function == own[0] {
			levels.let(at, bindings[0].Name, bindings[0].Bound)
		} else if len(bindings) > 0 {
			levels.add(func(rest core.Expr) core.Expr { return &core.LetRec{At: at, Bindings: bindings, Body: rest} })
		}
		if len(own) == 0 && d.goesOn(level) {
			parts := mapped(d.ownParts(level), d.convert)
			levels.add(func(rest core.Expr) core.Expr { return d.unwrapped(core.Rebuild(level, append(parts, rest)), true) })
		}
	}
	return levels.around(d.convert(d.levels[len(d.levels)-1]))
}

func (d *defunctionaliser) define(u *unit, at core.At) core.Binding {
	if f := u.function; f != nil {
		return core.Binding{At: f.lams[0].At, Name: f.family.known, Bound: d.withParameters(u.free, f.lams, nil, d.convert(f.body()))}
	}
	t := d.types[u.family]
	if d.tree.Meta {
		return core.Binding{At: at, Name: t.apply, Bound: d.applyByClauses(t, at)}
	}
	return core.Binding{At: at, Name: t.apply, Bound: d.applyByCase(t, at)}
}

// convert is ⟦e⟧.
func (d *defunctionaliser) convert(e core.Expr) core.Expr {
	stack.Guard()
	at := core.From(e)
	switch e := e.(type) {
	case *core.Lam:
		if f := d.functions[e]; f != nil && f.family.transformed {
			return &core.Construct{At: at, Ctor: d.constructors[f], Fields: d.freeVariables(at, f)}
		}
		return d.unwrapped(rebuilt(e, d.convert), true)
	case *core.App:
		c := d.calls[e]
		fun, args := d.convert(c.fun), mapped(c.args, d.convert)
		if c.family.transformed {
			return application(at, variable(at, d.types[c.family].apply), append([]core.Expr{fun}, args...)...)
		}
		if c.family.known != "" && len(c.family.members) > 0 {
			args = append(d.freeVariables(at, c.family.members[0]), args...)
		}
		return application(at, fun, args...)
	case *core.Let:
		if functions := d.functionsOf(e); len(functions) > 0 && d.units[functions[0]] != nil {
			return d.convert(e.Body)
		}
	case *core.LetRec:
		staying := slices.DeleteFunc(slices.Clone(e.Bindings), func(b core.Binding) bool { return d.units[d.functions[b.Bound.(*core.Lam)]] != nil })
		if len(staying) == 0 {
			return d.convert(e.Body)
		}
		return rebuilt(&core.LetRec{At: at, Bindings: staying, Body: e.Body}, d.convert)
	case *core.Var, *core.Assign:
		name, _ := core.UsedName(e)
		return core.Respell(e, mapped(core.Children(e), d.convert), []string{cmp.Or(d.aliases[name], name)})
	case *core.Const, *core.Seq, *core.If, *core.While, *core.Binary, *core.Tuple, *core.Proj, *core.Print, *core.Error,
		core.Control, core.Staging, core.Meta:
	}
	return rebuilt(e, d.convert)
}

func (d *defunctionaliser) freeVariables(at core.At, f *function) []core.Expr {
	if d.units[f] == nil {
		return nil
	}
	return mapped(variables(at, d.units[f].free), d.convert)
}

func (d *defunctionaliser) constructorPattern(f *function) *core.Pattern {
	at := f.lams[0].At
	return &core.Pattern{At: at, Kind: core.DataPattern, Ctor: d.constructors[f], Parts: namePatterns(at, d.units[f].free)}
}

// applyByClauses is `apply (C y z) x = …`, with a clause for each constructor.
func (d *defunctionaliser) applyByClauses(t *dataType, at core.At) core.Expr {
	if f := t.members[0]; len(t.members) == 1 {
		param, arm := d.hidden(), core.Arm{At: at, Pattern: d.constructorPattern(f), Body: withBody(f.lams, d.convert(f.body()))}
		return lambda(at, []string{param}, &core.Case{At: at, Subject: variable(at, param), Arms: []core.Arm{arm}, Written: core.AsParameter})
	}
	params := mapped(make([]int, 1+len(t.members[0].lams)), func(int) string { return d.hidden() })
	arms := mapped(t.members, func(f *function) core.Arm {
		patterns := []*core.Pattern{d.constructorPattern(f)}
		for _, lam := range f.lams {
			if match := patternOf(lam); match != nil {
				patterns = append(patterns, match.Arms[0].Pattern)
			} else {
				patterns = append(patterns, namePatterns(lam.At, []string{lam.Param})...)
			}
		}
		return core.Arm{At: f.lams[0].At, Pattern: &core.Pattern{At: at, Kind: core.TuplePattern, Parts: patterns}, Body: d.convert(f.body())}
	})
	return lambda(at, params, &core.Case{At: at, Subject: &core.Tuple{At: at, Items: variables(at, params), Round: true}, Arms: arms, Written: core.AsClauses})
}

// applyByCase is `apply f x = case f of C y z -> …`, for the rung that has no clauses.
func (d *defunctionaliser) applyByCase(t *dataType, at core.At) core.Expr {
	subject := d.Fresh("f")
	if isContinuationType(t.Name) {
		subject = d.Fresh("k")
	}
	params := make([]string, len(t.members[0].lams))
	for i := range params {
		params[i] = d.Fresh(commonName(t.members, i))
	}
	arms := mapped(t.members, func(f *function) core.Arm {
		var before chain
		d.aliases = map[string]string{}
		for i, lam := range f.lams {
			if match := patternOf(lam); match != nil {
				before.add(func(rest core.Expr) core.Expr {
					return &core.Case{At: lam.At, Subject: variable(lam.At, params[i]), Arms: []core.Arm{{At: lam.At, Pattern: match.Arms[0].Pattern, Body: rest}}, Written: core.AsLet}
				})
			} else if stem := withoutNumber(lam.Param); stem == "_" || stem == withoutNumber(params[i]) {
				d.aliases[lam.Param] = params[i]
			} else {
				before.let(lam.At, lam.Param, variable(lam.At, params[i]))
			}
		}
		return core.Arm{At: f.lams[0].At, Pattern: d.constructorPattern(f), Body: before.around(d.convert(f.body()))}
	})
	d.aliases = nil
	return lambda(at, append([]string{subject}, params...), &core.Case{At: at, Subject: variable(at, subject), Arms: arms})
}
