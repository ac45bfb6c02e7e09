package interp

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

// prompt is what the entries of a REPL have left so far.
type prompt struct {
	// file holds every entry, since an error may lie in a function from an earlier one.
	file *source.File
	last *syntax.Program
	// entries are those that were run, in whose loops and functions a later run may be.
	entries []*syntax.Node
	// choice is the rung and the semantics of the definitions. Another choice starts afresh.
	choice  choice
	machine *machine.Machine
	// definitions are for the paper's rungs, whose evaluators keep nothing from one run to the next.
	definitions []core.Expr
}

type choice struct {
	rung      rungs.Rung
	semantics rungs.Semantics
}

// enter carries out one entry of the REPL. A definition has no value.
func (j *job) enter() {
	limits, state := j.limits(fault.DefaultSteps), &j.session.prompt
	tree := j.parseEntry(state)
	if tree.Body == nil {
		choose(tree, j.Lang) // a #lang line that names nothing must not be kept
		state.last = tree
		return
	}
	p := j.prepare(tree, j.Lang, j.Scope, j.Strategy)
	if chosen := (choice{p.rung, p.semantics}); chosen != state.choice {
		*state = prompt{file: state.file, choice: chosen, machine: machine.NewOpen(p.machineOptions(limits))}
	}
	state.last, state.entries = tree, append(state.entries, tree.Body)
	end := &core.Const{At: core.From(p.expr), Value: value.Int(0)}
	whole, defines := withRest(p.expr, end)
	if generatesCode(p.rung) {
		j.enterAfresh(state, p, whole, defines, limits)
		return
	}
	m := state.machine
	m.Enter(whole, end, limits)
	defer j.keepRun(m)
	if result := m.Run(); !defines {
		j.showValue(p.expr.Span(), result)
	}
}

// enterAfresh runs an entry inside all the definitions before it.
func (j *job) enterAfresh(state *prompt, p *program, whole core.Expr, defines bool, limits fault.Limits) {
	entry := p.expr
	for _, definition := range slices.Backward(state.definitions) {
		whole, _ = withRest(definition, whole)
	}
	p.expr = whole
	if j.evaluate(p, limits, nil); defines {
		state.definitions, j.response.Value = append(state.definitions, entry), nil
	}
}

// withRest puts body where a definition with no `in` leaves off, and reports whether e is one.
func withRest(e, body core.Expr) (core.Expr, bool) {
	stack.Guard()
	if name, ok := e.(*core.Var); ok && name.Name == core.Rest {
		return body, true
	}
	if core.Is[*core.Let](e) || core.Is[*core.LetRec](e) || core.Is[*core.Seq](e) || core.Is[*core.Case](e) {
		children := core.Children(e)
		if last, defines := withRest(children[len(children)-1], body); defines {
			children[len(children)-1] = last
			return core.Rebuild(e, children), true
		}
	}
	return e, false
}

func (j *job) parseEntry(state *prompt) (tree *syntax.Program) {
	checkSemantics(j.Lang, j.Scope, j.Strategy)
	if state.file == nil {
		state.file = source.Decode("")
	}
	// An entry that stops too early comes again, longer, and must not take up lines meanwhile.
	alone := source.Decode(j.Source)
	if raised := fault.Catch(func() { syntax.ParseEntry(alone, alone.Whole(), state.last, j.Lang) }); raised != nil {
		j.file, j.response.Unfinished = alone, syntax.Unfinished(raised)
		lang := j.Lang
		if state.last != nil {
			lang = langOf(state.last, lang)
		}
		panic(j.withOffer(raised, alone, lang))
	}
	j.file = state.file
	tree = syntax.ParseEntry(state.file, state.file.Append(j.Source), state.last, j.Lang)
	j.examine(tree, j.Lang)
	return tree
}
