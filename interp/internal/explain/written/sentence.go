package written

import (
	"slices"
	"strings"

	"github.com/rung/rung/internal/abridge"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp/internal/base/source"
	"github.com/rung/rung/interp/internal/eval/machine"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/eval/machine/inspect"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/rungs"
	"github.com/rung/rung/interp/internal/lang/syntax"
	"github.com/rung/rung/interp/internal/lang/value"
)

const (
	sentenceWidth = 36
	// callWidth is that of a whole call in a sentence, and operandWidth that of one side of an operator.
	callWidth    = 48
	operandWidth = 28
)

// move is what a step did, in the program's words.
type move struct {
	sentence message.Message
	span     source.Span
	// bound lists the names that the step, with those since the last move, has bound.
	bound []code.Word
	// returned is true if the current call ends with the step's value.
	returned bool
}

func join(first, second message.Message) message.Message {
	if first.ID == "" {
		return second
	}
	return message.New("move.and", first, second)
}

// Span is the text that the observed move is about.
func (r *Run) Span(e inspect.Event) source.Span { return r.describe(e).span }

func (r *Run) describe(e inspect.Event) move {
	m := move{span: r.UserSpan(e.Form.Span())}
	switch {
	case e.Rule == code.RuleStart:
		m.sentence = message.New("move.start")
	case e.Rule == code.RuleError:
	case !r.IsMove(e):
		m.sentence = message.New("move.cut")
	case r.entersFunction(e):
		r.call(&m, e)
	case r.entersThunk(e):
		r.force(&m, e)
	case e.Form.Span().InLibrary() && e.Rule != code.RuleResume:
		r.answer(&m, r.libraryCall(e))
	case e.Rule == code.RuleCompare:
		r.answer(&m, r.caller())
	case r.ending(e) != nil:
		r.complete(&m, r.ending(e))
	default:
		if r.acts(e) {
			r.act(&m, e)
		}
		if r.returns(e) {
			r.leave(&m, e)
		}
	}
	return m
}

func (r *Run) environment() code.Word { return r.Roots[machine.RootEnvironment] }

// result is the step's value, as that of a form.
func (r *Run) result(of core.Expr) string {
	return r.show(r.Roots[machine.RootValue], r.enums.forms[of], sentenceWidth)
}

// operand is the value of the step's first or second operand.
func (r *Run) operand(e inspect.Event, i int) string {
	return r.show(r.Roots[machine.RootLeft+i], r.enums.forms[childOf(e.Form, i)], sentenceWidth)
}

func (r *Run) brief(e core.Expr) string { return r.text(e, sentenceWidth) }

func (r *Run) briefCall(env code.Word, isNew bool) string {
	return r.callText(env, isNew, callWidth)
}

// latest lists the last few names that were bound, in order.
func (r *Run) latest(count int) (envs []code.Word) {
	for env := r.environment(); env != code.Void && len(envs) < min(count, longestWalk); env = r.parent(env) {
		envs = append(envs, env)
	}
	slices.Reverse(envs)
	return envs
}

func (r *Run) call(m *move, e inspect.Event) {
	for env := r.environment(); env != code.Void && len(m.bound) < longestWalk; env = r.parent(env) {
		if m.bound = append(m.bound, env); r.startsCall(env) {
			break
		}
	}
	call := r.briefCall(r.environment(), true)
	switch typed := r.brief(e.Form); {
	case e.Form.Span().InLibrary():
		m.sentence = message.New("move.call.library", strings.TrimSuffix(typed, " …"), call)
	case typed == call || strings.Contains(typed, "…"):
		m.sentence = message.New("move.call", call)
	default:
		m.sentence = message.New("move.call.typed", typed, call)
	}
	shared := slices.IndexFunc(m.bound, func(env code.Word) bool { return machine.Owner(r.Heap, env) != env && r.hasRow(env) })
	switch at := r.Site(); {
	case shared >= 0:
		m.sentence = join(m.sentence, message.New("move.call.shared", r.nameOf(m.bound[shared]), r.nameOf(machine.Owner(r.Heap, m.bound[shared]))))
	case r.Semantics.Scope == rungs.Dynamic:
		m.sentence = join(m.sentence, message.New("move.call.dynamic"))
	case at.Hole == nil && at.Function != nil && !at.InLibrary():
		m.sentence = join(m.sentence, message.New("move.call.tail"))
	}
}

