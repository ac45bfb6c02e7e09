package specialize

import (
	"slices"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
	"github.com/rung/rung/interp/internal/pass/specialize/partial"
	"github.com/rung/rung/interp/internal/pass/specialize/residual"
)

// knowledge is what the unknown tests on the way to a place have shown. An unknown stays one in
// environments and data, so that its variable is still used, and is looked up here when it is inspected.
type knowledge struct {
	values   *trie[partial.Value] // by the serial of the unknown's variable
	excluded *trie[*exclusion]    // by keyOf
}

// exclusion says that an unknown is not some known data, or was not made by some constructor.
type exclusion struct {
	variable *residual.Variable
	data     partial.Value
	ctor     *value.Constructor
	// comparable is set if == has taken the unknown. A pattern shows less: it passes over a function, too.
	comparable bool
}

func keyOf(u *partial.Unknown, hash uint64) int {
	return int(partial.Mix(uint64(u.Variable.Serial), hash) >> 1)
}

// refine is v, or what is known of it if it is an unknown.
func (k knowledge) refine(v partial.Value) partial.Value {
	if u, ok := v.(*partial.Unknown); ok {
		if known := k.values.get(u.Variable.Serial); known != nil {
			return known
		}
	}
	return v
}

// constant is the constant that v is known to be, or else v.
func (k knowledge) constant(v partial.Value) partial.Value {
	if known := k.refine(v); partial.IsConstant(known) {
		return known
	}
	return v
}

// with adds the value of an unknown, and all that follows from it.
func (k knowledge) with(m *partial.Maker, u *partial.Unknown, v partial.Value) knowledge {
	for claims := []partial.Claim{{Subject: u, Data: v, Equal: true}}; len(claims) > 0; claims = claims[1:] {
		m.Work += partial.Step
		c := claims[0]
		if !c.Equal {
			k = k.excluding(c.Subject, c.Data.About().Hash, exclusion{data: c.Data, ctor: bareConstructor(c.Data), comparable: true})
		} else if partial.IsUnknown(k.refine(c.Subject)) {
			k.values = k.values.with(c.Subject.Variable.Serial, c.Data)
			if truth, known := booleanOf(c.Data); known {
				claims = append(claims, *c.Subject.Consequences(truth)...)
			}
		}
	}
	return k
}

func bareConstructor(v partial.Value) *value.Constructor {
	if partial.IsConstant(v) {
		return partial.ConstructorOf(v)
	}
	return nil
}

func (k knowledge) excluding(u *partial.Unknown, hash uint64, e exclusion) knowledge {
	e.variable = u.Variable
	k.excluded = k.excluded.with(keyOf(u, hash), &e)
	return k
}

func (k knowledge) exclusion(u *partial.Unknown, hash uint64) *exclusion {
	if e := k.excluded.get(keyOf(u, hash)); e != nil && e.variable == u.Variable {
		return e
	}
	return nil
}

// differs reports whether `u == data` is known to be false.
func (k knowledge) differs(m *partial.Maker, u *partial.Unknown, data partial.Value) bool {
	e := k.exclusion(u, data.About().Hash)
	return e != nil && e.comparable && m.Identical(e.data, data)
}

// passingOver adds that a pattern has not taken u, if that tells what u is not.
func (k knowledge) passingOver(u *partial.Unknown, p *core.Pattern) knowledge {
	switch {
	case p.Kind == core.LiteralPattern:
		literal := literalOf(p)
		return k.excluding(u, literal.Hash, exclusion{data: literal})
	case p.Kind == core.DataPattern && !slices.ContainsFunc(p.Parts, (*core.Pattern).Looks):
		return k.excluding(u, partial.HashOfConstructor(p.Ctor), exclusion{ctor: p.Ctor})
	default:
		return k
	}
}

// rulesOut reports whether a pattern is known not to take u.
func (k knowledge) rulesOut(m *partial.Maker, u *partial.Unknown, p *core.Pattern) bool {
	if p.Kind == core.LiteralPattern {
		literal := literalOf(p)
		e := k.exclusion(u, literal.Hash)
		return e != nil && e.data != nil && m.Identical(e.data, literal)
	}
	if p.Kind == core.DataPattern {
		e := k.exclusion(u, partial.HashOfConstructor(p.Ctor))
		return e != nil && e.ctor == p.Ctor
	}
	return false
}

func literalOf(p *core.Pattern) *partial.Constant {
	return partial.NewConstant(&core.Const{At: p.At}, p.Value)
}
