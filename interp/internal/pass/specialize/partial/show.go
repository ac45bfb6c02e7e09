package partial

import (
	"cmp"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// AsData is v as a plain value, if all of it is known and none of it is a function.
func AsData(v Value) (value.Value, bool) {
	if v.About().holds&^tables != 0 {
		return nil, false
	}
	return plain(v), true
}

// Describe writes a value for a message, with a function as its name and `?` for what is not known.
func Describe(v Value) string {
	const width = 60
	return value.Brief(plain(v), width)
}

func plain(v Value) value.Value {
	switch v := v.(type) {
	case *Constant:
		return v.Value
	case *Compound:
		if v.Lambda != nil {
			const width = 30
			return placeholder(cmp.Or(v.Lambda.Name, core.Brief(v.Lambda.Form, width)))
		}
		if !v.IsRef {
			return v
		}
	}
	return placeholder("?")
}

// placeholder stands for what is not data, in a description.
type placeholder string

func (placeholder) Kind() value.Kind { return value.FunctionKind }
func (p placeholder) Source() string { return string(p) }

// A Compound that IsData is a value.Compound, so that the rest of Rung can print and join it.

func (c *Compound) Len() int                  { return len(c.Parts) }
func (c *Compound) At(i int) value.Value      { return plain(c.Parts[i]) }
func (c *Compound) Maker() *value.Constructor { return c.Ctor }

func (c *Compound) Kind() value.Kind {
	if c.Ctor != nil {
		return value.DataKind
	}
	return value.TupleKind
}

func (c *Compound) IsRound() bool {
	tuple, ok := c.Form.(*core.Tuple)
	return ok && tuple.Round
}

func (c *Compound) Constructor() string {
	if c.Ctor != nil {
		return c.Ctor.Name
	}
	if tuple, ok := c.Form.(*core.Tuple); ok {
		return tuple.Ctor
	}
	return ""
}
