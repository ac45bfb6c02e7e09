package machine

import (
	"encoding/binary"

	"github.com/rung/rung/interp/internal/eval/machine/code"
	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/resolve"
	"github.com/rung/rung/interp/internal/lang/value"
)

func (m *Machine) isCode(w code.Word) bool {
	return m.KindOf(w) == code.KindCode || m.KindOf(w) == code.KindName
}

func (m *Machine) needCode(w code.Word) code.Word {
	if !m.isCode(w) {
		panic(value.NotCode(m.place(), m.Glimpse(w)))
	}
	return w
}

// eachLeaf visits what a value holds, through tuples and constructors, looking into a shared one once.
func (m *Machine) eachLeaf(w code.Word, visit func(code.Word)) {
	var seen map[code.Word]bool
	for pending := []code.Word{w}; len(pending) > 0; {
		w, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !m.KindOf(w).IsCompound() {
			visit(w)
		} else if !seen[w] {
			if seen == nil {
				seen = map[code.Word]bool{}
			}
			seen[w], pending = true, append(pending, m.Fields(w)...)
		}
	}
}

// holds reports what keeps a value from being lifted. A cell counts as a function: it can only cross as itself.
func (m *Machine) holds(w code.Word) (function, isCode bool) {
	m.eachLeaf(w, func(leaf code.Word) {
		function = function || m.KindOf(leaf) == code.KindClosure || m.KindOf(leaf) == code.KindContinuation || m.KindOf(leaf) == code.KindRef
		isCode = isCode || m.isCode(leaf)
	})
	return function, isCode
}

// quoteValue is lift, and a variable in a bracket, which may also hold code or cross with a function.
func (m *Machine) quoteValue() {
	m.reserve(m.In.Header.Size())
	w := m.Read(m.In.X)
	function, isCode := m.holds(w)
	if m.In.Op == code.OpLift && (function || isCode) || isCode && !m.isCode(w) {
		panic(value.NotLiftable(m.place(), m.Glimpse(w)))
	}
	m.give(m.allocate(m.In.Header, w))
}

func (m *Machine) needClosedCode(result code.Word) {
	if m.compiler.Stages {
		m.eachLeaf(result, func(leaf code.Word) {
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
	tree := x.closed(m.needCode(m.Read(m.In.X)))
	if size := 1 + len(x.crossed) + m.StampWords; m.free+size > m.heapEnd {
		m.collect(size)
		m.fuel += int64(m.In.Cost) // the values have moved, so dispatch comes back to start again
		return
	}
	entry := m.compileGenerated(tree, x.crossedNames)
	crossed := m.allocate(m.Header(code.KindCell, len(x.crossed), 0), x.crossed...)
	m.pushFrame()
	m.fitStack()
	m.Stack[m.Base], m.Stack[m.Base+1], m.In = code.Void, crossed, entry
}

// compileGenerated compiles each text once, for loops that run code and for steps that are taken again.
func (m *Machine) compileGenerated(tree core.Expr, crossed []string) *code.Instruction {
	// Under λs for the names that crossed, those are renamed with the rest.
	for i := len(crossed) - 1; i >= 0; i-- {
		tree = &core.Lam{At: core.From(tree), Param: crossed[i], Body: tree}
	}
	tree = resolve.Rename(tree)
	key, forms := binary.AppendUvarint([]byte(core.Text(tree)), uint64(len(crossed))), int64(0)
	core.Walk(tree, func(e core.Expr) bool {
		key, forms = binary.AppendUvarint(key, uint64(e.Span().Start)), forms+1
		return true
	})
	if entry := m.generated[string(key)]; entry != nil {
		return entry
	}
	m.generatedBytes += forms * bytesPerForm
	m.checkMemory(0)

	entry := m.compiler.Generated(tree, len(crossed))
	m.generated[string(key)] = entry
	return entry
}
