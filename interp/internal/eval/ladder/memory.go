package ladder

import "github.com/rung/rung/interp/internal/eval/derive"

// Memory is the slides' Memory Val. No evaluator goes back to an earlier memory,
// so Store need not copy: a cell's content lives with its address, and Go frees
// it when no environment holds that address any more.
type Memory struct {
	used derive.Address
	// history is every store so far. It is nil unless a derivation is being recorded.
	history *derive.Memory
}

// Addr is an address.
type Addr = *cell

type cell struct {
	address derive.Address
	content Value
}

// Allocate is an address that m does not use.
func (m Memory) Allocate() Addr { return &cell{address: m.used + 1} }

// Dereference is M(a).
func (m Memory) Dereference(a Addr) Value { return a.content }

// Store is M[a := v]. It uses m up.
func (m Memory) Store(a Addr, v Value) Memory {
	a.content = v
	m.used = max(m.used, a.address)
	if m.history != nil {
		m.history = &derive.Memory{Before: m.history, At: a.address, Content: v}
	}
	return m
}

func (c *cell) Phrase() derive.Phrase { return derive.Phrase{c.address} }
