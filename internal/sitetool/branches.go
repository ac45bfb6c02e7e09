package main

import (
	"encoding/binary"
	"slices"
)

// The opcodes that the rewriting of branches looks at.
const (
	opBlock    = 0x02
	opLoop     = 0x03
	opIf       = 0x04
	opBr       = 0x0c
	opBrIf     = 0x0d
	opBrTable  = 0x0e
	opReturn   = 0x0f
	opLocalGet = 0x20
	opLocalSet = 0x21
	noResult   = 0x40
)

// directBranches rewrites a code section so that forward jumps go straight to their target.
//
// So that a goroutine can resume anywhere, Go compiles a function to a loop
// around a br_table on local 0, and every jump sets that local and goes round
// again. The target of a forward jump is the end of a block that is still open,
// where a plain br arrives too, in fewer bytes and with no indirect jump.
func directBranches(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.number()
	rewritten := binary.AppendUvarint(nil, uint64(count))
	for ; count > 0 && r.err == nil; count-- {
		body := &reader{rest: r.bytes(r.number())}
		if rewritten = appendSized(rewritten, rewriteFunction(body)); body.err != nil {
			return nil, body.err
		}
	}
	return rewritten, r.err
}

// instruction is one of WebAssembly's, with its first immediate where that is a number.
type instruction struct {
	op     byte
	number int
	bytes  []byte
}

func branch(op byte, depth int) instruction {
	return instruction{op, depth, binary.AppendUvarint([]byte{op}, uint64(depth))}
}

// function is a body while it is rewritten. A block is known by the index of the instruction that opens it.
type function struct {
	code []instruction
	open []int
	// The loop around the br_table, the br_table, and the block for each value of local 0.
	loop, table int
	targets     []int
	// entered has the blocks after which the br_table is still needed to arrive, and current is the latest.
	entered map[int]bool
	current int

	exits      []exit
	lastClosed int
}

// exit is a br_if, by its index, and the block that it leaves.
type exit struct{ at, block int }

// returnInPlace rewrites the br_if after each call, which leads to a final `i32.const 1`,
// as an if that returns 1. That is longer, but the same each time, so it is smaller gzipped.
func (f *function) returnInPlace() {
	last := len(f.code) - 1
	if last < 2 || f.code[last-2].op != opEnd || f.code[last-1].op != opI32Const || f.code[last-1].number != 1 ||
		f.code[f.lastClosed].op != opBlock {
		return
	}
	for _, e := range f.exits {
		if e.block == f.lastClosed {
			f.code[e.at].bytes = []byte{opIf, noResult, opI32Const, 1, opReturn, opEnd}
		}
	}
}

func rewriteFunction(r *reader) []byte {
	start := r.rest
	for locals := r.number(); locals > 0 && r.err == nil; locals-- {
		r.number()
		r.bytes(1)
	}
	body := slices.Clone(start[:len(start)-len(r.rest)])
	f := function{open: []int{-1}, entered: map[int]bool{}}
	for len(r.rest) > 0 && r.err == nil {
		if len(f.open) == 0 {
			r.err = errModule
			break
		}
		f.add(r.instruction())
	}
	f.returnInPlace()
	f.pruneTable()
	for _, in := range f.code {
		body = append(body, in.bytes...)
	}
	return body
}

func (f *function) add(in instruction) {
	switch last := len(f.code) - 1; in.op {
	case opBlock, opLoop, opIf:
		f.open = append(f.open, len(f.code))
	case opBrTable:
		f.noteDispatch(in)
	case opBrIf:
		f.exits = append(f.exits, exit{len(f.code), f.open[len(f.open)-1-in.number]})
		// Each call ends in a br_if. A goroutine resumes after it or, to run deferred calls in a panic, before it.
		if innermost := f.open[len(f.open)-1]; f.isTarget(innermost) {
			f.entered[f.current], f.entered[innermost] = true, true
		}
	case opBr:
		if f.targets != nil && f.open[len(f.open)-1-in.number] == f.loop {
			in = f.jump(in)
		}
	case opEnd:
		if len(f.open) > 1 {
			f.lastClosed = f.open[len(f.open)-1]
		}
		if f.isTarget(f.lastClosed) {
			f.current = f.lastClosed
		}
		f.open = f.open[:len(f.open)-1]
		if f.endsWith(opIf, opBr) && f.code[last-1].number == noResult && f.code[last].number > 0 {
			f.code, in = f.code[:last-1], branch(opBrIf, f.code[last].number-1)
		}
	}
	f.code = append(f.code, in)
}

