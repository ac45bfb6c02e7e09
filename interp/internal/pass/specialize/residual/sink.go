package residual

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
)

// A definition costs steps. One that only a single arm of a test needs is made there, so that the other arms do not pay for it.

// definitions are those that have sunk to the start of a block.
type definitions struct {
	constants []core.Binding
	functions []*Function
}

// nest is a block, and those around it in its function.
type nest struct {
	outer  *nest
	block  *Block
	action Action
	// function is set for the body of one.
	function *Function
}

// around is the block that n will be written in, or nil if that is not known.
func (n *nest) around() *nest {
	switch f := n.function; {
	case f == nil:
		return n.outer
	case len(f.sites) == 1:
		return f.sites[0].nest
	default:
		return f.sunkTo
	}
}

// enclosing lists n and some of the blocks around it, innermost first. It reports whether those are all that began after some time.
func (n *nest) enclosing(after int) (nests []*nest, all bool) {
	for ; n != nil && n.block.Start > after; n = n.around() {
		if len(nests) == reach || n.function != nil && len(n.function.sites) > 1 && n.function.sunkTo == nil {
			return nil, false
		}
		nests = append(nests, n)
	}
	return nests, true
}

// armFor is the innermost arm that has all the sites and began after some time, or nil. It is in no loop or named
// function, and in a λ only if the source, too, made the value anew in each call of that: it was born after the λ began.
func armFor(sites []site, after, born int) (arm *nest) {
	var common []*nest
	for i, at := range sites {
		nests, all := at.nest.enclosing(after)
		if !all {
			return nil
		}
		if i == 0 {
			common = nests
		}
		common = slices.DeleteFunc(common, func(n *nest) bool {
			return !slices.ContainsFunc(nests, func(other *nest) bool { return other.block == n.block })
		})
	}
	for _, n := range common {
		switch f := n.function; {
		case n.action == Loop, f != nil && (len(f.sites) > 1 || f.mentions > 0 && born < n.block.Start):
			arm = nil
		case arm == nil && (n.action == Branch || n.action == Guard):
			arm = n
		}
	}
	return arm
}

// sink finds the arm for some functions that refer to each other, if there is one. Their users have been placed.
func sink(cycle []*Function) {
	named := slices.DeleteFunc(slices.Clone(cycle), func(f *Function) bool { return !f.named() })
	if len(named) == 0 || slices.ContainsFunc(named, func(f *Function) bool { return f.Anchor != named[0].Anchor }) {
		return
	}
	var outside []site
	after, born := 0, named[0].Born
	if anchor := named[0].Anchor; anchor != nil {
		after = anchor.Serial
	}
	for _, f := range cycle {
		for _, at := range f.sites {
			if at.function.cycle != f.cycle {
				outside, born = append(outside, at), min(born, f.Born)
			}
		}
	}
	arm := armFor(outside, after, born)
	for _, f := range named {
		f.sunkTo = arm
	}
}
