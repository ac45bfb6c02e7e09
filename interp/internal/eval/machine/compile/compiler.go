// Package compile turns the core language into the machine's instructions.
//
// It learns what it needs of a program (analyse.go), and then translates each
// form (compile.go), with variables either in slots (slots.go) or in environments (environments.go).
package compile

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
)

// Options say what programs are compiled for.
type Options struct {
	Semantics rungs.Semantics
	// Meta puts the library around them.
	Meta bool
	// Stepping gives each step an instruction of its own.
	Stepping bool
}

// Compiler adds programs to an image.
type Compiler struct {
	*code.Image
	options Options
	links   links
	table   table
	// Stages is true once a program has been compiled that may make code.
	Stages bool
}

// New makes a Compiler.
func New(image *code.Image, options Options) *Compiler {
	return &Compiler{Image: image, options: options, table: newOpenTable()}
}

// survey is what the choice of a compilation needs to know beforehand.
type survey struct {
	stages   bool
	captures bool // there is a shift or a callcc, so a frame may be copied
	assigns  bool // there is an assignment that ties no letrec
}

func (m *Compiler) survey(program core.Expr) (s survey) {
	core.Walk(program, func(e core.Expr) bool {
		assign, isAssign := e.(*core.Assign)
		s.stages = s.stages || core.Is[core.Staging](e)
		s.captures = s.captures || core.Is[*core.Shift](e) || core.Is[*core.Callcc](e)
		s.assigns = s.assigns || isAssign && !assign.Ties
		return true
	})
	m.Stages = m.Stages || s.stages
	return s
}

// Program compiles the only program of a run. It keeps variables in slots where it can, and in environments otherwise.
func (m *Compiler) Program(program core.Expr) *code.Instruction {
	s := m.survey(program)
	if m.options.Meta && s.assigns {
		program = withOwnCells(program, func(string) bool { return false })
	}
	if m.options.Semantics == rungs.Default && !m.options.Stepping && !s.stages {
		a := newAnalyser(m.options, true)
		if root := a.program(program, nil); a.captureBudget > 0 {
			c := m.newCompiler()
			c.binder = &slots{compiler: c, function: a.function, framesCopied: s.captures}
			return c.unit(a, 0, func() { c.compile(root, toCaller) })
		}
	}
	a := newAnalyser(m.options, false)
	root := a.program(program, nil)
	m.table = newTable(a.distant)
	e := m.withEnvironments(a)
	return e.unit(a, 1, func() { e.compile(root, toCaller) })
}

// Entry compiles an entry of the REPL. Its frame starts with the environment of the variables
// that are defined, the outermost first. If it reaches its form definitions, what is bound there stays bound.
func (m *Compiler) Entry(program, definitions core.Expr, defined []*code.Variable) *code.Instruction {
	if s := m.survey(program); m.options.Meta && s.assigns {
		program = withOwnCells(program, func(name string) bool {
			return slices.ContainsFunc(defined, func(v *code.Variable) bool { return v.Name == name })
		})
	}
	around := make([]*variable, len(defined))
	for i, v := range defined {
		around[i] = &variable{Variable: v}
	}
	a := newAnalyser(m.options, false)
	root := a.program(program, around)
	e := m.withEnvironments(a)
	return e.unit(a, 1, func() {
		e.level, e.definitions = len(defined), definitions
		e.compile(root, toCaller)
	})
}

// Generated compiles code for `.!`, which starts with a λ for each value that crossed into it.
// Its frame starts with the empty environment, and an object that holds those values.
func (m *Compiler) Generated(generated core.Expr, crossed int) *code.Instruction {
	a, binders := newAnalyser(m.options, false), &node{form: generated}
	for level := range crossed {
		lam := generated.(*core.Lam)
		about := &code.Variable{Name: lam.Param, Binder: binders.form, Level: level + 1}
		binders.binds, generated = append(binders.binds, &variable{Variable: about, owner: a.function}), lam.Body
	}
	root := a.program(generated, binders.binds)
	e := m.withEnvironments(a)
	return e.unit(a, 2, func() {
		for i, v := range binders.binds {
			at := e.site(code.RuleLet, binders)
			e.emit(at, code.Instruction{Op: code.OpField, Dst: 2, X: code.InSlot(1), Field: int32(1 + i)})
			e.extend(at, v, 0, code.Instruction{Op: code.OpBind, X: e.caller(), Y: code.InSlot(2)})
		}
		e.top = 1
		e.compile(root, toCaller)
	})
}

func (m *Compiler) newCompiler() *compiler {
	return &compiler{emitter: emitter{m: m, fuses: !m.options.Stepping}, Semantics: m.options.Semantics}
}

func (m *Compiler) withEnvironments(a *analyser) *environments {
	e := &environments{compiler: m.newCompiler(), function: a.function}
	e.binder = e
	return e
}

// unit compiles a whole program, whose frame starts with some slots in use.
func (c *compiler) unit(a *analyser, slots int32, body func()) *code.Instruction {
	c.compileLibrary(a.linked)
	entry := new(code.Instruction)
	c.inFunction(entry, slots, body)
	c.removeSkips()
	return entry
}
