package machine

import (
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Event is what one step did. Its values are glimpses, good until the next step.
type Event struct {
	Rule Rule
	Form core.Expr
	// Argument is the innermost expression around Form that a strategy may delay, if there is one.
	Argument core.Expr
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

// observation is what the machine remembers of the step being observed, for Snapshot.
type observation struct {
	site *site
	rule Rule
	// inFrame is true if the step stayed in its frame, so that the holes around its form still wait.
	inFrame bool
	printed int
	boxes   int64
}

// Observe takes one step on a Stepping machine, and says what it did. It raises any error.
func (m *Machine) Observe() Event {
	event := m.Preview()
	at := m.observed.site
	m.Advance(1)
	m.stamp()

	result, frame := void, m.stack[m.base:]
	switch event.Rule {
	case RuleEnd:
		result = m.roots[rootResult]
	case RuleCall, RuleForce, RuleReset, RuleShift, RuleCallcc, RuleRun, RuleResume, RuleAbort, RuleLeave, RuleComponent, RuleCompare:
		m.observed.inFrame = false
		if m.in == m.routines.handOver {
			result = frame[0]
		} else if m.in.op != opRoutine {
			m.roots[rootEnvironment] = frame[0]
		}
	case RuleLet, RuleLetRec, RuleRename:
		m.roots[rootEnvironment] = frame[at.dst]
	case RuleIf, RuleSequence:
	case RuleWhile:
		if m.roots[rootLeft] == falseWord {
			result = small(0)
		}
	default:
		if m.observed.inFrame = m.in.op != opRoutine; m.observed.inFrame {
			result = frame[at.dst]
		}
	}
	if m.roots[rootValue] = result; result != void {
		event.Value = m.glimpse(result)
	}
	m.noteBinding(&event)
	m.noteDepth(&event)
	return event
}

// Preview says what the next step is about, without taking it.
func (m *Machine) Preview() Event {
	m.settle()
	m.stamp()
	at, frame := m.siteOfStep(0), m.stack[m.base:]
	event := Event{Rule: m.in.steps[0].rule, Form: at.form, Argument: at.argument}
	roots := &m.roots
	roots[rootValue], roots[rootCell], roots[rootContent] = void, void, void
	if m.in.op == opRoutine {
		m.previewRoutine(&event)
	} else {
		roots[rootEnvironment], roots[rootLeft], roots[rootRight] = frame[at.env], frame[at.operands], frame[at.operands+1]
		m.previewForm(&event)
	}
	roots[rootStart] = roots[rootEnvironment]
	m.observed = observation{site: at, rule: event.Rule, inFrame: m.in.op != opRoutine, printed: m.printed, boxes: m.boxes.made}
	m.noteDepth(&event)
	return event
}

func (m *Machine) previewRoutine(event *Event) {
	frame, roots := m.stack[m.base:], &m.roots
	roots[rootEnvironment] = void
	switch event.Rule {
	case RuleLeave:
		if roots[rootLeft] = frame[delimiterValue]; frame[delimiterOuter].number() == noDelimiter {
			event.Rule = RuleEnd
		}
	case RuleResume:
		roots[rootLeft], roots[rootRight] = frame[resumeContinuation], frame[resumeArgument]
	case RuleCompare:
		roots[rootLeft], roots[rootRight] = frame[equalLeftItem], frame[equalRightItem]
	default:
		count := frame[forceCount].number()
		roots[rootLeft] = small(count + 1)
		m.noteContent(event, m.field(frame[forceTuple], 1+count))
	}
}

func (m *Machine) previewForm(event *Event) {
	in, roots := m.in, &m.roots
	switch form := event.Form.(type) {
	case *core.Var, *core.Assign:
		event.Name = nameIn(form)
	case *core.Proj:
		if tuple := roots[rootLeft]; m.kindOf(tuple).isTuple() && form.Index <= len(m.fields(tuple)) {
			m.noteContent(event, m.field(tuple, form.Index))
		}
	case *core.App:
		if event.Rule == RuleCall && m.kindOf(roots[rootLeft]) == kindContinuation && !m.Semantics.Strategy.Delays() {
			event.Rule = RuleResume
		}
	}
	if in.op == opLookup || in.op == opAssign || in.op == opShare {
		m.noteCell(event, follow(m.heap, m.read(in.x), in.path))
	}
	switch {
	case event.Rule == RuleKeep:
		roots[rootContent] = roots[rootLeft]
	case event.Delayed != nil:
		event.Rule = RuleForce
	}
}

func (m *Machine) noteCell(event *Event, cell word) {
	if m.roots[rootCell] = cell; cell == void {
		return
	}
	owner := owner(m.heap, cell)
	event.Binding, event.Cell = m.bindingOf(cell), m.bindingOf(owner)
	switch m.in.op {
	case opLookup:
		m.noteContent(event, m.field(owner, envContent))
	case opShare:
		m.roots[rootRight] = m.field(owner, envContent)
	}
}

func (m *Machine) noteContent(event *Event, content word) {
	switch m.kindOf(content) {
	case kindThunk:
		m.roots[rootContent], event.Delayed = content, m.maker(content).form
	case kindForced:
		m.roots[rootContent], event.Kept = content, true
	}
}

func (m *Machine) bindingOf(env word) Binding {
	v := m.maker(env).variable
	return Binding{core.BaseName(v.name), v.binder}
}

// noteBinding describes the variable that the step has just bound.
func (m *Machine) noteBinding(event *Event) {
	switch env := m.roots[rootEnvironment]; event.Rule {
	case RuleCall, RuleLet, RuleLetRec, RuleRename, RuleShift, RuleCallcc:
		if m.serial(env) <= m.observed.boxes {
			return // it was a continuation that was called
		}
		event.Name = m.bindingOf(env).Name
		if content := m.field(env, envContent); m.kindOf(content) == kindThunk {
			event.Delayed = m.maker(content).form
		}
	}
}

func (m *Machine) noteDepth(event *Event) {
	event.CallDepth, event.Depth = m.depth, m.depth
	if m.observed.inFrame {
		event.Depth += int64(m.observed.site.hole.count())
	}
}

// Left is the first operand of the observed step, where its rule has one.
func (m *Machine) Left() value.Value { return m.glimpse(m.roots[rootLeft]) }

// Right is the second operand of the observed step, where its rule has one.
func (m *Machine) Right() value.Value { return m.glimpse(m.roots[rootRight]) }

// CalledCapture is the shift or callcc that made the observed step's first operand, if that is a continuation.
func (m *Machine) CalledCapture() core.Expr {
	if m.kindOf(m.roots[rootLeft]) != kindContinuation {
		return nil
	}
	return m.maker(m.roots[rootLeft]).form
}

// longestSearch is how far a lookup is retraced for the diagram and the sentence.
const longestSearch = 64

// searched visits the environments that the observed lookup passed: those before the one that it found, or all.
func (m *Machine) searched(visit func(env word)) {
	env, found := m.roots[rootStart], m.roots[rootCell]
	if _, reads := m.observed.site.form.(*core.Var); found == void && (!reads || m.observed.rule != RuleLookup) {
		return
	}
	for i := 0; i < longestSearch && env != found; i++ {
		visit(env)
		env = m.field(env, envParent)
	}
}

// CallCrossed is the call whose function the observed lookup had to leave, if it left one.
func (m *Machine) CallCrossed() (call core.Expr) {
	m.searched(func(env word) {
		if call == nil {
			call = m.callOf(env)
		}
	})
	return call
}

// callOf is the call that made an environment, if one did.
func (m *Machine) callOf(env word) core.Expr {
	if m.maker(env).rule != RuleCall {
		return nil
	}
	return m.labels[m.field(env, envCaller).number()].site.form
}
