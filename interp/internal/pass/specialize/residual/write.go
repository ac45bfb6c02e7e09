package residual

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Program is the residual program.
type Program struct {
	Expr core.Expr
	// Definitions are its functions that have names, in the order of the text.
	Definitions []Definition
}

// Definition is a function, and its name in the program.
type Definition struct {
	Function *Function
	Name     string
}

// Write tidies a block that ends with one value, or never returns, into a program of full or of meta.
func Write(at core.At, block Block, meta bool) Program {
	main := &Function{At: at, Returns: 1, Body: block}
	inferIntegers(main)
	live := analyse(main)
	top := new(Variable)
	place(live.functions, top)

	w := &writer{meta: meta, literals: live.literals, names: newNames(), moved: map[*Variable]core.Expr{}}
	constants := w.literals.define(w.names)
	program := after(constants, w.body(main, []*Variable{top}))
	renamed := resolve.Rename(program)
	return Program{renamed, w.names.find(program, renamed)}
}

func after(constants []core.Binding, body core.Expr) core.Expr {
	for _, constant := range slices.Backward(constants) {
		body = &core.Let{At: core.From(constant.Bound), Name: constant.Name, Bound: constant.Bound, Body: body}
	}
	return body
}

type writer struct {
	meta     bool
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
		if operand.named() {
			return &core.Var{At: at, Name: w.names.function(operand)}
		}
		if call, before := operand.forwards(); call != nil && !call.Callee.assignsParameter() {
			return w.partialCall(call, before)
		}
		return w.lambda(operand)
	default:
		return w.literals.write(operand.(*Literal))
	}
}

// partialCall is `g a`, for `λx. g a x`.
func (w *writer) partialCall(call *Statement, operands []Operand) core.Expr {
	at := core.From(call.Form)
	arguments, _ := (&sequence{writer: w}).takeAll(at, operands)
	return applied(at, w.operand(at, call.Callee), arguments)
}

// assignsParameter tells a function whose calls would share a cell if they shared a partial application.
func (f *Function) assignsParameter() bool {
	return slices.ContainsFunc(f.Body.statements(), func(s *Statement) bool {
		return s.Action == Declare && slices.ContainsFunc(f.Params, func(param *Variable) bool { return s.Operands[0] == Operand(param) })
	})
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
	case Invoke, Build:
		return q.invoke(at, s)
	case Copy:
		return q.take(at, s.Operands[0])
	case Branch:
		return q.branch(s, nil, nil)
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
	return piece{expr: applied(at, q.operand(at, s.Callee), arguments), effects: interferes}
}

func (q *sequence) invoke(at core.At, s *Statement) piece {
	arguments, effects := q.takeAll(at, s.Operands)
	name := s.Name
	if name == "append" && len(arguments) == 2 {
		name = core.Append
	}
	return piece{expr: applied(at, &core.Var{At: at, Name: name}, arguments), effects: effects | s.effects()}
}

func applied(at core.At, function core.Expr, arguments []core.Expr) core.Expr {
	for _, argument := range arguments {
		function = &core.App{At: at, Fun: function, Arg: argument}
	}
	return function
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