func (r *Run) nameOf(env code.Word) string {
	return abridge.Code(core.BaseName(r.Maker(env).Variable.Name), sentenceWidth)
}

func (r *Run) force(m *move, e inspect.Event) {
	if core.Is[*core.Var](e.Form) && !e.Form.Span().InLibrary() && !r.madeUp(e.Name) && e.Rule == code.RuleForce {
		m.sentence = message.New("rule.force."+string(r.Semantics.Strategy), r.brief(e.Form), r.brief(e.Delayed))
	} else {
		m.sentence, m.span = message.New("move.force", r.brief(e.Delayed)), e.Delayed.Span()
	}
}

// answer is for a form that the library or a routine has worked out.
func (r *Run) answer(m *move, at *code.Site) {
	m.sentence, m.span = message.New("move.value", r.brief(at.Form), r.result(at.Form)), at.Form.Span()
	if m.returned = at.Hole == nil && at.Function != nil; m.returned {
		for frame := range r.Waiting() {
			m.sentence = join(m.sentence, message.New("move.return.it", r.briefCall(frame[at.Env], false)))
			break
		}
	}
}

func (r *Run) leave(m *move, e inspect.Event) {
	m.returned = true
	result, known := r.result(e.Form), m.sentence.ID != ""
	switch delayed := r.thunkOf(r.Site()); {
	case e.Rule == code.RuleKeep:
	case delayed != nil && known && delayed == e.Form:
		m.sentence = join(m.sentence, message.New("move.not-kept"))
	case delayed != nil:
		m.sentence = join(join(m.sentence, message.New("move.value", r.brief(delayed), result)), message.New("move.not-kept"))
	case e.Rule == code.RuleOperator || e.Rule == code.RuleProject || known && e.Rule == code.RuleConstant:
		m.sentence = join(m.sentence, message.New("move.return.it", r.briefCall(r.environment(), false)))
	default:
		m.sentence = join(m.sentence, message.New("move.return", r.briefCall(r.environment(), false), result))
	}
}

func (r *Run) act(m *move, e inspect.Event) {
	left := func() string { return r.operand(e, 0) }
	switch o := r.origin(e.Form); e.Rule {
	case code.RuleLet:
		r.bind(m, e)
	case code.RuleLetRec:
		bindings := e.Form.(*core.LetRec).Bindings
		r.define(m, r.latest(len(bindings)), bindings[0].Span())
	case code.RuleMatch:
		r.match(m, e)
	case code.RuleIf:
		r.branch(m, e)
	case code.RuleWhile:
		r.round(m, e)
	case code.RuleOperator:
		m.sentence = r.operate(e)
	case code.RuleLookup:
		m.sentence = r.lookup(e)
	case code.RuleAssign:
		if m.sentence = message.New("move.assign", e.Name, left()); e.Cell != e.Binding {
			m.sentence = message.New("rule.assign.shared", e.Name, left(), e.Cell.Name)
		}
	case code.RuleProject:
		m.sentence = message.New("rule.project", e.Form.(*core.Proj).Index, left(), r.result(e.Form))
	case code.RuleConstant:
		m.sentence = message.New("move.value", nodeText(o.node, sentenceWidth), r.result(e.Form))
	case code.RuleKeep:
		m.sentence = message.New("move.keep", r.brief(e.Form), r.result(e.Form))
	case code.RuleShift, code.RuleCallcc:
		m.sentence, m.bound = message.New("rule."+string(e.Rule)), r.latest(1)
		if e.Name == "" { // its function is a continuation
			m.bound = nil
		}
	case code.RuleCall, code.RuleResume:
		if m.sentence = message.New("rule.resume.callcc", r.result(nil)); core.Is[*core.Shift](r.CalledCapture()) {
			m.sentence = message.New("rule.resume.shift", r.result(nil))
		}
	case code.RuleEnd:
		m.returned = true
		m.sentence = message.New("rule.end", r.show(r.Roots[machine.RootValue], r.enums.forms[e.Form], 2*sentenceWidth))
	case code.RuleLeave:
		m.sentence = message.New("rule.leave", r.result(e.Form))
	case code.RuleAbort, code.RulePrint, code.RuleSplice, code.RuleRun:
		m.sentence = message.New("rule."+string(e.Rule), left())
	case code.RuleLift:
		m.sentence = message.New("rule.lift", left(), r.result(nil))
	case code.RuleBuild:
		m.sentence = message.New("rule.build", r.result(nil))
	case code.RuleReset:
		m.sentence = message.New("rule.reset")
	case code.RuleStart, code.RuleError, code.RuleFunction, code.RuleSequence, code.RuleTuple, code.RuleConstruct, code.RulePass,
		code.RuleLook, code.RuleLibrary, code.RulePrimitive, code.RuleRename, code.RuleForce, code.RuleComponent, code.RuleCompare:
	}
}

