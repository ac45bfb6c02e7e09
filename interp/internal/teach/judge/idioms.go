package judge

// These rules build what chance alone seldom does: the programs in which closures and memory meet.

// closureOverState makes a function that outlives a variable which it uses, as a counter does, and calls it twice.
func (g *generator) closureOverState(_ *typ, size int, s scope) *term {
	if size < 4 {
		return nil
	}
	kind := functionType(numberType, numberType)
	state, parameter, f := g.name(numberType), oneOf(g, unread, g.name(numberType)), g.name(kind)
	inside := s.with(state, numberType)
	closure := named(lambda, parameter, g.using(state, size/4, inside.with(parameter, numberType)))
	if g.chance(40) && g.has(let) {
		closure = g.then(g.using(state, size/4, inside), closure)
	}
	made := g.bound(state, g.expression(numberType, size/3, s), closure)
	if g.hasAll(setOf(let, assign)) && g.chance(20) {
		made = g.stored(made, s)
	}
	if !g.has(add) || g.chance(25) {
		return node(apply, made, g.constant(numberType, s))
	}
	call := func() *term { return node(apply, named(variable, f), g.constant(numberType, s)) }
	return g.bound(f, made, node(add, call(), call()))
}

// twoClosures makes and calls a second closure from one λ, while the first waits for its argument.
func (g *generator) twoClosures(_ *typ, size int, s scope) *term {
	if size < 4 {
		return nil
	}
	state, f := g.name(numberType), g.name(functionType(numberType, numberType))
	maker := named(lambda, state, named(lambda, unread, g.using(state, size/3, s.with(state, numberType))))
	call := func(argument *term) *term {
		return node(apply, node(apply, named(variable, f), g.constant(numberType, s)), argument)
	}
	return g.bound(f, maker, call(call(g.constant(numberType, s))))
}

func (g *generator) throughVariable(t *typ, size int, s scope) *term {
	return g.stored(g.expression(t, size-4, s), s)
}

// stored assigns a value of any type to a variable that held a number, and reads it back.
func (g *generator) stored(value *term, s scope) *term {
	const name = "r"
	return named(let, name, g.constant(numberType, s), g.then(named(assign, name, value), named(variable, name)))
}

// passesVariable calls a function that may assign its parameter, and then looks at the variable that was passed.
func (g *generator) passesVariable(_ *typ, size int, s scope) *term {
	b, found := g.variable(s, numberType)
	if !found {
		return nil
	}
	parameter, passed := g.name(numberType), named(variable, b.name)
	return node(add, g.bound(parameter, passed, g.using(parameter, size/2, s.with(parameter, numberType))), passed)
}

// using is a number that reads a variable, and may first have changed it.
func (g *generator) using(name string, size int, s scope) *term {
	read := named(variable, name)
	switch {
	case g.hasAll(setOf(assign, add)) && g.chance(50):
		return g.then(named(assign, name, node(add, read, literal(1))), read)
	case g.has(add) && g.chance(50):
		return node(add, read, g.expression(numberType, size, s))
	}
	return read
}

// bound gives a name to a value, with a let or with a call.
func (g *generator) bound(name string, value, body *term) *term {
	if g.has(let) && g.chance(50) {
		return named(let, name, value, body)
	}
	return node(apply, named(lambda, name, body), value)
}
