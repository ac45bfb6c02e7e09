package specialize

// env is the local variables of one activation, innermost first; the outermost
// is the parameter. The skip links are Myers's, and make a lookup logarithmic.
type env struct {
	value       partial // a *cell if the variable is ever assigned
	outer, skip *env
	depth       int
	activation  *activation
}

func newEnv(a *activation, parameter partial) *env { return &env{value: parameter, activation: a} }

func (e *env) extend(v partial) *env {
	extended := &env{value: v, outer: e, skip: e, depth: e.depth + 1, activation: e.activation}
	if hop := e.skip; hop != nil && hop.skip != nil && e.depth-hop.depth == hop.depth-hop.skip.depth {
		extended.skip = hop.skip
	}
	return extended
}

func (e *env) local(depth int) partial {
	for e.depth > depth {
		if e.skip.depth >= depth {
			e = e.skip
		} else {
			e = e.outer
		}
	}
	return e.value
}

// lookup gives nil for a variable that is not bound.
func (s *specializer) lookup(a address, e *env) partial {
	switch a.kind {
	case local:
		return e.local(a.index)
	case captured:
		return e.activation.callee.parts[a.index]
	case sibling:
		return s.newClosure(a.lambda, e.activation.callee.parts)
	default:
		return nil
	}
}

func (s *specializer) capture(in *scope, e *env) []partial {
	parts := make([]partial, len(in.sources))
	for i, source := range in.sources {
		parts[i] = s.lookup(source, e)
	}
	return parts
}

// bind is what the environment holds for a new variable.
func (s *specializer) bind(b *binder, n *node, v partial, in *activation) partial {
	suggestName(v, b.name)
	if b.assigned {
		return s.newCell(b, n.form, v, in)
	}
	return v
}
