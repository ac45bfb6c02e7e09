package inspect

import (
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Event is what one step did. Its values are glimpses, good until the next step.
type Event struct {
	Rule code.Rule
	Form core.Expr
	// Argument is the innermost expression around Form that a strategy may delay, if there is one.
	Argument core.Expr
	// Arm is the index of the arm that the step is about, if Form is a case.
	Arm int
	// Name is the variable that the step read, assigned or bound.
	Name string
	// Binding is what a name that was read or assigned led to, and Cell the
	// binding whose cell that one shares, or else the same. Both are zero if it is unbound.
	Binding, Cell Binding
	// Delayed is the expression that the step delayed or began to evaluate.
	Delayed core.Expr
	// Kept is true if the value came from a thunk that was forced before.
	Kept bool
	// Value is what the step handed to the continuation; nil if it went on into an expression.
	Value value.Value
	// Depth is how many forms wait after the step, and CallDepth how many of them wait for the current call.
	Depth, CallDepth int64
}

// Binding is a variable as it was bound.
type Binding struct {
	Name string
	Form core.Expr
}

// observation is what is remembered of the step being observed, for Snapshot.
type observation struct {
	site *code.Site
	rule code.Rule
	// inFrame is true if the step stayed in its frame, so that the holes around its form still wait.
	inFrame bool
	printed int
	boxes   int64
	depth   int64
}

// Observe takes one step on a Stepping machine, and says what it did. It raises any error.
func (m *Inspector) Observe() Event {
	event := m.Preview()
	at := m.observed.site
	m.Advance(1)
	m.Stamp()

	result, frame := code.Void, m.Stack[m.Base:]
	switch event.Rule {
	case code.RuleEnd:
		result = m.Roots[machine.RootResult]
	case code.RuleCall, code.RuleForce, code.RuleReset, code.RuleShift, code.RuleCallcc, code.RuleRun, code.RuleResume, code.RuleAbort, code.RuleLeave, code.RuleComponent, code.RuleCompare:
		m.observed.inFrame = false
		if m.In == m.Routines.HandOver {
			result = frame[0]
		} else if m.In.Op != code.OpRoutine {
			m.Roots[machine.RootEnvironment] = frame[0]
		}
	case code.RuleLet, code.RuleLetRec, code.RuleRename, code.RuleMatch:
		m.Roots[machine.RootEnvironment] = frame[at.Dst]
	case code.RuleIf, code.RuleSequence, code.RulePass:
	case code.RuleWhile:
		if m.Roots[machine.RootLeft] == code.FalseWord {
			result = code.Small(0)
		}
	default:
		if m.observed.inFrame = m.In.Op != code.OpRoutine; m.observed.inFrame {
			result = frame[at.Dst]
		}
	}
	if m.Roots[machine.RootValue] = result; result != code.Void {
		event.Value = m.Glimpse(result)
	}
	m.noteBinding(&event)
	m.noteDepth(&event)
	return event
}

// Preview says what the next step is about, without taking it.
func (m *Inspector) Preview() Event {
	m.Settle()
	m.Stamp()
	at, frame := m.SiteOfStep(0), m.Stack[m.Base:]
	event := Event{Rule: m.In.Steps[0].Rule, Form: at.Form, Argument: at.Argument, Arm: int(at.Arm)}
	roots := &m.Roots
	roots[machine.RootValue], roots[machine.RootCell], roots[machine.RootContent] = code.Void, code.Void, code.Void
	if m.In.Op == code.OpRoutine {
		m.previewRoutine(&event)
	} else {
		roots[machine.RootEnvironment], roots[machine.RootLeft], roots[machine.RootRight] = frame[at.Env], frame[at.Operands], frame[at.Operands+1]
		m.previewForm(&event)
	}
	roots[machine.RootStart] = roots[machine.RootEnvironment]
	m.observed = observation{site: at, rule: event.Rule, inFrame: m.In.Op != code.OpRoutine, printed: m.Printed, boxes: m.Boxes.Made, depth: m.Depth}
	m.noteDepth(&event)
	return event
}

func (m *Inspector) previewRoutine(event *Event) {
	frame, roots := m.Stack[m.Base:], &m.Roots
	roots[machine.RootEnvironment] = code.Void
	switch event.Rule {
	case code.RuleLeave:
		if roots[machine.RootLeft] = frame[machine.DelimiterValue]; frame[machine.DelimiterOuter].Number() == machine.NoDelimiter {
			event.Rule = code.RuleEnd
		}
	case code.RuleResume:
		roots[machine.RootLeft], roots[machine.RootRight] = frame[machine.ResumeContinuation], frame[machine.ResumeArgument]
	case code.RuleCompare:
		roots[machine.RootLeft], roots[machine.RootRight] = frame[machine.EqualLeftItem], frame[machine.EqualRightItem]
	default:
		count := frame[machine.ForceCount].Number()
		roots[machine.RootLeft] = code.Small(count + 1)
		m.noteContent(event, m.Field(frame[machine.ForceTuple], 1+count))
	}
}

func (m *Inspector) previewForm(event *Event) {
	in, roots, left := m.In, &m.Roots, m.Roots[machine.RootLeft]
	if name, uses := core.UsedName(event.Form); uses {
		event.Name = core.BaseName(name)
	}
	switch projection, projects := event.Form.(*core.Proj); {
	case projects && m.KindOf(left).IsTuple() && projection.Index <= len(m.Fields(left)):
		m.noteContent(event, m.Field(left, projection.Index))
	case event.Rule == code.RuleLook:
		m.noteContent(event, left)
	case event.Rule == code.RuleCall && m.KindOf(left) == code.KindContinuation && !m.Semantics.Strategy.Delays():
		event.Rule = code.RuleResume
	}
	if in.Op == code.OpLookup || in.Op == code.OpAssign || in.Op == code.OpShare {
		m.noteCell(event, machine.Follow(m.Heap, m.Read(in.X), in.Path))
	}
	switch {
	case event.Rule == code.RuleKeep:
		roots[machine.RootContent] = roots[machine.RootLeft]
	case event.Delayed != nil:
		event.Rule = code.RuleForce
	}
}

func (m *Inspector) noteCell(event *Event, cell code.Word) {
	if m.Roots[machine.RootCell] = cell; cell == code.Void {
		return
	}
	owner := machine.Owner(m.Heap, cell)
	event.Binding, event.Cell = m.bindingOf(cell), m.bindingOf(owner)
	if content := m.Field(owner, code.EnvContent); m.In.Op == code.OpLookup {
		m.noteContent(event, content)
	} else if m.In.Op == code.OpShare {
		m.Roots[machine.RootRight] = content
	}
}

func (m *Inspector) noteContent(event *Event, content code.Word) {
	switch m.KindOf(content) {
	case code.KindThunk:
		m.Roots[machine.RootContent], event.Delayed = content, m.Maker(content).Form
	case code.KindForced:
		m.Roots[machine.RootContent], event.Kept = content, true
	}
}

func (m *Inspector) bindingOf(env code.Word) Binding {
	v := m.Maker(env).Variable
	return Binding{core.BaseName(v.Name), v.Binder}
}

// noteBinding describes the variable that the step has just bound.
func (m *Inspector) noteBinding(event *Event) {
	switch env := m.Roots[machine.RootEnvironment]; event.Rule {
	case code.RuleCall, code.RuleLet, code.RuleLetRec, code.RuleRename, code.RuleShift, code.RuleCallcc:
		if m.Serial(env) <= m.observed.boxes {
			return // it was a continuation that was called
		}
		event.Name = m.bindingOf(env).Name
		if content := m.Field(env, code.EnvContent); m.KindOf(content) == code.KindThunk {
			event.Delayed = m.Maker(content).Form
		}
	}
}

func (m *Inspector) noteDepth(event *Event) {
	event.CallDepth, event.Depth = m.Depth, m.Depth
	if m.observed.inFrame {
		event.Depth += int64(m.observed.site.Hole.Count())
	}
}

// Left is the first operand of the observed step, where its rule has one.
func (m *Inspector) Left() value.Value { return m.Glimpse(m.Roots[machine.RootLeft]) }

// Right is the second operand of the observed step, where its rule has one.
func (m *Inspector) Right() value.Value { return m.Glimpse(m.Roots[machine.RootRight]) }

// Site is where the observed step was taken.
func (m *Inspector) Site() *code.Site { return m.observed.site }

// InFrame reports whether the observed step stayed in its frame.
func (m *Inspector) InFrame() bool { return m.observed.inFrame }

// PrintedByStep is the start of what the observed step printed.
func (m *Inspector) PrintedByStep() string {
	return value.Clip(m.PrintedSince(m.observed.printed, 4*printedShown+1), printedShown)
}

// CalledCapture is the shift or callcc that made the observed step's first operand, if that is a continuation.
func (m *Inspector) CalledCapture() core.Expr {
	if m.KindOf(m.Roots[machine.RootLeft]) != code.KindContinuation {
		return nil
	}
	return m.Maker(m.Roots[machine.RootLeft]).Form
}

// longestSearch is how far a lookup is retraced for the diagram and the sentence.
const longestSearch = 64

// searched visits the environments that the observed lookup passed: those before the one that it found, or all.
func (m *Inspector) searched(visit func(env code.Word)) {
	env, found := m.Roots[machine.RootStart], m.Roots[machine.RootCell]
	if _, reads := m.observed.site.Form.(*core.Var); found == code.Void && (!reads || m.observed.rule != code.RuleLookup) {
		return
	}
	for i := 0; i < longestSearch && env != found; i++ {
		visit(env)
		env = m.Field(env, code.EnvParent)
	}
}

// CallCrossed is the call whose function the observed lookup had to leave, if it left one.
func (m *Inspector) CallCrossed() (call core.Expr) {
	m.searched(func(env code.Word) {
		if call == nil {
			call = m.CallOf(env)
		}
	})
	return call
}

// CallOf is the call that made an environment, if one in the user's code did.
func (m *Inspector) CallOf(env code.Word) core.Expr {
	if m.Maker(env).Rule != code.RuleCall || m.Field(env, code.EnvCaller) == 0 {
		return nil
	}
	return m.Labels[m.Field(env, code.EnvCaller).Number()].Site.Form
}
