package judge

import "slices"

// rule is one way to build a random term of a type, with about so many forms inside it. It may decline, with nil.
type rule struct {
	needs formSet
	// gives has the types that it can build, where it cannot build them all.
	gives    formSet
	isEffect bool
	odds     int
	make     func(g *generator, t *typ, size int, s scope) *term
}

func rules() []rule {
	numbers, booleans := setOf(number), setOf(boolean)
	all := []rule{
		{needs: setOf(let), odds: 10, make: (*generator).let},
		{needs: setOf(conditional), odds: 4, make: (*generator).conditional},
		{needs: setOf(apply), odds: 6, make: (*generator).application},
		{needs: setOf(apply), odds: 10, make: (*generator).call},
		{needs: setOf(lambda), gives: setOf(lambda), odds: 24, make: (*generator).function},
		{needs: setOf(lambda, apply, variable), gives: numbers, odds: 3, make: (*generator).closureOverState},
		{needs: setOf(lambda, apply, variable), gives: numbers, odds: 1, make: (*generator).twoClosures},
		{needs: setOf(let, assign, variable), odds: 2, make: (*generator).throughVariable},
		{needs: setOf(letRec, lambda, apply), odds: 3, make: (*generator).recursion},
		{needs: setOf(lambda, apply, assign, add), gives: numbers, odds: 2, make: (*generator).passesVariable},
		{needs: setOf(sequence), odds: 2, make: (*generator).afterEffect},
		{needs: setOf(assign), odds: 8, make: (*generator).afterEffect},
		{needs: setOf(printing), odds: 4, make: (*generator).afterEffect},
		{needs: setOf(assign), gives: numbers, isEffect: true, odds: 6, make: (*generator).assignment},
		{needs: setOf(printing), gives: numbers, isEffect: true, odds: 5, make: (*generator).print},
		{needs: setOf(loop), odds: 1, make: (*generator).anyLoop},
		{needs: setOf(loop, let, assign, boolean), odds: 3, make: (*generator).flagLoop},
		{needs: setOf(loop, let, assign, add, less), odds: 3, make: (*generator).countingLoop},
		{needs: setOf(add, variable), gives: numbers, odds: 5, make: (*generator).thenRead},
		{needs: setOf(tuple), gives: setOf(tuple), odds: 24, make: (*generator).tuple},
		{needs: setOf(project), odds: 5, make: (*generator).projection},
		{needs: setOf(failing), odds: 1, make: word(failing)},
		{needs: setOf(abort), isEffect: true, odds: 2, make: word(abort)},
		{needs: setOf(reset), gives: numbers, odds: 4, make: word(reset)},
		{needs: setOf(shift, lambda), odds: 3, make: capture(shift)},
		{needs: setOf(callcc, lambda), odds: 3, make: capture(callcc)},
		{needs: setOf(add), gives: numbers, odds: 6, make: operator(add, numberType)},
		{needs: setOf(concatenate), gives: setOf(text), odds: 12, make: operator(concatenate, textType)},
		{needs: setOf(equal), gives: booleans, odds: 8, make: operator(equal, nil)},
		{needs: setOf(unequal), gives: booleans, odds: 8, make: operator(unequal, nil)},
	}
	for f := subtract; f <= remainder; f++ {
		all = append(all, rule{needs: setOf(f), gives: numbers, odds: 3, make: operator(f, numberType)})
	}
	for f := less; f <= greaterOrEqual; f++ {
		all = append(all, rule{needs: setOf(f), gives: booleans, odds: 8, make: operator(f, numberType)})
	}
	return all
}

// operator takes operands of a type, or of any one if that is nil.
func operator(f form, operands *typ) func(*generator, *typ, int, scope) *term {
	return func(g *generator, _ *typ, size int, s scope) *term {
		t := operands
		if t == nil {
			t = g.someType(numberType)
		}
		first, second := g.split(size)
		left := g.expression(t, first, s)
		switch { // Operands that are equal, or nearly, are rare by chance.
		case g.chance(8):
			return node(f, left, left)
		case left.form == tuple && len(left.parts) > 0 && g.chance(30):
			return node(f, left, node(tuple, left.parts[:len(left.parts)-1]...))
		case operands == nil && g.chance(20):
			t = g.someType(numberType)
		}
		return node(f, left, g.expression(t, second, s))
	}
}

