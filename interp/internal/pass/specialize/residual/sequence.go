package residual

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// How many lines back a statement looks for the one that computes its operand.
const reach = 32

// sequence turns the statements of a block into one expression. Each becomes a
// line, which a later statement takes as its operand if it is the only user and
// nothing between could tell. The lines that are left become let and `;`.
type sequence struct {
	*writer
	lines []line
}

// line is an expression and the variables that it binds, or else some definitions of functions.
type line struct {
	piece
	binds     []*Variable
	cell      bool   // it declares a cell, and so must stay
	dropped   bool   // it computes a component of a tuple that nothing needs
	tuple     string // the name of its value, where it binds several variables and no pattern can
	functions []*Function
}

func (q *sequence) run(at core.At, statements []*Statement, results []Operand) piece {
	stack.Guard()
	for i, s := range statements {
		if s.Action == Guard {
			return q.wrap(q.branch(s, statements[i+1:], results))
		}
		if s.needed {
			q.add(line{piece: q.statement(s), binds: keep(s.Results, s.gives), cell: s.Action == Declare, dropped: isDroppedComponent(s)})
		}
		q.define(s.Results)
	}
	return q.wrap(q.result(at, results))
}

func (q *sequence) define(anchors []*Variable) { q.defineFunctions(anchoredAt(anchors)) }

func (q *sequence) defineFunctions(functions []*Function) {
	if functions != nil {
		for _, f := range functions {
			q.names.function(f) // so that their numbers follow the text
		}
		q.lines = append(q.lines, line{functions: functions})
	}
}

func (q *sequence) add(l line) {
	if live := keep(l.binds, func(i int) bool { return l.binds[i].live }); len(live) == 1 && len(l.binds) > 1 {
		l.expr = &core.Proj{At: core.From(l.expr), Index: slices.Index(l.binds, live[0]) + 1, Of: l.expr}
		l.binds = live
	}
	switch {
	case len(l.binds) > 1 && !q.meta:
		l.tuple = q.names.namer.Fresh("results")
		for i, v := range l.binds {
			if v.movable() {
				q.moved[v] = l.component(i)
			}
		}
	case len(l.binds) == 1 && l.effects == 0 && l.binds[0].movable():
		q.moved[l.binds[0]] = l.expr
		return
	}
	q.lines = append(q.lines, l)
}

func (v *Variable) movable() bool { return v.uses == 1 && !v.travels }

func (l *line) component(i int) core.Expr {
	at := core.From(l.expr)
	return &core.Proj{At: at, Index: i + 1, Of: &core.Var{At: at, Name: l.tuple}}
}

// takeAll goes from right to left, so that each operand need only pass the lines that stay.
func (q *sequence) takeAll(at core.At, operands []Operand) ([]core.Expr, effects) {
	exprs := make([]core.Expr, len(operands))
	var all effects
	for i, operand := range slices.Backward(operands) {
		taken := q.take(at, operand)
		exprs[i], all = taken.expr, all|taken.effects
	}
	return exprs, all
}

func (q *sequence) take(at core.At, operand Operand) piece {
	if v, ok := operand.(*Variable); ok && v.movable() {
		var passed effects
		for i := len(q.lines) - 1; i >= max(0, len(q.lines)-reach); i-- {
			l := q.lines[i]
			if len(l.binds) == 1 && l.binds[0] == v && !l.cell && l.effects.commutes(passed) {
				q.lines = slices.Delete(q.lines, i, i+1)
				return l.piece
			}
			passed |= l.effects
		}
	}
	return piece{expr: q.operand(at, operand)}
}

// takeLast takes the last line if it binds just these operands, and nothing else uses them. That keeps a tail call one.
func (q *sequence) takeLast(operands []Operand) (piece, bool) {
	if len(q.lines) == 0 {
		return piece{}, false
	}
	last := q.lines[len(q.lines)-1]
	if last.expr == nil || !sameVariables(operands, last.binds) || slices.ContainsFunc(last.binds, func(v *Variable) bool { return !v.movable() }) {
		return piece{}, false
	}
	q.lines = q.lines[:len(q.lines)-1]
	return last.piece, true
}

