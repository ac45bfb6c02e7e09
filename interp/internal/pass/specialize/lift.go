package specialize

import (
	"cmp"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/layout"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// lift is the code for a value that escapes into the residual.
func (s *coder) lift(v partial.Value, why cause) residual.Operand {
	v = partial.Unindexed(v)
	switch v := v.(type) {
	case *partial.Constant:
		return &residual.Literal{At: v.At, Value: v.Value}
	case *partial.Unknown:
		return v.Variable
	case *continuation:
		return s.liftFunction(v, v.site, "k", v.Born)
	}
	c := v.(*partial.Compound)
	switch {
	case c.IsRef:
		s.untrack(c.Parts[0].(*cell))
		return nil
	case c.Lambda != nil && c.Lambda.Library == nil:
		return s.liftFunction(c, &layout.Node{Form: c.Lambda.Form}, c.Lambda.Name, c.Defined)
	}
	if why == neededWhole {
		why.at = cmp.Or(s.current.calledAt, s.at)
	}
	code := s.liftData(c)
	s.report.lift(c, code, why)
	return code
}

func (s *coder) liftAll(values []partial.Value, why cause) []residual.Operand {
	operands := make([]residual.Operand, len(values))
	for i, v := range values {
		operands[i] = s.lift(v, why)
	}
	return operands
}

// liftResult lists the result of a context, if it has one.
func (s *coder) liftResult(result partial.Value) []residual.Operand {
	if result == nil {
		return nil
	}
	return []residual.Operand{s.lift(result, neededWhole)}
}

// liftHoles is the code for what v has in the holes of a pattern that it fits.
func (s *coder) liftHoles(p *partial.Pattern, v partial.Value, why func(*partial.Hole) cause) []residual.Operand {
	values, _ := s.values.Match(p, v)
	operands := make([]residual.Operand, len(values))
	for i, part := range values {
		operands[i] = s.lift(part, why(p.Holes[i]))
	}
	return operands
}

// liftData builds a tuple, a constructor or a value of the library, once on each path.
func (s *coder) liftData(c *partial.Compound) residual.Operand {
	if c.IsLiteral() {
		return &residual.Literal{At: core.From(c.Form), Value: c}
	}
	if built := s.built.get(c.Born); built != nil {
		return built
	}
	stack.Guard()
	s.spend(partial.Step)
	var built *residual.Variable
	if c.Lambda != nil || partial.IsTable(c.Ctor) {
		built = s.buildByLibrary(c)
	} else {
		built = s.emitValue(residual.Statement{Form: c.Form, Operands: s.liftAll(c.Parts, unremarked)}).Variable
	}
	if len(c.Parts) > 0 { // A name of the library is as short as a variable.
		s.built = s.built.with(c.Born, built)
	}
	return built
}

// residualise writes form as code, with the given operands, and returns its unknown result.
func (s *coder) residualise(form core.Expr, operands ...partial.Value) *partial.Unknown {
	return s.emitValue(residual.Statement{Form: form, Operands: s.liftAll(operands, neededWhole)})
}

// fail writes a form that is sure to raise an error, or to abort. Nothing after it is specialised.
func (s *coder) fail(form core.Expr, operands ...partial.Value) {
	s.residualise(form, operands...)
	s.stop()
}

// buildByLibrary is the code for an environment, a memory, or a function of the library that lacks some arguments.
func (s *coder) buildByLibrary(c *partial.Compound) *residual.Variable {
	build := func(name string, operands ...residual.Operand) *residual.Variable {
		return s.emitValue(residual.Statement{Action: residual.Build, Form: &core.Var{At: core.At(s.current.calledAt)}, Name: name, Operands: operands}).Variable
	}
	switch {
	case c.Lambda != nil:
		return build(c.Lambda.Library.Name, s.liftAll(argumentsOf(c), neededWhole)...)
	case c.Ctor.Type.Notation == value.AsMemory:
		memory := build("emptyMemory")
		for _, entry := range c.Stored() {
			memory = build("store", memory, s.lift(entry[0], unremarked), s.lift(entry[1], unremarked))
		}
		return memory
	case len(c.Parts) == 0:
		return build("emptyEnv")
	default:
		return build("extendEnv", s.liftAll(c.Parts, unremarked)...)
	}
}
