package machine

import (
	"encoding/binary"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

func (m *Machine) isCode(w word) bool { return m.kindOf(w) == kindCode || m.kindOf(w) == kindName }

func (m *Machine) needCode(w word) word {
	if !m.isCode(w) {
		panic(value.NotCode(m.place(), m.glimpse(w)))
	}
	return w
}

// eachLeaf visits what a value holds, through tuples, looking into a shared tuple once.
func (m *Machine) eachLeaf(w word, visit func(word)) {
	var seen map[word]bool
	for pending := []word{w}; len(pending) > 0; {
		w, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !m.kindOf(w).isTuple() {
			visit(w)
		} else if !seen[w] {
			if seen == nil {
				seen = map[word]bool{}
			}
			seen[w], pending = true, append(pending, m.fields(w)...)
		}
	}
}

// holds reports what keeps a value from being lifted.
func (m *Machine) holds(w word) (function, code bool) {
	m.eachLeaf(w, func(leaf word) {
		function = function || m.kindOf(leaf) == kindClosure || m.kindOf(leaf) == kindContinuation
		code = code || m.isCode(leaf)
	})
	return function, code
}

// quoteValue is lift, and a variable in a bracket, which may also hold code or cross with a function.
func (m *Machine) quoteValue() {
	m.reserve(m.in.header.size())
	w := m.read(m.in.x)
	function, code := m.holds(w)
	if m.in.op == opLift && (function || code) || code && !m.isCode(w) {
		panic(value.NotLiftable(m.place(), m.glimpse(w)))
	}
	m.give(m.allocate(m.in.header, w))
}

func (m *Machine) needClosedCode(result word) {
	if m.stages {
		m.eachLeaf(result, func(leaf word) {
			if m.isCode(leaf) {
				newExporter(m).closed(leaf)
			}
		})
	}
}

// bytesPerForm is about what the compiler keeps for one form.
const bytesPerForm = 512

// runCode is `.!`. The code's frame starts with a tuple of the values that crossed into it.
func (m *Machine) runCode() {
	x := newExporter(m)
	code := x.closed(m.needCode(m.read(m.in.x)))
	if size := 1 + len(x.crossed) + m.stampWords; m.free+size > m.heapEnd {
		m.collect(size)
		m.fuel += int64(m.in.cost) // the values have moved, so dispatch comes back to start again
		return
	}
	entry := m.compileGenerated(code, x.crossedNames)
	crossed := m.allocate(m.header(kindCell, len(x.crossed), 0), x.crossed...)
	m.pushFrame()
	m.resizeStack(0)
	m.stack[m.base], m.stack[m.base+1], m.in = void, crossed, entry
}

// compileGenerated compiles each text once, for loops that run code and for steps that are taken again.
func (m *Machine) compileGenerated(code core.Expr, crossed []string) *instruction {
	// Under λs for the names that crossed, those are renamed with the rest.
	for i := len(crossed) - 1; i >= 0; i-- {
		code = &core.Lam{At: core.From(code), Param: crossed[i], Body: code}
	}
	code = resolve.Rename(code)
	key, forms := binary.AppendUvarint([]byte(core.Text(code)), uint64(len(crossed))), int64(0)
	core.Walk(code, func(e core.Expr) bool {
		key, forms = binary.AppendUvarint(key, uint64(e.Span().Start)), forms+1
		return true
	})
	if entry := m.generated[string(key)]; entry != nil {
		return entry
	}
	m.generatedBytes += forms * bytesPerForm
	m.checkMemory(0)

	r, binders := newResolver(surveyOf(code), false, false), &node{form: code}
	for range crossed {
		lam := code.(*core.Lam)
		r.bind(binders, lam.Param)
		code = lam.Body
	}
	root, e := r.resolve(code), m.withEnvironments(r)
	entry := e.unit(2, func() {
		for i, v := range binders.binds {
			at := e.site(RuleLet, binders)
			e.emit(at, instruction{op: opField, dst: 2, x: inSlot(1), field: int32(1 + i)})
			e.extend(at, v, 0, instruction{op: opBind, x: e.caller(), y: inSlot(2)})
		}
		e.top = 1
		e.compile(root, toCaller)
	})
	if m.generated == nil {
		m.generated = map[string]*instruction{}
	}
	m.generated[string(key)] = entry
	return entry
}
