package machine

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/value"
)

// image is the compiled program. It only ever grows, so checkpoints share it.
type image struct {
	labels       []label
	programLabel int
	routines     routines

	literals []value.Value
	interned map[string]word

	// permanent is the end of the objects at the start of the heap, which point to no others and never move.
	permanent int
	// frameRoom is enough stack for any frame.
	frameRoom int
	// stampWords is 1 if each object ends with its serial number.
	stampWords int

	links links
	table table

	// stages is true if a value may be code.
	stages bool
	// generated remembers the code that was run, and generatedBytes estimates its size.
	generated      map[string]*instruction
	generatedBytes int64
}

func (m *Machine) addLabel(l label) int {
	m.labels = append(m.labels, l)
	return len(m.labels) - 1
}

func (m *Machine) labelOf(at *site) int { return m.addLabel(label{site: at}) }

func (m *Machine) header(k kind, fields, label int) word {
	return header(k, 1+fields+m.stampWords, label)
}

// addPermanent adds an object while the heap holds no others.
func (m *Machine) addPermanent(object ...word) word {
	at := len(m.heap)
	m.heap = append(m.heap, object...)
	m.permanent, m.free, m.boxes.stamped = len(m.heap), len(m.heap), len(m.heap)
	return pointer(at)
}

// intern is the word for a constant. Equal constants get equal words.
func (m *Machine) intern(v value.Value) word {
	if w, ok := immediate(v); ok {
		return w
	}
	var key string
	if text, ok := v.(value.Str); ok {
		key = `"` + string(text)
	} else {
		key = value.ToBig(v).Text(16)
	}
	w, known := m.interned[key]
	if !known {
		if m.interned == nil {
			m.interned = map[string]word{}
		}
		w = literal(len(m.literals))
		m.literals, m.interned[key] = append(m.literals, v), w
	}
	return w
}

// compileProgram keeps variables in slots where it can, and in environments otherwise.
func (m *Machine) compileProgram(program core.Expr) *instruction {
	m.programLabel = m.labelOf(&site{rule: RuleEnd, form: program})
	survey := surveyOf(program)
	m.stages = survey.stages
	if m.Semantics == rungs.Default && !m.Stepping && !survey.stages {
		r := newResolver(survey, true, false)
		if root := r.resolve(program); r.captureBudget > 0 {
			c := m.newCompiler()
			c.binder = &slots{compiler: c, function: r.function, framesCopied: survey.captures}
			return c.unit(0, func() { c.compile(root, toCaller) })
		}
	}
	r := newResolver(survey, false, m.Semantics.Strategy.Delays())
	root := r.resolve(program)
	m.table = newTable(r.distant)
	e := m.withEnvironments(r)
	return e.unit(1, func() { e.compile(root, toCaller) })
}

func (m *Machine) newCompiler() *compiler {
	return &compiler{emitter: emitter{m: m, fuses: !m.Stepping}, Semantics: m.Semantics}
}

func (m *Machine) withEnvironments(r *resolver) *environments {
	e := &environments{compiler: m.newCompiler(), function: r.function}
	e.binder = e
	return e
}

// unit compiles a whole program, whose frame starts with some slots in use.
func (c *compiler) unit(slots int32, body func()) *instruction {
	entry := new(instruction)
	c.inFunction(entry, slots, body)
	c.removeSkips()
	return entry
}

// NewOpen makes a machine that runs one program after another with Enter, in one memory.
func NewOpen(semantics rungs.Semantics) *Machine {
	m := blank(Options{Semantics: semantics})
	m.table, m.stages = newOpenTable(), true
	return m
}

// Enter readies an open machine to run a program among the definitions so far.
// If it reaches its form definitions, what is bound there stays bound.
func (m *Machine) Enter(program, definitions core.Expr, limits fault.Limits) {
	m.Limits = limits
	m.programLabel = m.labelOf(&site{rule: RuleEnd, form: program})
	r := newResolver(surveyOf(program), false, m.Semantics.Strategy.Delays())
	var defined []*variable
	for env := m.roots[rootDefinitions]; env != void; env = m.field(env, envParent) {
		defined = append(defined, m.maker(env).variable)
	}
	for _, v := range slices.Backward(defined) {
		r.scope[v.name] = []*variable{v}
	}
	r.level = len(defined)
	root := r.resolve(program)
	e := m.withEnvironments(r)
	e.level, e.definitions = len(defined), definitions
	m.start(e.unit(1, func() { e.compile(root, toCaller) }))
}
