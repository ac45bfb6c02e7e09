package partial

import (
	"slices"

	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Verdict is how a call relates to an earlier one that it is inside. That of the whole is the highest of its parts'.
type Verdict uint8

// The verdicts.
const (
	// Recurs: they differ only in unknowns, and in new values that no test has looked at, such as an accumulator's.
	Recurs Verdict = iota
	// MayEnd: they differ in new values that the recursion tests, such as a counter's.
	MayEnd
	// Unrelated: the later has picked another of the finitely many values that were there before, such as a subterm.
	Unrelated
)

// Comparison is of the values of two calls.
type Comparison struct {
	Verdict Verdict
	// Differences counts the places where known parts differ, and Losses those at which a hole would hide a structure.
	Differences, Losses int

	maker  *Maker
	since  int
	visits int
}

// Comparison starts to compare a call that began at some time with a later one.
func (m *Maker) Comparison(since int) Comparison { return Comparison{maker: m, since: since} }

// IsRenaming reports whether the calls differ in nothing that is known.
func (c Comparison) IsRenaming() bool { return c.Verdict == Recurs && c.Differences == 0 }

// Parts compares the parts of two compounds that are Alike.
func (c *Comparison) Parts(old, now *Compound) {
	stack.Guard()
	for i := 0; i < len(old.Parts) && c.Verdict != Unrelated; i++ {
		switch before, after := old.Parts[i], now.Parts[i]; {
		case i == 0 && old.isTagged() && before.About().Hash != after.About().Hash && IsConstant(before) && IsConstant(after):
			c.Verdict = Unrelated
		case i == 0 && old.IsIndex && !isIndex(before):
			c.differ(false)
		default:
			c.Values(before, after)
		}
	}
}

// Values compares a value of the earlier call with the one that the later has in its place.
func (c *Comparison) Values(old, now Value) {
	before, after := old.About(), now.About()
	closed := before.Closed() && after.Closed()
	c.visits++
	if c.maker.Work++; old == now || IsUnknown(old) || IsUnknown(now) || closed && before.Hash == after.Hash {
		return
	}
	x, y, similar := sameShape(old, now)
	isNew := after.Born > c.since && !IsOfKind(now, value.BoolKind)
	switch {
	case IsOfKind(old, value.IntKind) && IsOfKind(now, value.IntKind) && !before.tested && !after.tested:
		c.differ(false)
	case !isNew && (closed || !similar):
		c.Verdict = Unrelated
	case c.visits > Largest:
		c.differ(true)
	case !similar && c.environments(old, now):
		return
	case isNew && c.contains(now, old):
		c.differ(before.tested)
	case similar:
		c.Parts(x, y)
	case x != nil && y != nil && x.Ctor != nil && y.Ctor != nil && x.Ctor != y.Ctor:
		c.Verdict = Unrelated
	default:
		c.differ(before.tested || isStructured(old))
	}
	if !similar && isStructured(old) {
		c.Losses++
	}
}

// environments compares two that bind the same names by what a lookup would find. It reports whether they are such.
func (c *Comparison) environments(old, now Value) bool {
	if asLink(old) == nil || asLink(now) == nil {
		return false
	}
	x, y, complete := c.maker.indexes(old, now)
	if complete = complete && isIndex(x); complete {
		c.Parts(asLink(x), asLink(y))
	}
	return complete
}

func (c *Comparison) differ(steers bool) {
	if c.Differences++; steers {
		c.Verdict = max(c.Verdict, MayEnd)
	}
}

// contains reports whether whole was built around part since the earlier call.
func (c *Comparison) contains(whole, part Value) bool {
	outer, ok := whole.(*Compound)
	c.visits++
	if c.maker.Work++; !ok || outer.Born < c.since || c.visits > Largest || !isStructured(part) {
		return false
	}
	stack.Guard()
	return slices.ContainsFunc(outer.Parts, func(piece Value) bool { return piece == part || c.contains(piece, part) })
}