func word(f form) func(*generator, *typ, int, scope) *term {
	return func(g *generator, _ *typ, size int, s scope) *term {
		switch {
		case f == abort && g.bareAbort:
			return node(f, g.constant(numberType, s))
		case f == failing:
			return node(f, g.constant(textType, s))
		}
		return node(f, g.expression(numberType, size, s))
	}
}

func capture(f form) func(*generator, *typ, int, scope) *term {
	return func(g *generator, t *typ, size int, s scope) *term {
		answer := t
		if f == shift {
			answer = numberType
		}
		return node(f, g.expression(functionType(functionType(t, numberType), answer), size, s))
	}
}

func (g *generator) let(t *typ, size int, s scope) *term {
	bound := g.someType(t)
	name := g.name(bound)
	first, second := g.split(size)
	return named(let, name, g.expression(bound, first, s), g.expression(t, second, s.with(name, bound)))
}

func (g *generator) conditional(t *typ, size int, s scope) *term {
	test, branches := g.split(size)
	first, second := g.split(branches)
	return node(conditional, g.expression(booleanType, test, s), g.expression(t, first, s), g.expression(t, second, s))
}

func (g *generator) function(t *typ, size int, s scope) *term {
	name := g.name(t.parts[0])
	return named(lambda, name, g.expression(t.parts[1], size, s.with(name, t.parts[0])))
}

func (g *generator) application(t *typ, size int, s scope) *term {
	parameter := numberType
	if g.chance(40) {
		parameter = g.someType(t)
	}
	first, second := g.split(size)
	return node(apply, g.expression(functionType(parameter, t), min(first+1, size), s), g.expression(parameter, second, s))
}

// call gives a variable as many arguments as it takes to get the type.
func (g *generator) call(t *typ, size int, s scope) *term {
	start := g.IntN(len(s) + 1)
	for i := range s {
		b := s[(start+i)%len(s)]
		var parameters []*typ
		for result := b.typ; result.form == lambda; {
			if parameters, result = append(parameters, result.parts[0]), result.parts[1]; !result.is(t) {
				continue
			}
			called := named(variable, b.name)
			for _, parameter := range parameters {
				if size > 0 {
					called = node(apply, called, g.expression(parameter, g.IntN(1+size/len(parameters)), s))
				} else if argument, found := g.variable(s, parameter); found && g.chance(50) {
					called = node(apply, called, named(variable, argument.name))
				} else {
					called = node(apply, called, g.constant(parameter, nil))
				}
			}
			return called
		}
	}
	return nil
}

// recursion defines one or two functions of a boolean, which can call themselves only where it is true.
func (g *generator) recursion(t *typ, size int, s scope) *term {
	names, inner := functionNames[:1+g.IntN(2)], s
	for _, name := range names {
		inner = inner.with(name, functionType(booleanType, t))
	}
	share := size / (2*len(names) + 1)
	var parts []*term
	for range names {
		flag := g.name(booleanType)
		body := g.expression(t, share, inner.with(flag, booleanType))
		if g.has(conditional) {
			base := slices.DeleteFunc(s.with(flag, booleanType), func(b binding) bool { return slices.Contains(names, b.name) })
			body = node(conditional, named(variable, flag), body, g.expression(t, share, base))
		}
		parts = append(parts, named(lambda, flag, body))
	}
	return made(term{form: letRec, names: names, parts: append(parts, g.expression(t, share, inner))})
}

// then is `first; second`, or a let in a language that has no `;`.
func (g *generator) then(first, second *term) *term {
	if g.has(sequence) && (!g.has(let) || g.chance(90)) {
		return node(sequence, first, second)
	}
	return named(let, unread, first, second)
}

func (g *generator) afterEffect(t *typ, size int, s scope) *term {
	first, second := g.split(size)
	return g.then(g.effect(first, s), g.expression(t, second, s))
}

