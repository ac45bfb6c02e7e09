package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// verdict is how a call relates to an earlier one that it is inside. That of the whole is the highest of its parts'.
type verdict uint8

const (
	// recurs: they differ only in unknowns, and in new values that no test has looked at, such as an accumulator's.
	recurs verdict = iota
	// mayEnd: they differ in new values that the recursion tests, such as a counter's.
	mayEnd
	// unrelated: the later has picked another of the finitely many values that were there before, such as a subterm.
	unrelated
)

// Generalising a tuple or a closure loses more than generalising this many numbers.
const lostStructureWeight = 100

type comparison struct {
	since       int
	verdict     verdict
	differences int
	visits      int
}

func (s *specializer) compare(earlier, later *activation) comparison {
	c := comparison{since: earlier.start}
	c.parts(earlier.callee, later.callee)
	c.values(earlier.argument, later.argument)
	if c.verdict != unrelated {
		s.changedCells(earlier.entry.store, later.entry.store, earlier.start, func(old, now *entry) {
			if old.spill == nil && now.spill == nil {
				c.values(old.content, now.content)
			}
		})
	}
	s.charge(c.visits)
	return c
}

func (c comparison) isRenaming() bool { return c.verdict == recurs && c.differences == 0 }

func (c *comparison) parts(old, now *compound) {
	stack.Guard()
	for i := 0; i < len(old.parts) && c.verdict != unrelated; i++ {
		if i == 0 && old.isTagged() && old.parts[0].about().hash != now.parts[0].about().hash && isConstant(old.parts[0]) && isConstant(now.parts[0]) {
			c.verdict = unrelated
		} else {
			c.values(old.parts[i], now.parts[i])
		}
	}
}

func (c *comparison) values(old, now partial) {
	before, after := old.about(), now.about()
	closed := before.closed() && after.closed()
	if c.visits++; old == now || isUnknown(old) || isUnknown(now) || closed && before.hash == after.hash {
		return
	}
	x, y, similar := alike(old, now)
	isNew := after.born > c.since && !isOfKind(now, value.BoolKind)
	switch {
	case isOfKind(old, value.IntKind) && isOfKind(now, value.IntKind) && !before.tested && !after.tested:
		c.differ(false)
	case !isNew && (closed || !similar):
		c.verdict = unrelated
	case c.visits > largestPattern:
		c.differ(true)
	case isNew && c.contains(now, old):
		c.differ(before.tested)
	case similar:
		c.parts(x, y)
	default:
		c.differ(before.tested || isStructured(old))
	}
	if !similar && isStructured(old) {
		c.differences += lostStructureWeight
	}
}

func (c *comparison) differ(steers bool) {
	if c.differences++; steers {
		c.verdict = max(c.verdict, mayEnd)
	}
}

// contains reports whether whole was built around part since the earlier call.
func (c *comparison) contains(whole, part partial) bool {
	outer, ok := whole.(*compound)
	if c.visits++; !ok || outer.born < c.since || c.visits > largestPattern || !isStructured(part) {
		return false
	}
	stack.Guard()
	return slices.ContainsFunc(outer.parts, func(piece partial) bool { return piece == part || c.contains(piece, part) })
}
