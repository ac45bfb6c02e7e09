package machine

import (
	"fmt"

	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// execute carries out what dispatch has left: rare instructions, and the rare cases of the others.
func (m *Machine) execute() {
	switch in := m.In; in.Op {
	case code.OpAdd, code.OpSub, code.OpMul, code.OpDiv, code.OpMod:
		m.give(m.arithmetic(m.operator()))
	case code.OpLess:
		left, right := m.Read(in.X), m.Read(in.Y)
		if code.SwapsOperands(m.operator()) { // An error names them in the order of the text.
			y, x := m.integers(m.operator(), right, left)
			m.branch(x.Cmp(y) < 0)
		} else {
			x, y := m.integers(m.operator(), left, right)
			m.branch(x.Cmp(y) < 0)
		}
	case code.OpSame:
		x, y := m.Read(in.X), m.Read(in.Y)
		m.branch((m.isString(x) || m.KindOf(x) == code.KindBig) && m.sameSurface(x, y))
	case code.OpCheck:
		m.warnOfType(m.Read(in.X))
	case code.OpNoMatch:
		panic(m.noMatch(m.Read(in.X)))
	case code.OpPrimitive:
		m.give(m.primitive(in.Site.Form.(*core.Primitive).Op))
	case code.OpEqual:
		m.startEqual()
	case code.OpTest:
		panic(value.NotABoolean(m.place(), m.operand(in.X)))
	case code.OpProject:
		panic(value.NoComponent(m.place(), in.Site.Form.(*core.Proj).Index, m.operand(in.X)))
	case code.OpApply:
		panic(value.NotAFunction(m.place(), m.operand(in.X)))
	case code.OpPair, code.OpEnter, code.OpBind, code.OpPublish:
		m.collect(0)
		m.fuel += int64(in.Cost) // dispatch takes it again
	case code.OpObject:
		m.reserve(in.Header.Size())
		object := m.allocate(in.Header)
		for i, item := range in.Items {
			m.Heap[object.Address()+1+i] = m.Read(item)
		}
		m.give(object)
	case code.OpShare:
		if in.Header == 0 {
			panic(m.failure())
		}
		m.reserve(in.Header.Size())
		m.give(m.allocate(in.Header, m.Read(in.X)))
	case code.OpLookup, code.OpAssign, code.OpFail:
		panic(m.failure())
	case code.OpJoin:
		m.join()
	case code.OpPrint:
		m.print(m.display(m.Read(in.X)))
		m.give(code.Small(0))
	case code.OpError:
		panic(fault.Raised(m.place(), m.display(m.Read(in.X))))
	case code.OpForceAll:
		m.startForceAll()
	case code.OpAbort:
		m.abort()
	case code.OpReset:
		m.reset()
	case code.OpCapture:
		if !m.KindOf(m.Read(in.X)).IsFunction() {
			panic(value.NotAFunction(m.place(), m.operand(in.X)))
		}
		m.collect(captureWords(m.Stack, m.delimiter+delimiterWords, m.Base, in))
		m.fuel += int64(in.Cost)
	case code.OpQuote, code.OpLift:
		m.quoteValue()
	case code.OpSplice:
		m.give(m.needCode(m.Read(in.X)))
	case code.OpRun:
		m.runCode()
	case code.OpDefine:
		m.Roots[rootDefinitions], m.In = m.Read(in.X), in.Next
	case code.OpRoutine:
		m.Routines.work[in.Field](m)
	case code.OpMove, code.OpCall, code.OpReturn, code.OpField, code.OpStore, code.OpKeep, code.OpSkip, code.OpMatch, code.OpMatchTuple, code.OpForce:
		panic(fmt.Errorf("dispatch never leaves the opcode %d", in.Op))
	}
}

func (m *Machine) operator() value.Op { return m.site().Form.(*core.Binary).Op }

// operand is a value to name in an error, for which the start of a string is enough.
func (m *Machine) operand(o code.Operand) value.Value { return m.Glimpse(m.Read(o)) }

func (m *Machine) branch(first bool) {
	if first {
		m.In = m.In.Next
	} else {
		m.In = m.In.Other
	}
}

// failure is the error of a variable or an assignment that has no cell to use.
func (m *Machine) failure() *fault.Error {
	at := m.site()
	name := NameIn(at.Form)
	if _, assigns := at.Form.(*core.Assign); assigns && at.Variable != nil && m.In.Op == code.OpFail {
		return value.AssignsOtherStage(m.place(), name)
	}
	return fault.NotBound(m.place(), name)
}

// NameIn is the name that a variable or an assignment uses, as the user wrote it.
func NameIn(form core.Expr) string {
	if assign, ok := form.(*core.Assign); ok {
		return core.BaseName(assign.Name)
	}
	return core.BaseName(form.(*core.Var).Name)
}

func (m *Machine) print(line string) {
	end := m.Printed + len(line) + 1
	if end > fault.MaxTextBytes {
		panic(fault.TooMuchOutput(m.place()))
	}
	if m.Printed == len(m.output) {
		m.output = append(append(m.output, line...), '\n')
		if m.Limits.OnOutput != nil {
			m.Limits.OnOutput(line + "\n")
		}
	}
	m.Printed = end
}