// thenRead looks at a variable after something has had the chance to change or hide it.
func (g *generator) thenRead(_ *typ, size int, s scope) *term {
	if b, found := g.variable(s, numberType); found {
		return node(add, g.expression(numberType, size-1, s), named(variable, b.name))
	}
	return nil
}

func (g *generator) assignment(_ *typ, size int, s scope) *term {
	b, found := g.variable(s, nil)
	switch {
	case g.chance(g.faults):
		b = binding{g.name(numberType), numberType}
	case !found:
		return nil
	case b.typ.is(numberType) && g.has(add) && g.chance(35): // This shows how often it runs.
		return named(assign, b.name, node(add, named(variable, b.name), g.expression(numberType, size-2, s)))
	}
	return named(assign, b.name, g.expression(b.typ, size, s))
}

func (g *generator) print(_ *typ, size int, s scope) *term {
	t := oneOf(g, numberType, numberType, numberType, numberType, booleanType, textType)
	if !g.has(t.form) {
		t = numberType
	}
	return node(printing, g.expression(t, size, s))
}

func (g *generator) anyLoop(t *typ, size int, s scope) *term {
	inside, rest := g.split(size)
	test, body := g.split(inside)
	return g.then(node(loop, g.expression(booleanType, test, s), g.effect(body, s)), g.expression(t, rest, s))
}

// guardedLoop is `while test do step`, with more effects in either, and then the rest.
func (g *generator) guardedLoop(test, step *term, t *typ, size int, s scope) *term {
	inside, rest := g.split(size)
	if g.chance(10) {
		step = node(loop, test, step)
	}
	switch effect := g.effect(inside, s); g.IntN(7) {
	case 0:
		test = g.then(effect, test)
	case 1:
		test, step = g.then(step, test), effect
	case 2:
		step = g.then(step, effect)
	case 3: // the step alone
	default:
		step = g.then(effect, step)
	}
	return g.then(node(loop, test, step), g.expression(t, rest, s))
}

// flagLoop runs once for each of its flags, along which it passes false.
func (g *generator) flagLoop(t *typ, size int, s scope) *term {
	flags := []string{"p", "q", "r"}[:oneOf(g, 1, 1, 2, 2, 3)]
	step, inner := named(assign, flags[len(flags)-1], falsehood), s
	for i := len(flags) - 2; i >= 0; i-- {
		step = g.then(named(assign, flags[i], named(variable, flags[i+1])), step)
	}
	if g.chance(30) {
		inner = s.with(oneOf(g, flags...), booleanType)
	}
	whole := g.guardedLoop(named(variable, flags[0]), step, t, size-2*len(flags), inner)
	for _, flag := range slices.Backward(flags) {
		whole = named(let, flag, truth, whole)
	}
	return whole
}

func (g *generator) countingLoop(t *typ, size int, s scope) *term {
	counter := named(variable, oneOf(g, "i", "i", g.name(numberType)))
	test := node(less, counter, literal(oneOf(g, 0, 1, 2, 2, 3, 3, 4, g.IntN(30))))
	step := named(assign, counter.name, node(add, counter, literal(1)))
	return named(let, counter.name, literal(0), g.guardedLoop(test, step, t, size-4, s.with(counter.name, numberType)))
}

func (g *generator) tuple(t *typ, size int, s scope) *term {
	var items []*term
	for _, component := range t.parts {
		items = append(items, g.expression(component, g.IntN(1+2*size/len(t.parts)), s))
	}
	return node(tuple, items...)
}

func (g *generator) projection(t *typ, size int, s scope) *term {
	whole := g.tupleType(t)
	if b, found := g.variable(s, nil); found && b.typ.form == tuple {
		whole = b.typ
	}
	index := 1 + slices.IndexFunc(whole.parts, t.is)
	if g.chance(g.faults) || t.is(numberType) {
		index = 1 + g.IntN(len(whole.parts)+min(1, g.faults))
	}
	if index == 0 {
		return nil
	}
	return made(term{form: project, number: index, parts: []*term{g.expression(whole, size, s)}})
}
