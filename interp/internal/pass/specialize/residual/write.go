package residual

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Write tidies a block that ends with one value, or never returns, into a program.
func Write(at core.At, block Block) core.Expr {
	main := &Function{At: at, Returns: 1, Body: block}
	live := analyse(main)
	top := new(Variable)
	place(live.functions, top)

	w := &writer{literals: live.literals, names: newNames(), moved: map[*Variable]core.Expr{}}
	constants := w.literals.define(w.names)
	program := w.body(main, []*Variable{top})
	for _, constant := range slices.Backward(constants) {
		program = &core.Let{At: core.From(constant.Bound), Name: constant.Name, Bound: constant.Bound, Body: program}
	}
	return resolve.Rename(program)
}

type writer struct {
	literals *literals
	names    *names
	// moved holds the expression of each variable that has no effect and one use.
	moved map[*Variable]core.Expr
}

// piece is an expression and what is known of it.
type piece struct {
	expr    core.Expr
	effects effects
	zero    bool // its value is 0, as that of print is
}

func (w *writer) operand(at core.At, operand Operand) core.Expr {
	switch operand := operand.(type) {
	case *Variable:
		if expr, moved := w.moved[operand]; moved {
			return expr
		}
		return &core.Var{At: at, Name: w.names.variable(operand)}
	case *Function:
		if target := operand.alias(); target != nil {
			operand = target
		}
		if !operand.named() {
			return w.lambda(operand)
		}
		return &core.Var{At: at, Name: w.names.function(operand)}
	default:
		return w.literals.write(operand.(Literal))
	}
}

func (w *writer) lambda(f *Function) core.Expr {
	w.adoptParameters(f)
	expr := w.body(f, f.Params)
	params := keep(f.Params, f.takes)
	if len(params) == 0 {
		return &core.Lam{At: f.At, Param: w.names.unused(), Body: expr}
	}
	for _, param := range slices.Backward(params) {
		expr = &core.Lam{At: f.At, Param: w.names.variable(param), Body: expr}
	}
	return expr
}

// adoptParameters drops the `let x = x in` of a parameter that is assigned. A
// continuation captured before that let would make a cell each time it is resumed, so those stay.
func (w *writer) adoptParameters(f *Function) {
	for _, s := range f.Body.neededStatements() {
		if s.effects()&interferes != 0 || len(s.Blocks) > 0 {
			return
		}
		if s.Action != Declare {
			continue
		}
		if param, ok := s.Operands[0].(*Variable); ok && param.uses == 1 && slices.Contains(f.Params, param) {
			w.names.share(s.Results[0], param)
			s.needed = false
		}
	}
}

func (w *writer) body(f *Function, bound []*Variable) core.Expr {
	q := &sequence{writer: w}
	q.define(bound)
	return q.run(f.At, f.Body.statements(), keep(f.Body.Results, f.gives)).expr
}

func (w *writer) block(at core.At, block *Block, results []Operand) piece {
	return (&sequence{writer: w}).run(at, block.statements(), results)
}

// statement is the expression for s, into which it takes the lines that compute its operands.
func (q *sequence) statement(s *Statement) piece {
	stack.Guard()
	at := core.From(s.Form)
	switch s.Action {
	case Call:
		return q.call(at, s)
	case Read:
		return piece{expr: &core.Var{At: at, Name: q.names.variable(s.Target)}, effects: reads}
	case Branch:
		test := q.take(at, s.Operands[0])
		test.effects |= s.effects()
		yes, no := s.Blocks[0], s.Blocks[1]
		return choose(at, s.Operands[0], test, q.block(at, yes, keep(yes.Results, s.gives)), q.block(at, no, keep(no.Results, s.gives)))
	case Loop:
		test, body := q.block(at, s.Blocks[0], s.Blocks[0].Results), q.block(at, s.Blocks[1], nil)
		return piece{&core.While{At: at, Cond: asTest(test.expr), Body: body.expr}, interferes, true}
	case Delimit:
		body := q.block(at, s.Blocks[0], s.Blocks[0].Results)
		return piece{expr: &core.Reset{At: at, Arg: body.expr}, effects: body.effects}
	case Declare:
		content := q.take(at, s.Operands[0])
		content.effects |= s.effects()
		return content
	case Assign:
		return piece{&core.Assign{At: at, Name: q.names.variable(s.Target), Value: q.take(at, s.Operands[0]).expr}, interferes, true}
	default:
		return q.compute(at, s)
	}
}

func (q *sequence) compute(at core.At, s *Statement) piece {
	if _, isTuple := s.Form.(*core.Tuple); isTuple && len(s.Operands) > 1 {
		if whole, ok := q.takeLast(s.Operands); ok {
			return whole
		}
	}
	operands, effects := q.takeAll(at, s.Operands)
	_, prints := s.Form.(*core.Print)
	return piece{simplify(core.Rebuild(s.Form, operands)), effects | s.effects(), prints}
}

func (q *sequence) call(at core.At, s *Statement) piece {
	if !s.Callee.named() {
		return q.inline(at, s.Callee, keep(s.Operands, s.Callee.takes))
	}
	arguments, _ := q.takeAll(at, keep(s.Operands, s.Callee.takes))
	if len(arguments) == 0 {
		arguments = []core.Expr{&core.Const{At: at, Value: value.Nil{}}}
	}
	expr := q.operand(at, s.Callee)
	for _, argument := range arguments {
		expr = &core.App{At: at, Fun: expr, Arg: argument}
	}
	return piece{expr: expr, effects: interferes}
}

// inline writes the body of a function in place of its only call.
func (q *sequence) inline(at core.At, f *Function, operands []Operand) piece {
	arguments := make([]piece, len(operands))
	for i, operand := range slices.Backward(operands) {
		arguments[i] = q.take(at, operand)
	}
	body := &sequence{writer: q.writer}
	for i, param := range keep(f.Params, f.takes) {
		if len(core.Children(arguments[i].expr)) == 0 && arguments[i].effects == 0 {
			q.moved[param] = arguments[i].expr
		} else {
			body.add(line{piece: arguments[i], binds: []*Variable{param}})
		}
	}
	body.define(f.Params)
	return body.run(at, f.Body.statements(), keep(f.Body.Results, f.gives))
}
