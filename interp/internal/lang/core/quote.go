package core

import (
	"github.com/rung/rung/interp/internal/base/stack"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Quote is a value as a form. It fails if the value holds a function or code.
func Quote(at At, v value.Value) (Expr, bool) {
	return (&quoter{at: at, made: map[*value.Tuple]Expr{}}).quote(v)
}

type quoter struct {
	at   At
	made map[*value.Tuple]Expr // a small tuple can share its way to an astronomical size
}

func (q *quoter) quote(v value.Value) (Expr, bool) {
	compound, ok := v.(value.Compound)
	if !ok {
		return &Const{q.at, value.Flat(v)}, v.Kind() != value.FunctionKind && v.Kind() != value.CodeKind && v.Kind() != value.CellKind
	}
	shared, _ := v.(*value.Tuple)
	if e, ok := q.made[shared]; ok {
		return e, true
	}
	stack.Guard()
	items := make([]Expr, compound.Len())
	for i := range items {
		if items[i], ok = q.quote(compound.At(i)); !ok {
			return nil, false
		}
	}
	if ctor := value.MakerOf(v); ctor != nil {
		return &Construct{q.at, ctor, items}, true
	}
	tuple := &Tuple{At: q.at, Items: items, Ctor: compound.Constructor(), Round: value.IsRound(v)}
	if shared != nil {
		q.made[shared] = tuple
	}
	return tuple, true
}
