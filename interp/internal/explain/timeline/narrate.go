package timeline

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

const (
	formWidth  = 40
	valueWidth = 40
)

func text(form core.Expr) string { return core.Brief(form, formWidth) }
func shown(v value.Value) string { return value.Brief(v, valueWidth) }

func failure(err *fault.Error) message.Message {
	if err.Message.ID == "run.user" {
		return message.New("rule.raised", value.Clip(err.Message.In(message.English), 4*valueWidth))
	}
	return message.New("rule.error", err.Message)
}

// narrate says what the step that m has just been through did, and why.
func narrate(m *inspect.Inspector, e inspect.Event) message.Message {
	switch e.Rule {
	case code.RuleConstant:
		return message.New("rule.constant", shown(e.Value))
	case code.RuleFunction:
		return message.New("rule.function."+string(m.Semantics.Scope), text(e.Form))
	case code.RuleLookup:
		return lookup(m, e)
	case code.RuleConstruct:
		if m.Semantics.Strategy.Delays() {
			return message.New("rule.construct.delayed", text(e.Form))
		}
		return message.New("rule.construct", shown(e.Value))
	case code.RuleMatch, code.RulePass, code.RuleLook:
		return message.New("rule."+string(e.Rule), pattern(e), shown(m.Left()))
	case code.RuleLibrary:
		return message.New("rule.library", e.Name)
	case code.RulePrimitive:
		return message.New("rule.primitive", string(e.Form.(*core.Primitive).Op), shown(e.Value))
	case code.RuleForce:
		if core.Is[*core.Case](e.Form) {
			return message.New("rule.look.delayed", pattern(e), text(e.Delayed))
		}
		return message.New("rule.force."+string(m.Semantics.Strategy), text(e.Form), text(e.Delayed))
	case code.RuleKeep:
		return message.New("rule.keep", text(e.Form), shown(e.Value))
	case code.RuleCall:
		return call(m, e)
	case code.RuleLet:
		if e.Delayed != nil {
			return message.New("rule.let.delayed", e.Name, text(e.Delayed))
		}
		return message.New("rule.let", e.Name, shown(m.Left()))
	case code.RuleAssign:
		if e.Cell != e.Binding {
			return message.New("rule.assign.shared", e.Name, shown(m.Left()), e.Cell.Name)
		}
		return message.New("rule.assign", e.Name, shown(m.Left()))
	case code.RuleIf:
		return message.New("rule.if." + shown(m.Left()))
	case code.RuleWhile:
		return message.New("rule.while." + shown(m.Left()))
	case code.RuleOperator:
		if e.Value == nil && m.Left().Kind() == value.DataKind {
			return message.New("rule.operator.data", shown(m.Left()), shown(m.Right()))
		}
		if e.Value == nil {
			return message.New("rule.operator.tuples", shown(m.Left()), shown(m.Right()))
		}
		return message.New("rule.operator", shown(m.Left()), e.Form.(*core.Binary).Op, shown(m.Right()), shown(e.Value))
	case code.RuleCompare:
		return message.New("rule.compare", shown(m.Left()), shown(m.Right()))
	case code.RuleTuple:
		if m.Semantics.Strategy.Delays() {
			return message.New("rule.tuple.delayed", text(e.Form))
		}
		return message.New("rule.tuple", shown(e.Value))
	case code.RuleProject:
		return message.New("rule.project", e.Form.(*core.Proj).Index, shown(m.Left()), shown(e.Value))
	case code.RuleComponent:
		if e.Delayed != nil {
			return message.New("rule.component.delayed", shown(m.Left()), text(e.Delayed))
		}
		return message.New("rule.component", shown(m.Left()))
	case code.RuleResume:
		return resume(m, e)
	case code.RuleLeave, code.RuleAbort, code.RulePrint, code.RuleEnd, code.RuleSplice, code.RuleRun:
		return message.New("rule."+string(e.Rule), shown(m.Left()))
	case code.RuleLift:
		return message.New("rule.lift", shown(m.Left()), shown(e.Value))
	case code.RuleBuild:
		return message.New("rule.build", shown(e.Value))
	case code.RuleRename:
		return message.New("rule.rename", e.Name)
	default:
		return message.New("rule." + string(e.Rule))
	}
}

// pattern is that of the arm that the step is about.
func pattern(e inspect.Event) string {
	return value.Clip(syntax.Line(core.PatternTree(e.Form.(*core.Case).Arms[e.Arm].Pattern)), formWidth)
}

func lookup(m *inspect.Inspector, e inspect.Event) message.Message {
	switch crossed := m.CallCrossed(); {
	case e.Kept:
		return message.New("rule.lookup.kept", e.Name, shown(e.Value))
	case e.Cell != e.Binding:
		return message.New("rule.lookup.shared", e.Name, shown(e.Value), e.Cell.Name)
	case crossed != nil:
		return message.New("rule.lookup."+string(m.Semantics.Scope), e.Name, shown(e.Value), text(called(crossed)))
	default:
		return message.New("rule.lookup", e.Name, shown(e.Value))
	}
}

// called is the function of a call, which shift and callcc make too.
func called(call core.Expr) core.Expr { return core.Children(call)[0] }

func call(m *inspect.Inspector, e inspect.Event) message.Message {
	if m.CalledCapture() != nil {
		if e.Value != nil {
			return resume(m, e)
		}
		return message.New("rule.call.continuation", text(called(e.Form)))
	}
	function, scope := text(called(e.Form)), message.New("rule.call."+string(m.Semantics.Scope))
	switch {
	case e.Binding.Form != nil:
		return message.New("rule.call.shared", function, e.Name, e.Binding.Name, scope)
	case m.Semantics.Strategy.Delays():
		return message.New("rule.call.delayed", function, e.Name, text(e.Delayed), scope)
	default:
		return message.New("rule.call", function, e.Name, shown(m.Right()), scope)
	}
}

func resume(m *inspect.Inspector, e inspect.Event) message.Message {
	if _, delimited := m.CalledCapture().(*core.Shift); delimited {
		return message.New("rule.resume.shift", shown(e.Value))
	}
	return message.New("rule.resume.callcc", shown(e.Value))
}
