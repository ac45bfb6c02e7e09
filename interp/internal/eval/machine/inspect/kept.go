package inspect

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Kept is a value that stays alive to the end of the run, so that it can be shown as far as it was ever evaluated.
type Kept int

func (m *Inspector) keep(w code.Word) Kept {
	m.Pinned = append(m.Pinned, w)
	return Kept(len(m.Pinned) - 1)
}

// KeepValue keeps the Value of the observed step.
func (m *Inspector) KeepValue() Kept { return m.keep(m.Roots[machine.RootValue]) }

// Entered is the λ whose body the observed step went into, or nil.
func (m *Inspector) Entered() core.Expr {
	env := m.Roots[machine.RootEnvironment]
	if m.KindOf(env) != code.KindEnvironment || m.Serial(env) <= m.observed.boxes || m.Maker(env).Rule != code.RuleCall {
		return nil
	}
	return m.Maker(env).Form
}

// KeepArguments keeps what the parameters of nested λs hold, just after the last of them was Entered.
// Under dynamic scope the earlier ones are gone by then, so it gives only the last.
func (m *Inspector) KeepArguments(lambdas []core.Expr) []Kept {
	if m.Semantics.Scope == rungs.Dynamic {
		lambdas = lambdas[len(lambdas)-1:]
	}
	arguments, env := make([]Kept, len(lambdas)), m.Roots[machine.RootEnvironment]
	for i, lambda := range slices.Backward(lambdas) {
		for m.Maker(env).Form != lambda {
			env = m.Field(env, code.EnvParent)
		}
		arguments[i] = m.keep(m.Field(machine.Owner(m.Heap, env), code.EnvContent))
	}
	return arguments
}

// Continuation is one that is a value: its box, and how many forms wait in it.
type Continuation struct{ Serial, Depth int64 }

func (m *Inspector) continuationIn(w code.Word) (Continuation, bool) {
	if m.KindOf(w) != code.KindContinuation {
		return Continuation{}, false
	}
	return Continuation{m.Serial(w), m.DepthOf(m.Field(w, 1))}, true
}

// Captured is the continuation that the observed step made, if that was a shift or a callcc.
func (m *Inspector) Captured() (Continuation, bool) {
	switch {
	case m.observed.rule != code.RuleShift && m.observed.rule != code.RuleCallcc:
		return Continuation{}, false
	case m.Entered() == nil: // its receiver was a continuation too
		return m.continuationIn(m.Roots[machine.RootValue])
	}
	return m.continuationIn(m.Field(m.Roots[machine.RootEnvironment], code.EnvContent))
}

// DepthBefore is how many forms waited for the observed step, if that stood in a frame of the program's.
func (m *Inspector) DepthBefore() int64 {
	return m.observed.depth + int64(m.observed.site.Hole.Count())
}

// Resumed is the continuation to which the observed step handed its Value, if it did.
func (m *Inspector) Resumed() (Continuation, bool) {
	calls := []code.Rule{code.RuleCall, code.RuleResume, code.RuleShift, code.RuleCallcc}
	if m.Roots[machine.RootValue] == code.Void || !slices.Contains(calls, m.observed.rule) {
		return Continuation{}, false
	}
	return m.continuationIn(m.Roots[machine.RootLeft])
}

// Look is a glimpse of a kept value, good until the next step, in which there are Structures and Closures.
// It shows what a delayed name, literal or constructor stands for, since evaluating those can have no effect.
func (m *Inspector) Look(k Kept) value.Value { return m.look(m.Pinned[k]) }

// Structure is a tuple or a constructor's value, also on full. Two are == only if they are one object.
type Structure struct {
	m    *Inspector
	ctor *value.Constructor // nil for a tuple
	// word is the object or, for a form that is still delayed, its environment.
	word code.Word
	form core.Expr
}

func (m *Inspector) look(w code.Word) value.Value {
	for passed := 0; passed < longestSearch && m.KindOf(w) == code.KindThunk; passed++ {
		form, env := m.Maker(w).Form, m.Field(w, 1)
		content, isName := m.contentOf(form, env)
		if !isName {
			return m.delayed(form, env)
		}
		w = content
	}
	switch kind := m.KindOf(w); {
	case kind == code.KindForced:
		return m.look(m.Field(w, 1))
	case kind.IsTuple():
		return Structure{m: m, word: w, ctor: constructorOf(m.Maker(w).Form)}
	case kind.IsCompound():
		return Structure{m: m, word: w, ctor: value.MakerOf(m.Glimpse(w))}
	case kind == code.KindClosure:
		return Closure{m, w}
	}
	return m.Glimpse(w)
}

