package machine

import (
	"github.com/rung/rung/interp/internal/base/fault"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// execute carries out what dispatch has left: rare instructions, and the rare cases of the others.
func (m *Machine) execute() {
	switch in := m.in; in.op {
	case opAdd, opSub, opMul, opDiv, opMod:
		m.give(m.store(value.OnIntegers(m.place(), m.operator(), m.operand(in.x), m.operand(in.y))))
	case opLess:
		left, right := in.x, in.y
		if swapsOperands(m.operator()) {
			left, right = right, left
		}
		truth := value.OnIntegers(m.place(), m.operator(), m.operand(left), m.operand(right))
		m.branch(truth == value.Bool(!swapsBranches(m.operator())))
	case opEqual:
		m.startEqual()
	case opTest:
		panic(value.NotABoolean(m.place(), m.operand(in.x)))
	case opProject:
		panic(value.NoComponent(m.place(), in.site.form.(*core.Proj).Index, m.operand(in.x)))
	case opApply:
		function, argument := m.read(in.x), m.read(in.y)
		m.needContinuation(function)
		m.pushFrame()
		m.callContinuation(function, argument, in.header.number())
	case opPair, opEnter, opBind, opPublish:
		m.collect(0)
		m.fuel += int64(in.cost) // dispatch takes it again
	case opObject:
		m.reserve(in.header.size())
		object := m.allocate(in.header)
		for i, item := range in.items {
			m.heap[object.address()+1+i] = m.read(item)
		}
		m.give(object)
	case opShare:
		if in.header == 0 {
			panic(m.failure())
		}
		m.reserve(in.header.size())
		m.give(m.allocate(in.header, m.read(in.x)))
	case opLookup, opAssign, opFail:
		panic(m.failure())
	case opJoin:
		m.join()
	case opPrint:
		m.print(value.Display(m.place(), m.view(m.read(in.x))))
		m.give(small(0))
	case opError:
		panic(fault.Raised(m.place(), value.Display(m.place(), m.view(m.read(in.x)))))
	case opForceAll:
		m.startForceAll()
	case opAbort:
		m.abort()
	case opReset:
		m.reset()
	case opCapture:
		m.capture()
	case opQuote, opLift:
		m.quoteValue()
	case opSplice:
		m.give(m.needCode(m.read(in.x)))
	case opRun:
		m.runCode()
	case opDefine:
		m.roots[rootDefinitions], m.in = m.read(in.x), in.next
	default:
		in.routine(m)
	}
}

func (m *Machine) operator() value.Op { return m.site().form.(*core.Binary).Op }

// operand is a value to compute with or to name in an error, for which the start of a string is enough.
func (m *Machine) operand(o operand) value.Value { return m.glimpse(m.read(o)) }

func (m *Machine) branch(first bool) {
	if first {
		m.in = m.in.next
	} else {
		m.in = m.in.other
	}
}

// failure is the error of a variable or an assignment that has no cell to use.
func (m *Machine) failure() *fault.Error {
	at := m.site()
	name := nameIn(at.form)
	if _, assigns := at.form.(*core.Assign); assigns && at.variable != nil && m.in.op == opFail {
		return value.AssignsOtherStage(m.place(), name)
	}
	return fault.NotBound(m.place(), name)
}

// nameIn is the name that a variable or an assignment uses, as the user wrote it.
func nameIn(form core.Expr) string {
	if assign, ok := form.(*core.Assign); ok {
		return core.BaseName(assign.Name)
	}
	return core.BaseName(form.(*core.Var).Name)
}

func (m *Machine) print(line string) {
	end := m.printed + len(line) + 1
	if end > fault.MaxTextBytes {
		panic(fault.TooMuchOutput(m.place()))
	}
	if m.printed == len(m.output) {
		m.output = append(append(m.output, line...), '\n')
		if m.Limits.OnOutput != nil {
			m.Limits.OnOutput(line + "\n")
		}
	}
	m.printed = end
}
