package specialize

import (
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
)

// env is the local variables of one activation, innermost first; the outermost
// is the parameter. The skip links are Myers's, and make a lookup logarithmic.
type env struct {
	value       partial.Value // a *cell if the variable is ever assigned
	outer, skip *env
	depth       int
	activation  *activation
}

func newEnv(a *activation, parameter partial.Value) *env {
	return &env{value: parameter, activation: a}
}

func (e *env) extend(v partial.Value) *env {
	extended := &env{value: v, outer: e, skip: e, depth: e.depth + 1, activation: e.activation}
	if hop := e.skip; hop != nil && hop.skip != nil && e.depth-hop.depth == hop.depth-hop.skip.depth {
		extended.skip = hop.skip
	}
	return extended
}

func (e *env) local(depth int) partial.Value {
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
func (s *speculator) lookup(a layout.Address, e *env) partial.Value {
	switch a.Kind {
	case layout.Local:
		return e.local(a.Index)
	case layout.Captured:
		return e.activation.callee.Parts[a.Index]
	case layout.Sibling:
		return s.values.Closure(a.Lambda, e.activation.callee.Defined, e.activation.callee.Parts)
	case layout.Unbound:
	}
	return nil
}

func (s *speculator) capture(in *layout.Scope, e *env) []partial.Value {
	parts := make([]partial.Value, len(in.Captures))
	for i, capture := range in.Captures {
		parts[i] = s.lookup(capture.Source, e)
	}
	return parts
}
