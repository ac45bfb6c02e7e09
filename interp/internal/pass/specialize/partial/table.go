package partial

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/value"
)

// This file knows the library's environments and memories, whose constructors no program can write:
//
//	data Env = Empty | Extended outer name value
//	data Memory = Blank | Memory next cells
//	data Cells = NoCells | Cells address value even odd
//
// An environment that a loop extends again and again has no fixed shape, but the names that it
// binds stay the same. Its pattern is an index: a link for each name, in front of a hole for the
// whole environment. Lookups find their answers in the links, and so the hole is usually dead code.

// IsTable reports whether a constructor makes an environment or a memory.
func IsTable(c *value.Constructor) bool {
	return c != nil && (c.Type.Notation == value.AsEnvironment || c.Type.Notation == value.AsMemory)
}

func (c *Compound) is(notation value.Notation) bool {
	return c.Ctor != nil && c.Ctor.Type.Notation == notation
}

func (c *Compound) summariseTable() {
	if IsTable(c.Ctor) {
		c.holds = tables
	}
	if c.is(value.AsMemory) && len(c.Parts) > 0 {
		c.keys = Mix(1, hashOfAddresses(c.Parts[1]))
	} else if link := asLink(c); link != nil {
		if outer, ok := c.Parts[0].(*Compound); ok && (outer.IsIndex || !c.IsIndex) {
			c.keys = outer.keys
		}
		if c.keys = Mix(c.keys, c.Parts[1].About().Hash); c.IsIndex {
			c.keys, c.Hash = Mix(c.keys, 1), Mix(c.Hash, 1)
		}
	}
}

// hashOfAddresses remembers its answers in the tree, of which a store makes only one path anew.
func hashOfAddresses(cells Value) uint64 {
	c, ok := cells.(*Compound)
	if !ok {
		return 0
	}
	if c.keys == 0 {
		c.keys = Mix(Mix(c.Parts[0].About().Hash, hashOfAddresses(c.Parts[2])), hashOfAddresses(c.Parts[3]))
	}
	return c.keys
}

// Stored lists the addresses and values of a memory, in an order in which storing them gives the same tree.
func (c *Compound) Stored() (entries [][2]Value) {
	for pending := slices.Clone(c.Parts[min(1, len(c.Parts)):]); len(pending) > 0; pending = pending[1:] {
		if cells, ok := pending[0].(*Compound); ok {
			entries, pending = append(entries, [2]Value(cells.Parts)), append(pending, cells.Parts[2:]...)
		}
	}
	return entries
}

// sameShape is Alike, but two environments or memories must have the same keys too.
func sameShape(a, b Value) (x, y *Compound, ok bool) {
	x, y, ok = Alike(a, b)
	return x, y, ok && (!IsTable(x.Ctor) || x.keys == y.keys)
}

// asLink is v if it is an environment that binds something, and otherwise nil.
func asLink(v Value) *Compound {
	if c, ok := v.(*Compound); ok && c.is(value.AsEnvironment) && len(c.Parts) > 0 {
		return c
	}
	return nil
}

func isIndex(v Value) bool { return asLink(v) != nil && asLink(v).IsIndex }

// visible lists the links that a lookup can find, innermost first, up to one whose name is not a known string.
func (m *Maker) visible(env Value) (links []*Compound, named map[value.Value]*Compound) {
	named = map[value.Value]*Compound{}
	for link := asLink(env); link != nil && IsOfKind(link.Parts[1], value.StrKind); link = asLink(link.Parts[0]) {
		if m.Work += Step; named[link.name()] == nil {
			links, named[link.name()] = append(links, link), link
		}
	}
	return links, named
}

func (c *Compound) name() value.Value { return c.Parts[1].(*Constant).Value }

// indexes gives each of two environments an index of the names that both bind, in the order of the first.
// It also reports whether that leaves none out.
func (m *Maker) indexes(a, b Value) (x, y Value, complete bool) {
	mine, _ := m.visible(a)
	theirs, named := m.visible(b)
	x, y, complete = Unindexed(a), Unindexed(b), len(mine) == len(theirs)
	for _, link := range slices.Backward(mine) {
		other, shell := named[link.name()], link.Shell
		if shell.IsIndex = true; other == nil {
			complete = false
			continue
		}
		x, y = m.Compound(shell, []Value{x, link.Parts[1], link.Parts[2]}), m.Compound(shell, []Value{y, link.Parts[1], other.Parts[2]})
	}
	return x, y, complete
}

// indexedLike gives v an index of the same names, if the shape is an index and v binds them all.
func (m *Maker) indexedLike(shape, v Value) Value {
	if !isIndex(shape) {
		return v
	}
	if _, _, same := sameShape(shape, v); same {
		return v
	}
	_, indexed, _ := m.indexes(shape, v)
	return indexed
}

// Unindexed is the environment that an index stands for. Any other value stands for itself.
func Unindexed(v Value) Value {
	for isIndex(v) {
		v = asLink(v).Parts[0]
	}
	return v
}