func (r *Run) operate(e inspect.Event) message.Message {
	form := e.Form.(*core.Binary)
	if e.Value == nil {
		return message.New("move.compare", r.operand(e, 0), r.operand(e, 1))
	}
	argument := func(i int) string {
		return r.showArgument(r.Roots[machine.RootLeft+i], r.enums.forms[childOf(form, i)], operandWidth)
	}
	if r.origin(form).is(syntax.Negate) {
		return message.New("move.value", r.brief(form), r.result(form))
	}
	return message.New("rule.operator", argument(0), form.Op, argument(1), r.result(form))
}

func (r *Run) lookup(e inspect.Event) message.Message {
	switch result := r.result(e.Form); {
	case e.Kept:
		return message.New("rule.lookup.kept", e.Name, result)
	case e.Cell != e.Binding:
		return message.New("rule.lookup.shared", e.Name, result, e.Cell.Name)
	default:
		return message.New("move.lookup.dynamic", e.Name, result)
	}
}

func (r *Run) bind(m *move, e inspect.Event) {
	let, env := e.Form.(*core.Let), r.environment()
	if o := r.origin(let); o.is(syntax.Let) {
		m.span = o.node.Parts[0].Span
	}
	switch m.bound = r.latest(1); {
	case core.Is[*core.Lam](let.Bound) && r.hasRow(env):
		r.define(m, m.bound, m.span)
	case e.Delayed != nil && !r.isEvident(e.Delayed):
		m.sentence = message.New("rule.let.delayed", r.nameOf(env), r.brief(e.Delayed))
	default:
		m.sentence = message.New("move.bind", r.nameOf(env), r.show(r.Field(env, code.EnvContent), r.enumOf(env), sentenceWidth))
	}
}

// define is for functions, and for a letrec. Its place is the first line of the first definition.
func (r *Run) define(m *move, envs []code.Word, first source.Span) {
	const most = 4
	var names []string
	for _, env := range envs[:min(len(envs), most)] {
		names = append(names, r.nameOf(env))
	}
	if len(envs) > most {
		names = append(names, "…")
	}
	if m.bound, m.sentence = envs, message.New("move.define", names[0]); len(envs) > 1 {
		m.sentence = message.New("move.define.several", strings.Join(names, ", "))
	}
	m.span = source.Span{Start: first.Start, End: min(first.End, r.tree.File.LineAt(first.Start).End)}
}

func (r *Run) branch(m *move, e inspect.Event) {
	o, test, truth := r.origin(e.Form), e.Form.(*core.If).Cond, r.Roots[machine.RootLeft] == code.TrueWord
	m.span = test.Span()
	id := "move.if.else"
	switch {
	case o.is(syntax.And) && truth, o.is(syntax.Or) && !truth:
		id = "move.if.right"
	case o.is(syntax.And), o.is(syntax.Or):
		id = "move.if.settled"
	case truth:
		id = "move.if.then"
	case o.is(syntax.If) && len(o.node.Parts) == 2:
		id = "move.if.skipped"
	}
	m.sentence = message.New(id, r.brief(test), truth)
}