// contentOf is what a form holds, if it is a variable that nothing assigns.
func (m *Inspector) contentOf(form core.Expr, env code.Word) (code.Word, bool) {
	name, isName := form.(*core.Var)
	for passed := 0; isName && m.Semantics.Scope == rungs.Lexical && env != code.Void && passed < longestSearch; passed++ {
		if v := m.Maker(env).Variable; v.Name == name.Name {
			return m.Field(machine.Owner(m.Heap, env), code.EnvContent), !v.IsAssigned()
		}
		env = m.Field(env, code.EnvParent)
	}
	return code.Void, false
}

func (m *Inspector) delayed(form core.Expr, env code.Word) value.Value {
	if literal, isLiteral := form.(*core.Const); isLiteral {
		return literal.Value
	}
	if core.Is[*core.Construct](form) || core.Is[*core.Tuple](form) {
		return Structure{m: m, word: env, form: form, ctor: constructorOf(form)}
	}
	return unevaluated{form}
}

// constructorOf is the constructor that a form applies, or nil.
func constructorOf(form core.Expr) *value.Constructor {
	if made, isData := form.(*core.Construct); isData {
		return made.Ctor
	}
	if tuple, isTuple := form.(*core.Tuple); isTuple && tuple.Type != nil {
		all := tuple.Type.Constructors
		return all[slices.IndexFunc(all, func(c *value.Constructor) bool { return c.Name == tuple.Ctor })]
	}
	return nil
}

// Closure is a function that a λ made. Two are == only if they are one object.
type Closure struct {
	m    *Inspector
	word code.Word
}

// Kind implements value.Value.
func (Closure) Kind() value.Kind { return value.FunctionKind }

// Source implements value.Sourced.
func (c Closure) Source() string { return c.m.Glimpse(c.word).(value.Sourced).Source() }

// Lambda is the form that made it.
func (c Closure) Lambda() *core.Lam { return c.m.Maker(c.word).Form.(*core.Lam) }

// Sees is the value of a literal, or of a variable from outside the λ that nothing assigns. It is nil for any other form.
func (c Closure) Sees(form core.Expr) value.Value {
	if literal, isLiteral := form.(*core.Const); isLiteral {
		return literal.Value
	}
	if name, isName := form.(*core.Var); !isName || name.Name == c.Lambda().Param || c.m.Semantics.Scope != rungs.Lexical {
		return nil
	}
	if content, isKnown := c.m.contentOf(form, c.m.Field(c.word, 1)); isKnown {
		return c.m.look(content)
	}
	return nil
}

type unevaluated struct{ form core.Expr }

func (unevaluated) Kind() value.Kind { return value.FunctionKind }
func (u unevaluated) Source() string { return "<" + core.Brief(u.form, valueWidth) + ">" }

// Kind implements value.Value.
func (s Structure) Kind() value.Kind {
	if s.ctor == nil {
		return value.TupleKind
	}
	return value.DataKind
}

// Maker implements value.Data. It is nil for a tuple.
func (s Structure) Maker() *value.Constructor { return s.ctor }

// Constructor implements value.Compound.
func (s Structure) Constructor() string {
	if s.ctor == nil {
		return ""
	}
	return s.ctor.Name
}

// IsRound reports whether a tuple is written as on meta.
func (s Structure) IsRound() bool { return s.m.Meta }

// Len implements value.Compound.
func (s Structure) Len() int {
	switch {
	case s.ctor != nil:
		return s.ctor.Fields
	case s.form != nil:
		return len(core.Children(s.form))
	}
	return len(s.m.Fields(s.word))
}

// At implements value.Compound. On full, it passes over the constructor's number.
func (s Structure) At(i int) value.Value {
	if s.form == nil {
		fields := s.m.Fields(s.word)
		return s.m.look(fields[len(fields)-s.Len()+i])
	}
	forms := core.Children(s.form)
	form := forms[len(forms)-s.Len()+i]
	if content, isName := s.m.contentOf(form, s.word); isName {
		return s.m.look(content)
	}
	return s.m.delayed(form, s.word)
}
