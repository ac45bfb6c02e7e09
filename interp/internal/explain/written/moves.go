package written

import (
	"slices"

	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
)

// Run reads a machine that runs the program.
type Run struct {
	*Program
	*inspect.Inspector
	// wholes is how many delayed parts of patterns are being looked through.
	wholes int
}

// Watch reads a machine.
func (p *Program) Watch(m *inspect.Inspector) *Run { return &Run{Program: p, Inspector: m} }

// IsMove reports whether the step that was just observed did something that was typed.
func (r *Run) IsMove(e inspect.Event) bool {
	if e.Form.Span().InLibrary() {
		return r.entersFunction(e) || r.entersThunk(e) || e.Rule == code.RuleResume || r.libraryCall(e) != nil
	}
	return r.acts(e) || r.returns(e)
}

// acts reports whether a step of the user's code is a move, wherever its value goes.
func (r *Run) acts(e inspect.Event) bool {
	o := r.origin(e.Form)
	if r.ending(e) != nil {
		return true
	}
	switch e.Rule {
	case code.RuleStart, code.RuleEnd, code.RuleError, code.RulePrint, code.RuleAbort, code.RuleReset, code.RuleLeave,
		code.RuleShift, code.RuleCallcc, code.RuleResume, code.RuleSplice, code.RuleLift, code.RuleRun, code.RuleWhile, code.RuleLetRec:
		return true
	case code.RuleCall:
		return r.entersFunction(e) || r.CalledCapture() != nil && e.Value != nil
	case code.RuleLet, code.RuleAssign, code.RuleOperator, code.RuleProject, code.RuleMatch:
		return !o.expansion && !r.bindsMadeUpName(e)
	case code.RuleIf:
		return !o.expansion && !o.is(syntax.Not)
	case code.RuleConstant:
		return o.is(syntax.Not)
	case code.RuleLookup:
		return !o.expansion && !r.madeUp(e.Name) && r.isNotableLookup(e)
	case code.RuleForce, code.RuleComponent:
		return r.entersThunk(e)
	case code.RuleKeep:
		return r.isShown(e.Form)
	case code.RuleCompare:
		return r.handsToUser(e)
	case code.RuleBuild:
		return r.Site().Hole == nil || !r.Site().Hole.Quoted
	case code.RuleFunction, code.RuleSequence, code.RuleTuple, code.RuleConstruct, code.RulePass, code.RuleLook,
		code.RuleLibrary, code.RulePrimitive, code.RuleRename:
	}
	return false
}

// bindsMadeUpName is for generated code, whose forms have no origin.
func (r *Run) bindsMadeUpName(e inspect.Event) bool {
	return e.Rule == code.RuleLet && r.madeUp(e.Name)
}

// ending is what the step completed, if it is the last of an expansion's.
func (r *Run) ending(e inspect.Event) *ending {
	ends := r.origin(e.Form).ends
	switch {
	case e.Rule == code.RuleIf && r.Roots[machine.RootLeft] == code.FalseWord:
		return ends[1]
	case e.Rule == code.RuleIf || e.Rule == code.RuleLet || e.Rule == code.RuleAssign:
		return ends[0]
	}
	return nil
}

// isNotableLookup is true where the semantics shows: in a kept value, a shared cell, or a caller's variable.
func (r *Run) isNotableLookup(e inspect.Event) bool {
	if e.Kept {
		return r.isShown(r.Maker(r.Roots[machine.RootContent]).Form)
	}
	return e.Cell != e.Binding || r.Semantics.Scope == rungs.Dynamic && r.CallCrossed() != nil
}

// isShown reports whether the evaluation of a delayed form is a move, and has a box.
func (r *Run) isShown(delayed core.Expr) bool {
	return !delayed.Span().InLibrary() && !r.isEvident(delayed) && r.origin(delayed).part == ""
}

func (r *Run) entersThunk(e inspect.Event) bool {
	return (e.Rule == code.RuleForce || e.Rule == code.RuleComponent) && e.Delayed != nil && r.isShown(e.Delayed)
}

// entersFunction reports whether the step gave a function of the user's the last of the arguments at hand.
func (r *Run) entersFunction(e inspect.Event) bool {
	callee := r.Roots[machine.RootLeft]
	if e.Rule != code.RuleCall || r.KindOf(callee) != code.KindClosure {
		return false
	}
	lambda := r.Maker(callee).Form
	if f := r.origin(lambda).function; f != nil {
		wantsMore := f.lambdas[len(f.lambdas)-1] != lambda && r.Semantics.Scope == rungs.Lexical
		return !f.constructor && (!wantsMore || !awaitsFunction(r.Site().Hole))
	}
	return !lambda.Span().InLibrary()
}

func awaitsFunction(h *code.Hole) bool { return h != nil && h.Child == 0 && core.Is[*core.App](h.Form) }

// endsFrame reports whether the step gave the value of its whole frame.
func (r *Run) endsFrame(e inspect.Event) bool {
	return e.Value != nil && r.InFrame() && r.Site().Hole == nil
}

// returns reports whether the step gave the value of a call of the user's, or of an argument that is passed by name.
func (r *Run) returns(e inspect.Event) bool {
	at := r.Site()
	if !r.endsFrame(e) {
		return false
	}
	if delayed := r.thunkOf(at); delayed != nil {
		return r.isShown(delayed)
	}
	if at.Function == nil {
		return false
	}
	if lambda, ok := e.Form.(*core.Lam); ok && r.Semantics.Scope == rungs.Lexical {
		if f := r.origin(lambda).function; f != nil && slices.Index(f.lambdas, lambda) > 0 {
			if caller := r.caller(); caller != nil && awaitsFunction(caller.Hole) {
				return false
			}
		}
	}
	f := r.origin(at.Function.Lambda).function
	return f == nil || !f.constructor
}

// thunkOf is the delayed form in whose frame a site runs, or nil.
func (r *Run) thunkOf(at *code.Site) core.Expr {
	if !r.Semantics.Strategy.Delays() {
		return nil
	}
	return at.Argument
}

// caller is where the frame below stands, or nil if it is a delimiter or a routine.
func (r *Run) caller() *code.Site {
	for frame := range r.Waiting() {
		return r.siteOf(frame)
	}
	return nil
}

func (r *Run) siteOf(frame []code.Word) *code.Site { return r.Labels[frame[len(frame)-1].Label()].Site }

// handsToUser reports whether a routine has ended, with a value for the user's code.
func (r *Run) handsToUser(e inspect.Event) bool {
	return e.Value != nil && r.caller() != nil && !r.caller().InLibrary()
}

// libraryCall is the user's call to which the step gave the library's answer, or nil.
func (r *Run) libraryCall(e inspect.Event) *code.Site {
	answers := r.endsFrame(e) && e.Rule != code.RuleFunction || e.Rule == code.RuleCompare
	if !answers || !r.handsToUser(e) {
		return nil
	}
	at := r.caller()
	if at.Rule == code.RuleCall && core.Is[*core.App](at.Form) || at.Rule == code.RuleLookup && !r.usesMadeUpName(at.Form) {
		return at
	}
	return nil
}