func (f *function) endsWith(first, second byte) bool {
	last := len(f.code) - 1
	return last > 0 && f.code[last-1].op == first && f.code[last].op == second
}

// noteDispatch reads a br_table that follows a loop, nothing but blocks, and a read of local 0.
func (f *function) noteDispatch(table instruction) {
	at := len(f.code) - 1
	if f.targets != nil || !f.endsWith(opBlock, opLocalGet) || f.code[at].number != 0 {
		return
	}
	for at--; at > 0 && f.code[at].op == opBlock; {
		at--
	}
	if f.code[at].op != opLoop {
		return
	}
	f.loop, f.table = at, len(f.code)
	r := &reader{rest: table.bytes[1:]}
	for range r.number() + 1 {
		f.targets = append(f.targets, f.open[len(f.open)-1-r.number()])
	}
}

func (f *function) isTarget(block int) bool { return f.loop < block && block < f.table }

// jump gives what takes the place of a br to the loop.
func (f *function) jump(in instruction) instruction {
	last := len(f.code) - 1
	if !f.endsWith(opI32Const, opLocalSet) || f.code[last].number != 0 {
		for _, target := range f.targets {
			f.entered[target] = true
		}
		return in
	}
	target := f.targets[min(f.code[last-1].number, len(f.targets)-1)]
	index, stillOpen := slices.BinarySearch(f.open, target)
	if !stillOpen {
		f.entered[target] = true
		return in
	}
	f.code = f.code[:last-1]
	return branch(opBr, len(f.open)-1-index)
}

// pruneTable lets the br_table lead only where it still has to. While it could lead
// anywhere, the browser's compiler keeps every local alive, and optimises nothing across blocks.
func (f *function) pruneTable() {
	if f.targets == nil {
		return
	}
	table := binary.AppendUvarint([]byte{opBrTable}, uint64(len(f.targets)-1))
	for _, target := range f.targets {
		if !f.entered[target] {
			target = f.targets[0]
		}
		table = binary.AppendUvarint(table, uint64(f.table-2-target))
	}
	f.code[f.table].bytes = table
}

// instruction reads one of the instructions that Go's assembler knows.
func (r *reader) instruction() instruction {
	start := r.rest
	in := instruction{op: r.bytes(1)[0]}
	switch op := in.op; {
	case op == opBrTable:
		r.skipNumbers(r.number() + 1)
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == 0x10, opLocalGet <= op && op <= 0x24, op == 0x3f, op == 0x40, op == opI32Const:
		in.number = r.number() // control, a call, a variable, the memory's size
	case op == 0x11, 0x28 <= op && op <= 0x3e:
		r.skipNumbers(2) // an indirect call, a load, a store
	case op == 0x42:
		r.skipNumbers(1) // i64.const
	case op == 0x43, op == 0x44:
		r.bytes(4 << (op - 0x43)) // f32.const, f64.const
	case op == 0xfc:
		r.skipNumbers(map[int]int{10: 2, 11: 1}[r.number()]) // memory.copy and memory.fill have operands
	case op > 0xc4:
		r.err = errModule
	}
	in.bytes = start[:len(start)-len(r.rest)]
	return in
}

func (r *reader) skipNumbers(count int) {
	for count > 0 && r.err == nil {
		if next := r.bytes(1); r.err == nil && next[0] < 0x80 {
			count--
		}
	}
}