// result is the expression that ends the block: several values are a tuple, and for none anything will do.
func (q *sequence) result(at core.At, results []Operand) piece {
	if len(results) > 1 {
		if whole, ok := q.takeLast(results); ok {
			return whole
		}
		items, effects := q.takeAll(at, results)
		return piece{expr: &core.Tuple{At: at, Items: items, Round: q.meta}, effects: effects}
	}
	if len(results) == 1 && !isZero(results[0]) {
		return q.take(at, results[0])
	}
	if n := len(q.lines); n > 0 && q.lines[n-1].expr != nil && (len(results) == 0 || q.lines[n-1].zero) {
		last := q.lines[n-1]
		q.lines = q.lines[:n-1]
		return last.piece
	}
	return piece{expr: &core.Const{At: at, Value: value.Int(0)}, zero: true}
}

func isZero(operand Operand) bool {
	literal, ok := operand.(*Literal)
	return ok && literal.Value == value.Value(value.Int(0))
}

// wrap puts the lines that are left in front of the end of the block.
func (q *sequence) wrap(end piece) piece {
	for _, l := range slices.Backward(q.withDroppedTuples()) {
		end.effects |= l.effects
		if l.expr == nil {
			end.expr = q.definitions(l.functions, end.expr)
		} else {
			end.expr = q.bind(l, end.expr)
		}
	}
	return end
}

func isDroppedComponent(s *Statement) bool {
	return len(s.Results) == 1 && s.Results[0].IsComponent && !s.Results[0].live
}

// withDroppedTuples joins the lines for three or more such components in a tuple again. That takes one step, and each `;` takes one.
func (q *sequence) withDroppedTuples() (lines []line) {
	for rest := q.lines; len(rest) > 0; {
		whole, items := line{}, []core.Expr{}
		for ; len(items) < len(rest) && rest[len(items)].dropped; items = append(items, rest[len(items)].expr) {
			whole.effects |= rest[len(items)].effects
		}
		if len(items) < 3 {
			lines, rest = append(lines, rest[0]), rest[1:]
			continue
		}
		whole.expr = &core.Tuple{At: core.From(items[0]), Items: items, Round: q.meta}
		lines, rest = append(lines, whole), rest[len(items):]
	}
	return lines
}

func (w *writer) bind(l line, body core.Expr) core.Expr {
	at := core.From(l.expr)
	if !slices.ContainsFunc(l.binds, func(v *Variable) bool { return v.live }) {
		return &core.Seq{At: at, First: l.expr, Second: body}
	}
	if len(l.binds) == 1 {
		return &core.Let{At: at, Name: w.names.variable(l.binds[0]), Bound: l.expr, Body: body}
	}
	if w.meta {
		pattern := &core.Pattern{Kind: core.TuplePattern, Parts: slices.Repeat([]*core.Pattern{{Kind: core.NamePattern}}, len(l.binds))}
		return w.match(at, []Arm{{pattern, l.binds}}, l.piece, []piece{{expr: body}}).expr
	}
	for i, v := range slices.Backward(l.binds) {
		if v.live && !v.movable() {
			body = &core.Let{At: at, Name: w.names.variable(v), Bound: l.component(i), Body: body}
		}
	}
	return &core.Let{At: at, Name: l.tuple, Bound: l.expr, Body: body}
}

// definitions gives each cycle of functions a letrec, and any other function a let.
func (w *writer) definitions(functions []*Function, body core.Expr) core.Expr {
	for end := len(functions); end > 0; {
		last := functions[end-1]
		var bindings []core.Binding
		for ; end > 0 && functions[end-1].cycle == last.cycle; end-- {
			f := functions[end-1]
			bindings = append(bindings, core.Binding{Name: w.names.function(f), Bound: w.lambda(f)})
		}
		slices.Reverse(bindings)
		if last.recursive {
			body = &core.LetRec{At: last.At, Bindings: bindings, Body: body}
		} else {
			body = &core.Let{At: last.At, Name: bindings[0].Name, Bound: bindings[0].Bound, Body: body}
		}
	}
	return body
}