func (r *Run) round(m *move, e inspect.Event) {
	o, test, again := r.origin(e.Form), e.Form.(*core.While).Cond, r.Roots[machine.RootLeft] == code.TrueWord
	if !o.is(syntax.For) {
		if m.span, m.sentence = test.Span(), message.New("move.while.end", r.brief(test)); again {
			m.sentence = message.New("move.while", r.brief(test))
		}
		return
	}
	counter, limit := r.environment(), r.parent(r.environment())
	m.span, m.bound = o.node.Span.To(o.node.Parts[2].Span), r.latest(1)
	count, last := r.show(r.Field(counter, code.EnvContent), nil, sentenceWidth), r.show(r.Field(limit, code.EnvContent), nil, sentenceWidth)
	if m.sentence = message.New("move.for.end", r.nameOf(counter), count, last); again {
		m.sentence = message.New("move.for", r.nameOf(counter), count)
	}
}

// complete is for the last step of an expansion.
func (r *Run) complete(m *move, done *ending) {
	if done.node.Form == syntax.LetRec {
		groups, envs := done.node.Functions(), r.latest(done.index+done.names)
		envs = envs[:min(len(envs), done.names)]
		if done.index+done.names > longestWalk {
			envs = []code.Word{r.Roots[machine.RootCell]}
		}
		r.define(m, envs, groups[len(groups)-done.index-len(envs)][0].Span)
		return
	}
	m.bound = r.latest(done.names)
	cell := r.cellOf(r.environment(), done.subject)
	subject, enum := "…", (*value.Type)(nil)
	if cell != code.Void {
		if let, ok := r.binder(cell).(*core.Let); ok {
			enum = let.Matches
		}
		subject = r.show(r.Field(cell, code.EnvContent), enum, sentenceWidth)
	}
	if done.node.Form != syntax.Case {
		m.sentence, m.span = message.New("move.unpack", subject, nodeText(done.node, sentenceWidth)), done.node.Span
		return
	}
	pattern := func(arm int) *syntax.Node { return done.node.Parts[1+arm].Parts[0] }
	m.sentence = fits(subject, done.index, func(arm int) string { return nodeText(pattern(arm), sentenceWidth) })
	m.span = pattern(done.index).Span
}

// match is for the patterns of meta.
func (r *Run) match(m *move, e inspect.Event) {
	form := e.Form.(*core.Case)
	taken := form.Arms[e.Arm]
	m.bound, m.span = r.latest(len(taken.Pattern.Names())), taken.Pattern.Span()
	pattern := func(arm int) string {
		if form.Written != core.AsClauses {
			return nodeText(core.PatternTree(form.Arms[arm].Pattern), sentenceWidth)
		}
		head := verbatim(form.Function)
		for _, part := range core.PatternTree(form.Arms[arm].Pattern).Parts {
			head = &syntax.Node{Form: syntax.Apply, Parts: []*syntax.Node{head, part}}
		}
		return nodeText(head, sentenceWidth)
	}
	switch subject := r.show(r.Roots[machine.RootLeft], nil, sentenceWidth); form.Written {
	case core.AsClauses:
		m.sentence, m.span.Start = fits(r.briefCall(r.environment(), false), e.Arm, pattern), taken.Start
	case core.AsCase:
		m.sentence = fits(subject, e.Arm, pattern)
	case core.AsLet, core.AsParameter:
		m.sentence = message.New("move.unpack", subject, pattern(0))
	}
}

// fits says which arms were passed over, and which was taken.
func fits(subject string, arm int, pattern func(arm int) string) message.Message {
	switch arm {
	case 0:
		return message.New("move.arm", subject, pattern(0))
	case 1:
		return message.New("move.arm.second", subject, pattern(1), pattern(0))
	}
	return message.New("move.arm.later", subject, pattern(arm), message.Count(arm))
}
